"""A new town's buffs are asked by kind of pair, and come out as if every pair had been asked."""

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
