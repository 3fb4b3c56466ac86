"""Money is exact to the hundredth, and nothing becomes free by rounding."""

import pytest

from folkways.engine.errors import InputError
from folkways.engine.tavern import Item, Menu, Tavern
from folkways.engine.vendors import Linear, Static, Vendor


@pytest.mark.parametrize("price", [0.004, 0.0049, 1e-300])
def test_a_price_that_would_round_to_nothing_is_refused(price):
    shop = Vendor(Static())
    shop.stock("rope", 10)
    for attempt in (
        lambda: shop.stock("grit", price),
        lambda: shop.adjust("rope", base_price=price),
    ):
        with pytest.raises(InputError, match=r"would round to 0.*a larger unit"):
            attempt()
    assert shop.items == ("rope",) and shop.base_price("rope") == 10


def test_half_a_hundredth_rounds_up():
    shop = Vendor(Static())
    shop.stock("grit", 0.005)
    assert shop.base_price("grit") == 0.01


def test_a_price_of_nothing_is_free_on_purpose():
    shop = Vendor(Static())
    shop.stock("water", 0)
    assert shop.sell("water", 10) == 0


def test_a_tiny_floor_keeps_goods_from_being_free():
    shop = Vendor(Linear(step=1), spread=1)
    shop.stock("rope", 10, min_price=0.001)
    shop.buy("rope", 5)
    shop.adjust("rope", base_price=1)  # five steps of 1 below an ask of 1
    assert shop.ask("rope") == 0.01


def test_a_tavern_charges_at_least_a_hundredth_for_what_is_not_free():
    items = {"nut": Item(0.004), "crust": Item(1, price=0.004), "water": Item(1, price=0)}
    tavern = Tavern(Menu(items))
    assert [tavern.item(name).price for name in items] == [0.01, 0.01, 0]
