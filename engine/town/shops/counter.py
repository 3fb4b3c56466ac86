"""A shop as the engine runs it: a vendor whose till is its keeper's purse, and shelves their stock.

A trade or a repricing is worked out first, as new shelves, which then take the place of the old.
"""

from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from folkways.engine.errors import InputError
from folkways.engine.market import Market
from folkways.engine.state.person import Person
from folkways.engine.state.trail import Trail
from folkways.engine.town.shops.manners import Dials
from folkways.engine.town.town import Town
from folkways.engine.vendors import Vendor
from folkways.engine.vendors.ladder import Ladder
from folkways.engine.vendors.state import Shelf

Lines = list[tuple[str, int]]
"""The goods that a shop deals in, each with its index."""
Shelves = dict[str, Shelf]


class ShopVendor(Vendor):
    """With what a town does to hundreds of shops each day, in forms that check nothing."""

    def sale(self, good: str, factor: float) -> tuple[int, Shelf]:
        """The hundredths for one unit, on terms with this factor, and the shelf that it leaves."""
        pricing, now = self._pricing, self._now
        return pricing.sell(pricing.at(self._shelves[good], now), 1, factor, now)

    def after_sale(self, good: str, shelf: Shelf, quantity: int) -> Shelves:
        return {**self._shelves, good: replace(shelf, quantity=quantity)}

    def tuned(self, dials: Dials) -> "ShopVendor":
        """Itself, if its dials stand there already, or else a copy."""
        spread, reactivity = dials
        if spread == self._spread and reactivity == self._reactivity:
            return self
        twin = copy(self)
        twin._tune(spread, reactivity)  # noqa: SLF001
        return twin

    def repriced(
        self, lines: Lines, market: Market, slot: int, recover: int, day: float
    ) -> Shelves:
        """Each good adjusted to the market's quote, and to the stock in the slot."""
        shelves, quote_at, stock_at = self._shelves.copy(), market.quote_at, market.stock_at
        on_ladder = type(self._pricing) is Ladder
        for good, index in lines:
            old, base, units = (
                shelves[good],
                round(quote_at(index) * 100) or 1,
                stock_at(slot, index),
            )
            if on_ladder and not old.rung:
                shelves[good] = replace(old, base=base, quantity=units)
            else:
                shelves[good] = self._adjusted(old, base, units, recover, day)
        return shelves

    def shelve(self, shelves: Shelves, trail: Trail, now: float | None = None) -> None:
        if trail.log is not None:
            trail.on_undo(self._shelve, self._shelves, self._now)
        self._shelve(shelves, self._now if now is None else now)

    def _shelve(self, shelves: Shelves, now: float) -> None:
        if not isinstance(self._pricing, Ladder):
            for shelf in self._shelves.values():
                self._pricing.forget(shelf)
        self._shelves, self._now = shelves, now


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
    __slots__ = ("_town", "keeper", "kind", "vendor")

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
                raise InputError(
                    f"cannot buy {quantity} {good}: {customer} has only {held}; `buy` is the shop "
                    "buying from its customer, and `sell` is the customer buying from the shop"
                )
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
