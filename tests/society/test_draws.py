"""Draws and built-in functions in a society's rules."""

from dataclasses import dataclass

from folkways.engine import Primitives
from folkways.worldgen import create_society, load_society


@dataclass(eq=False)
class Knight:
    id: int
    name: str


def test_a_watch_follows_draws_and_the_labels_in_a_concat():
    knights = [Knight(number, f"knight {number}") for number in range(20)]
    game = Primitives(label=lambda each: each.name, key=lambda each: each.id)
    society = create_society(seed=1, primitives=game, people=knights)
    goals = [
        "person(P), X = #pick(ally, P) { Y : knows(P, Y) }, #chance(0.7, loyal, P, X)",
        'person(P), T = concat("Sir ", P)',
    ]
    watches = {goal: society.watch(goal) for goal in goals}
    for knight in knights[1:]:
        society.link(knights[0], knight, "friend")
        knight.name += " the Bold"
        for goal, watch in watches.items():
            assert set(watch.rows) == set(society.query(goal))
    assert all(watch.rows for watch in watches.values())


def test_draws_outlast_days_forks_and_loads():
    knights = [Knight(number, f"knight {number}") for number in range(20)]
    game = Primitives(label=lambda each: each.name, key=lambda each: each.id)
    society = create_society(seed=1, primitives=game, people=knights)

    def drawn(town):
        goal = "person(P), #chance(0.5, brave, P), X = #pick(rival, P) { Y : person(Y) }"
        return {(row.P.id, row.X.id) for row in town.query(goal)}

    before = drawn(society)
    assert 0 < len(before) < len(knights)
    society.advance(days=2)
    copies = [Knight(each.id, "renamed") for each in knights]
    loaded = load_society(society.dumps(), primitives=game, objects=copies, backend="pydatalog")
    assert drawn(society) == drawn(society.fork()) == drawn(loaded) == before
