"""Where a market's tables are kept, and the two ways in which they are copied.

A snapshot lets a write be undone. And so that a round can be played in pieces while the market
reads as it was, the market can *vacate* its home tables: it lives in a spare copy of them, while
the round is played at home. It always comes back, since the game may hold views of them.
"""

from collections.abc import Callable, Hashable, Sequence
from contextlib import nullcontext
from typing import Any

import numpy as np

from folkways.engine.locking import Lock
from folkways.engine.market.pieces import Pieces, copy_into, finish
from folkways.engine.market.tables import BySlot, Layout, Table, copy_rows

Touched = Sequence[int | None] | None
"""The slots that a write touches, among which None is the treasury; or None for any of them."""

_CELLS = (
    "_purses",
    "_units",
    "_outflows",
    "_balance",
    "_added",
    "_consumed",
    "cash_at",
    "quote_at",
)
"""The memory views, which cannot be copied. One cell of one is read or written several times as
quickly as one of an array."""


class Storage:
    _REPLACED: tuple[str, ...] = ("_size", "_edition")
    """The attributes that a write gives a new value, and never edits in place."""

    def __init__(self, layout: Layout, slots: int) -> None:
        self._lock: Lock = nullcontext()
        self._before_change: Callable[[Touched], object] = _ignore
        self._layout = layout
        self._treasury = np.zeros(1, np.int64)
        self._free: list[int] = []
        self._edition = object()
        """Each write replaces it, and undoing the write brings it back."""
        self._upheavals = 0
        """Counts the uses of the home tables or the workspace that no undo makes good."""
        self._home: BySlot | None = None
        """Set only while they are vacated."""
        self._spare: BySlot | None = None
        self._size = self._reached = slots
        """No row from `_reached` on has been used, even by a slot that has since been undone."""
        self._allocate(slots)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in _CELLS}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A deep copy needs views of its own tables."""
        vars(self).update(state)
        self._move_into(self._by_slot)

    @property
    def edition(self) -> Hashable:
        """Equal to an earlier one only if nothing that a round reads has changed since."""
        return self._edition, self._upheavals

    def attach(self, lock: Lock, before_change: Callable[[Touched], object]) -> None:
        """For a town. Each write then holds its lock, and first says which slots it will touch."""
        self._lock, self._before_change = lock, before_change

    def snapshot(self, slots: Touched = None) -> Callable[[], None]:
        """Copies these slots, or all, and all that belongs to no slot. The result puts it back."""
        fields = {name: getattr(self, name) for name in self._REPLACED}
        fields["_free"] = list(self._free)
        shared = self._treasury, self._layout.goods, self._layout.roles
        copies = [*map(copy_rows, shared)]
        rows: Any = slice(self._size) if slots is None else [n for n in slots if n is not None]
        kept = [_bytes(table)[rows] for table in self._by_slot]
        if self._spare is self._by_slot:  # The market is leaving them, so they can be kept.
            self._spare = None
        elif slots is None:
            kept = [each.copy() for each in kept]

        def restore() -> None:
            vars(self).update(fields)
            for table, copy in zip(shared, copies, strict=True):
                table.view(np.uint8)[:] = copy.view(np.uint8)
            for table, copy in zip(self._by_slot, kept, strict=True):
                _bytes(table)[rows] = copy

        return restore

    def come_home(self) -> None:
        """Gives up any round that is being played aside."""
        self._upheavals += 1
        if home := self._home:
            finish(self._copy_to(home))
            self._spare, self._home = self._by_slot, None
            self._move_into(home)

    def _changing(self, slots: Touched) -> None:
        """Call it before each write."""
        self._before_change(slots)
        self._edition = object()

    def _vacate(self) -> Pieces[BySlot]:
        """Returns the home tables, which equal those that the market now lives in."""
        if self._home:
            yield from self._copy_to(self._home)
            return self._home
        spare = yield from self._fill_spare()
        self._home, self._spare = self._by_slot, None
        self._move_into(spare)
        return self._home

    def _fill_spare(self) -> Pieces[BySlot]:
        spare = self._spare = self._spare or BySlot.allocate(*self._holdings.shape)
        yield from self._copy_to(spare)
        return spare

    def _adopt_home(self) -> None:
        """Moves back to the home tables as they now are."""
        assert self._home
        self._spare = self._by_slot
        self._changing(None)
        self._move_into(self._home)
        self._home = None

    def _make_room(self, slots: int) -> None:
        if slots > len(self._cash):
            old = self._by_slot
            self._allocate(max(16, self._size * 3 // 2))
            for before, after in zip(old, self._by_slot, strict=True):
                finish(copy_into(after[: len(before)], before))
        self._reached = max(self._reached, slots)

    def _allocate(self, capacity: int) -> None:
        self._move_into(BySlot.allocate(capacity, len(self._layout.goods)))
        self._home = self._spare = None
        self._reached = min(max(self._reached, self._size), capacity)
        self._upheavals += 1

    def _copy_to(self, other: BySlot) -> Pieces[None]:
        for target, source in zip(other, self._by_slot, strict=True):
            yield from copy_into(target[: self._reached], source[: self._reached])

    def _move_into(self, tables: BySlot) -> None:
        self._by_slot = tables
        self._cash, self._slots, self._holdings = tables
        self._role: Table = self._slots["role"]
        self._used: Table = self._slots["used"]
        self._stock: Table = self._holdings["stock"]
        goods = self._layout.goods
        self._purses, self._units, self._outflows, self._balance, self._added, self._consumed = map(
            _cells,
            (
                self._cash,
                self._stock,
                self._slots["outflow"],
                self._treasury,
                goods["added"],
                goods["consumed"],
            ),
        )
        self.cash_at: Callable[[int], int] = self._purses.__getitem__
        """As `cash_of`, unchecked. Like `stock_at`, it must be fetched anew for each use."""
        self.quote_at: Callable[[int], float] = _cells(goods["quote"]).__getitem__
        """As `price`, by the good's index."""
        self.stock_at: Callable[[int, int], int] = self._stock.item
        """As `stock_of`, unchecked, and by the good's index."""


def _ignore(_: Touched) -> None:
    pass


def _cells(table: Table) -> Any:
    return table.data


def _bytes(table: Table) -> Table:
    """A view of the table with one row of bytes for each slot."""
    return (table[:, None] if table.ndim == 1 else table).view(np.uint8)
