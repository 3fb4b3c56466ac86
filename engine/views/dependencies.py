"""Which changes can touch a rule's rows, and which of its columns each change fixes."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from folkways.engine.logic import Primitives, Use
from folkways.engine.logic.primitives import Primitive
from folkways.engine.schema import PRIMITIVES, Dependency
from folkways.engine.state.changes import Cursor, Key
from folkways.engine.state.store import State
from folkways.engine.state.table import Table, topic_of

Dependencies = tuple[Dependency, ...]
Pattern = tuple[int, ...]
"""Some of a rule's columns, in order. The empty pattern stands for all of its rows."""

_STANDARD_TOPICS = {each.topic for entry in PRIMITIVES.values() for each in entry.changed_by or ()}


class GameChanges:
    """Passes the game's calls of `Primitives.changed` to one society, for as long as it is kept."""

    def __init__(self, state: State, game: Primitives) -> None:
        self._changes = state.changes
        game.listen(self)

    def __call__(self, name: str, first: tuple[Any, ...]) -> None:
        # This takes no society's lock, since twins on two threads may share one `Primitives`.
        topic = _game_topic(name, keyed=bool(first))
        self._changes.post(topic, first, _game_topic(name, keyed=False))


def every_change(state: State) -> Cursor:
    """Follows all topics, from now until it is dropped."""
    return state.changes.cursor(_STANDARD_TOPICS.union(state.changes.topics))


def changed_by(
    read: Use | Primitive, game: Primitives, state: State, *, by_thresholds: bool
) -> Dependencies | None:
    """The topics under which a primitive changes; None if it can change unrecorded.

    `by_thresholds` is for a reader to whom a valence changes only when it crosses a threshold.
    """
    if read.table:
        return _of_table(state.facts.tables[read.table], held=read.name.startswith("#held"))
    if read.standard and by_thresholds and read.name == "valence":
        return (Dependency("threshold", (0, 1)),)
    if read.standard:
        return PRIMITIVES[read.name].changed_by if read.name in PRIMITIVES else None
    if read.name not in game.followed:
        return None
    return (
        Dependency(_game_topic(read.name, keyed=False), ()),
        Dependency(_game_topic(read.name, keyed=True), (0 if read.arity else None,)),
    )


def _of_table(table: Table, *, held: bool) -> Dependencies:
    rows = Dependency(topic_of(table.name), tuple(range(table.shape.keys)))
    if held:
        return rows, Dependency("day", ())
    if table.shape.default is not None and table.shape.kinds[:-1] == ("person",):
        return rows, Dependency("person", (0,)), Dependency("members", ())
    return (rows,)


@dataclass(frozen=True, slots=True)
class Influence:
    """One way in which the changes under a topic reach a rule's rows."""

    topic: str
    width: int
    """How many parts its keys have."""
    required: tuple[tuple[int, Hashable], ...]
    """Only keys that have these values, at these parts, matter."""
    columns: Pattern
    parts: tuple[int, ...]
    """The part of a key that each of `columns` equals."""
    indirect: bool
    """Whether its keys name something that no column is tied to, such as a third person."""

    def keys(self, changed: Iterable[Key]) -> Iterable[Key]:
        """For each change that matters, the values that it gives `columns`."""
        for part, value in self.required:
            changed = [key for key in changed if key[part] == value]
        if self.parts == tuple(range(self.width)):
            return changed
        if len(self.parts) > 1:
            return map(itemgetter(*self.parts), changed)
        start = self.parts[0] if self.parts else 0
        return map(itemgetter(slice(start, start + len(self.parts))), changed)


def influences(
    uses: Iterable[Use], game: Primitives, state: State, *, by_thresholds: bool
) -> list[Influence] | None:
    """For a rule with this footprint; None if it reads anything that can change unrecorded."""
    found: dict[Influence, None] = {}
    for use in uses:
        dependencies = changed_by(use, game, state, by_thresholds=by_thresholds)
        if dependencies is None:
            return None
        for each in dependencies:
            placed = [(part, place) for part, place in enumerate(each.places) if place is not None]
            required = [(part, use.constants[at]) for part, at in placed]
            tied = {col: part for part, at in placed if (col := use.positions[at]) is not None}
            columns = tuple(sorted(tied))
            influence = Influence(
                each.topic,
                len(each.places),
                tuple((part, value) for part, value in required if value is not None),
                columns,
                tuple(tied[column] for column in columns),
                indirect=bool(each.places) and not tied,
            )
            found[influence] = None
    return list(found)


def _game_topic(name: str, *, keyed: bool) -> str:
    return f"the game's {name}, {'by first argument' if keyed else 'whole'}"
