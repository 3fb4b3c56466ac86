"""A shop in town: a vendor whose till is its keeper's purse and whose shelves are their stock."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from folkways.engine.errors import InputError, unknown
from folkways.engine.questions import Question
from folkways.engine.state.person import Person
from folkways.engine.town.keepers import Keepers, reason
from folkways.engine.town.town import Town
from folkways.engine.town.trading import Trade
from folkways.engine.vendors import PricingModel, Terms, Vendor, VendorState


@dataclass(frozen=True, slots=True)
class ShopTrade(Trade):
    """A trade over a counter, either way. `price` is the mean of the lot."""

    shop: "Shop"


class Manners:
    """Asks the rules how a keeper prices, and how they treat a customer."""

    def __init__(self, town: Town) -> None:
        self._book = book = town.book
        self._greed = Question(book, "greed")
        self._reactivity = Question(book, "reactivity")
        self._turns_away = Question(book, "turns_away", worded=True)
        self._discount = Question(book, "discount", worded=True)
        self._surcharge = Question(book, "surcharge", worded=True)

    def tune(self, vendor: Vendor, keeper: Person) -> None:
        """Of several answers the largest counts. With none, a dial stays where it is."""
        if rows := self._greed.ask(keeper):
            spread = max(self._greed.number(row, 1) for row in rows)
            if spread != vendor.spread:
                vendor.spread = spread
        if rows := self._reactivity.ask(keeper):
            reactivity = max(self._reactivity.number(row, 1) for row in rows)
            if reactivity != vendor.reactivity:
                vendor.reactivity = reactivity

    def terms(self, keeper: Person, customer: Person, good: str) -> Terms | None:
        if found := self._turns_away.ask(keeper, customer, good):
            return Terms(refused=True, reason=reason(self._book, found))
        discount, why_less = self._largest(self._discount, keeper, customer, good)
        surcharge, why_more = self._largest(self._surcharge, keeper, customer, good)
        if not discount and not surcharge:
            return None
        reasons = "; ".join(filter(None, (why_less, why_more)))
        return Terms(discount / 100, surcharge / 100, reason=reasons)

    def _largest(self, question: Question, *given: Any) -> tuple[float, str]:
        found = question.ask(*given)
        percent = max((question.number(row, 3) for row, _, _ in found), default=0)
        if not percent:
            return 0, ""
        return percent, reason(self._book, [each for each in found if each[0][-1] == percent])


class Shop:
    """Trades as a `Vendor` does. The customer is the player unless another is named."""

    def __init__(
        self,
        town: Town,
        keepers: Keepers,
        manners: Manners,
        models: Sequence[PricingModel],
        keeper: Person,
        kind: str,
        state: VendorState,
    ) -> None:
        self.keeper = keeper
        self.kind = kind
        """The keeper's post, which names a table of `shops.toml`."""
        self._town, self._keepers, self._manners = town, keepers, manners
        self._vendor = Vendor.restore(
            state,
            models=models,
            terms=lambda customer, good: manners.terms(keeper, customer, good),
            purses=keepers,
            owner=keeper,
        )

    def __repr__(self) -> str:
        return f"<shop of {self.keeper}, {self.kind}>"

    @property
    def open(self) -> bool:
        """False once the keeper has died or left the post."""
        return self.keeper in self._town.holdings.slots and self.keeper.role == self.kind

    @property
    def goods(self) -> tuple[str, ...]:
        return self._vendor.items

    @property
    def spread(self) -> float:
        return self._vendor.spread

    @property
    def reactivity(self) -> float:
        return self._vendor.reactivity

    def base_price(self, good: str) -> float:
        return self._vendor.base_price(self._good(good))

    def quantity(self, good: str) -> int:
        return self._held(self.keeper, self._good(good))

    def terms(self, good: str, customer: Person | None = None) -> Terms:
        """The discount, surcharge or refusal that the rules give this customer, and the reason."""
        return self._vendor.terms(self._good(good), self._customer(customer))

    def ask(self, good: str, quantity: int = 1, *, customer: Person | None = None) -> float:
        return self._vendor.ask(self._good(good), quantity, customer=self._customer(customer))

    def bid(self, good: str, quantity: int = 1, *, customer: Person | None = None) -> float:
        return self._vendor.bid(self._good(good), quantity, customer=self._customer(customer))

    def sell(self, good: str, quantity: int = 1, *, customer: Person | None = None) -> float:
        """Sells to the customer, and returns what they paid."""
        paid = self._sell(self._good(good), quantity, self._customer(customer))
        self._town.news.deliver()
        return paid

    def buy(self, good: str, quantity: int = 1, *, customer: Person | None = None) -> float:
        """Buys from the customer, and returns what they were paid."""
        good, customer = self._good(good), self._customer(customer)
        self._count(good)
        self._vendor.bid(good, quantity, customer=customer)  # A refusal comes before a shortfall.
        if (held := self._held(customer, good)) < quantity:
            raise InputError(f"cannot buy {quantity} {good}: {customer} has only {held}")
        paid = self._vendor.buy(good, quantity, customer=customer)
        self._hand_over(self.keeper, customer, good, quantity, paid)
        self._town.news.deliver()
        return paid

    def _sell(self, good: str, quantity: int, customer: Person) -> float:
        self._count(good)
        paid = self._vendor.sell(good, quantity, customer=customer)
        self._hand_over(customer, self.keeper, good, quantity, paid)
        return paid

    def _hand_over(self, buyer: Person, seller: Person, good: str, units: int, paid: float) -> None:
        town = self._town
        if units := int(units):
            town.market.transfer_goods(
                town.holdings.slots[seller], town.holdings.slots[buyer], good, units
            )
            trade = ShopTrade(buyer, seller, good, units, paid / units, False, self)
            town.news.report("trade", (trade,))

    def _repriced(self, recovery: int, day: int) -> Vendor:
        """A copy of the vendor, brought up to date with the market and the rules."""
        vendor, market = copy(self._vendor), self._town.market
        self._manners.tune(vendor, self.keeper)
        for good in vendor.items:
            price, held = market.price(good), self._held(self.keeper, good)
            vendor.adjust(good, base_price=price, quantity=held, recover=recovery, now=day)
        return vendor

    def _held(self, person: Person, good: str) -> int:
        return self._town.market.stock_of(self._town.holdings.slots[person], good)

    def _count(self, good: str) -> None:
        """The market and the game move the keeper's stock without telling the vendor."""
        if (held := self._held(self.keeper, good)) != self._vendor.quantity(good):
            self._vendor.adjust(good, quantity=held)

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
