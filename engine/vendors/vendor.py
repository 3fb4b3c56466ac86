"""A vendor: shelves, a till and a pricing model. A call that raises has changed nothing."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, Self

from msgspec.structs import replace

from folkways.engine.amounts import LARGEST, Purses, check_purses, hundredths, later, number, whole
from folkways.engine.errors import InputError, unknown
from folkways.engine.vendors.demand import Demand
from folkways.engine.vendors.ladder import Ladder
from folkways.engine.vendors.models import PricingModel, Static, Trend, check_ladder
from folkways.engine.vendors.state import ModelSpec, Shelf, VendorState
from folkways.engine.vendors.terms import Refused, Terms
from folkways.engine.vendors.trend import TrendPricing, demand_of, eased

LARGEST_LOT = 100_000
TermsHook = Callable[[Any, str], Terms | None]
_USUAL = Terms()


class Vendor:
    """Sells to customers and buys from them, repricing after every unit.

    `spread` is greed: how many times more it charges than it pays. `reactivity` scales how far
    prices move. `cash` is the till, unlimited if None; with `purses`, the till is the purse of
    `owner` and customers pay from their own. `terms(customer, item)` treats customers differently.
    Wherever `now` is left out, it is the time of the last change.
    """

    def __init__(
        self,
        model: PricingModel | Trend | None = None,
        spread: float = 1.5,
        *,
        reactivity: float = 1.0,
        cash: float | None = None,
        terms: TermsHook | None = None,
        purses: Purses | None = None,
        owner: Any = None,
        now: float = 0.0,
    ) -> None:
        self._model = Static() if model is None else model
        if not isinstance(self._model, Trend):
            check_ladder("the model", self._model)
        check_purses(purses, owner)
        if purses is not None and cash is not None:
            raise InputError("with `purses`, the owner's purse is the till: give no `cash`")
        if terms is not None and not callable(terms):
            raise InputError(f"`terms` must be a function of customer and item, not {terms!r}")
        self._cash = None if cash is None else hundredths("cash", cash)
        self._terms, self._purses, self._owner = terms, purses, owner
        self._now = later(now, 0.0)
        self._shelves: dict[str, Shelf] = {}
        self._tune(spread, reactivity)

    def __copy__(self) -> Self:
        """Shares the game's code and purses, and nothing that a trade changes."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin._shelves = self._shelves.copy()
        if isinstance(self._pricing, TrendPricing):
            twin._tune(self._spread, self._reactivity)
        return twin

    @property
    def spread(self) -> float:
        return self._spread

    @spread.setter
    def spread(self, spread: float) -> None:
        self._tune(spread, self._reactivity)

    @property
    def reactivity(self) -> float:
        return self._reactivity

    @reactivity.setter
    def reactivity(self, reactivity: float) -> None:
        self._tune(self._spread, reactivity)

    @property
    def cash(self) -> float | None:
        till = self._till()
        return None if till is None else till / 100

    @cash.setter
    def cash(self, cash: float | None) -> None:
        if self._purses is not None:
            raise InputError("this vendor's till is its owner's purse; pay into that instead")
        self._cash = None if cash is None else hundredths("cash", cash)

    @property
    def items(self) -> tuple[str, ...]:
        return tuple(self._shelves)

    def quantity(self, item: str) -> int | None:
        """Units in stock; None if they never run out."""
        return self._shelf(item).quantity

    def base_price(self, item: str) -> float:
        return self._shelf(item).base / 100

    def stock(
        self,
        item: str,
        base_price: float,
        quantity: int | None = None,
        *,
        min_price: float = 0.0,
        max_price: float = LARGEST,
        now: float | None = None,
    ) -> None:
        """Starts dealing in an item. With no `quantity` it never runs out."""
        if not isinstance(item, str):
            raise InputError(f"an item is named by a string, not {item!r}")
        if item in self._shelves:
            raise InputError(f"`{item}` is already stocked; change it with `adjust`")
        base = _base_price(base_price)
        low, high = hundredths("min_price", min_price), hundredths("max_price", max_price)
        if min_price and base:
            low = max(low, 1)  # The least of floors still rules out a price of nothing.
        if not low <= base <= high:
            raise InputError(f"the base price of `{item}` must lie from min_price to max_price")
        units = None if quantity is None else whole("quantity", quantity)
        self._now = now = self._time(now)
        self._shelves[item] = Shelf(base, units, low, high, time=now, opened=now)

    def adjust(
        self,
        item: str,
        *,
        base_price: float | None = None,
        quantity: int | None = None,
        recover: int = 0,
        now: float | None = None,
    ) -> None:
        """Sets a new base price or stock, or takes `recover` steps back to the opening price."""
        now, shelf, steps = self._time(now), self._shelf(item), whole("recover", recover)
        base = shelf.base if base_price is None else _base_price(base_price)
        units = shelf.quantity if quantity is None else whole("quantity", quantity)
        self._put(item, self._adjusted(shelf, base, units, steps, now), now)

    def terms(self, item: str, customer: Any) -> Terms:
        """How this customer is treated, and why."""
        self._shelf(item)
        if self._terms is None or customer is None:
            return _USUAL
        terms = self._terms(customer, item)
        if terms is not None and not isinstance(terms, Terms):
            raise InputError(f"`terms` must return Terms or None, not {terms!r}")
        return terms or _USUAL

    def ask(
        self, item: str, quantity: int = 1, *, customer: Any = None, now: float | None = None
    ) -> float:
        """What `sell` would charge, were there stock enough. Changes nothing."""
        return self._price(item, quantity, customer, self._time(now), selling=True)[0] / 100

    def bid(
        self, item: str, quantity: int = 1, *, customer: Any = None, now: float | None = None
    ) -> float:
        """What `buy` would pay, were there cash enough. Changes nothing."""
        return self._price(item, quantity, customer, self._time(now), selling=False)[0] / 100

    def sell(
        self, item: str, quantity: int = 1, *, customer: Any = None, now: float | None = None
    ) -> float:
        """Sells to a customer, and returns what they paid."""
        now = self._time(now)
        total, shelf = self._price(item, quantity, customer, now, selling=True)
        if shelf.quantity is not None:
            if quantity > shelf.quantity:
                raise InputError(f"cannot sell {quantity} {item}: only {shelf.quantity} in stock")
            shelf = replace(shelf, quantity=shelf.quantity - int(quantity))
        if self._purses is not None:
            funds = self._purses.balance(self._known(customer))
            _afford(f"sell {quantity} {item}", total, "the customer", funds)
            self._purses.transfer(customer, self._owner, total)
        elif self._cash is not None:
            if self._cash + total > LARGEST * 100:
                raise InputError(f"cannot sell {quantity} {item}: a till holds {LARGEST:,} at most")
            self._cash += total
        self._put(item, shelf, now)
        return total / 100

    def buy(
        self, item: str, quantity: int = 1, *, customer: Any = None, now: float | None = None
    ) -> float:
        """Buys from a customer, and returns what they were paid."""
        now = self._time(now)
        total, shelf = self._price(item, quantity, customer, now, selling=False)
        if (till := self._till()) is not None:
            _afford(f"buy {quantity} {item}", total, "the vendor", till)
        if shelf.quantity is not None:
            shelf = replace(shelf, quantity=shelf.quantity + int(quantity))
        if self._purses is not None:
            self._purses.transfer(self._owner, self._known(customer), total)
        elif self._cash is not None:
            self._cash -= total
        self._put(item, shelf, now)
        return total / 100

    def demand(
        self, item: str, side: Literal["sales", "purchases"] = "sales", *, now: float | None = None
    ) -> Demand:
        """A trend vendor's schedule and line, as of its last review."""
        if side not in ("sales", "purchases"):
            raise InputError(unknown("side", side, ("sales", "purchases")))
        return demand_of(getattr(self._pricing.at(self._shelf(item), self._time(now)), side))

    def state(self) -> VendorState:
        """A snapshot that msgspec can encode."""
        model, shelves = ModelSpec.of(self._model), dict(self._shelves)
        return VendorState(model, self._spread, self._reactivity, self._cash, self._now, shelves)

    @classmethod
    def restore(
        cls,
        state: VendorState,
        *,
        models: Iterable[PricingModel] = (),
        terms: TermsHook | None = None,
        purses: Purses | None = None,
        owner: Any = None,
    ) -> Self:
        """The vendor that gave `state`, with the game's own code handed back."""
        if not isinstance(state, VendorState):
            raise InputError("expected a VendorState: decode a saved one with type=VendorState")
        vendor = cls(
            state.model.build(models),
            state.spread,
            reactivity=state.reactivity,
            terms=terms,
            purses=purses,
            owner=owner,
            now=state.now,
        )
        vendor._cash, vendor._shelves = state.cash, dict(state.shelves)
        return vendor

    def _tune(self, spread: float, reactivity: float) -> None:
        dials = number("spread", spread, 1, 1000), number("reactivity", reactivity, most=100)
        self._spread, self._reactivity = dials
        model = self._model
        self._pricing = (
            TrendPricing.of(model, *dials) if isinstance(model, Trend) else Ladder(model, *dials)
        )

    def _adjusted(
        self, shelf: Shelf, base: int, units: int | None, steps: int, now: float
    ) -> Shelf:
        old = self._pricing.at(shelf, now)
        rung, sales, purchases = old.rung, old.sales, old.purchases
        if rung:
            rung -= max(min(rung, steps), -steps)
        if sales.rung or purchases.rung:
            sales, purchases = eased(sales, steps), eased(purchases, steps)
        return Shelf(base, units, old.low, old.high, old.time, rung, old.opened, sales, purchases)

    def _price(
        self, item: str, quantity: int, customer: Any, now: float, *, selling: bool
    ) -> tuple[int, Shelf]:
        units = whole("quantity", quantity, most=LARGEST_LOT)
        terms = self.terms(item, customer)
        if terms.refused:
            raise Refused(f"the vendor will not trade {item} with {customer}", terms.reason)
        trade = self._pricing.sell if selling else self._pricing.buy
        return trade(self._pricing.at(self._shelves[item], now), units, terms.factor, now)

    def _put(self, item: str, shelf: Shelf, now: float) -> None:
        if isinstance(self._pricing, TrendPricing):
            self._pricing.forget(self._shelves[item])
        self._shelves[item], self._now = shelf, now

    def _shelf(self, item: str) -> Shelf:
        if not isinstance(item, str) or item not in self._shelves:
            raise InputError(unknown("item", item, self._shelves))
        return self._shelves[item]

    def _time(self, now: float | None) -> float:
        return self._now if now is None else later(now, self._now)

    def _till(self) -> int | None:
        return self._cash if self._purses is None else self._purses.balance(self._owner)

    def _known(self, customer: Any) -> Any:
        if customer is None:
            raise InputError("say whose purse is on the other side of the trade, with `customer=`")
        return customer


def _base_price(price: float) -> int:
    rounded = hundredths("base_price", price)
    if 0 < price < 0.005:
        raise InputError(
            f"a base_price of {price!r} would round to 0, since money is exact to the hundredth; "
            "price a larger unit, such as a sack of 1,000, or give 0 for something free"
        )
    return max(rounded, 1) if price else 0


def _afford(trade: str, total: int, payer: str, funds: int) -> None:
    if total > funds:
        raise InputError(
            f"cannot {trade} for {total / 100:,.2f}: {payer} has only {funds / 100:,.2f}"
        )
