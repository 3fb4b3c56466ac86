"""Decides each day's births, weddings and deaths, and applies them.

Everyone is reviewed on one day of the year, so a day costs a 365th of the town. Births slow as the
town nears its target and never take it over; newcomers make up a shortfall that births cannot.
"""

from collections.abc import Container, Iterable
from dataclasses import replace
from math import ceil
from operator import attrgetter
from random import Random

from folkways.engine.state.lineage import Lineage
from folkways.engine.state.person import DAYS_PER_YEAR, Person
from folkways.worldgen.families.changes import Birth, Changes, Household, Wedding
from folkways.worldgen.families.customs import FEMALE, Customs
from folkways.worldgen.families.intake import Intake, can_be_parents
from folkways.worldgen.families.matching import Court, Known, Matchmaker, living_spouse
from folkways.worldgen.families.register import Register
from folkways.worldgen.traits import Traits

# Births come at the full rate while the town is short of its target by this share or more.
EASING = 0.03
# After a disaster, newcomers fill about this share of the target a day, and at least a household.
DAILY_NEWCOMERS = 0.005
# Below this size a vacancy cannot wait for a mother's yearly review.
HAMLET = 40


class Families:
    """Keeps the living near `target`. The exempt are neither counted nor touched.

    It holds only indexes: one built from the same people and lineage has the same future.
    """

    def __init__(
        self,
        customs: Customs,
        traits: Traits,
        people: Iterable[Person],
        lineage: Lineage[Person],
        target: int,
        exempt: Iterable[Person] = (),
        next_id: int | None = None,
        parts: int = 1,
    ) -> None:
        self.target, self.parts = target, parts
        self.next_id = next_id or 0
        self._customs, self._traits, self._lineage = customs, traits, lineage
        self._register = Register(parts)
        self._matchmaker = Matchmaker(customs, lineage, self._register)
        left_out = set(exempt)
        for person in sorted([*people, *left_out], key=attrgetter("born", "id")):
            self.add(person, exempt=person in left_out)

    @property
    def living(self) -> int:
        """How many people count towards the target."""
        return len(self._register.living)

    def add(self, person: Person, exempt: bool = False) -> None:
        """Takes in someone from outside. Their ties are read from the lineage when needed."""
        self.next_id = max(self.next_id, person.id + 1)
        if person.alive and not exempt:
            self._register.add(person)

    def remove(self, person: Person) -> None:
        """Lets go of someone who has died by other means, or who is exempt from now on."""
        self._register.remove(person)

    def may_marry(self, one: Person, other: Person, day: int) -> bool:
        """Whether both are free, and the setting's customs allow the match."""
        return self._matchmaker.may_marry(one, other, day)

    def decide(
        self,
        day: int,
        rng: Random,
        court: Court | None = None,
        known: Known | None = None,
        part: int = 0,
    ) -> Changes:
        """What happens on `day`. It changes nothing but `rng`.

        A town that is divided into `parts` is decided and applied one `part` after another. People
        may marry into any part.

        `known(suitor)` lists people to consider ahead of strangers. `court(suitor, candidates)`
        picks among the legal candidates, or returns None to refuse them all.
        """
        life, register = self._customs.life, self._register
        due = register.due(day, part)
        if part:  # A baby of an earlier part is not reviewed on the day of its birth.
            due = [person for person in due if person.born < day]
        changes = self._review(due, day, rng, court, known)
        grown = register.turning(life.comes_of_age, day, part)
        old = register.turning(life.retires, day, part)
        if not (grown or old) or life.comes_of_age == life.retires:
            return changes
        return replace(
            changes,
            came_of_age=tuple(person for person in grown if person not in changes.deaths),
            retired=tuple(person for person in old if person not in changes.deaths),
        )

    def apply(self, changes: Changes) -> None:
        """Carries out what `decide` has just returned, where no town does. It cannot fail."""
        for person in changes.deaths:
            person.died = changes.day
            self._register.remove(person)
        for wedding in changes.weddings:
            self._register.rename(wedding.one, wedding.surname)
        changes.enter_in(self._lineage)
        for person in changes.added:
            self.add(person)

    def _review(
        self,
        due: list[Person],
        day: int,
        rng: Random,
        court: Court | None = None,
        known: Known | None = None,
    ) -> Changes:
        deaths, suitors, wives = self._roll(due, day, rng)
        living = self.living - len(deaths)
        floor = ceil(self.target * self._customs.town.newcomers_below)
        if not (deaths or suitors or wives or living < floor):
            return Changes(day)

        dying = set(deaths)
        weddings = self._weddings(suitors, set(dying), day, rng, court, known) if suitors else []
        intake = Intake(self._customs, self._traits, self._register, self.next_id, rng)
        room = self.target - living
        if living < floor and self.target < HAMLET and self._customs.births.chance:
            wives, room = sorted(self._register.living, key=attrgetter("id")), floor - living
        births = self._births(wives, dying, day, room, intake) if wives else []
        living += len(births)

        arrivals: list[Household] = []
        enough = min(floor, self.living + ceil(self.target * DAILY_NEWCOMERS / self.parts))
        while living < enough:
            arrivals.append(intake.household(day, self.target - living))
            living += len(arrivals[-1].members)
        return Changes(day, tuple(deaths), tuple(weddings), tuple(births), tuple(arrivals))

    def _roll(
        self, due: list[Person], day: int, rng: Random
    ) -> tuple[list[Person], list[Person], list[Person]]:
        """Who dies, who looks for a spouse, and who has a child if she can."""
        customs, random, lineage = self._customs, rng.random, self._lineage
        chances, oldest, marriage = customs.death_chances, customs.life.oldest, customs.marriage
        shortfall = (self.target - self.living) / max(1, self.target * EASING)
        birth_chance = customs.births.chance * min(1.0, shortfall)
        wedding_chance, youngest = marriage.chance, marriage.youngest
        deaths, suitors, wives = [], [], []
        for person in due:
            age = (day - person.born) // DAYS_PER_YEAR
            # One draw serves every question: death takes the top of the range, the rest the bottom.
            luck = random()
            if age >= oldest or (age >= 0 and 1.0 - luck <= chances[age]):
                deaths.append(person)
            elif age < youngest or (
                luck >= wedding_chance and (luck >= birth_chance or person.gender != FEMALE)
            ):
                continue
            elif living_spouse(lineage, person):
                if luck < birth_chance and person.gender == FEMALE:
                    wives.append(person)
            elif luck < wedding_chance and age <= marriage.oldest:
                suitors.append(person)
        return deaths, suitors, wives

    def _weddings(
        self,
        suitors: list[Person],
        taken: set[Person],
        day: int,
        rng: Random,
        court: Court | None,
        known: Known | None,
    ) -> list[Wedding]:
        weddings = []
        for suitor in suitors:
            if suitor in taken:
                continue
            if wedding := self._matchmaker.propose(suitor, day, rng, taken, court, known):
                weddings.append(wedding)
                taken.update((wedding.one, wedding.other))
        return weddings

    def _births(
        self, wives: list[Person], dying: Container[Person], day: int, room: int, intake: Intake
    ) -> list[Birth]:
        customs, lineage = self._customs, self._lineage
        rested = day - customs.births.spacing * DAYS_PER_YEAR
        too_old = day - (customs.births.oldest_mother + 1) * DAYS_PER_YEAR
        births: list[Birth] = []
        for mother in wives:
            if (
                len(births) < room
                and mother.born > too_old
                and (father := living_spouse(lineage, mother)) is not None
                and can_be_parents(customs, mother, father, day)
                and father in self._register.living
                and mother not in dying
                and father not in dying
                and all(child.born <= rested for child in lineage.children.get(mother, ()))
            ):
                births.append(intake.birth(mother, father, day))
        return births
