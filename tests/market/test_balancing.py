"""What the round does to balance an economy: budgets, changes of trade, short time and foraging."""

from random import Random

import numpy as np
import pytest
from market.economies import EXAMPLES, VILLAGE, assert_reconciles
from market.plain import PlainMarket, Rules
from market.test_oracle import assert_same, impose, random_rules
from msgspec.structs import replace

from folkways.engine.errors import SaveError
from folkways.engine.market import TREASURY, Economy, Eligibility, Market
from folkways.engine.market.schema import SELF_BALANCING, Settings

BAKERY = EXAMPLES["bakery"]
CELLAR = Economy.from_text("""
goods = ["grapes", "casks", "wine", "brandy"]
roles.grower.recipes = [{ needs = { grapes = 2 }, makes = { grapes = 12 }, rounds = 2 }]
roles.cooper.recipes = [{ needs = { grapes = 1 }, makes = { casks = 1 } }]
roles.vintner.recipes = [
  { needs = { grapes = 12 }, catalysts = { casks = 0.5 }, makes = { wine = 8 }, rounds = 4 },
  { needs = { grapes = 3 }, makes = { wine = 1 } },
]
roles.distiller.recipes = [{ converts = { from = "wine", to = "brandy", take = 2 }, rounds = 3 }]
""")


@pytest.mark.parametrize("off", [None, *SELF_BALANCING, "every one"])
def test_the_oracle_agrees_with_each_mechanism_off(off):
    fixed, random = Settings(), Random(off)
    names = SELF_BALANCING if off == "every one" else [off] * bool(off)
    changes = {"starting_money": 200, "wage": 10, "switch_chance": 0.2}
    economy = CELLAR.with_settings(**changes | {name: getattr(fixed, name) for name in names})
    market, plain = Market(economy, 20, seed=2), PlainMarket(economy, 20, seed=2)
    for day in range(60):
        rules = Rules() if day % 5 else random_rules(random, economy, 20)
        assert_same(market, plain, market.step(impose(market, rules)), plain.step(rules))
    assert_reconciles(market)


def test_households_spend_what_the_traders_were_paid():
    market = Market(BAKERY, 200, seed=1)
    market.run(500)
    spent, before = 0, market.cash.sum()
    for _ in range(300):
        trades = market.step().trades
        spent += (trades["price"] * trades["quantity"])[trades["household"]].sum()
    wage_bill = 300 * 200 * BAKERY.settings.wage * 100
    assert 0.85 < spent / wage_bill <= 1
    assert abs(market.cash.sum() - before) < 0.05 * wage_bill


@pytest.mark.parametrize("changes", [{}, {"household_feedback": 0.01}])
def test_one_fortune_does_not_stop_the_households(changes):
    def bought(gift):
        market = Market(BAKERY.with_settings(**changes), 60, seed=1)
        market.run(100)
        market.transfer(TREASURY, 0, gift)
        return market.run(50).household["cake"].sum()

    assert bought(10**7) > 0.9 * bought(0)


def test_traders_leave_a_crowded_trade_slowly_and_keep_what_they_own():
    market, switches = Market(BAKERY, 300, seed=1), []
    solved = market.census()
    for slot in market.slots_in("grower")[:40]:
        market.set_role(slot, "baker")
    for _ in range(600):
        played = market.step()
        assert not len(played.changes)
        switches.append(len(played.switches))
        for slot, _, new in played.switches.tolist():
            assert market.role_indices[slot] == new
    assert sum(switches) >= 30 and max(switches) < 6
    assert abs(market.census()["grower"] - solved["grower"]) < 15
    assert not any(market.totals().destroyed.values())
    assert not any(count.any() for count in market.history.bankruptcies.values())


def test_those_who_are_staying_leave_a_crowded_trade_to_the_others():
    economy = BAKERY.with_settings(switch_chance=0.5, starting_money=10**5)
    market, plain = Market(economy, seed=1), PlainMarket(economy, 0, 1)
    for role in ["grower", "miller", "baker"] * 4 + ["baker"] * 20:
        market.add_slot(role, 10**7, False)
        plain.add(role, 10**7, False)
    staying, moved = range(12, 22), set()
    for _ in range(100):
        played = market.step(Eligibility(staying=staying))
        assert_same(market, plain, played, plain.step(Rules(staying=set(staying))))
        moved.update(played.switches["slot"].tolist())
    assert moved and moved.isdisjoint(staying)


def test_nobody_leaves_a_trade_that_has_its_least_members():
    market = Market(BAKERY.with_settings(min_members=5, starting_money=10**5, wage=10), 40, seed=1)
    market.halt("baker")
    assert market.run(1500).census["baker"].min() >= 5


def test_a_trade_with_custom_for_half_a_trader_breaks_even():
    economy = Economy.from_text("""
    goods = { bread = { household_share = 199 }, combs = {} }
    roles.baker.recipes = [{ makes = { bread = 3 } }]
    roles.carver.recipes = [{ makes = { combs = 4 } }]
    """)
    assert economy.equilibrium().share["carver"] * 100 == pytest.approx(0.5, rel=0.01)
    history = Market(economy, 100, seed=1).run(5000)
    assert abs(history.profit["carver"][1000:].mean()) < 0.05 * economy.settings.wage


