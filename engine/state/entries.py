"""What the chronicle is made of: entries, the stories among them, and their sentences."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, NamedTuple

from folkways.engine.generics import MaybeNone, P_co
from folkways.engine.state.events import Details
from folkways.engine.state.history import Wording
from folkways.engine.text.voice import Key, Outline


class Line(NamedTuple):
    """A rule's sentence with its values. It is worded when read, in the language then in use."""

    wording: Wording
    values: tuple[Hashable, ...]

    def text(self, key: Key) -> str:
        return self.wording.fill(self.wording.reason, self.values, key)

    def outline(self, key: Key) -> Outline:
        """The same, as text and the positions of the people among `values`."""
        return self.wording.voice.outline(self.wording.reason, self.values, key)

    def changed(self, change: Callable[[Any], Any]) -> "Line":
        return Line(change(self.wording), tuple(map(change, self.values)))


class ChronicleEntry(NamedTuple, Generic[P_co]):
    """A notable event. It has the event's `id`, and outlasts it."""

    id: int
    day: int
    action: str
    actor: P_co
    target: P_co | MaybeNone
    details: Details
    """Those whose values are people, numbers or words."""
    weight: float
    """How much it matters."""
    causes: tuple[int, ...]
    """The ids of the nearest entries that led to it, the oldest first."""
    secret: bool
    people: tuple[P_co, ...]
    """Everyone whom it names."""
    line: Line
    public_line: Line | None
    """How it reads to someone who knows no secret. None if they would make nothing of it."""
    public_weight: float
    rests_on: tuple[int, ...]
    """The other secret events that its sentence could give away."""

    @property
    def text(self) -> str:
        return self.line.text(self.id)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<ChronicleEntry {self.id}, day {self.day}: {self.text}>"


class Match(NamedTuple):
    """A story as it is kept: the `serial`th to be found, on the ids that its rule's head gave."""

    serial: int
    kind: str
    ids: tuple[int, ...]
    day: int
    line: Line
    rests_on: tuple[int, ...]
    """The secret events that its pattern read, whether or not they are among `ids`."""


class Story(NamedTuple, Generic[P_co]):
    """Some entries that fit a `#story`, the oldest first. It was found on `day`."""

    kind: str
    day: int
    events: tuple[ChronicleEntry[P_co], ...]
    times: int
    """How many of its kind the town has had."""
    line: Line

    @property
    def text(self) -> str:
        return self.line.text(tuple([each.id for each in self.events]))

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Story {self.kind}, day {self.day}: {self.text}>"


def with_values(entry: ChronicleEntry, change: Callable[[Any], Any]) -> ChronicleEntry:
    """The same entry, with what `change` makes of each person, value and wording in it."""
    line = entry.line.changed(change)
    same = entry.public_line is entry.line
    return entry._replace(
        actor=change(entry.actor),
        target=change(entry.target),
        details=tuple([(key, change(value)) for key, value in entry.details]),
        people=tuple(map(change, entry.people)),
        line=line,
        public_line=line if same else entry.public_line and entry.public_line.changed(change),
    )
