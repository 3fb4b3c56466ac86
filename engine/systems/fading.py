"""The start of a day: what has run out is forgotten."""

from functools import partial

from folkways.engine.days import Apply, Step
from folkways.engine.parts import Parts
from folkways.engine.questions import Question

DEFAULT_EVENT_MEMORY = 90
_BATCH = 60


class Fading:
    """Expires history and passing links, and forgets old events."""

    name = "fading"

    def __init__(self, parts: Parts) -> None:
        self._state, book = parts.state, parts.book
        self._memory = Question(book, "event_memory")

    def decide(self, _: object, step: Step) -> Apply | None:
        events = self._state.events
        if self._state.relationships.fading.next_due(step.day):
            step.more = True
            return self._fade
        memory = int(self._memory.largest(DEFAULT_EVENT_MEMORY))
        count = events.count_old(step.day + 1 - memory, _BATCH)
        step.more = count == _BATCH
        return partial(events.release_oldest, count)

    def _fade(self) -> None:
        relationships, today = self._state.relationships, self._state.day
        relationships.fade(relationships.fading.take(today, _BATCH), today)
