"""Makes one day's new people, babies and newcomers, without yet adding them to the town."""

from random import Random

from folkways.engine.state.person import DAYS_PER_YEAR, Person
from folkways.worldgen.families.changes import Birth, Household
from folkways.worldgen.families.customs import FEMALE, MALE, Customs
from folkways.worldgen.families.register import Register
from folkways.worldgen.traits import Traits

NAME_TRIES = 12
# Newcomers' children come at this share of the full rate, near what keeps a town level.
SETTLED_FERTILITY = 0.5


def can_be_parents(customs: Customs, mother: Person, father: Person, day: int) -> bool:
    rules = customs.births
    return (
        (mother.gender, father.gender) == (FEMALE, MALE)
        and rules.youngest_parent <= (day - mother.born) // DAYS_PER_YEAR <= rules.oldest_mother
        and rules.youngest_parent <= (day - father.born) // DAYS_PER_YEAR <= rules.oldest_father
    )


class Intake:
    def __init__(
        self, customs: Customs, traits: Traits, register: Register, next_id: int, rng: Random
    ) -> None:
        self._customs, self._traits, self._register = customs, traits, register
        self._next_id, self._rng = next_id, rng
        self._full_names: set[tuple[str, str]] = set()
        self._surnames: set[str] = set()

    def birth(self, mother: Person, father: Person, day: int) -> Birth:
        surname = father.surname or mother.surname
        child = self._person(surname, self._gender(), father.background, day, mother, father)
        return Birth(child, mother, father)

    def household(self, day: int, room: int) -> Household:
        """Newcomers, at most `room` of them, with no kin in town."""
        customs, rng = self._customs, self._rng
        (background,) = rng.choices(customs.backgrounds, cum_weights=customs.background_totals)
        (age,) = rng.choices(customs.newcomer_ages, cum_weights=customs.newcomer_age_totals)
        born = day - age * DAYS_PER_YEAR - rng.randrange(DAYS_PER_YEAR)
        head = self._person(self._surname(background), self._gender(), background, born)
        if room < 2 or rng.random() >= customs.town.newcomers_married:
            return Household((head,))
        couple = (head, self._spouse(head, day))
        mother, father = couple if head.gender == FEMALE else couple[::-1]
        return Household(couple, self._children(mother, father, day, room - 2))

    def _spouse(self, head: Person, day: int) -> Person:
        rules, ages, rng = self._customs.marriage, self._customs.newcomer_ages, self._rng
        gap = rules.age_gap * DAYS_PER_YEAR
        earliest = max(head.born - gap, day - ages.stop * DAYS_PER_YEAR + 1)
        born = rng.randint(earliest, min(head.born + gap, day - ages.start * DAYS_PER_YEAR))
        gender = head.gender
        if rng.random() >= rules.same_gender:
            gender = MALE if gender == FEMALE else FEMALE
        shared = rules.wife_takes_surname and gender != head.gender
        surname = head.surname if shared else self._surname(head.background)
        return self._person(surname, gender, head.background, born)

    def _children(self, mother: Person, father: Person, day: int, room: int) -> tuple[Person, ...]:
        customs, rng = self._customs, self._rng
        children: list[Person] = []
        born = max(mother.born, father.born) + customs.marriage.youngest * DAYS_PER_YEAR
        while len(children) < room and (born := born + rng.randrange(2 * DAYS_PER_YEAR)) <= day:
            fertile = can_be_parents(customs, mother, father, born)
            if fertile and rng.random() < customs.births.chance * SETTLED_FERTILITY:
                children.append(self.birth(mother, father, born).child)
                born += customs.births.spacing * DAYS_PER_YEAR
        return tuple(children)

    def _person(
        self, surname: str, gender: str, background: str, born: int, *parents: Person
    ) -> Person:
        known = self._customs.names
        options = known.get(background, known[self._customs.backgrounds[0]]).given[gender]
        crowded = self._register.surnames[surname] > len(options)
        for _ in range(2 if crowded else NAME_TRIES):
            name = (self._rng.choice(options), surname)
            if name not in self._register.full_names and name not in self._full_names:
                break
        self._full_names.add(name)
        traits = self._traits.draw(self._rng, [parent.traits for parent in parents])
        self._next_id += 1
        return Person(self._next_id - 1, *name, gender, background, born, traits)

    def _surname(self, background: str) -> str:
        for _ in range(NAME_TRIES):
            surname = self._rng.choice(self._customs.names[background].surnames)
            if not self._register.surnames[surname] and surname not in self._surnames:
                break
        self._surnames.add(surname)
        return surname

    def _gender(self) -> str:
        return FEMALE if self._rng.random() < 0.5 else MALE
