"""The two kinds of column in a save that are more than a list."""

from collections.abc import Collection, Iterable, Sequence, Sized
from itertools import count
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


def looked_up(table: Any, keys: Iterable[Any]) -> list[Any]:
    return list(map(table.__getitem__, keys))


def in_groups(items: Sequence[T], sizes: Sequence[int]) -> list[tuple[T, ...]]:
    require(sum(sizes) == len(items), "its columns differ in length")
    return grouped(items, sizes)


def in_step(*columns: Sized) -> Any:
    """The same columns, once it is sure that they are equally long."""
    require(len({*map(len, columns)}) <= 1, "its columns differ in length")
    return columns
