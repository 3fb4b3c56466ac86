"""The targets, on histories whose figures are known."""

from dataclasses import replace

import numpy as np
import pytest

from folkways.engine.market import Economy, History, Market
from folkways.tools.economy.health import assess

# At a wage of w, wheat costs w / 2 and flour w + 2 (w / 2) = 2w. Households spend w / 2 a trader
# on each, so they buy 1 wheat and 1/4 flour, and the millers buy 1/2 wheat.
MILL = Economy.from_text("""goods = ["wheat", "flour"]
roles.grower.recipes = [{ makes = { wheat = 2 } }]
roles.miller.recipes = [{ needs = { wheat = 2 }, makes = { flour = 1 } }]
""")
ROUNDS = np.arange(1000)
STEADY = np.ones(1000)
WAVE = 1 + 0.1 * (-1) ** ROUNDS


def misses(economy=MILL, traders=100, **changes):
    """Of a run of the mill that is at its equilibrium, but for `changes` to some series."""
    wage = economy.settings.wage
    price = {"wheat": wage / 2 * WAVE, "flour": 2 * wage * WAVE} | changes.pop("price", {})
    volume = {"wheat": 1.5 * traders * STEADY, "flour": traders / 4 * STEADY}
    volume |= changes.pop("volume", {})
    series = {
        "supply": {"wheat": STEADY, "flour": STEADY},
        "demand": {"wheat": STEADY, "flour": STEADY},
        "household": {"wheat": traders * STEADY, "flour": volume["flour"]},
        "census": {"grower": 0.75 * traders * STEADY, "miller": traders / 4 * STEADY},
        "profit": {"grower": 0 * STEADY, "miller": 0 * STEADY},
        "bankruptcies": {"grower": 0 * STEADY, "miller": 0 * STEADY},
    }
    series = {name: each | changes.get(name, {}) for name, each in series.items()}
    faults = assess(History(ROUNDS, price, price, volume, **series), economy).faults()
    return {target: found for target, found in faults.items() if found}


def test_a_run_at_its_equilibrium_is_healthy():
    assert misses() == {}


@pytest.mark.parametrize("wage", [1, 10, 1000])
def test_profit_is_judged_against_the_wage(wage):
    economy = MILL.with_settings(wage=wage)
    assert misses(economy, profit={"miller": -0.049 * wage * STEADY}) == {}
    assert [*misses(economy, profit={"miller": -0.051 * wage * STEADY})] == ["competitive"]


@pytest.mark.parametrize(("traders", "least"), [(4, 0.5), (6, 0.75), (100, 0.95)])
def test_a_scarce_good_need_trade_only_in_proportion_to_its_volume(traders, least):
    def trading_in(part):
        return misses(traders=traders, volume={"flour": 1.0 * (100 * part > ROUNDS % 100)})

    assert trading_in(least + 0.01) == {}
    assert [*trading_in(least - 0.02)] == ["alive"]


def test_a_price_at_a_limit():
    capped = misses(MILL.with_settings(price_ceiling=22))
    assert capped == {"unpinned": ["flour was at price_ceiling in 50% of rounds"]}
    propped = misses(MILL.with_settings(price_floor=4.5))
    assert propped == {"unpinned": ["wheat was at price_floor in 50% of rounds"]}


def test_roles_that_do_not_buy_from_each_other():
    assert misses(household={"wheat": 140 * STEADY}) == {}
    few = misses(household={"wheat": 148 * STEADY})
    assert few == {"connected": ["traders bought 4% of the wheat that they need"]}
    none = misses(household={"wheat": 150 * STEADY})
    assert "no role bought anything from another" in none["connected"]


@pytest.mark.parametrize("markup", [0.4, 2.5])
def test_a_price_far_from_cost(markup):
    found = misses(price={"wheat": 5 * markup * WAVE})
    assert found == {"grounded": [f"wheat sold at {markup:.2f} times its cost"]}


def test_a_history_from_a_market_knows_its_economy():
    economy = MILL.with_settings(wage=1000)
    history = Market(economy, 40, seed=1).run(50)
    assert assess(history) == assess(history, economy)
    assert assess(history).most_profit == 50
    assert assess(replace(history)).most_profit == 0.5
