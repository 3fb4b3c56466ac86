"""What a market does differently when it is large changes no result."""

from copy import deepcopy
from random import Random

import numpy as np
from market.economies import PROHIBITION, VILLAGE, trusting_town

from folkways.engine.market import TREASURY, Eligibility, Market, play
from folkways.engine.market import market as markets


def test_a_round_that_is_kept_is_not_written_over(monkeypatch):
    (small, rules), (large, _) = (trusting_town(PROHIBITION, 40, 60, seed=1) for _ in range(2))
    expected = [small.step(Eligibility(**rules)).trades.tolist() for _ in range(12)]
    for module in (play, markets):
        monkeypatch.setattr(module, "LENT_FROM", 0)
    kept = {}
    for number in range(12):
        trades = large.step(Eligibility(**rules)).trades
        assert trades.tolist() == expected[number]
        if number % 3 == 0:
            kept[number] = trades["price"][1:]
    for number, prices in kept.items():
        assert prices.tolist() == [price for _, _, _, price, _, _ in expected[number][1:]]
    assert large.state() == small.state()


def test_the_quote_has_the_best_of_the_depth():
    market, rules = trusting_town(PROHIBITION, 40, 60, seed=2)
    rules["barred"] = [(slot, 0) for slot in range(0, 60, 2)]
    for _ in range(20):
        market.step(Eligibility(**rules))
        restored = Market.restore(PROHIBITION, market.state())
        for good in PROHIBITION.goods:
            quote, depth = market.quote(good), market.depth(good)
            assert quote.bid == max((price for price, _ in depth.bids), default=None)
            assert quote.ask == min((price for price, _ in depth.asks), default=None)
            assert quote == restored.quote(good)


def test_a_deep_copy_goes_its_own_way():
    market = Market(VILLAGE, 30, seed=1)
    twin, price = deepcopy(market), market.price("wood")
    twin.run(10)
    assert market.price("wood") == price != twin.price("wood") == twin.history.quote["wood"][-1]


def test_a_large_book_is_matched_best_price_first():
    market = Market(VILLAGE, 40_000, seed=3)
    market.run(3)
    trades = market.step().trades
    assert market.state().offers > 2**16
    for index, good in enumerate(VILLAGE.goods):
        depth, made = market.depth(good), trades[trades["good"] == index]
        bids, asks = (
            np.repeat([round(price * 100) for price, _ in side], [units for _, units in side])
            for side in (depth.bids, depth.asks)
        )
        both = min(len(bids), len(asks))
        middles = ((bids[:both] + asks[:both]) // 2)[bids[:both] >= asks[:both]]
        assert np.repeat(made["price"], made["quantity"]).tolist() == middles.tolist()
    assert len(trades) > 10_000


def test_retail_is_a_payment_and_two_moves_of_goods():
    random, (quick, plain) = Random(1), (Market(PROHIBITION, 6, seed=1) for _ in range(2))
    for _ in range(300):
        (seller, buyer), index = random.sample(range(6), 2), random.randrange(3)
        good, price = PROHIBITION.goods[index], random.randrange(quick.cash_of(buyer) + 1)
        for market in (quick, plain):
            market.transfer_goods(TREASURY, seller, good, 1)
        quick.retail(seller, buyer, index, price)
        plain.transfer(buyer, seller, price)
        plain.transfer_goods(seller, buyer, good, 1)
        plain.transfer_goods(buyer, TREASURY, good, 1)
        assert quick.state() == plain.state()
