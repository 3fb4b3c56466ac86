"""Two ways to draw a legal personality that includes some given traits.

A personality's chance is proportional to the product of its traits' weights: exactly, unless legal
sets are so rare that clingo must steer the draw.
"""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from math import prod
from random import Random

from folkways.engine.amounts import add_up
from folkways.engine.streams import stream
from folkways.worldgen.traits.solver import Solver
from folkways.worldgen.traits.spec import Spec

Personality = tuple[str, ...]

PROPOSALS = 200


def _pick(totals: Sequence[float], rng: Random) -> int:
    return bisect(totals, rng.random() * totals[-1], hi=len(totals) - 1)


class Listed:
    """Draws from the list of every legal personality."""

    def __init__(self, spec: Spec, legal: list[Personality]) -> None:
        self._weight = {traits: prod(spec.weights[name] for name in traits) for traits in legal}
        having: dict[Personality, list[Personality]] = {(): legal}
        for traits in legal:
            for name in traits:
                having.setdefault((name,), []).append(traits)
        self._tables = {given: self._table(options) for given, options in having.items()}

    def allows(self, given: Personality) -> bool:
        return self._including(given) is not None

    def draw(self, given: Personality, rng: Random) -> Personality:
        options, totals = self._including(given) or self._tables[()]
        return options[_pick(totals, rng)]

    def _including(self, given: Personality) -> tuple[list[Personality], list[float]] | None:
        table = self._tables.get(given[:1])
        if table is None or len(given) < 2:
            return table
        options = list(filter(set(given).issubset, table[0]))
        return self._table(options) if options else None

    def _table(self, options: list[Personality]) -> tuple[list[Personality], list[float]]:
        return options, list(accumulate(map(self._weight.__getitem__, options)))


class Sampled:
    """Proposes sets of traits until one is legal, and lets clingo steer when few are."""

    def __init__(self, spec: Spec, solver: Solver) -> None:
        self._spec, self._solver = spec, solver
        self._order = {name: index for index, name in enumerate(spec.names)}
        self._possible = {name: spec.weights[name] for name in solver.possible_traits()}
        self._names = list(self._possible)
        self._totals = list(accumulate(self._possible.values()))
        # n picks with replacement reach each set of n traits in n! orders, out of a total of W^n.
        whole = add_up(self._possible.values())
        self._size_odds = list(
            accumulate(range(1, spec.most + 1), lambda odds, n: odds * whole / n, initial=1.0)
        )
        rng = stream("proposals")
        self._worth_proposing = bool(self._names) and all(self._propose((), rng) for _ in range(3))

    def allows(self, given: Personality) -> bool:
        if len(given) == 1:
            return given[0] in self._possible
        return self._solver.allows(given)

    def draw(self, given: Personality, rng: Random) -> Personality:
        chosen = self._propose(given, rng) if self._worth_proposing else None
        if chosen is None:
            chosen = self._steer(given, rng)
        return tuple(sorted(chosen, key=self._order.__getitem__))

    def _size(self, given: Personality, rng: Random) -> int:
        fewest = max(self._spec.fewest, len(given))
        odds = self._size_odds[fewest - len(given) : self._spec.most - len(given) + 1]
        return fewest + _pick(list(accumulate(odds)), rng)

    def _propose(self, given: Personality, rng: Random) -> set[str] | None:
        for _ in range(PROPOSALS):
            size = self._size(given, rng)
            extra = [self._names[_pick(self._totals, rng)] for _ in range(size - len(given))]
            chosen = {*given, *extra}
            if len(chosen) == size and self._is_legal(chosen):
                return chosen
        return None

    def _is_legal(self, chosen: set[str]) -> bool:
        spec = self._spec
        return all(
            spec.entails[name] <= chosen and chosen.isdisjoint(spec.excludes[name])
            for name in chosen
        ) and (not spec.clingo or self._solver.is_legal(chosen))

    def _steer(self, given: Personality, rng: Random) -> set[str]:
        """Takes traits in a weighted random order, each if the set can still be completed."""
        chosen, size = list(given), self._size(given, rng)
        for name in sorted(self._names, key=lambda name: rng.expovariate(self._possible[name])):
            if name in given or not self._solver.allows([*chosen, name]):
                continue
            if len(chosen) >= size and self._is_legal(set(chosen)):
                break
            chosen.append(name)
            if len(chosen) == self._spec.most:
                break
        # A set that no trait can join is legal, unless the solver gave up on one of the questions.
        return set(chosen if self._solver.is_legal(chosen) else self._solver.example)
