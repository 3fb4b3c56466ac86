"""Guesses at what a condition costs.

Nothing is known of the host's data, so a primitive is taken to list a town or a neighbourhood.
Where the engine knows better, as of a `#state` that few people have, an estimate also has a `usual`
one. That only orders conditions: what guards against a blow-up goes by the cautious guess.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from folkways.engine.logic.primitives import Mode
from folkways.engine.logic.program import Aggregate, Atom, Compare, Conditions, Not, Predicate
from folkways.engine.logic.syntax import Const, Var
from folkways.engine.logic.values import ORDERINGS

SCAN_ROWS = 1000.0
LOOKUP_ROWS = 10.0
TEST_ROWS = 0.5
_DRAW_WORK = 15.0
_NARROW_ROWS = 2.0
_KEPT_BY_A_FILTER = 0.2
_LEAST_RULED_OUT = 0.1
_CEILING = 1e30
_RAREST = 0.002


class Estimate(NamedTuple):
    """The work to run something once, and the rows that it yields."""

    work: float
    rows: float
    usual: "Estimate | None" = None

    @property
    def likely(self) -> "Estimate":
        return self.usual or self

    @property
    def work_to_rule_out(self) -> float:
        """Among steps that add no rows, the cheap and the choosy go first."""
        if self.rows > 1:
            return 0.0
        return self.work / (TEST_ROWS if self.rows == 1 else max(1 - self.rows, _LEAST_RULED_OUT))

    @property
    def rank(self) -> tuple[float, float, float]:
        """Of the steps that could come next, the planner takes the lowest."""
        return self.size, self.work_to_rule_out, self.rows

    @property
    def size(self) -> float:
        """What the planner keeps small: the rows, unless finding them is a great deal of work."""
        return max(self.rows, self.work / LOOKUP_ROWS**2, 1.0)


def joined(parts: Sequence[Estimate]) -> Estimate:
    """Each part run for every row of those before it."""
    work, rows, known = 0.0, 1.0, False
    for part in parts:
        work += rows * part.work
        rows = min(rows * part.rows, _CEILING)
        known = known or part.usual is not None
    usual = joined([part.likely for part in parts]) if known else None
    return Estimate(min(work, _CEILING), rows, usual)


def of_group(parts: Sequence[Estimate], kind: type, *, binds: bool) -> Estimate:
    """A `not`, an `or` or an aggregate, from the estimates of its bodies."""
    work, found = sum(part.work for part in parts), sum(part.rows for part in parts)
    rows = found if binds else 1.0 if kind is Aggregate else TEST_ROWS
    if not any(part.usual for part in parts):
        return Estimate(work, rows)
    found = sum(part.likely.rows for part in parts)
    holds = min(found, 1 - _LEAST_RULED_OUT)
    usual = found if binds else 1.0 if kind is Aggregate else 1 - holds if kind is Not else holds
    return Estimate(work, rows, Estimate(sum(part.likely.work for part in parts), usual))


def with_draws(pick: Estimate, candidates: Estimate) -> Estimate:
    """A `#pick` rolls once for each candidate."""
    draws = _DRAW_WORK * (1 + candidates.likely.rows)
    return Estimate(pick.work, pick.rows, Estimate(pick.likely.work + draws, pick.rows))


def of_chance() -> Estimate:
    return Estimate(1.0, TEST_ROWS, Estimate(_DRAW_WORK, TEST_ROWS))


def of_thresholds(
    body: Conditions, predicates: Mapping[str, Predicate]
) -> Iterator[tuple[Compare, Estimate]]:
    """The comparisons of a number with a value whose spread is known, as in `age(P) < 5`."""
    spreads = {
        atom.args[-1]: primitive.spread
        for atom in body
        if type(atom) is Atom
        and (primitive := predicates[atom.predicate].primitive)
        and primitive.spread
    }
    for each in body if spreads else ():
        if type(each) is not Compare or each.op not in ORDERINGS:
            continue
        value, limit = each.left, each.right
        if flipped := type(value) is Const:
            value, limit = limit, value
        if type(value) is not Var or value not in spreads or type(limit) is not Const:
            continue
        if type(bar := limit.value) in (int, float):
            holds, spread = ORDERINGS[each.op], spreads[value]
            odds = sum(
                share for n, share in spread if (holds(bar, n) if flipped else holds(n, bar))
            )
            yield each, Estimate(0.1, TEST_ROWS, Estimate(0.1, max(odds, _RAREST)))


def of_recursion(arity: int, given: int) -> Estimate:
    rows = _guess(arity, given)
    return Estimate(rows + 2, rows)


def of_mode(mode: Mode, given: int) -> Estimate:
    arity = len(mode.marks)
    work = 1.0 if mode.single else max(1.0, _guess(arity, len(mode.inputs)))
    usual = None
    if mode.usual:
        rows = mode.usual[1] * _KEPT_BY_A_FILTER ** (given - len(mode.inputs))
        usual = Estimate(mode.usual[0], min(rows, 1.0) if given == arity else rows)
    return Estimate(work, min(_guess(arity, given), work), usual)


def of_facts(predicate: Predicate, given: tuple[int, ...]) -> Estimate:
    if len(given) == predicate.arity:
        return Estimate(TEST_ROWS, TEST_ROWS)
    keys = {tuple([row[place] for place in given]) for row in predicate.facts}
    rows = len(predicate.facts) / len(keys)
    return Estimate(rows / 2, rows)


def of_union(predicate: Predicate, given: int, parts: list[Estimate]) -> Estimate:
    rows, guess = sum(part.rows for part in parts), _guess(predicate.arity, given)
    if given == predicate.arity:
        rows = TEST_ROWS
    elif predicate.rules:
        # Filters that were guessed at must not make a scan of the town look like a test.
        least = min(guess, max(part.work for part in parts) / 4)
        rows = min(max(rows, least), guess * LOOKUP_ROWS)
    work = sum(part.work for part in parts) + bool(predicate.rules)
    if not any(part.usual for part in parts):
        return Estimate(work, rows)
    likely = [part.likely for part in parts]
    usual = of_union(predicate, given, likely)
    if given == predicate.arity:
        usual = Estimate(usual.work, min(sum(p.rows for p in likely), 1 - _LEAST_RULED_OUT))
    elif usual.work < SCAN_ROWS:
        usual = Estimate(usual.work, min(sum(p.rows for p in likely), usual.rows))
    return Estimate(work, rows, usual)


def by_constants(cost: Estimate) -> Estimate:
    """`trait(X, kind)` lists a good part of the town, where `trait(P, T)` lists a few."""
    if cost.rows <= 1:
        return cost
    rows = min(cost.rows * LOOKUP_ROWS, max(cost.rows, SCAN_ROWS / 2))
    return Estimate(cost.work, rows, cost.usual if cost.likely.rows > rows else None)


def _guess(arity: int, given: int) -> float:
    if given == arity:
        return TEST_ROWS
    if given == 0:
        return SCAN_ROWS if arity == 1 else SCAN_ROWS * LOOKUP_ROWS
    return LOOKUP_ROWS if given == 1 else _NARROW_ROWS
