"""A view that only compares valences with numbers is asked again only when one is crossed."""

from random import Random

import pytest
from world.towns import mod

from folkways.engine import Primitives
from folkways.worldgen import create_society

GOALS = [
    *(f"valence(A, B) {op} {number}" for op in ("<", "<=", ">", ">=") for number in (-4, 0, 2.5)),
    "4 <= valence(A, B)",
    "valence(A, B) = 2",
    "valence(A, B, V), V > 1",
    "fond(A, B), not fond(B, A)",
    "fond(A, C), fond(C, B)",
    "lukewarm(A, B)",
    "alike(A, B)",
    "extreme(A, B)",
    "person(A), N = #count { B : valence(B, A) < -1 }",
]
RULES = """
fond(A, B) :- valence(A, B) >= 3.
lukewarm(A, B) :- valence(A, B, V), V > -6, V <= -1.
alike(A, B) :- valence(A, B, V), valence(B, A, V), V > 0.
extreme(A, B) :- valence(A, B, V), V > 1, (V > 7 or knows(B, A)).
"""


@pytest.mark.parametrize("goal", GOALS)
def test_a_watch_agrees_with_a_query(goal, tmp_path):
    town, random, people = create_society(mod(tmp_path, RULES)), Random(goal), list("abcd")
    for person in people:
        town.add(person)
    watch, start = town.watch(goal), town.checkpoint()
    for _ in range(150):
        move = random.random()
        if move < 0.7:
            delta, days = random.choice((-4, -1, 0.5, 1, 2, 4)), random.randint(1, 4)
            town.add_history(*random.sample(people, 2), delta, "a whim", days=days)
        elif move < 0.9:
            town.tick()
        elif move < 0.95:
            start = town.checkpoint()
        else:
            town.rollback(start)
        if random.random() < 0.7:
            assert watch.rows == town.query(goal)


def test_a_change_that_crosses_no_threshold_asks_nothing(tmp_path):
    game, asked = Primitives(), []
    game.predicate("+", name="counted")(lambda who: not asked.append(who))
    game.changed("counted")
    town = create_society(mod(tmp_path, RULES), primitives=game)
    town.add_history("a", "b", 5, "a kindness")
    watch = town.watch("fond(A, B), counted(A)")
    asked.clear()
    town.add_history("a", "b", -2, "a slight")
    assert len(watch.rows) == 1 and not asked
    town.add_history("a", "b", -0.5, "another")
    assert not watch.rows
