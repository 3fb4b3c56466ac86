"""The events that the page tells of, as compact data."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from folkways.engine import Event, Society
from folkways.tools.report.feelings import Feelings
from folkways.tools.report.numbering import Numbering
from folkways.tools.report.people import places

MOST_KEPT_EVENTS = 20_000
"""Of a save with no chronicle, the timeline has the weightiest so many."""

_ANNOUNCED = {"birth": 4, "arrival": 4, "wedding": 5, "death": 7}
"""The weights of what a town announces itself, which need leave no feeling to matter."""
_FEELING_PER_WEIGHT = 8


class Happening(NamedTuple):
    """An entry of the chronicle or, with no text, an event that the save still holds."""

    id: int
    day: int
    action: str
    actor: Any
    target: Any
    weight: float
    text: str | None
    causes: tuple[int, ...]
    secret: bool


class Record:
    def __init__(self, society: Society, feelings: Feelings) -> None:
        self._society, self._feelings = society, feelings
        self._places = places(society.view)
        self._kinds = Numbering[tuple[Any, ...]]()
        self.known = {number: self._kept(event) for number, event in society.view.events.items()}
        """All that the save can tell of, by id."""
        ranked = sorted(self.known.values(), key=lambda each: (-each.weight, -each.id))
        self.shown = {each.id for each in ranked[:MOST_KEPT_EVENTS] if each.weight}
        """The ids of those that the page holds."""

    def include(self, events: Iterable[int]) -> None:
        self.shown.update(events)

    def gather(self) -> dict[str, Any]:
        """An event is `[id, day, kind, causes, actor, target]`, the oldest first.

        A kind is `[action, weight, secret, sentence]`. The numbers in a sentence pick from the
        event's people.
        """
        events = [self._row(self.known[number]) for number in sorted(self.shown)]
        return {
            "events": events,
            "kinds": self._kinds.entries(),
            "chronicled": False,
            "stories": [],
        }

    def _kept(self, event: Event) -> Happening:
        felt = self._feelings.strongest.get(event.id, 0)
        weight = max(min(10, round(felt / _FEELING_PER_WEIGHT)), _ANNOUNCED.get(event.action, 0))
        causes = () if event.cause is None else (event.cause,)
        secret = self._society.view.is_secret(event.id)
        return Happening(
            event.id,
            event.day,
            event.action,
            event.actor,
            event.target,
            weight,
            None,
            causes,
            secret,
        )

    def _row(self, event: Happening) -> list[Any]:
        cast = [self._piece(event.actor), self._piece(event.target)]
        kind = self._kinds.number((event.action, event.weight, event.secret, None))
        return [event.id, event.day, kind, self._shown_causes(event), *cast]

    def _shown_causes(self, event: Happening) -> list[int]:
        """The nearest causes that the page holds, through any that it does not."""
        found: set[int] = set()
        waiting = list(event.causes)
        while waiting:
            cause = waiting.pop()
            if cause in self.shown:
                found.add(cause)
            elif cause in self.known:
                waiting.extend(self.known[cause].causes)
        return sorted(found)

    def _piece(self, value: Any) -> int | str | None:
        if value is None or value in self._places:
            return self._places.get(value)
        return self._society.rules.label(value)
