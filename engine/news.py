"""What happened: gathered into the day's report, and delivered to subscribers."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import repeat
from typing import TYPE_CHECKING, Any, Generic, Literal, get_args, overload

from folkways.engine.errors import InputError, unknown
from folkways.engine.generics import P_co
from folkways.engine.state.entries import ChronicleEntry, Story
from folkways.engine.state.events import Event
from folkways.engine.state.history import Reaction
from folkways.engine.state.trade import Trade

if TYPE_CHECKING:
    from folkways.engine.tavern import Happening

# fmt: off
NewsKind = Literal[
    "event", "reaction", "trade", "birth", "wedding", "death", "arrival", "role", "tavern",
    "divorce", "departure", "left_out", "entry", "story",
]
# fmt: on
PersonKind = Literal["birth", "death", "arrival", "departure", "role"]
"""The kinds whose news is one person."""
CoupleKind = Literal["wedding", "divorce"]
KINDS: tuple[NewsKind, ...] = get_args(NewsKind)
Subscriber = Callable[[Any], object]
Aside = Callable[[], AbstractContextManager[None]]
"""Makes the context in which the game's own code runs."""


class Several:
    """Items of news that are kept as they were reported, since they may be lazy."""

    __slots__ = ("items",)

    def __init__(self, items: Iterable[Any]) -> None:
        self.items = items


@dataclass(frozen=True, slots=True)
class Day(Generic[P_co]):
    """What has happened so far on one day. `done` is false while the day is paused."""

    day: int
    done: bool
    seconds: Mapping[str, float] = field(compare=False, repr=False)
    """Time spent, by system."""
    _news: Mapping[str, list[Any]] = field(compare=False, repr=False)
    _counts: tuple[int, ...] = field(compare=False, repr=False)
    """How long each of the lists was. They grow while the day goes on."""

    @overload
    def news(self, kind: Literal["event"]) -> list[Event[P_co]]: ...
    @overload
    def news(self, kind: Literal["reaction"]) -> list[Reaction[P_co]]: ...
    @overload
    def news(self, kind: Literal["trade"]) -> list[Trade]: ...
    @overload
    def news(self, kind: PersonKind) -> list[P_co]: ...
    @overload
    def news(self, kind: CoupleKind) -> list[tuple[P_co, P_co]]: ...
    @overload
    def news(self, kind: Literal["entry"]) -> list[ChronicleEntry[P_co]]: ...
    @overload
    def news(self, kind: Literal["story"]) -> list[Story[P_co]]: ...
    @overload
    def news(self, kind: Literal["left_out"]) -> list[str]: ...
    @overload
    def news(self, kind: Literal["tavern"]) -> list["Happening"]: ...

    def news(self, kind: NewsKind) -> list[Any]:
        """Everything of one kind, in order. The kinds are those that can be subscribed to."""
        _check(kind)
        found: list[Any] = []
        for each in self._news[kind][: self._counts[KINDS.index(kind)]]:
            found += each.items if type(each) is Several else (each,)
        return found

    @property
    def events(self) -> list[Event[P_co]]:
        return self.news("event")

    @property
    def reactions(self) -> list[Reaction[P_co]]:
        return self.news("reaction")

    @property
    def trades(self) -> list[Trade]:
        return self.news("trade")

    @property
    def births(self) -> list[P_co]:
        return self.news("birth")

    @property
    def weddings(self) -> list[tuple[P_co, P_co]]:
        return self.news("wedding")

    @property
    def deaths(self) -> list[P_co]:
        return self.news("death")


