"""The one way to undo: a log of how to reverse each write, kept only while a mark is open."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

K = TypeVar("K")
V = TypeVar("V")

Entry = tuple[Callable[..., object], tuple[Any, ...]]
"""A function that reverses one write without logging anything, and its arguments."""


class Restorable(Protocol):
    def snapshot(self) -> Callable[[], None]:
        """Copies the object's state, and returns the function that puts it back."""


class Mark:
    """A place in the trail."""

    __slots__ = ("position",)

    def __init__(self, position: int) -> None:
        self.position = position


class Trail:
    """Undoing restores the order of every table as well, since that is the order of answers."""

    __slots__ = ("_disordered", "_marks", "_ordered", "_preserved", "log", "trials")

    def __init__(self) -> None:
        self.log: list[Entry] | None = None
        """None while no mark or trial is open. The busiest writers append to it directly."""
        self.trials = 0
        """How many trials are under way. Their writes are sure to be undone, so none is noted."""
        self._marks: list[Mark] = []
        self._preserved: dict[Restorable, Mark | None] = {}
        self._disordered: dict[int, tuple[dict[Any, Any], Callable[[Any], Any]]] = {}
        self._ordered: set[int] = set()
        """The tables whose order has been logged since a mark or a trial last began or ended."""

    def mark(self) -> Mark:
        if self.log is None:
            self.log = []
        self._ordered.clear()
        mark = Mark(len(self.log))
        self._marks.append(mark)
        return mark

    def undo_to(self, mark: Mark) -> None:
        """Reverses every write since the mark, which stays open. Later marks are dropped."""
        while self._marks[-1] is not mark:
            self._marks.pop()
        self._unwind(mark.position)

    def release(self, mark: Mark) -> None:
        """Keeps the writes since the mark, and drops the entries that no other mark needs."""
        marks = self._marks
        marks.remove(mark)
        if not marks:
            self._preserved.clear()
            self.log = self.log if self.trials else None
        elif unneeded := marks[0].position:
            assert self.log is not None
            del self.log[:unneeded]
            for each in marks:
                each.position -= unneeded

    def begin_trial(self) -> int:
        """Starts to show the rules something that is not so. End it with `take_back`."""
        self.trials += 1
        if self._ordered:
            self._ordered.clear()
        if self.log is None:
            self.log = []
        return len(self.log)

    def take_back(self, trial: int) -> None:
        """Undoes the writes of the latest trial. Call it in a `finally`."""
        if self.log and len(self.log) > trial:
            self._unwind(trial)
        self.trials -= 1
        if not (self.trials or self._marks):
            self.log = None

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block raises, its writes are undone."""
        mark = self.mark()
        try:
            yield
        except BaseException:
            self.undo_to(mark)
            raise
        finally:
            self.release(mark)

    def marks_since(self, mark: Mark) -> list[Mark] | None:
        """The open marks that were made after this one; None if it is not open itself."""
        return self._marks[self._marks.index(mark) + 1 :] if mark in self._marks else None

    def on_undo(self, undo: Callable[..., object], *arguments: Any) -> None:
        if self.log is not None:
            self.log.append((undo, arguments))

    def assign(self, owner: object, name: str, value: Any) -> None:
        """Sets an attribute."""
        self.on_undo(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, value)

    def put(self, table: dict[K, V], key: K, value: V) -> None:
        if self.log is not None:
            known = key in table
            self.log.append(
                (table.__setitem__, (key, table[key])) if known else (table.pop, (key,))
            )
        table[key] = value

    def pop(self, table: dict[K, V], key: K) -> V:
        """Removes a key from a table whose order does not matter."""
        if self.log is not None:
            self.log.append((table.__setitem__, (key, table[key])))
        return table.pop(key)

    def pop_in_order(self, table: dict[K, V], key: K) -> None:
        """Removes a key, if present, at the cost of a copy of the table while a mark is open."""
        if key in table:
            if self.log is not None:
                self.log.append((refill, (table, dict(table))))
            del table[key]

    def keep_order(self, table: dict[K, V]) -> None:
        """Call it before removing a key that an undo would put back at the end of the table."""
        if self.log is not None and id(table) not in self._ordered:
            self._ordered.add(id(table))
            self.log.append((_reorder, (table, tuple(table))))

    def preserve(self, owner: Restorable) -> None:
        """Call it before changing `owner`. It is copied whole, once for each mark."""
        if self.trials:
            self.on_undo(owner.snapshot())
        elif self._marks and self._preserved.get(owner) is not self._marks[-1]:
            self.on_undo(owner.snapshot())
            self.put(self._preserved, owner, self._marks[-1])

    def sort_later(self, table: dict[K, V], key: Callable[[tuple[K, V]], Any]) -> None:
        """For an undo that puts an item back: sorts the table once, when the undoing is over."""
        self._disordered[id(table)] = (table, key)

    def _unwind(self, position: int) -> None:
        log = self.log
        assert log is not None
        while len(log) > position:
            undo, arguments = log.pop()
            undo(*arguments)
        if self._ordered:
            self._ordered.clear()
        while self._disordered:
            table, key = self._disordered.popitem()[1]
            refill(table, dict(sorted(table.items(), key=key)))


def _reorder(table: dict[K, V], keys: tuple[K, ...]) -> None:
    refill(table, {key: table[key] for key in keys})


def refill(table: dict[K, V], items: dict[K, V]) -> None:
    """Replaces a table's items in place, since primitives hold on to the table itself."""
    table.clear()
    table.update(items)
