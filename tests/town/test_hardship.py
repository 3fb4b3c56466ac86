"""What rules see of hard times, against what the market's own books say."""

import runpy
from collections import Counter
from pathlib import Path

import pytest

from folkways.worldgen import generate_world, load_world


def village(*mods, people=60):
    return generate_world("village", people=people, seed=3, mods=["<core/hardship>", *mods])


def test_the_days_without_are_counted_and_then_forgotten():
    world, days = village(), Counter()
    economy, shock = world.market.economy, world.market.halt("farmer")
    world.market.destroy("food")
    for day in range(30):
        if day == 8:
            assert max(days.values()) == 8
            world.market.lift(shock)
        world.tick()
        eaters = [
            p for p in world.people if p.role in economy.roles and "food" in economy.buys(p.role)
        ]
        days = Counter({p: days[p] + 1 for p in eaters if world.stock(p, "food") == 0})
        seen = {row.P: row.N for row in world.query("went_without(P, food, N), buys(P, food)")}
        assert seen == days
    assert len(days) < len(eaters)


def test_a_bid_that_gets_nothing_goes_without():
    world = village()
    world.bid(world.player, "tools", 1, 0.01)
    world.tick()
    assert "the market on day 1" in str(world.why("went_without(P, tools, 1)", P=world.player))
    world.tick()
    assert not world.query("went_without(P, _, _)", P=world.player)


def test_households_go_without_what_has_sold_out():
    world = village()
    world.market.halt("blacksmith")
    world.market.destroy("tools")
    world.tick()
    assert world.market.history.demand["tools"][-1] > 0
    assert world.query("went_without(P, tools, 1), not buys(P, tools)")


def test_the_ruined_are_those_who_went_bankrupt():
    world = village()
    world.market.halt("miner")
    world.market.destroy("ore")
    miner = world.query("role(P, miner)")[0].P
    world.pay(miner, None, world.cash(miner))
    world.advance(2)
    assert world.query("ruined(P, Role, Day)") == [(miner, "miner", 1)]


def test_a_cap_hides_a_shortage_from_the_price_but_not_from_the_rules():
    world = village(people=120)
    world.market.cap("food", world.market.price("food"))
    world.market.halt("farmer")
    world.advance(14)
    history = world.market.history
    share = history.supply["food"][-7:].sum() / history.demand["food"][-7:].sum()
    assert round(share, 2) == world.query("supply(food, S)")[0].S
    assert world.query("scarce(food), dearness(food) <= 1.1")


def test_it_changes_no_future_and_is_saved(tmp_path):
    plain, world = generate_world("village", people=60, seed=3), village()
    for each in (plain, world):
        each.market.halt("farmer")
        each.advance(6)
    assert plain.market.state() == world.market.state()
    world.save(tmp_path / "town.folk")
    loaded = load_world(tmp_path / "town.folk")
    for each in (world, loaded):
        each.advance(3)
    assert world.query("went_without(_, food, Days), Days > 3")
    assert loaded.dumps() == world.dumps()


def test_rules_see_what_a_theft_really_took():
    world = village("<core/payments>")
    victim = next(each for each in world.people if each.role)
    world.pay(victim, None, world.cash(victim) - 12.5)
    thefts = [world.act("steal", world.player, victim, amount=100).event.id for _ in range(2)]
    rows = world.query("paid(E, From, To, Amount)", From=victim, To=world.player)
    assert rows == [(thefts[0], 12.5), (thefts[1], 0)]


@pytest.mark.slow
def test_a_famine_leads_to_theft_and_feuds_and_passes():
    shown = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "famine.py"))
    assert [event.action for event in shown["news"]] == ["blight", "famine_begins", "famine_ends"]
    prices, starving, thefts, blows, feuds = zip(*shown["fortnights"], strict=True)
    assert max(prices) > 2 * prices[1]
    assert prices[-1] < 1.3 * prices[1]
    assert max(starving) > 20
    assert thefts[:2] == thefts[-2:] == (0, 0)
    assert sum(thefts) > 20
    assert max(blows) > 2 * max(blows[:2])
    assert max(feuds) > 3 * max(feuds[1], feuds[-1])
