"""Who is whose parent and spouse, the dead included. Every other kinship word is a rule."""

from collections.abc import Hashable
from typing import Generic, TypeVar

from folkways.engine.state.changes import ChangeRecord
from folkways.engine.state.trail import Trail

P = TypeVar("P", bound=Hashable)


class Lineage(Generic[P]):
    """Each table lists people in the order in which the ties were made.

    The family simulation uses one by itself, with no trail and nobody following its changes.
    """

    __slots__ = ("_changes", "_trail", "children", "parents", "spouses")

    def __init__(self, trail: Trail | None = None, changes: ChangeRecord | None = None) -> None:
        self.parents: dict[P, tuple[P, ...]] = {}
        self.children: dict[P, tuple[P, ...]] = {}
        self.spouses: dict[P, tuple[P, ...]] = {}
        self._trail, self._changes = trail or Trail(), changes

    @property
    def tables(self) -> tuple[dict[P, tuple[P, ...]], ...]:
        return self.parents, self.children, self.spouses

    def ancestors(self, person: P) -> set[P]:
        found: set[P] = set()
        generation = {person}
        while generation := {p for each in generation for p in self.parents.get(each, ())} - found:
            found |= generation
        return found

    def are_close(self, one: P, other: P) -> bool:
        """Whether they are siblings, or one descends from the other."""
        siblings = not set(self.parents.get(one, ())).isdisjoint(self.parents.get(other, ()))
        return siblings or one in self.ancestors(other) or other in self.ancestors(one)

    def add_child(self, parent: P, child: P) -> None:
        self._tie(self.parents, child, parent)
        self._tie(self.children, parent, child)
        self._note("parent", parent, child)

    def marry(self, one: P, other: P) -> None:
        for person, spouse in ((one, other), (other, one)):
            self._tie(self.spouses, person, spouse)
            self._note("spouse", person, spouse)

    def end_marriage(self, one: P, other: P) -> None:
        for person, spouse in ((one, other), (other, one)):
            self._untie(self.spouses, person, spouse)
            self._note("spouse", person, spouse)

    def remove(self, person: P) -> None:
        for spouse in self.spouses.get(person, ()):
            self.end_marriage(person, spouse)
        as_parent = [(person, child) for child in self.children.get(person, ())]
        for parent, child in as_parent + [(each, person) for each in self.parents.get(person, ())]:
            self._untie(self.parents, child, parent)
            self._untie(self.children, parent, child)
            self._note("parent", parent, child)
        for table in self.tables:
            self._trail.pop_in_order(table, person)

    def _untie(self, table: dict[P, tuple[P, ...]], person: P, other: P) -> None:
        self._trail.put(table, person, tuple([each for each in table[person] if each != other]))

    def _tie(self, table: dict[P, tuple[P, ...]], person: P, other: P) -> None:
        known = table.get(person, ())
        if other not in known:
            self._trail.put(table, person, (*known, other))

    def _note(self, topic: str, one: P, other: P) -> None:
        if self._changes:
            self._changes.note(topic, one, other)
