"""Indexes of the living.

Each list is sorted by id or by birth, never by arrival, so a register built from a save equals the
one that was kept up in play. Nothing here depends on marriage, which the lineage alone records.
"""

from bisect import bisect_left, insort
from collections import Counter
from operator import attrgetter

from folkways.engine.state.person import DAYS_PER_YEAR, Person

# Review days drift from year to year, or a mother's children would all share a birthday.
_YEARLY_DRIFT = 37

_by_id = attrgetter("id")
_by_birth = attrgetter("born", "id")
_born = attrgetter("born")


class Register:
    """A person's id gives their review day, and which of the town's `parts` they are in."""

    def __init__(self, parts: int = 1) -> None:
        self.parts = parts
        self.living: dict[Person, tuple[str, str]] = {}
        self.full_names: Counter[tuple[str, str]] = Counter()
        self.surnames: Counter[str] = Counter()
        self._slots: list[list[Person]] = [[] for _ in range(DAYS_PER_YEAR * parts)]
        self._birthdays: dict[int, list[Person]] = {}
        self._groups: dict[tuple[str, str], list[Person]] = {}

    def add(self, person: Person) -> None:
        if person in self.living:
            return
        self._claim_name(person)
        insort(self._slots[person.id % len(self._slots)], person, key=_by_id)
        insort(self._birthdays.setdefault(person.born, []), person, key=_by_id)
        group = self._groups.setdefault((person.background, person.gender), [])
        if group and group[-1].born >= person.born:
            insort(group, person, key=_by_birth)
        else:
            group.append(person)

    def remove(self, person: Person) -> None:
        if person not in self.living:
            return
        self._release_name(person)
        self._slots[person.id % len(self._slots)].remove(person)
        self._birthdays[person.born].remove(person)
        if not self._birthdays[person.born]:
            del self._birthdays[person.born]
        group = self._groups[person.background, person.gender]
        del group[bisect_left(group, _by_birth(person), key=_by_birth)]

    def rename(self, person: Person, surname: str) -> None:
        if person in self.living and surname != person.surname:
            self._release_name(person)
            person.surname = surname
            self._claim_name(person)

    def due(self, day: int, part: int = 0) -> list[Person]:
        """Who is reviewed on `day`. Everyone is, once in each year."""
        slot = (day + day // DAYS_PER_YEAR * _YEARLY_DRIFT) % DAYS_PER_YEAR
        return self._slots[slot + part * DAYS_PER_YEAR]

    def turning(self, age: int, day: int, part: int = 0) -> list[Person]:
        people = self._birthdays.get(day - age * DAYS_PER_YEAR)
        return [p for p in people if p.id // DAYS_PER_YEAR % self.parts == part] if people else []

    def born_between(
        self, background: str, gender: str, first: int, last: int
    ) -> tuple[list[Person], range]:
        """A group in order of birth, and the places in it of those born from `first` to `last`."""
        group = self._groups.get((background, gender), [])
        start = bisect_left(group, first, key=_born)
        return group, range(start, bisect_left(group, last + 1, lo=start, key=_born))

    def _claim_name(self, person: Person) -> None:
        self.living[person] = name = (person.given, person.surname)
        self.full_names[name] += 1
        self.surnames[person.surname] += 1

    def _release_name(self, person: Person) -> None:
        name = self.living.pop(person)
        self.surnames[name[1]] -= 1
        self.full_names[name] -= 1
        if not self.full_names[name]:
            del self.full_names[name]
