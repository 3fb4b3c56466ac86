"""A player cannot print money in a town, or wreck its market for nothing: see docs/money.md."""

import runpy
from pathlib import Path

import pytest

from folkways.engine.errors import InputError
from folkways.worldgen import generate_world

EXPLOITS = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "exploits.py"))
Place, play, search, trial = (EXPLOITS[name] for name in ("Place", "play", "search", "trial"))
PURSE = 1000


@pytest.fixture
def world():
    return generate_world("village", people=60, seed=1)


def holder(world, role):
    return world.query(f"role(P, {role})")[0].P


@pytest.mark.parametrize("role", ["farmer", "watchman", "grocer"])
def test_daily_theft_yields_what_the_victim_had(world, role):
    victim, before = holder(world, role), world.cash(world.player)
    had = world.cash(victim)
    for _ in range(30):
        world.act("steal", world.player, victim, amount=world.cash(victim))
        world.tick()
    assert world.cash(world.player) - before <= had + 0.2 * PURSE  # with a month's takings


def test_a_post_still_makes_up_what_was_spent(world):
    watchman = holder(world, "watchman")
    world.pay(watchman, None, world.cash(watchman))
    world.advance(14)
    assert world.cash(watchman) >= 7 * 8


def test_a_shop_does_not_buy_what_is_pledged_for_a_debt(world):
    trader = world.add_person("Robin Sharp", role="farmer", player=True)
    world.pay(trader, world.player, world.cash(trader))
    for role in world.market.economy.roles:
        world.market.halt(role)
    world.advance(5)
    shop = next(each for each in world.shops if "food" in each.goods)
    world.pay(None, trader, 100)
    shop.sell("food", customer=trader)
    with pytest.raises(InputError, match="Robin Sharp is in debt"):
        shop.buy("food", customer=trader)


@pytest.mark.slow
@pytest.mark.parametrize("giver", ["treasury", "player"])
def test_households_go_on_buying_after_a_fortune_changes_hands(giver):
    world = generate_world("village", people=100, seed=1)
    world.advance(20)
    world.pay(None, world.player, 80_000)
    twin = world.fork()
    world.pay(world.player if giver == "player" else None, holder(world, "farmer"), 80_000)
    bought = []
    for town in (world, twin):
        town.advance(20)
        bought.append(sum(town.market.history.household.values())[-20:].sum())
    assert bought[0] == pytest.approx(bought[1], rel=0.15)


def test_one_unit_passed_between_friends_barely_moves_the_quote(world):
    one, other = world.player, world.add_person("Pal Smith", age=70)
    world.pay(None, one, 9000)
    next(shop for shop in world.shops if "food" in shop.goods).sell("food", 12)
    twin = world.fork()
    for _ in range(12):
        world.pay(one, other, world.cash(one))
        world.ask(one, "food", 1, 0.01)
        world.bid(other, "food", 1, world.cash(other) - 0.01)
        world.tick()
        one, other = other, one
    twin.advance(12)
    assert world.market.price("food") == pytest.approx(twin.market.price("food"), rel=0.15)


@pytest.mark.slow
@pytest.mark.parametrize("place", [(False, 2000), (True, 100)], ids=["market", "town"])
def test_bidding_under_the_quote_and_asking_over_it_does_not_pay(place):
    dials = {"good": 0, "every_good": True, "memory": 1, "lead": 0, "stake": 1}
    assert play(Place(*place), 1, EXPLOITS["margins"], dials | {"bid": 0.94, "ask": 1.04}) < 0.5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("town", "size", "kind"),
    [
        (False, 500, "margins"),
        (False, 100, "pump"),
        (False, 100, "bankruptcy"),
        (True, 40, "theft"),
    ],
)
def test_the_search_finds_free_money_only_without_the_guards(town, size, kind):
    kind, gains = EXPLOITS[kind], []
    for guarded in (False, True):
        place = Place(town, size, guarded=guarded)
        dials = search(place, kind, tries=4 if town else 12, days=20 if town else 120)
        gains += trial(place, kind, dials, seeds=1, days=90 if town else 365)
    assert gains[0] > 0.5 > gains[1]
