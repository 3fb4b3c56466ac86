"""What happens to a town's families on one day, as data."""

from dataclasses import dataclass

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

    def __bool__(self) -> bool:
        return bool(
            self.deaths
            or self.weddings
            or self.births
            or self.arrivals
            or self.came_of_age
            or self.retired
        )
