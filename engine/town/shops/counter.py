"""A shop as the engine runs it: a vendor whose till is its keeper's purse, and shelves their stock.

The vendor is never changed in place. A trade or a repricing makes a new one, so it can be undone.
"""

from copy import copy
from dataclasses import dataclass

from folkways.engine.acts.effects import Give, Pay
from folkways.engine.errors import InputError
from folkways.engine.state.person import Person
from folkways.engine.town.town import Town
from folkways.engine.vendors import Vendor


@dataclass(frozen=True, slots=True)
class Deal:
    """A trade that has been priced and checked, and the vendor as it will be afterwards."""

    buyer: Person
    seller: Person
    good: str
    quantity: int
    price: float
    """Of the whole lot."""
    vendor: Vendor


class Balances:
    """The purses that a shop's vendor checks. It moves no money: `ShopCounter.settle` does that."""

    def __init__(self, town: Town) -> None:
        self.balance = town.holdings.cash

    def transfer(self, payer: Person, payee: Person, hundredths: int) -> None:
        pass


class ShopCounter:
    def __init__(self, town: Town, keeper: Person, kind: str, vendor: Vendor) -> None:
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
        payment = Pay(deal.buyer, deal.seller, round(deal.price * 100))
        self._town.parts.apply([payment, Give(deal.seller, deal.buyer, deal.good, deal.quantity)])

    def replace_vendor(self, vendor: Vendor) -> None:
        self._town.state.trail.assign(self, "vendor", vendor)
