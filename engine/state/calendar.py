"""Things that fall due on a day, so that nothing has to be searched for when the day comes."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import repeat
from operator import is_not
from typing import Generic, Self, TypeVar

from folkways.engine.state.trail import Trail

T = TypeVar("T")


class _Days(dict[int, deque[T]]):
    """Each day's items. Looking up a day that has none begins it."""

    __slots__ = ("heap",)

    def __init__(self) -> None:
        self.heap: list[int] = []

    def __missing__(self, day: int) -> deque[T]:
        heappush(self.heap, day)
        return self.setdefault(day, deque())


class Calendar(Generic[T]):
    """First in, first out within a day. Whatever was not taken on its day stays due."""

    __slots__ = ("_trail", "days")

    def __init__(self, trail: Trail) -> None:
        self.days: _Days[T] = _Days()
        """A busy writer appends to a day itself while the trail keeps no log."""
        self._trail = trail

    def add(self, day: int, item: T) -> None:
        items = self.days[day]
        items.append(item)
        if self._trail.log is not None:
            self._trail.log.append((items.pop, ()))

    def copy(self, source: Self, convert: Callable[[Iterable[T]], list[T]]) -> None:
        """Fills an empty calendar from another, with each day's items converted."""
        for day, items in source.days.items():
            self.days[day].extend(convert(items))

    def next_due(self, today: int) -> T | None:
        heap = self.days.heap
        while heap and heap[0] <= today:
            if items := self.days[heap[0]]:
                return items[0]
            del self.days[heappop(heap)]
        return None

    def all_due(self, today: int) -> list[T]:
        return [item for day, items in self.days.items() if day <= today for item in items]

    def take(self, today: int, most: int) -> list[T]:
        """Removes up to `most` items of the earliest day that has come."""
        if self.next_due(today) is None:
            return []
        day = self.days.heap[0]
        items = self.days[day]
        taken = [*map(deque.popleft, repeat(items, min(most, len(items))))]
        self._trail.on_undo(self._put_back, day, items, taken)
        return taken

    def revise(self, change: Callable[[T], T | None]) -> None:
        """Replaces each item with what `change` makes of it, and drops those that it makes None."""
        for day, items in self.days.items():
            before = list(items)
            after = [new for item in before if (new := change(item)) is not None]
            if len(after) != len(before) or any(map(is_not, after, before)):
                self._trail.on_undo(self._put_back, day, items, before)
                self._trail.on_undo(items.clear)
                items.clear()
                items.extend(after)

    def __iter__(self) -> Iterator[tuple[int, T]]:
        return ((day, item) for day in sorted(self.days) for item in self.days[day])

    def _put_back(self, day: int, items: deque[T], taken: list[T]) -> None:
        if day not in self.days:
            heappush(self.days.heap, day)
        self.days[day] = items
        items.extendleft(reversed(taken))
