"""The rows of one `#state`, with an index for each way in which rules have asked for them.

Rows come in the order of their serial numbers, whatever was put back or indexed when.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import product
from operator import itemgetter
from typing import Any

from folkways.engine.logic.primitives import Lookup, Mode, Primitive
from folkways.engine.logic.program import Row
from folkways.engine.logic.syntax import Shape

Places = tuple[int, ...]
Bucket = dict[Any, int]
"""The other arguments of the rows that share some, each with its serial number."""
Index = dict[Any, Any]
_SERIAL = itemgetter(1)
_OF_ONE_PERSON = 0.3, 0.2
"""The usual work and rows of a lookup by a person: most people have no row of most states."""
_HELD_BY_ONE_PERSON = 1.5, 0.2
_OF_EVERYONE = 500, 500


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
            key, rest = packer(given), packer(self._others(given))
            for row in self.in_order():
                index.setdefault(key(row), {})[rest(row)] = self.serials[row]
            self._indexes[given] = (index, key, rest)
        return self._indexes[given][0]

    def matching(self, given: Places, values: Sequence[Any]) -> Iterator[Row]:
        """The stored rows that have these values at the places `given`, which are in order."""
        keys, others = self.shape.keys, self._others(given)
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

    def primitive(self, name: str, table: str, everyone: Callable[[], Iterable[Any]]) -> Primitive:
        """How rules read the rows. A default for a person is listed for each of `everyone`."""
        shape, values = self.shape, lambda: self.values
        whole_key = "+" * shape.keys
        if shape.valued:
            modes = [Mode(whole_key + "-", Lookup(values, shape.default), single=True)]
        else:
            modes = [Mode(whole_key, Lookup(values, tests=True))]
        if shape.default is None:
            modes += [
                Mode(marks, Lookup(partial(self.index, _given(marks)), ()))
                for marks in _all_marks(len(shape.kinds))
                if not marks.startswith(whole_key)
            ]
        elif shape.kinds[:-1] == ("person",):
            modes.append(Mode("--", partial(self._with_defaults, everyone)))
            modes.append(Mode("-+", partial(self._keys_of, everyone)))
        if shape.default is None:
            modes = self._expecting(_OF_ONE_PERSON, modes)
        return Primitive(name, len(shape.kinds), tuple(modes), standard=True, table=table)

    def held_primitive(
        self, table: str, contributions: Callable[[Row], Iterable[Row]], run_out: "Rows"
    ) -> Primitive:
        """How `#held` reads the rows, each with the event and the days left of its `contributions`.

        `run_out` has the rows that show with 0 days left, each followed by its event.
        """

        def held(given: Places, *values: Any) -> Iterator[Row]:
            others = self._others(given)
            for row in self.matching(given, values):
                rest = [row[place] for place in others]
                for each in contributions(row):
                    yield (*rest, *each)
            for row in run_out.matching(given, values) if run_out.values else ():
                yield (*[row[place] for place in others], row[-1], 0)

        def reader(given: Places) -> Callable[..., Iterable[Row]]:
            """Most calls find nothing, and one lookup shows that."""
            keys, one = self.shape.keys, len(given) == 1

            def by_key(*values: Any) -> Iterable[Row]:
                stored = (values[0] if keys == 1 else values[:keys]) in self.values
                return held(given, *values) if stored or run_out.values else ()

            def by_index(*values: Any) -> Iterable[Row]:
                stored = (values[0] if one else values) in self.index(given)
                return held(given, *values) if stored or run_out.values else ()

            return by_key if given[:keys] == tuple(range(keys)) else by_index

        def with_days_left(days: Any) -> Iterable[Any]:
            rows = run_out.in_order() if days == 0 else (r[:-1] for r in held(()) if r[-1] == days)
            return rows if arity else [row[0] for row in rows]

        arity = len(self.shape.kinds)
        modes = [Mode(marks + "--", reader(_given(marks))) for marks in _all_marks(arity)]
        modes = self._expecting(_HELD_BY_ONE_PERSON, modes)
        modes.append(Mode("-" * arity + "-+", with_days_left))
        return Primitive("#held", arity + 2, tuple(modes), standard=True, table=table)

    def _expecting(self, usual: tuple[float, float], modes: list[Mode]) -> list[Mode]:
        people = {place for place, kind in enumerate(self.shape.kinds) if kind == "person"}

        def expected(mode: Mode) -> Mode:
            if people.isdisjoint(mode.inputs) and (mode.inputs or mode.single or not people):
                return mode
            return Mode(mode.marks, mode.call, mode.single, usual if mode.inputs else _OF_EVERYONE)

        return [*map(expected, modes)]

    def _others(self, given: Places) -> Places:
        return _others(len(self.shape.kinds), given)

    def _with_defaults(self, everyone: Callable[[], Iterable[Any]]) -> Iterator[Row]:
        yield from self.index(()).get((), ())
        yield from ((each, self.shape.default) for each in everyone() if each not in self.values)

    def _keys_of(self, everyone: Callable[[], Iterable[Any]], value: Any) -> Iterable[Any]:
        if value == self.shape.default:
            return [key for key, each in self._with_defaults(everyone) if each == value]
        found: Iterable[Any] = self.index((1,)).get(value, ())
        return found


class _Unsorted:
    """Stands in for a bucket that a row was put back in. It is sorted only if it is read."""

    __slots__ = ("_index", "_key", "rows")

    def __init__(self, index: Index, key: Any, rows: Bucket) -> None:
        self._index, self._key, self.rows = index, key, rows

    def __iter__(self) -> Iterator[Any]:
        if self._index.get(self._key) is self:
            self.rows = self._index[self._key] = dict(sorted(self.rows.items(), key=_SERIAL))
        return iter(self.rows)


@lru_cache(maxsize=1024)
def _others(arity: int, given: Places) -> Places:
    return tuple([place for place in range(arity) if place not in given])


@lru_cache(maxsize=1024)
def _reordering(places: Places) -> Callable[[Row], Row]:
    """Takes the values for these places, and gives them in the order of a row."""
    order = sorted(range(len(places)), key=places.__getitem__)
    return itemgetter(*order) if len(order) > 1 else tuple


def _all_marks(arity: int) -> list[str]:
    return ["".join(each) for each in product("-+", repeat=arity)]


def _given(marks: str) -> Places:
    return tuple([place for place, mark in enumerate(marks) if mark == "+"])


def rows_run_out(shape: Shape) -> Rows:
    """An empty table for rows of this shape that have just run out, each followed by its event."""
    return Rows(Shape((*shape.kinds, "any")))
