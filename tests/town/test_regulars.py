"""`<core/regulars>` in a town. Its rules are tested beside it."""

import pytest

from folkways.worldgen import generate_world


def village(people=100):
    return generate_world("village", people=people, seed=1, mods=["<core/regulars>"])


def suppliers(world, person, good="food"):
    return [row.S for row in world.query("supplier(P, S, G)", P=person, G=good)]


def shop(world, days):
    """The units of food that the player gets."""
    before = world.stock(world.player, "food")
    for _ in range(days):
        world.bid(world.player, "food", 20, 1.5 * world.market.price("food"))
        world.tick()
    return world.stock(world.player, "food") - before


def test_nobody_trades_with_a_stranger_but_shops_serve_one():
    world = village()
    world.advance(2)
    trades = world.tick().trades
    assert len(trades) > 20
    known = "link(A, B, _) or buys_from(A, B, G) or buys_from(B, A, G)"
    assert all(world.query(known, A=each.buyer, B=each.seller, G=each.good) for each in trades)
    keeper = world.shops[0].keeper
    assert not world.query("link(K, P, _) or turns_away(K, P, _)", K=keeper, P=world.player)


def test_a_stranger_is_told_why_and_then_finds_suppliers():
    world = village(200)
    stranger = world.add_person("Cy Stranger", cash=1000, player=True)
    order = world.bid(stranger, "food", 5, 30)
    world.tick()
    result = world.order_result(order)
    assert result.filled == 0
    assert "strangers do not trade food" in str(result)
    assert len(result.obstacles) == 3
    world.bid(stranger, "food", 5, 30, standing=True)
    world.advance(5)
    assert world.stock(stranger, "food") > 0


def test_newcomers_and_those_who_change_trade_find_suppliers():
    world = village()
    miner = world.add_person("Ada Newcomer", role="miner")
    farmer = world.add_person("Ben Newcomer", role="miner")
    world.facts.add("role", farmer, "farmer")
    world.advance(20)
    assert suppliers(world, miner, "food")
    assert suppliers(world, farmer, "wood")


@pytest.mark.slow
def test_turning_on_two_suppliers_of_three_costs_a_quarter_or_more():
    world = village(200)
    world.pay(None, world.player, 10_000)
    for row in world.query("role(P, farmer)")[:3]:
        world.link(world.player, row.P, "acquaintance")
    world.advance(10)
    peace, victims = world.fork(), suppliers(world, world.player)[:2]
    for victim in victims:
        assert victim in world.act("assault", world.player, victim).stop_trading
    assert shop(world, 14) <= 0.75 * shop(peace, 14)
    why = world.why_not("supplier(P, S, food)", P=world.player, S=victims[0])
    assert "holds a grudge" in why.tooltip()


def test_a_lost_supplier_is_named_ahead_of_the_strangers_who_refuse():
    world = village(200)
    me = world.player
    world.advance(3)
    farmers = [row.P for row in world.query("role(P, farmer), not link(P, Me, _)", Me=me)]
    for farmer in farmers:
        world.add_history(farmer, me, -50, "an old quarrel")
    order = world.bid(me, "food", 5, 30)
    world.tick()
    assert len(world.order_result(order).obstacles) <= 6 < len(farmers) / 2
    for farmer in farmers[::2]:
        world.link(me, farmer, "acquaintance")
    order = world.bid(me, "food", 5, 30)
    world.tick()
    met = [each.person in farmers[::2] for each in world.order_result(order).obstacles]
    assert met.count(True) > 3 and met == sorted(met, reverse=True)
