"""A setting's traits, ready to be drawn, checked and scored."""

from collections.abc import Iterable, Sequence
from os import PathLike
from random import Random
from statistics import NormalDist
from threading import RLock
from typing import NamedTuple

from folkways.engine.amounts import add_up
from folkways.engine.errors import InputError, unknown
from folkways.engine.locking import locked
from folkways.engine.settings import SettingFile
from folkways.engine.streams import draw, stream_seed
from folkways.worldgen.traits.draws import Listed, Personality, Sampled
from folkways.worldgen.traits.solver import Solver
from folkways.worldgen.traits.spec import Spec

MAX_LISTED = 20_000

_quantile = NormalDist().inv_cdf


class BigFive(NamedTuple):
    """Each from -1 to 1."""

    openness: float
    conscientiousness: float
    extraversion: float
    agreeableness: float
    neuroticism: float


class Traits:
    """Raises `SettingError` for a faulty file, or one that allows no personality at all."""

    def __init__(self, file: SettingFile) -> None:
        self._lock = RLock()  # A world's forks share the solver, and may be on other threads.
        self._spec = Spec(file)
        self._solver = Solver(self._spec)
        legal = self._solver.personalities(MAX_LISTED)
        self._draws = Listed(self._spec, legal) if legal else Sampled(self._spec, self._solver)
        self.names = self._spec.names

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Traits":
        return cls(SettingFile.read(path))

    @locked
    def draw(self, rng: Random, parents: Iterable[Sequence[str]] = ()) -> Personality:
        """A legal personality, which depends on the arguments alone. It never fails.

        It includes as many of the parents' traits as the setting passes on, where they fit.
        """
        offered = [name for traits in parents for name in traits]
        inherited: Personality = ()
        while offered and len(inherited) < self._spec.inherited:
            name = offered.pop(int(rng.random() * len(offered)))
            known = name in self._spec.weights
            if known and name not in inherited and self._draws.allows((*inherited, name)):
                inherited += (name,)
        return self._draws.draw(inherited, rng)

    @locked
    def validate(self, traits: Iterable[str]) -> Personality:
        """A hand-written character's traits, with those that they entail, in the setting's order.

        Any number will do, and weight 0 is no bar. Raises `InputError` for a slip or a clash.
        """
        if isinstance(traits, str):
            raise InputError(f"traits must be a list of names, such as [{traits!r}]")
        found = list(dict.fromkeys(map(self._known, traits)))
        if reasons := self._solver.clash(found, ignoring=("fewest", "most", "never")):
            raise InputError(_explained(f"nobody can be {' and '.join(found)}", reasons))
        for name in found:
            found.extend(self._spec.entails[name].difference(found))
        return tuple(filter(set(found).__contains__, self.names))

    def big_five(self, traits: Iterable[str], *key: int | str) -> BigFive:
        """The sum of the traits' leanings, plus noise fixed by `key`, such as a seed and an id."""
        luck, spec = stream_seed("big five", *key), self._spec
        noise = [
            spec.noise * _quantile((draw(luck, axis) + 0.5) / 2**32)
            for axis in range(len(BigFive._fields))
        ]
        leanings = [spec.leanings[name] for name in sorted(map(self._known, traits))]
        scores = map(add_up, zip(noise, *leanings, strict=True))
        return BigFive(*[max(-1.0, min(1.0, score)) for score in scores])

    def warnings(self) -> list[str]:
        """A located message for each trait that has a weight but can never be drawn."""
        return [
            _explained(self._spec.file.locate(("traits", name), "nobody can have it"), reasons)
            for name, weight in self._spec.weights.items()
            if weight and not self._draws.allows((name,))
            if (reasons := self._solver.clash([name]))
        ]

    def _known(self, name: str) -> str:
        found = self._spec.find(name) if isinstance(name, str) else None
        if found is None:
            raise InputError(unknown("trait", name, self.names))
        return found


def _explained(problem: str, reasons: list[str]) -> str:
    return "\n  ".join([f"{problem}, because of:", *reasons])
