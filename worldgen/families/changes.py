"""What happens to a town's families on one day, as data."""

from dataclasses import dataclass

from folkways.engine.state.lineage import Lineage
from folkways.engine.state.person import Person


@dataclass(frozen=True, slots=True)
class Birth:
    child: Person
    mother: Person
    father: Person


@dataclass(frozen=True, slots=True)
class Wedding:
    """`surname` is what `one` is called afterwards."""

    one: Person
    other: Person
    surname: str


@dataclass(frozen=True, slots=True)
class Household:
    """Newcomers: one adult, or a married couple and their children."""

    adults: tuple[Person, ...]
    children: tuple[Person, ...] = ()

    @property
    def members(self) -> tuple[Person, ...]:
        return self.adults + self.children


@dataclass(frozen=True, slots=True)
class Changes:
    """False when nothing happens. Someone who dies appears nowhere else in the same day."""

    day: int
    deaths: tuple[Person, ...] = ()
    weddings: tuple[Wedding, ...] = ()
    births: tuple[Birth, ...] = ()
    arrivals: tuple[Household, ...] = ()
    came_of_age: tuple[Person, ...] = ()
    retired: tuple[Person, ...] = ()

    @property
    def added(self) -> list[Person]:
        """Every new person, in order of id."""
        babies = [birth.child for birth in self.births]
        return babies + [person for household in self.arrivals for person in household.members]

    def enter_in(self, lineage: Lineage[Person]) -> None:
        """Adds the day's marriages and children to a family tree."""
        for wedding in self.weddings:
            lineage.marry(wedding.one, wedding.other)
        for birth in self.births:
            lineage.add_child(birth.mother, birth.child)
            lineage.add_child(birth.father, birth.child)
        for household in self.arrivals:
            if len(household.adults) == 2:
                lineage.marry(*household.adults)
            for adult in household.adults:
                for child in household.children:
                    lineage.add_child(adult, child)

    def __bool__(self) -> bool:
        return bool(
            self.deaths
            or self.weddings
            or self.births
            or self.arrivals
            or self.came_of_age
            or self.retired
        )
