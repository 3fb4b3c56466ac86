"""What a game reads back: quotes, depth, a round's trades, and why an order was not filled."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from folkways.engine.errors import InputError
from folkways.engine.market.economy import Economy
from folkways.engine.market.eligibility import Permits
from folkways.engine.market.tables import HUNDREDTHS, ORDER, Table, copy_rows
from folkways.engine.text import phrases
from folkways.engine.text.voice import Voice, Worded

Side = Literal["bid", "ask"]
Reason = Literal["barred", "cash", "stock", "cap", "rules", "price", "outbid", "no_offers"]


@dataclass(frozen=True, slots=True)
class Order:
    """A posted bid or ask. `quantity` is what is still wanted."""

    id: int
    slot: int
    good: str
    side: Side
    price: float
    quantity: int
    standing: bool


@dataclass(frozen=True, slots=True)
class Quote:
    """`price` is the moving average that traders go by; the rest are of the last round."""

    price: float
    last: float | None
    bid: float | None
    ask: float | None
    volume: int
    supply: int
    demand: int
    high: float | None = None
    low: float | None = None


@dataclass(frozen=True, slots=True)
class Depth:
    """The last round's offers as (price, quantity), best first."""

    bids: tuple[tuple[float, int], ...]
    asks: tuple[tuple[float, int], ...]


@dataclass(frozen=True, slots=True)
class Fill:
    """What an order got in one round. `value` is in hundredths, before any tax."""

    order: int
    slot: int
    good: str
    side: Side
    limit: float
    wanted: int
    filled: int
    value: int

    @property
    def price(self) -> float | None:
        return self.value / self.filled / HUNDREDTHS if self.filled else None


@dataclass(frozen=True, slots=True)
class PassedOver:
    """An offer whose price was good enough, and the rule (`barred`...) that stood in the way."""

    slot: int
    price: float
    quantity: int
    rule: str


@dataclass(frozen=True, slots=True)
class OrderReport(Worded):
    """`reason` is None for an order filled whole. `best` is the best price it could have met."""

    fill: Fill
    reason: Reason | None
    best: float | None
    passed_over: tuple[PassedOver, ...]

    def worded(self, voice: Voice) -> str:
        fill, say = self.fill, voice.say
        filled = phrases.ORDER_FILLED[fill.side]
        outcome = say(filled, filled=fill.filled, wanted=fill.wanted, good=fill.good)
        if fill.price is not None:
            outcome = say(phrases.ORDER_AT, outcome=outcome, price=f"{fill.price:.2f}")
        if self.reason is None:
            return outcome
        others, reasons = "asks" if fill.side == "bid" else "bids", phrases.ORDER_REASONS
        why = say(
            reasons.get(self.reason) or reasons[f"{self.reason}-{others}"],
            count=len(self.passed_over),
            limit=f"{fill.limit:.2f}",
            best=f"{self.best or 0:.2f}",
        )
        return say(phrases.ORDER_SHORT, outcome=outcome, reason=why)


