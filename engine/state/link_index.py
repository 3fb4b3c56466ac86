"""Who has a link of one kind with someone, kept so as not to go through all whom they know."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any

from folkways.engine.state.relationships import Adjacency
from folkways.engine.state.store import State


class LinkIndex:
    """A cache for one direction. It holds only the answers that have been asked for.

    `side` is the place, in a link, of the people by whom `adjacency` is keyed.
    """

    def __init__(self, state: State, adjacency: Adjacency, side: int) -> None:
        self._adjacency, self._side, self._state = adjacency, side, state
        self._cursor = state.changes.cursor(["link", "members"])
        self._links = state.changes.log("link")
        self._read_to = self._links.end
        self._by_kind: defaultdict[Hashable, dict[Hashable, tuple[Hashable, ...]]] = defaultdict(
            dict
        )

    def linked(self, person: Any, kind: Any) -> tuple[Hashable, ...]:
        # No change is noted on trial, nor as a town is founded.
        if self._state.trail.trials or not self._state.day or type(kind) is not str:
            return self._found(person, kind)
        if self._read_to != self._links.end:
            self._catch_up()
        kept = self._by_kind[kind]
        found = kept.get(person)
        if found is None:
            found = self._found(person, kind)
            if person in self._adjacency:
                kept[person] = found
        return found

    def _found(self, person: Any, kind: Any) -> tuple[Hashable, ...]:
        known = self._adjacency.get(person)
        return (
            tuple([other for other, each in known.items() if kind in each.links]) if known else ()
        )

    def _catch_up(self) -> None:
        changed, self._read_to = self._cursor.take(), self._links.end
        if changed is None or "members" in changed:
            self._by_kind.clear()
            return
        for link in changed["link"]:
            if link[2] in self._by_kind:
                self._by_kind[link[2]].pop(link[self._side], None)