class News:
    """Subscribers hear of a step only once it is wholly applied. They are called in `aside()`."""

    def __init__(self, aside: Aside) -> None:
        self._aside = aside
        self._today: dict[str, list[Any]] | None = None
        self._subscribers: dict[str, list[Subscriber]] = {kind: [] for kind in KINDS}
        self._inboxes: dict[str, dict[object, list[Any]]] = {kind: {} for kind in KINDS}
        self.undelivered: deque[tuple[Subscriber, Any, int]] = deque()
        """Each with the number of the report that it came in."""
        self._reports = 0
        self.delivering = False
        self.calls = 0
        """How many times a subscriber has been called."""
        self.silent = False
        """While set, news enters the day's report and reaches no subscriber."""

    def subscribe(self, kind: str, subscriber: Subscriber) -> Callable[[], None]:
        _check(kind)
        if not callable(subscriber):
            raise InputError(f"a subscriber must be a function, not {type(subscriber).__name__}")
        subscribers = self._subscribers[kind]
        subscribers.append(subscriber)

        def cancel() -> None:
            if subscriber in subscribers:
                subscribers.remove(subscriber)
            if not any(subscriber in others for others in self._subscribers.values()):
                self.undelivered = deque(due for due in self.undelivered if due[0] != subscriber)

        return cancel

    def gather(self, kind: str, inbox: list[Any]) -> Callable[[], object]:
        """Appends to `inbox` each item that subscribers will hear, or `Several` at once."""
        _check(kind)
        self._inboxes[kind][key := object()] = inbox
        return lambda: self._inboxes[kind].pop(key, None)

    def tell(self, kind: str, item: Any) -> None:
        """As `report`, for one item."""
        if self._today is not None:
            self._today[kind].append(item)
        if self._subscribers[kind]:
            self._queue(kind, (item,))
        if self._inboxes[kind]:
            self._post(kind, (item,))

    def tell_each(self, kind: str, items: list[Any]) -> None:
        if self._today is not None:
            self._today[kind] += items
        for item in items if self._subscribers[kind] else ():
            self._queue(kind, (item,))
        if self._inboxes[kind]:
            self._post(kind, items)

    def is_heard(self, kind: str) -> bool:
        """Whether news of this kind would reach a subscriber now."""
        return bool(self._subscribers[kind] or self._inboxes[kind]) and not self.silent

    def report(self, kind: str, items: Iterable[Any]) -> None:
        """`items` may be lazy, but must give the same each time it is iterated."""
        if self._today is not None:
            self._today[kind].append(Several(items))
        self._queue(kind, items)
        if self._inboxes[kind] and items:
            self._post(kind, (Several(items),))

    def deliver(self) -> None:
        """Calls the subscribers. If one raises, the others still hear; then its error is raised."""
        if self.delivering or self.silent or not self.undelivered:
            return
        failure = None
        self.delivering = True
        try:
            with self._aside():
                while self.undelivered:
                    subscriber, item, _ = self.undelivered.popleft()
                    self.calls += 1
                    try:
                        subscriber(item)
                    except Exception as error:
                        failure = failure or error
        finally:
            self.delivering = False
        if failure is not None:
            raise failure

    def snapshot(self) -> Callable[[], None]:
        """Returns the function that withdraws all later news which nobody has heard yet."""
        today, reports = self._today, self._reports
        lengths = {kind: len(items) for kind, items in (today or {}).items()}

        def restore() -> None:
            self._today = today and {kind: today[kind][:count] for kind, count in lengths.items()}
            while self.undelivered and self.undelivered[-1][2] > reports:
                self.undelivered.pop()

        return restore

    def open_day(self) -> None:
        self._today = {kind: [] for kind in KINDS}

    def so_far(self, day: int, done: bool, seconds: Mapping[str, float]) -> Day:
        today: dict[str, list[Any]] = self._today or {kind: [] for kind in KINDS}
        report = Day(day, done, dict(seconds), today, tuple(map(len, today.values())))
        if done:
            self._today = None
        return report

    def _post(self, kind: str, items: Iterable[Any]) -> None:
        for inbox in () if self.silent else self._inboxes[kind].values():
            inbox += items

    def _queue(self, kind: str, items: Iterable[Any]) -> None:
        for subscriber in () if self.silent else self._subscribers[kind]:
            self._reports += 1
            self.undelivered.extend(zip(repeat(subscriber), items, repeat(self._reports)))


def _check(kind: str) -> None:
    if kind not in KINDS:
        raise InputError(unknown("kind of news", kind, KINDS))
