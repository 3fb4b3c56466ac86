"""A townsperson, and what stands for someone who is no longer at hand.

A society also accepts a game's own objects as people.
"""

from dataclasses import dataclass
from typing import Any

DAYS_PER_YEAR = 365
MAX_AGE = 150
"""Of a hand-written character."""


@dataclass(slots=True, eq=False, repr=False)
class Person:
    """Compared by identity. `born` and `died` are days; play starts on day 0."""

    id: int
    given: str
    surname: str
    gender: str
    background: str
    born: int
    traits: tuple[str, ...] = ()
    role: str | None = None
    died: int | None = None
    around: tuple[str, str] | None = None
    """What comes before and after the surname, in a name that is not just `given surname`."""
    pronouns: str | None = None
    """`she`, `he` or `they`, where they do not follow from the gender."""

    @property
    def name(self) -> str:
        if self.around:
            return self.surname.join(self.around)
        return f"{self.given} {self.surname}".strip()

    @property
    def alive(self) -> bool:
        return self.died is None

    def age(self, day: int) -> int:
        """Whole years lived by `day`, or at death."""
        return ((day if self.died is None else min(day, self.died)) - self.born) // DAYS_PER_YEAR

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<{self.name} #{self.id}>"


@dataclass(frozen=True, slots=True)
class Removed:
    """What is left of a removed person in old events and contexts: the name that they had."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True, eq=False)
class StandIn:
    """A dead member whose object the game did not supply on loading. They keep their place."""

    name: str
    key: Any

    def __str__(self) -> str:
        return self.name
