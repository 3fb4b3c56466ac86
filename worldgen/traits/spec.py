"""Reads `traits.toml` into traits and the requirements that a personality must meet."""

import re
import unicodedata
from dataclasses import dataclass
from statistics import median
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import astuple

from folkways.engine.errors import unknown
from folkways.engine.settings import FieldPath, SettingFile

MAX_TRAITS = 1000
MAX_LINKS = 5000
MAX_CLINGO_CHARACTERS = 20_000
WEIGHT_RANGE = (0.001, 1000)

Leaning = Annotated[float, Meta(ge=-1, le=1)]
Count = Annotated[int, Meta(ge=0, le=25)]


class _Leanings(Struct, frozen=True):
    openness: Leaning = 0
    conscientiousness: Leaning = 0
    extraversion: Leaning = 0
    agreeableness: Leaning = 0
    neuroticism: Leaning = 0


class _Trait(Struct, frozen=True):
    weight: float = 1
    excludes: tuple[str, ...] = ()
    entails: tuple[str, ...] = ()
    leanings: _Leanings = _Leanings()


class _Constraints(Struct, frozen=True):
    clingo: Annotated[str, Meta(max_length=MAX_CLINGO_CHARACTERS)] = ""


class TraitsFile(Struct, frozen=True):
    traits: Annotated[dict[str, _Trait], Meta(min_length=1, max_length=MAX_TRAITS)]
    fewest: Count = 2
    most: Count = 3
    inherited: Count = 1
    noise: Annotated[float, Meta(ge=0, le=1)] = 0.25
    constraints: _Constraints = _Constraints()


@dataclass(frozen=True, slots=True)
class Requirement:
    """One thing that the file asks of a personality. `kind` is its predicate in `traits.lp`."""

    kind: Literal["excludes", "entails", "never", "fewest", "most"]
    arguments: tuple[str | int, ...]
    path: FieldPath
    meaning: str


def folded(name: str) -> str:
    """What a name has in common with its other spellings."""
    return unicodedata.normalize("NFC", name.strip().casefold())


class Spec:
    """A checked `traits.toml`. Weights are relative to the median, so that equal ones are all 1."""

    def __init__(self, file: SettingFile) -> None:
        data = file.decode(TraitsFile)
        self.file = file
        self.fewest, self.most = data.fewest, data.most
        self.inherited, self.noise = data.inherited, data.noise
        self.clingo = data.constraints.clingo
        self._by_folded: dict[str, str] = {}
        traits = {self._declare(key, trait): trait for key, trait in data.traits.items()}
        self.names = tuple(traits)
        self.leanings = {name: astuple(trait.leanings) for name, trait in traits.items()}
        usual = median([trait.weight for trait in traits.values() if trait.weight] or [1])
        self.weights = {name: trait.weight / usual for name, trait in traits.items()}
        self.requirements = self._requirements(data)
        self.excludes = self._table("excludes")
        self.entails = self._table("entails")

    def find(self, name: str) -> str | None:
        """The trait that `name` spells."""
        return self._by_folded.get(folded(name))

    def clingo_place(self, line: int) -> str:
        """The file and line of a line of the clingo text."""
        opening = re.search(
            r"""(?m)^[^#\n]*?\bclingo["']?[ \t]*=[ \t]*(?:('''|\"\"\")(?:\r?\n)?)?""",
            self.file.text,
        )
        first = self.file.text.count("\n", 0, opening.end() if opening else 0) + 1
        return f"{self.file.name}:{first + line - 1 if opening and opening[1] else first}"

    def _declare(self, key: str, trait: _Trait) -> str:
        name = unicodedata.normalize("NFC", key.strip())
        if not (0 < len(name) <= 100 and name.isprintable()):
            raise self.file.error(("traits", key), "a name is 1 to 100 printable characters")
        if earlier := self.find(name):
            raise self.file.error(("traits", key), f"is the same name as `{earlier}`")
        low, high = WEIGHT_RANGE
        if trait.weight and not low <= trait.weight <= high:
            raise self.file.error(("traits", key, "weight"), f"must be 0, or {low} to {high}")
        self._by_folded[folded(name)] = name
        return name

    def _requirements(self, data: TraitsFile) -> list[Requirement]:
        if sum(len(t.excludes) + len(t.entails) for t in data.traits.values()) > MAX_LINKS:
            raise self.file.error(("traits",), f"more than {MAX_LINKS:,} excludes and entails")
        at_least = f"a person has at least {self.fewest} of the {len(self.names)} traits"
        found = [
            Requirement("fewest", (self.fewest,), ("fewest",), at_least),
            Requirement("most", (self.most,), ("most",), f"a person has at most {self.most}"),
        ]
        for name, (key, trait) in zip(self.names, data.traits.items(), strict=True):
            if not trait.weight:
                where = ("traits", key, "weight")
                found.append(Requirement("never", (name,), where, f"`{name}` is never drawn"))
            found += [self._link("excludes", key, name, other) for other in trait.excludes]
            found += [self._link("entails", key, name, other) for other in trait.entails]
        return found

    def _link(
        self, kind: Literal["excludes", "entails"], key: str, name: str, written: str
    ) -> Requirement:
        path = ("traits", key, kind)
        other = self.find(written)
        if other is None:
            raise self.file.error(path, unknown("trait", written, self.names))
        if other == name:
            raise self.file.error(path, f"`{name}` lists itself")
        return Requirement(kind, (name, other), path, f"`{name}` {kind} `{other}`")

    def _table(self, kind: str) -> dict[str, set[str]]:
        table: dict[str, set[str]] = {name: set() for name in self.names}
        for requirement in self.requirements:
            if requirement.kind == kind:
                name, other = requirement.arguments
                table[str(name)].add(str(other))
        return table
