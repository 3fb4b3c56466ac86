"""Reads a primitive's result in bulk, and charges for it, since it may be long or never end.

`tank` is the cell that holds the `fuel` of the compiled code.
"""

import sys
from collections.abc import Container, Iterable, Iterator
from itertools import chain, compress, count, islice
from types import CellType
from typing import Any

from folkways.engine.logic.work import LONG_DRAW, LONG_DRAW_STEPS

_LISTED = (list, tuple)
_BATCH = 1024
_COMPARED_IN_A_STEP = 16
_HASHED_IN_A_STEP = 4


class Spent(Exception):
    """The budget has run out."""


def among(value: Any, rows: Any, tank: CellType) -> bool:
    """Whether a result holds the value."""
    if type(rows) in _LISTED:
        _charge(tank, len(rows) // _COMPARED_IN_A_STEP)
    elif not _answers_directly(rows, value):
        drawn = count(1)
        most = min(tank.cell_contents + 1, sys.maxsize)  # A budget may not fit in 32 bits.
        found = value in compress(islice(rows, most), drawn)
        _charge(tank, next(drawn) - 1)
        return found
    return value in rows


def searchable(rows: Any, tank: CellType) -> Container[Any]:
    """A result, in a form that `in` can be asked of many times."""
    if type(rows) in _LISTED:
        _charge(tank, len(rows) // _HASHED_IN_A_STEP)
        return set(rows)
    if _answers_directly(rows, None):
        return rows  # type: ignore[no-any-return]
    drawn = _Drawn(rows, tank)
    if type(rows) is range:
        return drawn
    return drawn if drawn.more() else drawn.seen


def prepaid(rows: Iterable[Any], tank: CellType, steps: int) -> Iterable[Any]:
    """A result of unknown length, charged some steps a row, a batch at a time."""
    rest = iter(rows)
    first = _batch(rest, tank, steps)
    if len(first) < _BATCH:
        return first
    return chain(first, chain.from_iterable(iter(lambda: _batch(rest, tank, steps), [])))


class _Drawn:
    """Draws from an iterable only as far as the values that are looked for."""

    def __init__(self, rows: Iterable[Any], tank: CellType) -> None:
        self.seen: set[Any] = set()
        self._range = rows if type(rows) is range else None
        self._rest = iter(rows)
        self._tank = tank
        self._ended = False

    def more(self) -> bool:
        """Draws a batch. Returns whether there may be another."""
        steps = 1 if len(self.seen) < LONG_DRAW else LONG_DRAW_STEPS
        batch = _batch(self._rest, self._tank, steps)
        self.seen.update(batch)
        self._ended = len(batch) < _BATCH
        return not self._ended

    def __contains__(self, value: Any) -> bool:
        if self._range is not None and type(value) is int:
            return value in self._range
        while value not in self.seen:
            if self._ended:
                return False
            self.more()
        return True


def _answers_directly(rows: Any, value: Any) -> bool:
    # A range goes through all its numbers for anything but an integer.
    return type(value) is int if type(rows) is range else hasattr(rows, "__contains__")


def _batch(rest: Iterator[Any], tank: CellType, steps: int) -> list[Any]:
    batch = [*islice(rest, _BATCH)]
    _charge(tank, len(batch) * steps)
    return batch


def _charge(tank: CellType, steps: int) -> None:
    tank.cell_contents -= steps
    if tank.cell_contents < 0:
        raise Spent
