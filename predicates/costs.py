"""What a call of a standard primitive usually comes to, so that the planner can order conditions.

Work is counted in plain lookups. Rows below 1 are the odds that there is one. These are rough
figures for a generated town: a wrong one costs time, and never changes an answer.
"""

from folkways.engine.logic import Primitives

_OTHERS = {
    ("person", "+"): (1, 0.9),
    ("player", "+"): (0.5, 0.05),
    ("died", "+-"): (0.5, 0.1),
    ("left_town", "+-"): (0.5, 0.05),
    ("trait", "++"): (1, 0.15),
    ("role", "+-"): (1, 0.7),
    ("was_secret", "+"): (0.5, 0.1),
    ("event", "-----"): (10_000, 10_000),
    ("event", "--+--"): (6, 3),
    ("event", "---+-"): (6, 3),
    ("detail", "---"): (100_000, 100_000),
    ("detail", "-++"): (20, 10),
    ("detail", "+++"): (1, 0.2),
    ("chronicle", "-----"): (100_000, 100_000),
    ("chronicle", "--+--"): (20, 5),
    ("chronicle", "---+-"): (20, 5),
    ("chronicle_detail", "---"): (100_000, 100_000),
    ("led_to", "++"): (50, 0.3),
    ("led_to", "-+"): (1_000, 200),
    ("led_to", "+-"): (1_000, 200),
    ("history", "+-+--"): (20, 0.5),
    ("history", "+----"): (40, 10),
    ("cash", "+-"): (2, 1),
    ("sells", "-+"): (1_000, 1_000),
    ("buys", "-+"): (1_000, 1_000),
    ("stock", "++-"): (4, 1),
}
_SHORT_LISTS = {
    ("trait", "+-"): (2, 3),
    ("spouse", "+-"): (1, 0.6),
    ("spouse", "-+"): (1, 0.6),
    ("parent", "+-"): (1.5, 1.5),
    ("parent", "-+"): (1.5, 1.5),
    ("link", "++-"): (1.5, 0.9),
    ("link", "+-+"): (8, 0.9),
    ("link", "-++"): (8, 0.9),
    ("sells", "+-"): (1, 0.7),
    ("buys", "+-"): (1, 0.9),
    ("detail", "+--"): (2, 0.8),
}


def add_costs(standard: Primitives) -> None:
    for costs in (_OTHERS, _SHORT_LISTS):
        for (name, marks), (work, rows) in costs.items():
            standard.expect(name, marks, work, rows, lists=costs is _SHORT_LISTS)