def test_nothing_is_foraged_that_has_an_input_to_wait_for():
    market = Market(BAKERY.with_settings(starting_stock=0), 60, seed=1)
    market.halt("grower")
    market.run(200)
    assert not any(market.totals().produced.values())


def test_only_the_cheapest_good_of_a_loop_is_foraged_and_that_restarts_it():
    """Food and wood each need the other. Ore, metal and tools only wait for food."""
    economy = VILLAGE.with_settings(starting_stock=0)
    market = Market(economy, 100, seed=1)
    market.halt("woodcutter", stop=50)
    market.halt("miner", stop=50)
    market.run(50)
    assert {good for good, units in market.totals().produced.items() if units} == {"food"}
    assert all(volume[-20:].all() for volume in market.run(600).volume.values())


def test_a_long_recipe_takes_its_inputs_first_and_a_wage_each_round():
    economy = Economy.from_text("""
    goods = ["milk", "cheese"]
    settings = { starting_stock = 2, household_spending = 0, forage_chance = 0 }
    roles.dairy.recipes = [{ needs = { milk = 2 }, makes = { cheese = 1 }, rounds = 3 }]
    """)
    market, stocks = Market(economy, 1), []
    market.halt("dairy", 1, 2)
    for _ in range(5):
        market.step()
        market = Market.restore(economy, market.state())
        stocks += market.stock.tolist()
    assert stocks == [[0, 0], [0, 0], [0, 0], [0, 1], [0, 1]]
    assert market.treasury == (3 * 10 + 2 * 2) * 100


def test_the_purse_lasts_until_a_harvest_that_takes_a_season():
    economy = Economy.from_text("""
    goods = ["grain", "bread"]
    roles.grower.recipes = [{ makes = { grain = 360 }, rounds = 120 }]
    roles.baker.recipes = [{ needs = { grain = 2 }, makes = { bread = 3 } }]
    """)
    history = Market(economy, 60, seed=1).run(400)
    assert not history.bankruptcies["grower"].any()
    assert history.volume["bread"][-100:].all()


def test_a_batch_is_lost_with_the_role_and_one_with_no_recipe_is_refused():
    market = Market(CELLAR, 20, seed=1)
    market.step()
    state = market.state()
    ranks = np.full(20, 9, "<i2").tobytes()
    with pytest.raises(SaveError, match="a batch has no recipe"):
        Market.restore(CELLAR, replace(state, columns=state.columns | {"slots.rank": ranks}))
    for slot in market.slots_in("grower"):
        market.set_role(slot, None)
    assert Market.restore(CELLAR, market.state()).run(5).census["cooper"].all()


def test_a_round_reports_its_highest_and_lowest_price():
    market = Market(VILLAGE, 30, seed=1)
    for _ in range(40):
        trades, history = market.step().trades, market.history
        for index, good in enumerate(VILLAGE.goods):
            prices, quote = (trades["price"][trades["good"] == index] / 100), market.quote(good)
            ends = history.high[good][-1], history.low[good][-1]
            if len(prices):
                assert ends == (quote.high, quote.low) == (prices.max(), prices.min())
            else:
                assert (ends, quote.high, quote.low) == ((history.price[good][-1],) * 2, None, None)


def test_a_state_from_before_solving_goes_on_under_the_fixed_defaults():
    market = Market(VILLAGE.with_settings(solved_defaults=0), 40, seed=1)
    market.run(50)
    state = market.state()
    later = ("high", "low", "anchor", "savings", "mean_ready", "margin", "trend", "mean_idle")
    columns = {key: data for key, data in state.columns.items() if not key.endswith(later)}
    twin = Market.restore(VILLAGE, replace(state, version=1, columns=columns))
    for _ in range(50):
        assert twin.step().trades.tolist() == market.step().trades.tolist()
        twin = Market.restore(VILLAGE, twin.state())


def test_a_market_that_has_stalled_at_the_ceiling_starts_again():
    """A town that has lived on imported wood loses them, with its few woodcutters on poor land."""
    market = Market(VILLAGE, 300, seed=1)
    market.scale("woodcutter", 0.75)
    market.run(500)
    for slot in market.slots_in("woodcutter")[10:]:
        market.set_role(slot, "miner")
    quotes = market.run(1500).quote["wood"]
    ceiling = VILLAGE.settings.price_ceiling
    assert quotes.max() > 0.95 * ceiling and quotes[-200:].mean() < ceiling / 2


def test_nobody_is_short_of_what_only_a_losing_recipe_needs():
    market = Market(
        Economy.from_text("""
        goods = ["gold", "clay", "pots"]
        roles.miner.recipes = [{ makes = { gold = 1 } }]
        roles.digger.recipes = [{ makes = { clay = 4 } }]
        roles.potter.recipes = [
          { needs = { gold = 5 }, makes = { pots = 2 } },
          { needs = { clay = 1 }, makes = { pots = 2 } },
        ]
        """),
        30,
        seed=1,
    )
    market.step()
    market.destroy("gold")
    market.destroy("clay")
    potters = market.short_of_inputs()[market.slots_in("potter")]
    assert {tuple(each) for each in potters.tolist()} == {(False, True, False)}
