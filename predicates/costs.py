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
    ("age", "+-"): (1.5, 1),
    ("knows", "+-"): (10, 20),
    ("knows", "-+"): (10, 20),
    ("valence", "++-"): (1.5, 0.9),
    ("valence", "+--"): (20, 20),
    ("valence", "-+-"): (20, 20),
    ("favours", "++-"): (1.5, 0.9),
    ("favours", "+--"): (20, 20),
    ("favours", "-+-"): (20, 20),
    ("link", "+--"): (40, 20),
    ("link", "-+-"): (40, 20),
    ("history", "++---"): (4, 1.5),
    ("encounter", "+-"): (1, 0.9),
    ("passer_by", "+-"): (1, 0.9),
    ("event", "+----"): (2, 1),
    ("role", "-+"): (200, 200),
    ("was_secret", "+"): (0.5, 0.1),
    ("event", "-----"): (10_000, 10_000),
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
    ("history", "+-+--"): (50, 0.5),
    ("history", "+----"): (120, 25),
    ("cash", "+-"): (4, 1),
    ("sells", "-+"): (1_000, 1_000),
    ("buys", "-+"): (1_000, 1_000),
    ("stock", "++-"): (4, 1),
}
_SHORT_LISTS = {
    ("event", "--+--"): (25, 8),
    ("event", "---+-"): (25, 8),
    ("event", "-++--"): (15, 1),
    ("event", "-+-+-"): (10, 1),
    ("event", "--++-"): (25, 1),
    ("event", "-+++-"): (12, 0.2),
    ("trait", "+-"): (2, 3),
    ("spouse", "+-"): (1, 0.6),
    ("spouse", "-+"): (1, 0.6),
    ("parent", "+-"): (1.5, 1.5),
    ("parent", "-+"): (1.5, 1.5),
    ("link", "++-"): (1.5, 0.9),
    ("link", "+-+"): (20, 0.5),
    ("link", "-++"): (20, 0.5),
    ("sells", "+-"): (1, 0.7),
    ("buys", "+-"): (1, 0.9),
    ("detail", "+--"): (2, 0.8),
}
_SPREADS: dict[str, dict[float, float]] = {
    "valence": {-60: 0.002, -40: 0.003, -20: 0.025, -5: 0.06, 2: 0.3, 12: 0.4, 25: 0.2, 60: 0.01},
    "age": {2: 0.07, 6: 0.05, 10: 0.07, 14: 0.05, 21: 0.14, 35: 0.3, 55: 0.24, 67: 0.04, 75: 0.04},
    "favours": {0: 0.98, 2: 0.02},
}
"""Typical values, each with its share of the rows. Few resent, and most are adults."""


def add_costs(standard: Primitives) -> None:
    for costs in (_OTHERS, _SHORT_LISTS):
        for (name, marks), (work, rows) in costs.items():
            standard.expect(name, marks, work, rows, lists=costs is _SHORT_LISTS)
    for name, shares in _SPREADS.items():
        standard.expect_values(name, shares)
