"""Things that fall due on a day, so that nothing has to be searched for when the day comes."""

from collections import deque
from collections.abc import Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Calendar(Generic[T]):
    """First in, first out within a day. Whatever was not taken on its day stays due."""

    __slots__ = ("_days", "_earliest")

    def __init__(self) -> None:
        self._days: dict[int, deque[T]] = {}
        self._earliest = 0

    def add(self, day: int, item: T) -> None:
        items = self._days.get(day)
        if items is None:
            items = self._days[day] = deque()
            self._earliest = min(self._earliest, day)
        items.append(item)

    def due(self, today: int) -> deque[T] | None:
        """The items of the earliest day that has come. The caller takes them from the left."""
        while self._earliest <= today:
            if items := self._days.get(self._earliest):
                return items
            self._days.pop(self._earliest, None)
            self._earliest += 1
        return None

    def __iter__(self) -> Iterator[tuple[int, T]]:
        return ((day, item) for day in sorted(self._days) for item in self._days[day])
