"""What a game posts to a market between rounds: orders and shocks."""

from collections.abc import Iterable, Sequence

import numpy as np

from folkways.engine.amounts import number, whole
from folkways.engine.errors import InputError
from folkways.engine.locking import locked
from folkways.engine.market.economy import Economy
from folkways.engine.market.ledger import Ledger
from folkways.engine.market.play import Posted
from folkways.engine.market.reports import Order, read_orders
from folkways.engine.market.schema import MAX_PRICE, MAX_QUANTITY
from folkways.engine.market.tables import (
    CAP,
    FOREVER,
    HUNDREDTHS,
    POSTED,
    SCALE,
    SHOCK,
    TAX,
    Table,
    copy_rows,
)

MAX_POSTED = 10_000

Shock = tuple[int, str, float]
"""For one round: its kind, the role or good that it falls on, and its size."""


class Noticeboard(Ledger):
    _REPLACED = ("_size", "_edition", "_issued", "_round", "_next_id", "_orders", "_shocks")

    def __init__(self, economy: Economy, traders: int) -> None:
        super().__init__(economy, traders)
        self._round = self._next_id = 0
        self._orders: Table = np.zeros(0, POSTED)
        self._shocks: Table = np.zeros(0, SHOCK)

    @property
    def round(self) -> int:
        """How many rounds have been played, which is the number of the next."""
        return self._round

    @property
    def room_for_orders(self) -> int:
        return MAX_POSTED - len(self._orders)

    def possible_sellers(self, good: str) -> Table:
        """The slots that could offer the good in the next round, in order."""
        index = self.economy.good_index(good)
        selling = self._makers(index)
        orders = self._orders
        selling[orders["slot"][orders["selling"] & (orders["good"] == index)]] = True
        return np.flatnonzero(selling)

    def asking(self) -> set[tuple[int, int]]:
        """The slot and the good's index of each open ask."""
        asks = self._orders.compress(self._orders["selling"]).tolist()
        return {(slot, good) for _, slot, good, *_ in asks}

    def post_all(self, slot: int, orders: Sequence[tuple[int, float, int, bool]]) -> None:
        """The unchecked half of `bid` and `ask`, for as many orders as there is room for.

        Each has the good's index, the price, the quantity and whether it is an ask.
        """
        rows = [
            (number, slot, good, int(price * HUNDREDTHS + 0.5), quantity, selling, False)
            for number, (good, price, quantity, selling) in enumerate(
                orders[: self.room_for_orders], self._next_id
            )
        ]
        self._changing(())
        self._orders = _extended(self._orders, rows)
        self._next_id += len(rows)

    def bid(self, slot: int, good: str, quantity: int, price: float, standing: bool = False) -> int:
        """Offers to buy at up to `price`: in the next round, or until filled. Returns an id."""
        return self._post(slot, good, quantity, price, False, standing)

    def ask(self, slot: int, good: str, quantity: int, price: float, standing: bool = False) -> int:
        """Offers to sell at `price` or more, as `bid` offers to buy."""
        return self._post(slot, good, quantity, price, True, standing)

    @locked
    def cancel(self, order: int) -> None:
        self._changing([])
        self._orders = _without(self._orders, order, "order")

    def orders(self, slot: int | None = None) -> list[Order]:
        """The open orders, oldest first: all of them, or one slot's."""
        orders = self._orders
        if slot is not None:
            orders = orders[orders["slot"] == self._slot(slot)]
        return read_orders(self.economy, orders)

    @locked
    def free_slot(self, slot: int, heirs: Iterable[int] = ()) -> None:
        super().free_slot(slot, heirs)
        self._orders = self._orders[self._orders["slot"] != slot]

    def halt(self, role: str, start: int | None = None, stop: int | None = None) -> int:
        """The role makes nothing from round `start` (now) until `stop`. Returns an id to `lift`."""
        return self.scale(role, 0, start, stop)

    def scale(
        self, role: str, factor: float, start: int | None = None, stop: int | None = None
    ) -> int:
        """The role makes `factor` times as much from the same inputs."""
        factor = number("factor", factor, 0, 1000)
        return self._shock(SCALE, self.economy.role_index(role), factor, start, stop)

    def tax(self, good: str, rate: float, start: int | None = None, stop: int | None = None) -> int:
        """Sellers of the good pay `rate` of their takings to the treasury."""
        rate = number("rate", rate, 0, 1)
        return self._shock(TAX, self.economy.good_index(good), rate, start, stop)

    def cap(
        self, good: str, price: float, start: int | None = None, stop: int | None = None
    ) -> int:
        """The good trades at no more than `price`. Traders whose cost is higher hold on to it."""
        price = _in_hundredths(price) / HUNDREDTHS
        return self._shock(CAP, self.economy.good_index(good), price, start, stop)

    @locked
    def lift(self, shock: int) -> None:
        self._changing([])
        self._shocks = _without(self._shocks, shock, "shock")

    @locked
    def _post(
        self, slot: int, good: str, quantity: int, price: float, selling: bool, standing: bool
    ) -> int:
        row = (
            self._slot(slot),
            self.economy.good_index(good),
            _in_hundredths(price),
            whole("quantity", quantity, 1, MAX_QUANTITY),
            selling,
            bool(standing),
        )
        self._orders = self._appended(self._orders, row, "orders")
        return self._next_id - 1

    @locked
    def _shock(
        self, kind: int, subject: int, size: float, start: int | None, stop: int | None
    ) -> int:
        start = self._round if start is None else whole("start", start, 0, FOREVER - 1)
        earliest = max(start, self._round) + 1
        stop = FOREVER if stop is None else whole("stop", stop, earliest, FOREVER)
        self._shocks = self._appended(self._shocks, (kind, subject, start, stop, size), "shocks")
        return self._next_id - 1

    def _appended(self, table: Table, row: tuple[float, ...], kind: str) -> Table:
        if len(table) >= MAX_POSTED:
            raise InputError(f"a market holds at most {MAX_POSTED:,} {kind} at once")
        self._changing([])
        self._next_id += 1
        return _extended(table, [(self._next_id - 1, *row)])

    def _posted(self, shocks: Sequence[Shock]) -> Posted:
        """What the next round is given, with a copy of the orders for it to edit."""
        economy, now, rows = self.economy, self._round, []
        for id, (kind, name, size) in enumerate(shocks, self._next_id):
            subject = economy.role_index(name) if kind == SCALE else economy.good_index(name)
            size = _in_hundredths(size) / HUNDREDTHS if kind == CAP else size
            rows.append((id, kind, subject, now, now + 1, size))
        table = _extended(self._shocks, rows) if rows else self._shocks
        return Posted(copy_rows(self._orders), table, self._next_id + len(rows))

    def _is_halted(self, role: str) -> bool:
        halt = SCALE, self.economy.role_index(role), 0
        return any(
            (kind, subject, size) == halt and start <= self._round < stop
            for _, kind, subject, start, stop, size in self._shocks.tolist()
        )

    def _advance(self, rounds: int) -> None:
        """Moves the clock on, and takes down what is filled or over."""
        self._round += rounds
        if len(self._orders):
            self._orders = self._orders.compress(self._orders["quantity"] > 0)
        if len(self._shocks):
            self._shocks = self._shocks[self._shocks["stop"] > self._round]


def _extended(table: Table, rows: Sequence[tuple[float, ...]]) -> Table:
    added = np.array(rows, table.dtype)
    return np.frombuffer(bytearray(table.tobytes() + added.tobytes()), table.dtype)


def _without(table: Table, id: int, kind: str) -> Table:
    kept: Table = table[table["id"] != id]
    if len(kept) == len(table):
        raise InputError(f"there is no open {kind} {id!r}; it may have ended already")
    return kept


def _in_hundredths(price: float) -> int:
    return int(number("price", price, 1 / HUNDREDTHS, MAX_PRICE) * HUNDREDTHS + 0.5)
