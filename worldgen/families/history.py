"""Makes a town by living through its past, from the founders to day 0."""

from math import ceil
from operator import index
from random import Random

from folkways.engine.errors import InputError
from folkways.engine.state.lineage import Lineage
from folkways.engine.state.person import DAYS_PER_YEAR, Person
from folkways.worldgen.families.changes import Changes
from folkways.worldgen.families.customs import Customs
from folkways.worldgen.families.intake import Intake
from folkways.worldgen.families.register import Register
from folkways.worldgen.families.simulation import Families
from folkways.worldgen.traits import Traits

MAX_PEOPLE = 1_000_000

# A city's past is lived a district at a time. One fits the processor's cache, which a whole city
# does not: lived at once, 120,000 people cost 1.7 times as much each.
DISTRICT = 3000

# The past goes by in steps of several days. This divides a year exactly.
_STRIDE = 5


def generate_people(
    customs: Customs, traits: Traits, people: int, rng: Random
) -> tuple[list[Person], Lineage[Person]]:
    """Exactly `people` living people on day 0, and the dead who link them, with ids from 0."""
    if isinstance(people, bool) or not hasattr(people, "__index__") or not 0 < people <= MAX_PEOPLE:
        raise InputError(f"people must be a whole number from 1 to {MAX_PEOPLE:,}, not {people!r}")
    total, districts = index(people), ceil(people / DISTRICT)
    town: list[Person] = []
    lineage: Lineage[Person] = Lineage()
    names = Register()
    for number in range(districts):
        district = _District(customs, traits, rng, names)
        district.grow((total + number) // districts)
        district.hand_over(town, lineage)
    return town, lineage


class _District(Families):
    """The simulation of play, taking several days' reviews at a time while the place grows."""

    def __init__(self, customs: Customs, traits: Traits, rng: Random, names: Register) -> None:
        super().__init__(customs, traits, (), Lineage(), target=0)
        self._register.full_names, self._register.surnames = names.full_names, names.surnames
        self._everyone: list[Person] = []
        self._rng = rng

    def add(self, person: Person, exempt: bool = False) -> None:
        self._everyone.append(person)
        super().add(person, exempt)

    def grow(self, people: int) -> None:
        """Lives from the founding to day 0, at the pace that ends with exactly `people`."""
        town = self._customs.town
        span, founders = town.history * DAYS_PER_YEAR, ceil(people * town.founders)
        self._settle(founders, -span - 1)
        for first in range(-span, 0, _STRIDE):
            self.target = round(people + (people - founders) * first / span)
            due: list[Person] = []
            for day in range(first, first + _STRIDE):
                due += self._register.due(day)
            # A different day of the step each year, so that birthdays fall on every date.
            self.apply(self._review(due, first + first // DAYS_PER_YEAR % _STRIDE, self._rng))
        self._settle(people, -1)

    def hand_over(self, town: list[Person], lineage: Lineage[Person]) -> None:
        """Adds the living, their late spouses, and their ancestors as far as kinship counts."""
        own = self._lineage
        generation = set(self._register.living)
        kept = generation | {spouse for p in generation for spouse in own.spouses.get(p, ())}
        for _ in range(max(2, self._customs.marriage.kin_generations)):
            generation = {parent for p in generation for parent in own.parents.get(p, ())}
            kept |= generation
        for person in filter(kept.__contains__, self._everyone):
            person.id = len(town)
            town.append(person)
            for whole, part in (
                (own.parents, lineage.parents),
                (own.children, lineage.children),
                (own.spouses, lineage.spouses),
            ):
                if ties := tuple(filter(kept.__contains__, whole.get(person, ()))):
                    part[person] = ties

    def _settle(self, target: int, day: int) -> None:
        while self.living < target:
            intake = Intake(self._customs, self._traits, self._register, self.next_id, self._rng)
            self.apply(Changes(day, arrivals=(intake.household(day, target - self.living),)))
