"""What a market does differently when it is large changes no result."""

from copy import deepcopy

from market.economies import PROHIBITION, VILLAGE, trusting_town

from folkways.engine.market import Eligibility, Market, play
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
