"""The market stays alive. benchmarks/market_paper.py measures the same on ten seeds."""

import numpy as np
import pytest
from market.economies import COURT, EXAMPLES, PROHIBITION, VILLAGE, trusting_town

from folkways.engine.market import Eligibility, History, Market
from folkways.tools.economy.health import assess


def misses(history):
    return {target: faults for target, faults in assess(history).faults().items() if faults}


@pytest.mark.parametrize("seed", range(2))
def test_the_village(seed):
    history = Market(VILLAGE, 500, seed).run(10_000)
    assert misses(history) == {}
    goods = assess(history).goods
    assert goods["ore"].price < goods["metal"].price < goods["tools"].price


@pytest.mark.slow
def test_the_court():
    assert misses(Market(COURT, 500, seed=0).run(10_000)) == {}


def test_prohibition_under_trust():
    market, rules = trusting_town(PROHIBITION, 750, 1200, seed=0)
    assert misses(market.run(6000, Eligibility(**rules))) == {}


@pytest.mark.parametrize("name", ["bakery", "harbour", "pasture", "station"])
def test_first_economies_trade_and_balance_with_the_defaults(name):
    assert not misses(Market(EXAMPLES[name], 200, seed=0).run(5000)).keys() & {"alive", "balanced"}


@pytest.mark.slow
def test_a_fire_spreads_to_food_and_passes():
    recovered = 0
    for seed in range(10):
        calm, burnt = Market(VILLAGE, 500, seed), Market(VILLAGE, 500, seed)
        burnt.halt("woodcutter", start=600, stop=700)
        calm, burnt = calm.run(1000), burnt.run(1000)
        assert burnt.price["wood"][650:700].mean() > 2 * calm.price["wood"][650:700].mean()
        assert burnt.price["food"][650:700].mean() > 1.5 * calm.price["food"][650:700].mean()
        gap = burnt.price["wood"][950:].mean() / calm.price["wood"][950:].mean() - 1
        recovered += abs(gap) < 0.3 and all(v[950:].all() for v in burnt.volume.values())
    assert recovered >= 8


def test_less_money_brings_more_bankruptcies():
    def failures(money):
        history = Market(VILLAGE.with_settings(starting_money=money), 200, seed=1).run(4000)
        return sum(role.bankruptcies for role in assess(history).roles.values())

    assert failures(500) > 2 * failures(1000)


def test_each_target_can_be_missed():
    ones, rising = np.ones(100), np.linspace(100, 1, 100) ** -2
    goods = [{"a": series} for series in (rising, rising, 0 * ones, 3 * ones, ones, 0 * ones)]
    roles = [{"b": series} for series in (0 * ones, ones, 0 * ones)]
    faults = misses(History(np.arange(100), *goods, *roles))
    assert faults["alive"] == ["a traded in 0% of rounds", "no b was left"]
    assert faults["balanced"] == ["supply of a was 3.00 times demand"]
    assert faults["competitive"] == ["b made +1.00 a round"]
    assert len(faults["level"]) == len(faults["lively"]) == 1
