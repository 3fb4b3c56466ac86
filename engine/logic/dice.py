"""What `#chance` and `#pick` come to. Both back ends and the explanations take it from here.

A roll is a hash of the seed, the draw's name and its keys. Nothing is remembered between draws.
Saved games rely on these rolls, so neither the hash nor the spelling of a key may change.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from math import log
from typing import Any

from folkways.engine.logic.errors import RuleError
from folkways.engine.logic.source import Span
from folkways.engine.logic.values import Values, as_number, is_object, plain_number

_BITS = 52  # With a half added, a float still holds each of these exactly.


@dataclass(frozen=True, slots=True, eq=False)
class Draw:
    """The word that names a `#chance` or a `#pick`, and the place of that word."""

    name: str
    span: Span


@dataclass(frozen=True, slots=True, eq=False)
class Dice:
    """The draws of one program. `forced` is the host's own mapping, read at each draw."""

    seed: int
    forced: Mapping[str, Any]
    values: Values

    def roll(self, draw: Draw, keys: Iterable[Any]) -> float:
        """The number, strictly between 0 and 1, that a `#chance` sets against its probability."""
        return _uniform(self._spelt("chance", draw, keys))

    def forced_outcome(self, draw: Draw) -> bool | None:
        outcome = self.forced.get(draw.name)
        return outcome if type(outcome) is bool else None

    def comes_up(self, draw: Draw, probability: Any, *keys: Any) -> bool:
        if self.forced and (outcome := self.forced_outcome(draw)) is not None:
            return outcome
        roll, limit = self.roll(draw, keys), plain_number(probability)
        return limit is not None and roll < limit

    def weights(self, rows: Iterable[tuple[Any, ...]]) -> dict[Any, float]:
        """The candidates among the distinct rows of a `#pick`, each with its total weight."""
        parts: dict[Any, list[tuple[float]]] = defaultdict(list)
        for row in rows:
            weight = plain_number(row[1]) if len(row) > 1 else 1
            if weight is not None and weight > 0:
                parts[row[0]].append((weight,))
        totals = {
            candidate: own[0][0] if len(own) == 1 else self.values.aggregate("sum", own)
            for candidate, own in parts.items()
        }
        return {candidate: total for candidate, total in totals.items() if total is not None}

    def forced_pick(self, draw: Draw, weights: Mapping[Any, float]) -> Any:
        """The candidate that the host insists on, or None."""
        wanted = self.forced.get(draw.name)
        return wanted if type(wanted) is not bool and wanted in weights else None

    def pick(self, draw: Draw, rows: Iterable[tuple[Any, ...]], *keys: Any) -> Any:
        """One candidate, in proportion to its weight, or None if there is none.

        Each has a roll of its own, and the highest score wins (the Gumbel-max method). So a
        candidate who comes or goes never changes the choice among the others.
        """
        for candidate, fault in self.ranked(draw, rows, *keys):
            if fault:
                raise fault
            return candidate
        return None

    def ranked(
        self, draw: Draw, rows: Iterable[tuple[Any, ...]], *keys: Any
    ) -> Iterator[tuple[Any, RuleError | None]]:
        """The candidates in the order in which `pick` would take them, if each were then withdrawn.

        One that cannot be rolled for comes early, with the error that `pick` would raise for it.
        """
        weights = self.weights(rows)
        if (wanted := self.forced_pick(draw, weights)) is not None:
            yield wanted, None
        start, scores = self._spelt("pick", draw, keys), dict[float, list[Any]]()
        for candidate, weight in weights.items():
            try:
                roll = _uniform(start + self._key(candidate, draw))
            except RuleError as fault:
                yield candidate, fault
            else:
                scores.setdefault(log(weight) - log(-log(roll)), []).append(candidate)
        for score in sorted(scores, reverse=True):
            tied = scores[score]
            for candidate in sorted(tied, key=self.values.order) if len(tied) > 1 else tied:
                yield candidate, None

    def _spelt(self, kind: str, draw: Draw, keys: Iterable[Any]) -> str:
        spelt = "".join([self._key(key, draw) for key in keys])
        return f"{kind} {self.seed:x};{len(draw.name)}'{draw.name}({spelt})"

    def _key(self, value: Any, draw: Draw) -> str:
        """Text that is the same for equal values, in any process, and differs for unequal ones."""
        if type(value) is int:
            return f"{value:x};"
        kind: type = type(value)
        if kind is not str and is_object(kind) and (key := self.values.key(value)) is not None:
            return "@" + self._key(key, draw)
        if isinstance(value, str):
            return f"{len(value)}'" + str.__str__(value)
        if type(value) is tuple:
            return f"({''.join([self._key(each, draw) for each in value])})"
        if type(value) is frozenset:
            return f"{{{''.join(sorted(self._key(each, draw) for each in value))}}}"
        if value is None:
            return "none;"
        if hasattr(number := as_number(value), "as_integer_ratio"):
            return _number_key(number)
        # Its class is left out, since a stand-in takes the place of an object that was not loaded.
        if (key := self.values.key(value)) is not None:
            return "@" + self._key(key, draw)
        if isinstance(value, tuple):
            return self._key(tuple(value), draw)
        raise RuleError.at(
            draw.span,
            f"the draw `{draw.name}` cannot depend on a `{type(value).__name__}`, "
            "which has no stable key",
            "give it a number or a string, as in Primitives(key=lambda each: each.id)",
        )


def _number_key(number: Any) -> str:
    try:
        above, below = number.as_integer_ratio()
    except (OverflowError, ValueError):
        return f"{float(number)}!"
    return f"{above:x};" if below == 1 else f"{above:x}/{below:x};"


def _uniform(text: str) -> float:
    digest = blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    return ((int.from_bytes(digest) >> (64 - _BITS)) + 0.5) / (1 << _BITS)
