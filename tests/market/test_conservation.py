"""Properties that hold for any economy, under any rules and whatever a game does to it."""

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from market.economies import VILLAGE, assert_reconciles

from folkways.engine.market import TREASURY, Economy, Eligibility, Market, MarketState
from folkways.tools.economy.generator import as_toml, random_roles

index = st.integers(0, 1000)
fraction = st.sampled_from([0, 0.3, 1])
price = st.sampled_from([0.01, 3, 9.99, 40, 1_000_000])
economies = st.builds(
    lambda economy, changes: economy.with_settings(**changes),
    st.just(VILLAGE) | index.map(lambda n: Economy.from_text(as_toml(random_roles(0, n)))),
    st.fixed_dictionaries(
        {},
        optional={
            "starting_money": st.sampled_from([2, 30]),
            "stock_limit": st.sampled_from([2, 1_000_000]),
            "wage": st.sampled_from([0, 1_000_000]),
            "household_bids": st.sampled_from([1, 100]),
            "household_basket": st.just(1),
            "household_spending": st.sampled_from([0, 100]),
            **dict.fromkeys(("wealth_tax", "household_swing", "quote_weight"), fraction),
            **dict.fromkeys(("household_spread", "markdown", "forage_chance"), fraction),
        },
    ),
)
acts = st.tuples(st.integers(0, 10), index, index, fraction, price, st.integers(1, 30))


def meddle(market, kind, first, second, fraction, price, quantity):
    slots = [slot for slot in range(len(market.cash)) if market.holds(slot)]
    good, role = market.economy.goods[second % 5], market.economy.roles[second % 5]
    if kind == 0 or not slots:
        market.add_slot(role if fraction else None, householder=True)
        return
    slot, other = slots[first % len(slots)], slots[second % len(slots)]
    actions = [
        lambda: market.free_slot(slot, {other} - {slot}),
        lambda: market.set_role(slot, role if fraction else None),
        lambda: market.transfer(slot, other, int(market.cash_of(slot) * fraction)),
        lambda: market.transfer_goods(TREASURY, slot, good, quantity),
        lambda: market.bid(slot, good, quantity, price, standing=bool(fraction)),
        lambda: market.ask(slot, good, quantity, price, standing=bool(fraction)),
        lambda: market.scale(role, fraction * 3),
        lambda: market.tax(good, fraction),
        lambda: market.cap(good, price),
        lambda: market.destroy(good, fraction),
    ]
    actions[kind - 1]()


def random_rules(random, slots):
    count = slots and int(random.integers(3 * slots))
    return {
        "barred": random.integers((max(slots, 1), 5), size=(count // 4, 2)),
        "refusing": random.integers(max(slots, 1), size=(count, 2)),
        "restricted": random.integers(5, size=random.integers(3)),
        "allowed": random.integers((max(slots, 1), max(slots, 1), 5), size=(5 * count, 3)),
    }


def assert_lawful(market, trades, rules):
    barred, refusing, allowed = (
        set(map(tuple, rules[name].tolist())) for name in ("barred", "refusing", "allowed")
    )
    depths = [market.depth(good) for good in market.economy.goods]
    for buyer, seller, good, price, quantity, _ in trades.tolist():
        assert quantity > 0 and buyer != seller
        assert not {(buyer, good), (seller, good)} & barred
        assert not {(buyer, seller), (seller, buyer)} & refusing
        assert good not in rules["restricted"] or (seller, buyer, good) in allowed
        assert depths[good].asks[0][0] <= price / 100 <= depths[good].bids[0][0]


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=120)
@given(economies, st.sampled_from([0, 1, 2, 20]), st.booleans(), st.lists(acts, min_size=8), index)
def test_nothing_is_lost_and_no_rule_is_broken(economy, agents, town, script, seed):
    market, random = Market(economy, agents, seed, town=town), np.random.default_rng(seed)
    for act in script:
        meddle(market, *act)
        rules = random_rules(random, len(market.cash))
        played = market.step(Eligibility(**rules))
        assert_reconciles(market)
        assert_lawful(market, played.trades, rules)
        for fill in played.fills:
            assert (played.report(fill.order).reason is None) == (fill.filled == fill.wanted)
            slack = round(fill.limit * 100) * fill.filled - fill.value
            assert slack >= 0 if fill.side == "bid" else slack <= 0
    saved = msgspec.json.decode(msgspec.json.encode(market.state()), type=MarketState)
    twin = Market.restore(economy, saved)
    history = market.run(30)
    for _ in range(30):
        twin.step()
    assert twin.state() == market.state()
    assert_reconciles(market)
    for series in (history.price, history.quote, history.profit):
        assert np.isfinite(list(series.values())).all()
    assert np.min(list(history.price.values())) > 0


@pytest.mark.parametrize("hardship", ["one trader", "no supply", "full tax"])
def test_prices_stay_within_bounds_in_hardship(hardship):
    market = Market(VILLAGE, 1 if hardship == "one trader" else 50, seed=1)
    for good, role in zip(VILLAGE.goods, VILLAGE.roles, strict=True):
        if hardship == "no supply":
            market.halt(role)
            market.destroy(good)
        if hardship == "full tax":
            market.tax(good, 1)
    quotes = np.array(list(market.run(3000).quote.values()))
    assert ((quotes >= 0.05 - 1e-9) & (quotes <= 40 + 1e-9)).all()
    assert_reconciles(market)