@dataclass(frozen=True, eq=False)
class Round:
    """One round's outcome.

    `trades` has the fields buyer, seller, good, price (hundredths a unit), quantity and household.
    `changes` has slot, old and new, one row for each bankruptcy. `switches` has the same for each
    trader who then chose another trade. Goods and roles are indices.
    """

    number: int
    trades: Table
    changes: Table
    _economy: Economy = field(repr=False)
    _orders: Table = field(repr=False)
    _offers: Table = field(repr=False)
    _limits: Table = field(repr=False)
    _rules: Permits = field(repr=False)
    switches: Table

    @cached_property
    def fills(self) -> tuple[Fill, ...]:
        """The orders as they stood before the round, with what their offers got."""
        got = self._offers[: len(self._orders)][["filled", "value"]].tolist()
        return tuple(
            Fill(order.id, order.slot, order.good, order.side, order.price, order.quantity, *own)
            for order, own in zip(read_orders(self._economy, self._orders), got, strict=True)
        )

    def report(self, order: int) -> OrderReport:
        """Why the order got what it did."""
        for fill, own in zip(self.fills, self._offers, strict=False):
            if fill.order == order:
                return self._explain(fill, own)
        raise InputError(f"order {order!r} was not in round {self.number}")

    def _explain(self, fill: Fill, own: np.void) -> OrderReport:
        selling, good = fill.side == "ask", int(own["good"])
        others = _book(self._offers, good, not selling)
        others = others.compress(others["slot"] != fill.slot)
        if par := self._limits["par"][good]:
            others = _held_to_par(others, par, selling=not selling)
        reached = others["price"] >= own["price"] if selling else others["price"] <= own["price"]
        obstacles = {"barred": others["barred"]}
        obstacles |= self._rules.obstacles(fill.slot, good, selling, others["slot"])
        rules = np.select(list(obstacles.values()), list(obstacles), "")
        blocked = reached & (rules != "")
        passed_over = tuple(
            PassedOver(slot, price / HUNDREDTHS, quantity, rule)
            for (slot, price, quantity), rule in zip(
                others[blocked][["slot", "price", "quantity"]].tolist(),
                rules[blocked].tolist(),
                strict=True,
            )
        )
        open_prices = others["price"][rules == ""]
        best = int(open_prices[0]) / HUNDREDTHS if len(open_prices) else None
        capped = round(fill.limit * HUNDREDTHS) > self._limits["cap"][good]

        reason: Reason | None
        if fill.filled == fill.wanted:
            reason = None
        elif own["barred"]:
            reason = "barred"
        elif capped and selling:
            reason = "cap"
        elif fill.filled == own["quantity"]:
            reason = "stock" if selling else "cash"
        elif passed_over:
            reason = "rules"
        elif capped:
            reason = "cap"
        elif reached.any():
            reason = "outbid"
        else:
            reason = "no_offers" if best is None else "price"
        return OrderReport(fill, reason, best, passed_over)


def read_orders(economy: Economy, orders: Table) -> list[Order]:
    return [
        Order(id, slot, economy.goods[good], _side(selling), price / HUNDREDTHS, quantity, standing)
        for id, slot, good, price, quantity, selling, standing in orders.tolist()
    ]


def read_levels(offers: Table, good: int, selling: bool) -> tuple[tuple[float, int], ...]:
    """The quantity on offer at each price, best first."""
    rows = np.flatnonzero(offers["good"] == good)
    rows = rows[(offers["selling"][rows] == selling) & ~offers["barred"][rows]]
    rows = rows[offers["quantity"][rows] > 0]
    prices, level = np.unique(offers["price"][rows], return_inverse=True)
    units = np.zeros(len(prices), np.int64)
    np.add.at(units, level, offers["quantity"][rows])
    levels = tuple(zip((prices / HUNDREDTHS).tolist(), units.tolist(), strict=True))
    return levels if selling else levels[::-1]


def _book(offers: Table, good: int, selling: bool) -> Table:
    """One side's offers, best first."""
    wanted = (offers["good"] == good) & (offers["selling"] == selling) & (offers["quantity"] > 0)
    book: Table = offers.compress(wanted)
    return _best_first(book, selling)


def _best_first(book: Table, selling: bool) -> Table:
    return book.take(np.argsort(book["price"] if selling else -book["price"], kind="stable"))


def _held_to_par(book: Table, par: int, *, selling: bool) -> Table:
    """One side's offers as an order meets them: no townsperson's is better than `par`."""
    held, townspeople = copy_rows(book), book["kind"] != ORDER
    worse = np.maximum if selling else np.minimum
    held["price"][townspeople] = worse(book["price"][townspeople], par)
    return _best_first(held, selling)


def _side(selling: bool) -> Side:
    return "ask" if selling else "bid"
