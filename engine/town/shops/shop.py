"""A shop as the game sees it."""

from dataclasses import dataclass

from folkways.engine.errors import InputError, unknown
from folkways.engine.locking import all_locked
from folkways.engine.state.person import Person
from folkways.engine.state.trade import Trade
from folkways.engine.town.keepers import Keepers
from folkways.engine.town.shops.counter import ShopCounter
from folkways.engine.town.town import Town
from folkways.engine.vendors import Terms


@dataclass(frozen=True, slots=True)
class ShopTrade(Trade):
    """A trade over a counter, either way. `price` is the mean of the lot."""

    shop: "Shop"


@all_locked
class Shop:
    """Trades as a `Vendor` does. The customer is the player unless another is named."""

    def __init__(self, town: Town, keepers: Keepers, counter: ShopCounter) -> None:
        self.keeper = counter.keeper
        self.kind = counter.kind
        """The keeper's post, which names a table of `shops.toml`."""
        self._town, self._keepers, self._counter = town, keepers, counter
        self._lock = town.state.lock

    def __repr__(self) -> str:
        return f"<shop of {self.keeper}, {self.kind}>"

    @property
    def open(self) -> bool:
        """False once the keeper has died or left the post."""
        return self._counter.open

    @property
    def goods(self) -> tuple[str, ...]:
        return self._counter.vendor.items

    @property
    def spread(self) -> float:
        return self._counter.vendor.spread

    @property
    def reactivity(self) -> float:
        return self._counter.vendor.reactivity

    def base_price(self, good: str) -> float:
        return self._counter.vendor.base_price(self._good(good))

    def quantity(self, good: str) -> int:
        return self._town.holdings.stock(self.keeper, self._good(good))

    def terms(self, good: str, customer: Person | None = None) -> Terms:
        """The discount, surcharge or refusal that the rules give this customer, and the reason."""
        return self._counter.vendor.terms(self._good(good), self._customer(customer))

    def ask(self, good: str, quantity: int = 1, *, customer: Person | None = None) -> float:
        vendor = self._counter.vendor
        return vendor.ask(self._good(good), quantity, customer=self._customer(customer))

    def bid(self, good: str, quantity: int = 1, *, customer: Person | None = None) -> float:
        vendor = self._counter.vendor
        return vendor.bid(self._good(good), quantity, customer=self._customer(customer))

    def sell(self, good: str, quantity: int = 1, *, customer: Person | None = None) -> float:
        """Sells to the customer, and returns what they paid."""
        return self._trade(good, quantity, customer, selling=True)

    def buy(self, good: str, quantity: int = 1, *, customer: Person | None = None) -> float:
        """Buys from the customer, and returns what they were paid."""
        return self._trade(good, quantity, customer, selling=False)

    def _trade(self, good: str, quantity: int, customer: Person | None, *, selling: bool) -> float:
        good, customer = self._good(good), self._customer(customer)
        deal = self._counter.deal(good, quantity, customer, selling=selling)
        self._counter.settle(deal)
        if units := deal.quantity:
            trade = ShopTrade(deal.buyer, deal.seller, good, units, deal.price / units, False, self)
            self._town.news.tell("trade", trade)
        self._town.news.deliver()
        return deal.price

    def _good(self, good: str) -> str:
        if not self.open:
            raise InputError(f"the shop of {self.keeper} has closed")
        if good not in self.goods:
            economy = self._town.market.economy
            good = economy.goods[economy.good_index(good)]
            if good not in self.goods:
                raise InputError(
                    f"this {self.kind} has no such line: {unknown('good', good, self.goods)}"
                )
        return good

    def _customer(self, customer: Person | None) -> Person:
        chosen = self._town.state.people.players[0] if customer is None else customer
        if chosen is self.keeper:
            raise InputError(f"{self.keeper} cannot trade with their own shop")
        return self._keepers.check_living("customer", chosen)
