"""The part of a society's interface that passes on its news, with the type of each kind."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, Literal, overload

from folkways.engine.generics import P
from folkways.engine.locking import all_locked
from folkways.engine.news import CoupleKind, NewsKind, PersonKind
from folkways.engine.parts import Parts
from folkways.engine.state.entries import ChronicleEntry, Story
from folkways.engine.state.events import Event
from folkways.engine.state.history import Reaction
from folkways.engine.state.trade import Trade

if TYPE_CHECKING:
    from folkways.engine.tavern import Happening

Stop = Callable[[], None]


@all_locked
class Subscribing(Generic[P]):
    def __init__(self, parts: Parts) -> None:
        self._parts, self._lock = parts, parts.state.lock

    # No overload takes any `str`, or any subscriber: a checker would fall back on it for a mistake.
    @overload
    def subscribe(
        self, kind: Literal["event"], subscriber: Callable[[Event[P]], object]
    ) -> Stop: ...
    @overload
    def subscribe(
        self, kind: Literal["reaction"], subscriber: Callable[[Reaction[P]], object]
    ) -> Stop: ...
    @overload
    def subscribe(self, kind: Literal["trade"], subscriber: Callable[[Trade], object]) -> Stop: ...
    @overload
    def subscribe(self, kind: PersonKind, subscriber: Callable[[P], object]) -> Stop: ...
    @overload
    def subscribe(self, kind: CoupleKind, subscriber: Callable[[tuple[P, P]], object]) -> Stop: ...
    @overload
    def subscribe(
        self, kind: Literal["entry"], subscriber: Callable[[ChronicleEntry[P]], object]
    ) -> Stop: ...
    @overload
    def subscribe(
        self, kind: Literal["story"], subscriber: Callable[[Story[P]], object]
    ) -> Stop: ...
    @overload
    def subscribe(self, kind: Literal["left_out"], subscriber: Callable[[str], object]) -> Stop: ...
    @overload
    def subscribe(
        self, kind: Literal["tavern"], subscriber: Callable[["Happening"], object]
    ) -> Stop: ...

    def subscribe(self, kind: NewsKind, subscriber: Callable[[Any], object]) -> Stop:
        """Calls `subscriber` with each piece of news of a kind. Returns a way to stop that."""
        return self._parts.news.subscribe(kind, subscriber)


def gather(society: Subscribing[Any], kind: str, inbox: list[Any]) -> Callable[[], object]:
    """For the tools: collects news in a list, at less cost than a subscriber's calls.

    Some come as `news.Several`. Empty the list after each call, since no rollback does. Returns a
    way to stop.
    """
    with society._lock:  # noqa: SLF001
        return society._parts.news.gather(kind, inbox)  # noqa: SLF001
