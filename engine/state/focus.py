"""Who lives in full detail, and how often the rest take turns."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

from folkways.engine.state.changes import ChangeRecord
from folkways.engine.state.people import People
from folkways.engine.state.trail import Trail


@dataclass(frozen=True, slots=True)
class Selection:
    """One choice of focus. It holds members' numbers, so a fork or a removal leaves it true."""

    numbers: tuple[int, ...]
    """In ascending order."""
    holds: frozenset[int]
    """The same, for lookups."""
    rest: float
    """The rate at which everyone else takes turns, from 0 to 1."""

    @classmethod
    def of(cls, numbers: Iterable[int], rest: float) -> "Selection":
        holds = frozenset(numbers)
        return cls(tuple(sorted(holds)), holds, rest)


class Focus:
    """A selection of None is everyone."""

    def __init__(self, trail: Trail, changes: ChangeRecord, people: People) -> None:
        self.chosen: Selection | None = None
        """The latest that the game asked for."""
        self.in_force: Selection | None = None
        """It lags behind `chosen` until a day ends, so that where the day paused cannot matter."""
        self._trail, self._changes, self._people = trail, changes, people

    def choose(self, selection: Selection | None) -> None:
        self._trail.assign(self, "chosen", selection)

    def enforce(self) -> None:
        """Puts the chosen selection in force. Call it between days."""
        if self.in_force != self.chosen:
            self._trail.assign(self, "in_force", self.chosen)
            self._changes.note("focus")

    def living(self) -> list[Any] | None:
        """Those chosen who are alive and in town, in the order of joining."""
        if self.chosen is None:
            return None
        chosen, gone = map(self._people.members.__getitem__, self.chosen.numbers), self._people.gone
        return [each for each in chosen if each is not None and each not in gone]

    def rate(self, person: Hashable) -> float:
        """How often someone takes turns, where 1 is in full. For those who take none it is 1."""
        people, selection = self._people, self.in_force
        number = people.numbers.get(person)
        if selection is None or number is None or number in selection.holds:
            return 1
        return 1 if person in people.gone or person in people.players else selection.rest
