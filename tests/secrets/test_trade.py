"""The market, the shops and the tavern go by what each person believes."""

import pytest

from folkways.worldgen import generate_world

pytestmark = pytest.mark.slow

BOYCOTT = """
#replace wants/4.
spiteful(slander).
harm(slander, 1, 1, "slandered").
"""


@pytest.fixture
def town(mod):
    def make(more):
        world = generate_world("village", people=80, seed=2, mods=[mod(BOYCOTT + more)])
        world.advance(2)
        return world, world.player, world.people[0]

    return make


def sellers_to(world, me, good):
    """Those who are found to stand in the way of a generous bid, and how much it buys."""
    order = world.bid(me, good, 1, 500)
    world.tick()
    result = world.order_result(order)
    return result.filled, {each.reason for each in result.obstacles}


def everyone_blames(world, deed, culprit):
    for each in world.people:
        world.facts.add("believes", each, deed, culprit)


@pytest.mark.parametrize(
    "rule",
    [
        "%! a slanderer\nrefuses(A, B) :- person(A), did(B, slander, _), not player(A).",
        "restricted(food).\n%! a slanderer\n"
        "deals_with(A, B, food) :- person(A), person(B), not did(B, slander, _).",
    ],
)
def test_sellers_shun_whom_they_blame(town, rule):
    world, me, victim = town(rule)
    deed = world.act("slander", me, victim, unseen="yes").event.id
    assert sellers_to(world, me, "food")[0] == 1
    everyone_blames(world, deed, me)
    filled, reasons = sellers_to(world, me, "food")
    assert filled == 0
    assert reasons and not any("no longer" in each for each in reasons)
    with world.supposing():
        everyone_blames(world, deed, victim)
        assert sellers_to(world, me, "food")[0] == 1
    assert sellers_to(world, me, "food")[0] == 0


def test_a_keeper_turns_away_whom_they_blame(town):
    world, me, victim = town(
        "#include <core/shops>.\nturns_away(K, C, G) :- person(K), did(C, slander, _), good(G)."
    )
    shop = world.shops[0]
    good = shop.goods[0]
    deed = world.act("slander", victim, me, unseen="yes").event.id
    assert not shop.terms(good, victim).refused
    world.facts.add("believes", shop.keeper, deed, me)
    assert shop.terms(good, me).refused
    assert not shop.terms(good, victim).refused
