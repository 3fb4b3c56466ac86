"""A read-only face on a society's state, for the tools."""

from collections.abc import Hashable, Iterator, Mapping
from types import MappingProxyType
from typing import Any

from folkways.engine.state.history import Opinion
from folkways.engine.state.store import State


class StateView:
    """Nothing that this hands out can change the society. Its mappings are live, with no lock."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.numbers: Mapping[Any, int] = MappingProxyType(state.people.numbers)
        """Each member's number. A townsperson's is their id."""
        self.died: Mapping[Any, int] = MappingProxyType(state.people.died)
        self.away: Mapping[Any, int] = MappingProxyType(state.people.away)
        """The day on which each of those who have left town alive did so."""
        self.parents, self.children, self.spouses = map(MappingProxyType, state.lineage.tables)

    @property
    def members(self) -> list[Any]:
        """Everyone, the dead included, in the order in which they joined."""
        return [each for each in self._state.people.members if each is not None]

    @property
    def players(self) -> list[Any]:
        return list(self._state.people.players)

    def pairs(self) -> Iterator[tuple[Any, Any]]:
        """Who knows of whom."""
        outward = self._state.relationships.outward
        return ((who, toward) for who, known in outward.items() for toward in known)

    def known_to(self, who: Hashable) -> list[Any]:
        return list(self._state.relationships.outward.get(who, ()))

    def knowers_of(self, toward: Hashable) -> list[Any]:
        return list(self._state.relationships.inward.get(toward, ()))

    def opinion(self, who: Hashable, toward: Hashable) -> Opinion:
        found, day = self._state.relationships.get(who, toward), self._state.day
        if found is None:
            return Opinion(who, toward, day, 0, (), (), False, 0)
        return Opinion(
            who, toward, day, found.valence, found.history, found.links, True, found.favours
        )
