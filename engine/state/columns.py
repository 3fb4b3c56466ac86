"""Turns many tuples into columns and back, with no Python call for each.

Saving, loading and forking all work a column at a time, which is several times as fast.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise, repeat
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")


def columns_of(rows: Sequence[Sequence[Any]], width: int) -> list[list[Any]]:
    """Each row must have `width` values. The columns are there even if there are no rows."""
    values = flattened(rows)  # Each row is visited once, since they may lie all over memory.
    return [values[place::width] for place in range(width)]


def rows_of(kind: type[T], *columns: Iterable[Any]) -> list[T]:
    """Named tuples of that `kind`, given a column for every field."""
    new: Any = tuple.__new__
    return list(map(new, repeat(kind), zip(*columns, strict=True)))


def flattened(groups: Iterable[Iterable[T]]) -> list[T]:
    return list(chain.from_iterable(groups))


def grouped(items: Iterable[T], sizes: Iterable[int]) -> list[tuple[T, ...]]:
    """The items, cut into tuples of these sizes."""
    whole = tuple(items)
    return [whole[start:stop] for start, stop in pairwise(accumulate(sizes, initial=0))]


def repeated(items: Iterable[T], times: Iterable[int]) -> Iterator[T]:
    """Each item, as many times as is given for it."""
    return chain.from_iterable(map(repeat, items, times))


def by_identity(column: Sequence[T]) -> dict[int, T]:
    """Each object once, under its `id`, in order of first mention."""
    return dict(zip(map(id, column), column, strict=True))


def once_each(function: Callable[[T], R], column: Sequence[T]) -> list[R]:
    """As `map`, with one call for each object, however often the column holds it."""
    distinct = by_identity(column)
    results = dict(zip(distinct, map(function, distinct.values()), strict=True))
    return list(map(results.__getitem__, map(id, column)))
