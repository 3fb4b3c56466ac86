"""Who may marry whom, and whom a suitor meets."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from random import Random

from folkways.engine.errors import InputError
from folkways.engine.state.lineage import Lineage
from folkways.engine.state.person import DAYS_PER_YEAR, Person
from folkways.worldgen.families.changes import Wedding
from folkways.worldgen.families.customs import FEMALE, MALE, Customs
from folkways.worldgen.families.register import Register

Court = Callable[[Person, Sequence[Person]], Person | None]
Known = Callable[[Person], Iterable[Person]]

PEOPLE_MET = 24
STRANGERS_OFFERED = 5


def living_spouse(lineage: Lineage[Person], person: Person) -> Person | None:
    for spouse in lineage.spouses.get(person, ()):
        if spouse.died is None:
            return spouse
    return None


class Matchmaker:
    def __init__(self, customs: Customs, lineage: Lineage[Person], register: Register) -> None:
        self._customs, self._rules = customs, customs.marriage
        self._lineage, self._register = lineage, register

    def may_marry(self, one: Person, other: Person, day: int) -> bool:
        rules = self._rules
        return (
            self._is_free(other, day)
            and self._is_free(one, day)
            and abs(one.born - other.born) <= rules.age_gap * DAYS_PER_YEAR
            and (rules.same_gender > 0 if one.gender == other.gender else rules.same_gender < 1)
            and (one.background == other.background or rules.other_background > 0)
            and self._forebears(one).isdisjoint(self._forebears(other))
        )

    def propose(
        self,
        suitor: Person,
        day: int,
        rng: Random,
        taken: Container[Person],
        court: Court | None,
        known: Known | None,
    ) -> Wedding | None:
        """The suitor's wedding today, if they find someone. `taken` are not to be had."""
        sweethearts = dict.fromkeys(known(suitor) if known else ())
        candidates = [p for p in sweethearts if p not in taken and self.may_marry(suitor, p, day)]
        wanted = len(candidates) + STRANGERS_OFFERED if court else 1
        for other in self._strangers(suitor, day, rng):
            if len(candidates) >= wanted:
                break
            if (
                other not in taken
                and other not in sweethearts
                and self.may_marry(suitor, other, day)
            ):
                candidates.append(other)
        if not candidates:
            return None
        chosen = court(suitor, tuple(candidates)) if court else candidates[0]
        if chosen is None:
            return None
        if chosen not in candidates:
            raise InputError(f"`court` chose {chosen!r}, who is not a candidate for {suitor!r}")
        return self._wedding(*((chosen, suitor) if suitor.gender == MALE else (suitor, chosen)))

    def _strangers(self, suitor: Person, day: int, rng: Random) -> Iterator[Person]:
        """A few unmarried people of the right age, from a random place among them."""
        rules = self._rules
        background, gender = suitor.background, suitor.gender
        if rng.random() < rules.other_background or background not in self._customs.names:
            totals = self._customs.background_totals
            (background,) = rng.choices(self._customs.backgrounds, cum_weights=totals)
        if gender not in (FEMALE, MALE):
            gender = rng.choice((FEMALE, MALE))
        elif rng.random() >= rules.same_gender:
            gender = MALE if gender == FEMALE else FEMALE
        gap = rules.age_gap * DAYS_PER_YEAR
        latest = min(suitor.born + gap, day - rules.youngest * DAYS_PER_YEAR)
        group, places = self._register.born_between(background, gender, suitor.born - gap, latest)
        start = int(rng.random() * len(places))
        most, spouses = min(PEOPLE_MET, len(places)), self._lineage.spouses
        met = group[places.start + start : min(places.stop, places.start + start + most)]
        for other in met + group[places.start : places.start + most - len(met)]:
            for spouse in spouses.get(other, ()):  # `living_spouse`, without the call.
                if spouse.died is None:
                    break
            else:
                yield other

    def _is_free(self, person: Person, day: int) -> bool:
        return (
            person in self._register.living
            and self._rules.youngest <= person.age(day) <= self._rules.oldest
            and living_spouse(self._lineage, person) is None
        )

    def _forebears(self, person: Person) -> set[Person]:
        """The person, their step-parents, and their ancestors as far back as kinship counts."""
        parents, spouses = self._lineage.parents, self._lineage.spouses
        found = {person}
        generation = [person]
        for parent in parents.get(person, ()):
            found.update(spouses.get(parent, ()))
        for _ in range(self._rules.kin_generations):
            generation = [parent for child in generation for parent in parents.get(child, ())]
            found.update(generation)
        return found

    def _wedding(self, one: Person, other: Person) -> Wedding:
        """A wife keeps her surname where the new one would give her someone else's full name."""
        renamed = (
            self._rules.renames(one, other)
            and (one.given, other.surname) not in self._register.full_names
        )
        return Wedding(one, other, other.surname if renamed else one.surname)
