"""Tables by event id that can grow without a pause. Resizing a dict of a million takes 20 ms."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, MutableMapping
from itertools import chain
from typing import Any, TypeVar

V = TypeVar("V")

LARGE = 40_000
"""How many entries a table should hold before it is divided."""
PAGE = 8192
_EMPTY: dict[int, Any] = {}


class ById(dict[int, V]):
    """A plain dict, with a dict's speed, until `divide` gives it a page for each run of ids.

    It stays the same object, since compiled rules hold on to it. So keep none of its bound methods.
    """

    __slots__ = ("_later", "_pages")
    _later: int
    _pages: defaultdict[int, dict[int, V]]

    def divide(self, later: int) -> None:
        """Ids from `later` on go in pages. It does nothing to a table that is already divided."""
        self._later, self._pages = later, defaultdict(dict)
        self.__class__ = _Divided

    def whole(self) -> dict[int, V]:
        """Every entry in a plain dict, for reading many at once. It may be the table itself."""
        return self


class _Divided(ById[V]):
    """Its own dict keeps the earlier ids. It has the writes that the log makes, and every read."""

    __slots__ = ()
    keys, values, items = Mapping.keys, Mapping.values, Mapping.items  # type: ignore[assignment]
    update = MutableMapping.update

    def divide(self, later: int) -> None:
        pass

    def whole(self) -> dict[int, V]:
        whole = dict(dict.items(self))
        for page in self._pages.values():
            whole.update(page)
        return whole

    copy = whole

    def __eq__(self, other: object) -> bool:
        return self.whole() == (other.whole() if isinstance(other, ById) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __or__(self, other: Any) -> Any:
        return self.whole() | other

    def __reversed__(self) -> Iterator[int]:
        return reversed(self.whole())

    def __repr__(self) -> str:
        return repr(self.whole())

    def get(self, number: Any, default: Any = None) -> Any:
        try:
            if number < self._later:
                return dict.get(self, number, default)
            return self._pages.get(number // PAGE, _EMPTY).get(number, default)
        except TypeError:  # A rule can ask about any value.
            return default

    def pop(self, number: int, *default: Any) -> Any:
        if default and number not in self:
            return default[0]
        found = self[number]
        del self[number]
        return found

    def __contains__(self, number: object) -> bool:
        return self.get(number) is not None

    def __getitem__(self, number: int) -> V:
        found: V | None = self.get(number)
        if found is None:
            raise KeyError(number)
        return found

    def __setitem__(self, number: int, value: V) -> None:
        if number < self._later:
            dict.__setitem__(self, number, value)
        else:
            self._pages[number // PAGE][number] = value

    def __delitem__(self, number: int) -> None:
        if number < self._later:
            dict.__delitem__(self, number)
            return
        page = self._pages[number // PAGE]
        del page[number]
        if not page:
            del self._pages[number // PAGE]

    def __iter__(self) -> Iterator[int]:
        return chain(dict.__iter__(self), *self._pages.values())

    def __len__(self) -> int:
        return dict.__len__(self) + sum(map(len, self._pages.values()))
