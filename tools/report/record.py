"""The events and stories that the page tells of, as compact data."""

import re
from collections.abc import Iterable, Iterator
from heapq import nlargest
from typing import Any, NamedTuple

from folkways.engine import ChronicleEntry, Event, Person, Society, Story
from folkways.engine.state.entries import Line
from folkways.engine.text.voice import Key
from folkways.tools.report.feelings import Feelings
from folkways.tools.report.numbering import Numbering
from folkways.tools.report.people import Piece, places

MOST_KEPT_EVENTS = 20_000
"""Of a save with no chronicle of its own, the timeline has the weightiest so many."""

_FEELING_PER_WEIGHT = 8
_HEAVIEST = 10

Sentence = tuple[str | int | tuple[int, str], ...]
"""Text; a place in the cast; or such a place, with the given name by which they are called."""


class Kept(NamedTuple):
    """An event that the save still holds, and that is in no chronicle."""

    id: int
    day: int
    action: str
    actor: Any
    target: Any
    weight: float
    causes: tuple[int, ...]
    secret: bool


Happening = ChronicleEntry | Kept


class Record:
    """Unless the chronicle was kept `from_the_start`, events that left feelings fill it out."""

    def __init__(self, society: Society, feelings: Feelings, from_the_start: bool) -> None:
        self._society, view = society, society.view
        self._places = places(view)
        self._kinds = Numbering[tuple[str, float, bool, Sentence | None]]()
        self._chronicled = from_the_start and view.chronicled
        felt = {} if self._chronicled else feelings.strongest
        entries = {each.id: each for each in society.chronicle()} if view.chronicled else {}
        kept = [
            self._kept(event, felt.get(number, 0))
            for number, event in view.events.items()
            if number not in entries
        ]
        self.known: dict[int, Happening] = {**entries, **{each.id: each for each in kept}}
        """All that the save can tell of, by id."""
        weightiest = nlargest(MOST_KEPT_EVENTS, [(e.weight, e.id) for e in kept if e.weight])
        self.shown = {*entries, *(number for _, number in weightiest)}
        """The ids of those that the page holds."""
        self._notable = frozenset(self.shown)

    def include(self, events: Iterable[int]) -> None:
        """Puts these on the page, though not on its timeline."""
        self.shown.update(events)

    def gather(self) -> dict[str, Any]:
        """An event is `[id, day, kind, causes, actor, target, more of the cast...]`, oldest first.

        A kind is `[action, weight, secret, sentence]`, and is shared by many events. A story is
        `[kind, day, sentence, cast, events]`.
        """
        events = [self._row(self.known[number]) for number in sorted(self.shown)]
        stories = self._society.stories() if self._society.view.chronicled else []
        return {
            "events": events,
            "kinds": self._kinds.entries(),
            "minor": sorted(self.shown - self._notable),
            "stories": [self._story(each) for each in stories],
            "chronicled": self._chronicled,
        }

    def _kept(self, event: Event, felt: float) -> Kept:
        view, number = self._society.view, event.id
        weight = min(_HEAVIEST, int(felt // _FEELING_PER_WEIGHT))
        causes = {*view.entries_behind.get(number, ()), *filter(None, [event.cause])}
        parties = event.actor, event.target
        secret = view.is_secret(number)
        return Kept(number, event.day, event.action, *parties, weight, (*causes,), secret)

    def _row(self, event: Happening) -> list[Any]:
        label = self._society.rules.label
        cast: list[Piece | None] = [
            None if each is None else self._places[each] if each in self._places else label(each)
            for each in (event.actor, event.target)
        ]
        sentence = None
        if isinstance(event, ChronicleEntry):
            sentence = self._sentence(event.line, event.id, cast)
            named = (self._places[each] for each in event.people if each in self._places)
            cast += [each for each in named if each not in cast]
        kind = self._kinds.number((event.action, event.weight, event.secret, sentence))
        return [event.id, event.day, kind, self._shown_causes(event), *cast]

    def _story(self, story: Story) -> list[Any]:
        ids = tuple([each.id for each in story.events])
        cast: list[Piece | None] = []
        return [story.kind, story.day, self._sentence(story.line, ids, cast), cast, ids]

    def _sentence(self, line: Line, key: Key, cast: list[Piece | None]) -> Sentence:
        """Adds to the cast whatever the sentence names."""
        # A game may use numbers as its characters; in a sentence they could be anything.
        people = [v for v in line.values if v in self._places and not isinstance(v, int | float)]
        given = {each.given: each for each in people if isinstance(each, Person) and each.given}
        if len(given) < len({*people}):  # Two share a given name, or someone has none.
            given = {}

        def place(value: Any) -> int:
            piece = self._places[value] if value in people else line.wording.label(value)
            if piece not in cast:
                cast.append(piece)
            return cast.index(piece)

        pieces: list[str | int | tuple[int, str]] = []
        for piece in line.outline(key):
            if isinstance(piece, int):
                pieces.append(place(line.values[piece]))
            else:
                pieces += [
                    (place(given[part]), part) if part in given else part
                    for part in _parted(piece, given)
                ]
        return tuple(pieces)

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


def _parted(text: str, names: Iterable[str]) -> Iterator[str]:
    """The text in parts, with each of these names that it has as a part of its own."""
    found = sorted([name for name in names if name in text], key=len, reverse=True)
    pattern = rf"(?<!\w)({'|'.join(map(re.escape, found))})(?!\w)"
    return filter(None, re.split(pattern, text) if found else [text])
