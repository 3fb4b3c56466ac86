"""The rows of one `#state`, with an index for each way in which rules have asked for them.

Rows come in the order of their serial numbers, whatever was put back or indexed when.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

from folkways.engine.logic.program import Row
from folkways.engine.logic.syntax import Shape

Places = tuple[int, ...]
Bucket = dict[Any, int]
"""The other arguments of the rows that share some, each with its serial number."""
Index = dict[Any, Any]
_SERIAL = itemgetter(1)


def packer(places: Places) -> Callable[[Row], Any]:
    """Takes those values from a row: one bare and any other number as a tuple, as modes do."""
    return itemgetter(*places) if places else lambda _: ()


class Rows:
    """`values` has each packed key with its value, which in a set of rows is True."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.values: dict[Any, Any] = {}
        self.serials: dict[Row, int] = {}
        self._highest = 0
        self._key, self._valued = packer(tuple(range(shape.keys))), shape.valued
        self._indexes: dict[Places, tuple[Index, Callable[[Row], Any], Callable[[Row], Any]]] = {}

    def add(self, row: Row, serial: int) -> None:
        """Its key must have no row."""
        self.serials[row] = serial
        self.values[self._key(row)] = row[-1] if self._valued else True
        for index, given, rest in self._indexes.values():
            bucket = index.get(key := given(row))
            if bucket is None:
                index[key] = {rest(row): serial}
            elif type(bucket) is not dict:
                bucket.rows[rest(row)] = serial
            else:
                if serial < self._highest and serial < next(reversed(bucket.values())):
                    index[key] = _Unsorted(index, key, bucket)
                bucket[rest(row)] = serial
        if serial > self._highest:
            self._highest = serial

    def remove(self, row: Row) -> None:
        del self.values[self._key(row)], self.serials[row]
        for index, given, rest in self._indexes.values():
            bucket = index[key := given(row)]
            rows = bucket if type(bucket) is dict else bucket.rows
            del rows[rest(row)]
            if not rows:
                del index[key]

    def in_order(self) -> list[Row]:
        return sorted(self.serials, key=self.serials.__getitem__)

    def index(self, given: Places) -> Index:
        """The buckets of rows, by their packed values at the places `given`."""
        if given not in self._indexes:
            index: Index = {}
            key, rest = packer(given), packer(other_places(len(self.shape.kinds), given))
            for row in self.in_order():
                index.setdefault(key(row), {})[rest(row)] = self.serials[row]
            self._indexes[given] = (index, key, rest)
        return self._indexes[given][0]

    def matching(self, given: Places, values: Sequence[Any]) -> Iterator[Row]:
        """The stored rows that have these values at the places `given`, which are in order."""
        keys, others = self.shape.keys, other_places(len(self.shape.kinds), given)
        if given[:keys] == tuple(range(keys)):
            key = tuple(values[:keys])
            if (value := self.values.get(self._key(key))) is not None:
                row = (*key, value) if self._valued else key
                if others or row == tuple(values):
                    yield row
            return
        in_place = _reordering((*given, *others))
        for rest in self.index(given).get(values[0] if len(given) == 1 else tuple(values), ()):
            yield in_place((*values, rest) if len(others) == 1 else (*values, *rest))


class _Unsorted:
    """Stands in for a bucket that a row was put back in. It is sorted only if it is read."""

    __slots__ = ("_index", "_key", "rows")

    def __init__(self, index: Index, key: Any, rows: Bucket) -> None:
        self._index, self._key, self.rows = index, key, rows

    def __iter__(self) -> Iterator[Any]:
        if self._index.get(self._key) is self:
            self.rows = self._index[self._key] = dict(sorted(self.rows.items(), key=_SERIAL))
        return iter(self.rows)

    def items(self) -> Iterator[tuple[Any, int]]:
        return zip(iter(self), self.rows.values(), strict=True)


@lru_cache(maxsize=1024)
def other_places(arity: int, given: Places) -> Places:
    return tuple([place for place in range(arity) if place not in given])


@lru_cache(maxsize=1024)
def _reordering(places: Places) -> Callable[[Row], Row]:
    """Takes the values for these places, and gives them in the order of a row."""
    order = sorted(range(len(places)), key=places.__getitem__)
    return itemgetter(*order) if len(order) > 1 else tuple


def rows_run_out(shape: Shape) -> Rows:
    """An empty table for rows of this shape that have just run out, each followed by its event."""
    return Rows(Shape((*shape.kinds, "any")))
