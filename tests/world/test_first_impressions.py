"""A town's buffs are asked by kind of pair, and come out as if every pair had been asked."""

from random import Random

import pytest
from world.towns import mod

from folkways.worldgen import generate_world

# It gives no buff, but looks beyond the pair, so that each pair is asked on its own.
PAIR_BY_PAIR = "buff(A, B, never, 1, forever) :- link(A, C, nothing), link(C, B, nothing).\n"

MODS = {
    "shipped": "",
    "values": "%! both are {G}\nbuff(A, B, alike, 3, forever) :- gender(A, G), gender(B, G).",
    "people": "%! {B} dotes\nbuff(A, B, doting, 2, 3) :- link(B, A, grandparent).",
    "order": "buff(A, B, junior, 1, forever) :- knows(A, B), A < B.",
    "chance": "buff(A, B, whim, 1, forever) :- knows(A, B), #chance(0.5, whim, A, B).",
    "others": "buff(A, B, heir, 1, forever) :- link(A, B, child), spouse(B, _).",
}


def opinions(world):
    return [
        (row.A.id, row.B.id, found.links, [(e.who.id, e[2:5], e.reason) for e in found.history])
        for row in world.query("knows(A, B)")
        for found in [world.opinion(*row)]
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", MODS)
def test_asking_by_kind_gives_the_town_that_asking_by_pair_does(name, tmp_path):
    quick, slow = (
        generate_world("village", people=200, seed=3, mods=mod(tmp_path, extra + MODS[name]))
        for extra in ("", PAIR_BY_PAIR)
    )
    assert opinions(quick) == opinions(slow)
    for world in (quick, slow):
        world.advance(3)
    assert opinions(quick) == opinions(slow)


IN_PLAY = {
    "traits": "",
    "fields": "buff(A, B, alike, 3, forever) :- gender(A, G), gender(B, G).\n"
    "buff(A, B, post, 1, forever) :- knows(A, B), role(B, farmer), A < B.",
    "links": "buff(A, B, met, 2, forever) :- link(A, B, acquaintance), not link(A, B, friend).",
    "passing": "%! {B} is new\nbuff(A, B, novel, 2, 3) :- knows(A, B), trait(A, pious).",
    "state": "#state odd(person).\nbuff(A, B, odd, -1, forever) :- knows(A, B), odd(B).",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", IN_PLAY)
def test_precedents_in_play_give_the_buffs_that_asking_every_pair_does(name, tmp_path):
    def buffs(extra):
        mods = mod(tmp_path, extra + IN_PLAY[name])
        world = generate_world("village", people=80, seed=3, mods=mods)
        random, given = Random(1), []
        for turn in range(300):
            one, other = random.sample(world.people, 2)
            if name == "state" and turn % 10 == 9:
                world.facts.add("odd", other, days=2)
            outcome = world.act("assault" if turn % 30 == 0 else "chat", one, other)
            given += [(e.who.id, e.toward.id, *e[2:5], e.reason) for e in outcome.buffs]
            if turn % 100 == 99:
                world.tick()
        return given, opinions(world)

    quick = buffs("")
    assert quick[0]
    assert quick == buffs(PAIR_BY_PAIR)
