"""Numbers at the edges of what a market accepts stay exact, or are refused."""

import pytest
from market.economies import VILLAGE, assert_reconciles
from msgspec.structs import replace

from folkways.engine.errors import InputError
from folkways.engine.market import TREASURY, Economy, Market

MAKER = Economy.from_text('goods = ["g"]\nroles.maker.recipes = [{ makes = { g = 1 } }]')


def test_a_seller_of_over_two_billion_units_sells_only_what_it_holds():
    market = Market(MAKER.with_settings(household_spending=0))
    seller, buyer = market.add_slot(), market.add_slot(cash=10**11)
    for _ in range(2200):
        market.transfer_goods(TREASURY, seller, "g", 10**6)
    for _ in range(2300):
        market.ask(seller, "g", 10**6, 0.05)
        market.bid(buyer, "g", 10**6, 0.05)
    market.step()
    assert (market.stock_of(seller, "g"), market.stock_of(buyer, "g")) == (0, 2200 * 10**6)
    assert market.cash_of(seller) == 5 * 2200 * 10**6
    assert_reconciles(market)


def test_rounds_stop_before_the_money_passes_64_bits():
    state, debt = Market(MAKER, agents=1).state(), 16 * 10**17
    cash = (state.issued + debt).to_bytes(8, "little")
    market = Market.restore(
        MAKER, replace(state, treasury=-debt, columns=state.columns | {"cash": cash})
    )
    with pytest.raises(InputError, match="cannot fund another round"):
        market.step()
    assert market.round == 0


def test_a_vanishing_yield_leaves_a_market_that_can_be_restored():
    market = Market(VILLAGE, agents=20)
    market.scale("farmer", 1e-320)
    market.run(3)
    assert Market.restore(VILLAGE, market.state()).state() == market.state()


def test_a_wage_that_rounds_to_nothing_is_warned_of():
    (warning,) = MAKER.with_settings(wage=0.004).warnings()
    assert "settings.wage: 0.004 counts as 0" in warning


def test_a_flood_of_warnings_is_counted():
    recipes = "recipes = [" + "{ makes = { g = 1 } }," * 50 + "]"
    text = f'goods = ["g"]\nroles.a.{recipes}\nroles.b.{recipes}'
    *shown, last = Economy.from_text(text).warnings()
    assert len(shown) == 50 and f"and {2 * 49 - 50} more" in last
