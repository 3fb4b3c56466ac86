"""The kinds of column in a save that are more than a list."""

import sys
from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence, Sized
from itertools import accumulate, chain, count, pairwise
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, Struct

from folkways.engine.amounts import LARGEST
from folkways.engine.saves.faults import require
from folkways.engine.state.columns import flattened, grouped

T = TypeVar("T")
Count = Annotated[int, Meta(ge=0, le=LARGEST)]


class Repeats(Struct, Generic[T]):
    """A column of few different values. Each row has a place in `distinct`."""

    distinct: list[T]
    places: list[Count]

    @classmethod
    def of(cls, column: Sequence[T]) -> "Repeats[T]":
        places = dict(zip(dict.fromkeys(column), count()))
        return cls(list(places), looked_up(places, column))

    def read(self) -> list[T]:
        """Equal values come back as one object."""
        return looked_up(self.distinct, self.places)


class Groups(Struct, Generic[T]):
    """A column in which each row has any number of items. They are laid end to end."""

    sizes: list[Count]
    items: list[T]

    @classmethod
    def of(cls, groups: Sequence[Collection[Any]], numbers: Any = None) -> "Groups[Any]":
        """With `numbers`, each item is saved as its number there."""
        items = flattened(groups)
        return cls(list(map(len, groups)), items if numbers is None else looked_up(numbers, items))

    def read(self, table: Any = None) -> list[tuple[Any, ...]]:
        """With a `table`, each item is looked up in it."""
        return in_groups(self.items if table is None else looked_up(table, self.items), self.sizes)


class Rosters(Struct):
    """As `Groups`, of people. There can be millions, so each takes four bytes, little-endian."""

    sizes: list[Count]
    packed: bytes

    @classmethod
    def of(cls, groups: Collection[Collection[Any]], numbers: Any = None) -> "Rosters":
        """Without `numbers`, the people are numbers already."""
        people = chain.from_iterable(groups)
        items = array("I", people if numbers is None else map(numbers.__getitem__, people))
        return cls(list(map(len, groups)), _little_endian(items).tobytes())

    @property
    def total(self) -> int:
        return len(self.packed) // 4

    def read(self, members: Any) -> Iterator[list[Any]]:
        require(4 * sum(self.sizes) == len(self.packed), "its columns differ in length")
        items, spans = _little_endian(array("I", self.packed)), accumulate(self.sizes, initial=0)
        return (looked_up(members, items[start:stop]) for start, stop in pairwise(spans))


def _little_endian(items: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        items.byteswap()
    return items


def looked_up(table: Any, keys: Iterable[Any]) -> list[Any]:
    return list(map(table.__getitem__, keys))


def in_groups(items: Sequence[T], sizes: Sequence[int]) -> list[tuple[T, ...]]:
    require(sum(sizes) == len(items), "its columns differ in length")
    return grouped(items, sizes)


def in_step(*columns: Sized) -> Any:
    """The same columns, once it is sure that they are equally long."""
    require(len({*map(len, columns)}) <= 1, "its columns differ in length")
    return columns
