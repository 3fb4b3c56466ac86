"""Reads `people.toml`: when people work, marry, have children and die, and what they are called."""

import unicodedata
from dataclasses import dataclass
from itertools import accumulate
from operator import attrgetter, mul
from os import PathLike
from typing import Annotated

from msgspec import Meta, Struct

from folkways.engine.settings import FieldPath, SettingFile
from folkways.engine.state.person import Person

FEMALE, MALE = "female", "male"

Age = Annotated[int, Meta(ge=1, le=1000)]
Years = Annotated[int, Meta(ge=0, le=1000)]
Chance = Annotated[float, Meta(ge=0, le=1)]
NameList = Annotated[tuple[str, ...], Meta(min_length=1)]


class Life(Struct, frozen=True):
    comes_of_age: Age = 16
    retires: Age = 65
    lifespan: Age = 74
    oldest: Age = 100
    infant_deaths: Chance = 0.03
    accidents: Chance = 0.002


class Marriage(Struct, frozen=True):
    youngest: Age = 18
    oldest: Age = 60
    age_gap: Years = 8
    chance: Chance = 0.2
    kin_generations: Annotated[int, Meta(ge=1, le=5)] = 2
    same_gender: Chance = 0
    other_background: Chance = 0
    wife_takes_surname: bool = True

    def renames(self, wife: Person, husband: Person) -> bool:
        """Whether custom gives the first the second's surname."""
        couple = (wife.gender, husband.gender) == (FEMALE, MALE)
        return self.wife_takes_surname and couple and bool(husband.surname)


class Births(Struct, frozen=True):
    youngest_parent: Age = 18
    oldest_mother: Age = 42
    oldest_father: Age = 55
    spacing: Age = 2
    chance: Chance = 0.4


class Town(Struct, frozen=True):
    history: Years = 75
    founders: Annotated[float, Meta(gt=0, le=1)] = 0.8
    newcomers_below: Annotated[float, Meta(gt=0, le=1)] = 0.9
    newcomers_married: Chance = 0.7


class _Background(Struct, frozen=True):
    female: NameList
    male: NameList
    surnames: NameList
    weight: Annotated[float, Meta(gt=0, le=1e9)] = 1


class PeopleFile(Struct, frozen=True):
    backgrounds: Annotated[dict[str, _Background], Meta(min_length=1, max_length=1000)]
    life: Life = Life()
    marriage: Marriage = Marriage()
    births: Births = Births()
    town: Town = Town()


@dataclass(frozen=True, slots=True)
class Names:
    """One background's names."""

    given: dict[str, tuple[str, ...]]
    surnames: tuple[str, ...]


class Customs:
    """A checked `people.toml`. Raises `SettingError` for a faulty one."""

    def __init__(self, file: SettingFile) -> None:
        data = file.decode(PeopleFile)
        _check_ages(file, data)
        self.life, self.marriage = data.life, data.marriage
        self.births, self.town = data.births, data.town
        self.names: dict[str, Names] = {}
        for key, lists in data.backgrounds.items():
            (name,) = _tidy(file, ("backgrounds", key), (key,))
            if name in self.names:
                raise file.error(("backgrounds", key), "is listed twice")
            female, male, surnames = (
                _tidy(file, ("backgrounds", key, field), getattr(lists, field))
                for field in (FEMALE, MALE, "surnames")
            )
            self.names[name] = Names({FEMALE: female, MALE: male}, surnames)
        self.backgrounds = tuple(self.names)
        self.background_totals = list(accumulate(b.weight for b in data.backgrounds.values()))
        self.death_chances = [_death_chance(data.life, age) for age in range(data.life.oldest + 1)]
        # Newcomers are as old as adults who have lived here all along, short of retiring.
        adult = max(data.life.comes_of_age, data.marriage.youngest)
        self.newcomer_ages = range(adult, max(adult + 1, data.life.retires))
        surviving = accumulate((1 - self.death_chances[age] for age in self.newcomer_ages), mul)
        self.newcomer_age_totals = list(accumulate([1.0, *surviving][:-1]))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Customs":
        return cls(SettingFile.read(path))

    def of_working_age(self, person: Person, day: int) -> bool:
        return self.life.comes_of_age <= person.age(day) < self.life.retires


def _death_chance(life: Life, age: int) -> float:
    """Gompertz's law: the risk doubles every ninth of a lifespan, so most deaths fall near it."""
    if age >= life.oldest:
        return 1
    rate = 9 * 0.693 / life.lifespan
    ageing: float = rate * 2 ** min(9 * (age / life.lifespan - 1), 30)
    return min(1, ageing + life.accidents + (life.infant_deaths if age == 0 else 0))


def _tidy(file: SettingFile, path: FieldPath, names: tuple[str, ...]) -> tuple[str, ...]:
    tidy = tuple(unicodedata.normalize("NFC", " ".join(name.split())) for name in names)
    if not all(tidy):
        raise file.error(path, "a name is blank")
    return tidy


def _check_ages(file: SettingFile, data: PeopleFile) -> None:
    for lower, upper in [
        ("life.comes_of_age", "life.retires"),
        ("life.retires", "life.oldest"),
        ("life.lifespan", "life.oldest"),
        ("marriage.youngest", "marriage.oldest"),
        ("marriage.youngest", "life.oldest"),
        ("births.youngest_parent", "births.oldest_mother"),
        ("births.youngest_parent", "births.oldest_father"),
    ]:
        low, high = attrgetter(lower, upper)(data)
        if low > high:
            problem = f"is {low}, which is above `{upper}` at {high}"
            raise file.error(lower.split("."), problem)
