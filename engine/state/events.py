"""Events: what was done, by whom and to whom, kept for as long as anything refers to them."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from folkways.engine.schema import NOBODY
from folkways.engine.state.changes import Journal

MAX_CHAIN = 2000
"""The most follow-ups that can come of one event, however they branch."""

Details = tuple[tuple[str, Hashable], ...]


class Plan(NamedTuple):
    """An event that is yet to happen."""

    action: str
    actor: Any
    target: Any = None
    details: Details = ()
    cause: int | None = None
    """The id of the event that it follows from."""
    bidden: bool = False
    """Whether the game asked for it, rather than a rule."""
    allowance: int = MAX_CHAIN
    """Its share of the follow-ups left to its chain."""


class Event(NamedTuple):
    """Something that happened. Rules know it by its `id`."""

    id: int
    action: str
    actor: Any
    target: Any
    day: int
    details: Details
    cause: int | None
    """The id of the event that it follows from."""

    def detail(self, key: str, default: Any = None) -> Any:
        return dict(self.details).get(key, default)


class EventLog:
    """Each event is counted as held by its history elements, its follow-ups and recent memory."""

    def __init__(self, journal: Journal) -> None:
        self.events: dict[int, Event] = {}
        self.rows: dict[int, tuple[str, Any, Any, int]] = {}
        """Action, actor, target and day, as rules see them."""
        self.by_actor: dict[Hashable, dict[int, tuple[int, str, Any, int]]] = {}
        self.by_target: dict[Hashable, dict[int, tuple[int, str, Any, int]]] = {}
        self.next_id = 1
        self.remembered_from = 1
        """The oldest id that recent memory still holds."""
        self.holds: dict[int, int] = {}
        self._journal = journal

    def show(self, event: Event) -> None:
        """Lets rules see the event. `hide` undoes this exactly."""
        number, action, actor, target, day = event[:5]
        if target is None:
            target = NOBODY
        self.events[number] = event
        self.rows[number] = (action, actor, target, day)
        self.by_actor.setdefault(actor, {})[number] = (number, action, target, day)
        self.by_target.setdefault(target, {})[number] = (number, action, actor, day)

    def hide(self, number: int) -> None:
        del self.events[number]
        _, actor, target, _ = self.rows.pop(number)
        for index, person in ((self.by_actor, actor), (self.by_target, target)):
            numbers = index[person]
            del numbers[number]
            if not numbers:
                del index[person]

    def record(self, event: Event) -> None:
        self.show(event)
        self.holds[event.id] = 1
        self.next_id = event.id + 1
        if event.cause is not None:
            self.holds[event.cause] += 1
        self._journal.note("deed", self.rows[event.id][1:3])

    def release(self, number: int | None) -> None:
        """Drops one hold. An event that nothing holds is forgotten, and lets go of its cause."""
        holds = self.holds
        while number is not None:
            holds[number] -= 1
            if holds[number]:
                return
            event = self.events[number]
            self._journal.note("deed", self.rows[number][1:3])
            self.hide(number)
            del holds[number]
            number = event.cause

    def due(self, before: int, most: int) -> int:
        """How many events from before that day recent memory still holds, up to `most`."""
        first = self.remembered_from
        for number in range(first, min(self.next_id, first + most)):
            if self.events[number].day >= before:
                return number - first
        return min(self.next_id - first, most)

    def let_go(self, count: int) -> None:
        for number in range(self.remembered_from, self.remembered_from + count):
            self.release(number)
        self.remembered_from += count
