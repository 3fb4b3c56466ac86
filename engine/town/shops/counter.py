"""A shop as the engine runs it: a vendor whose till is its keeper's purse, and shelves their stock.

The vendor is never changed in place. A trade or a repricing makes a new one, so it can be undone.
"""

from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from folkways.engine.errors import InputError
from folkways.engine.market import Market
from folkways.engine.state.person import Person
from folkways.engine.town.town import Town
from folkways.engine.vendors import Vendor
from folkways.engine.vendors.state import Shelf

Lines = list[tuple[str, int]]
"""The goods that a shop deals in, each with its index."""


class ShopVendor(Vendor):
    """With what a town does to hundreds of shops each day, in forms that check nothing."""

    def sale(self, good: str, factor: float) -> tuple[int, Shelf]:
        """The hundredths for one unit, on terms with this factor, and the shelf that it leaves."""
        pricing, now = self._pricing, self._now
        return pricing.sell(pricing.at(self._shelves[good], now), 1, factor, now)

    def with_shelf(self, good: str, shelf: Shelf, quantity: int) -> "ShopVendor":
        twin = self.__copy__()
        twin._put(good, replace(shelf, quantity=quantity), self._now)  # noqa: SLF001
        return twin

    def reprice(self, lines: Lines, market: Market, slot: int, recover: int, day: float) -> None:
        """Adjusts each good to the market's quote, and to the stock in the slot."""
        adjust, quote_at, stock_at = self._adjust, market.quote_at, market.stock_at
        for good, index in lines:
            adjust(good, round(quote_at(index) * 100) or 1, stock_at(slot, index), recover, day)


class Deal(Struct, frozen=True):
    """A trade that has been priced and checked, and the vendor as it will be afterwards."""

    buyer: Person
    seller: Person
    good: str
    quantity: int
    price: float
    """Of the whole lot."""
    vendor: ShopVendor


class Balances:
    """The purses that a shop's vendor checks. It moves no money: `ShopCounter.settle` does that."""

    def __init__(self, town: Town) -> None:
        self.balance = town.holdings.cash

    def transfer(self, payer: Person, payee: Person, hundredths: int) -> None:
        pass


class ShopCounter:
    def __init__(self, town: Town, keeper: Person, kind: str, vendor: ShopVendor) -> None:
        self.keeper, self.kind, self.vendor = keeper, kind, vendor
        self._town = town

    @property
    def open(self) -> bool:
        return self.keeper in self._town.holdings.slots and self.keeper.role == self.kind

    def deal(self, good: str, quantity: int, customer: Person, *, selling: bool) -> Deal:
        """Works out a sale to the customer, or a purchase from them, and changes nothing.

        Raises InputError if it cannot be made. It may run rules and the game's pricing model.
        """
        holdings, vendor = self._town.holdings, copy(self.vendor)
        # The market and the game move the keeper's stock without telling the vendor.
        if (held := holdings.stock(self.keeper, good)) != vendor.quantity(good):
            vendor.adjust(good, quantity=held)
        if not selling:
            vendor.bid(good, quantity, customer=customer)  # A refusal comes before a shortfall.
            if (held := holdings.stock(customer, good)) < quantity:
                raise InputError(f"cannot buy {quantity} {good}: {customer} has only {held}")
            if holdings.market.debt_of(holdings.slots[customer]):
                raise InputError(f"cannot buy {good}: {customer} is in debt, and it is pledged")
        price = (vendor.sell if selling else vendor.buy)(good, quantity, customer=customer)
        sides = (customer, self.keeper) if selling else (self.keeper, customer)
        return Deal(*sides, good, int(quantity), price, vendor)

    def settle(self, deal: Deal) -> None:
        """Applies a deal that has just been worked out."""
        self.replace_vendor(deal.vendor)
        self._town.holdings.pay(deal.buyer, deal.seller, round(deal.price * 100))
        self._town.holdings.give(deal.seller, deal.buyer, deal.good, deal.quantity)

    def replace_vendor(self, vendor: ShopVendor) -> None:
        self._town.state.trail.assign(self, "vendor", vendor)
