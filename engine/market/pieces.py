"""Long work as a generator, which yields after each piece about how many microseconds it took.

The figure is an estimate from the sizes, never a reading of the clock.
"""

from collections.abc import Generator
from typing import TypeVar

import numpy as np

from folkways.engine.market.tables import Table

T = TypeVar("T")
Pieces = Generator[int, None, T]

BYTES_A_PIECE = 2**20
_BYTES_A_MICROSECOND = 5000


def finish(work: Pieces[T]) -> T:
    """Does all of the work now, and returns its result."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def advance(work: Pieces[T], microseconds: int) -> T | None:
    """Does pieces until they add up to this. Returns the result, or None if there is more to do."""
    try:
        while microseconds > 0:
            microseconds -= next(work)
    except StopIteration as end:
        result: T = end.value
        return result
    return None


def copy_into(target: Table, source: Table) -> Pieces[None]:
    """Fills one contiguous table from another of the same size."""
    into, data = target.reshape(-1).view(np.uint8), source.reshape(-1).view(np.uint8)
    for start in range(0, len(data), BYTES_A_PIECE):
        piece = data[start : start + BYTES_A_PIECE]
        into[start : start + BYTES_A_PIECE] = piece
        yield len(piece) // _BYTES_A_MICROSECOND
