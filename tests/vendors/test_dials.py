"""Shops remember what the rules said of their keepers, and always have the rules' dials."""

from random import Random

import pytest
from vendors.towns import mod

from folkways.worldgen import generate_world

ACTIONS = """
#state flush(person).
action(treat). action(dun).
starts(E, flush(P), 2) :- event(E, treat, _, P, _).
"""
RULES = [
    "greed(K, 4) :- flush(K).  reactivity(K, 3) :- valence(K, P) < -20, player(P).",
    "greed(K, 5) :- person(K), cash(K, Cash), Cash > 5000.",
    "reactivity(K, 4) :- event(_, dun, _, K, Day), today(Day2), Day2 - Day < 3.",
    "greed(K, 6) :- person(K), flush(P), P != K.",
]


@pytest.mark.slow
@pytest.mark.parametrize("first", range(len(RULES)))
def test_the_dials_are_those_of_a_town_that_remembers_nothing(tmp_path, first):
    world = generate_world("village", people=40, seed=2, mods=mod(tmp_path, ACTIONS + RULES[first]))
    random, me, seen = Random(first), world.player, set()
    keeper = world.shops[0].keeper

    def meddle():
        match random.randrange(5):
            case 0:
                world.act("treat", me, random.choice([keeper, *world.people[:1]]))
            case 1:
                world.act("dun", me, keeper)
            case 2:
                world.add_history(keeper, me, random.choice([-60, 60]), "a whim")
            case 3:
                rich = world.cash(keeper) > 5000
                world.pay(*((keeper, None, 4500) if rich else (None, keeper, 6000)))

    for day in range(24):
        if day == 16:
            world.reload(mods=mod(tmp_path, ACTIONS + RULES[first - 1]))
        if day % 3 == 0:
            before = world.dumps()
            with world.supposing():
                meddle()
                world.tick()
            assert world.dumps() == before
        meddle()
        twin = world.fork()
        world.tick()
        twin.tick()
        assert world.dumps() == twin.dumps()
        seen.add((world.shops[0].spread, world.shops[0].reactivity))
    assert len(seen) > 1
