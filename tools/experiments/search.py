"""Finds the value of a dial at which a noisy quantity meets a target, and judges the result."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from folkways.tools.experiments.arguments import Range
from folkways.tools.experiments.statistics import RISK, Estimate, t_quantile

MOST_TRIES = 16
FEWEST_FRESH = 5
MOST_FRESH = 4  # times the seeds of the search

CHECKS = 2  # Each confirms a wrong value at most one time in 40, and so both, one in 20.
_CLOSE = 1 / 6  # of the target's width, from its middle
_EDGE = 0.05  # of a bracket: no try lies nearer to an end
_PROBES = (0.5, 0.25, 0.75, 0.05, 0.95)  # of the dial's range

Tries = Mapping[float, Estimate | None]
"""What each value of the dial gave. None where no run gave anything."""
Finding = Literal["confirmed", "not confirmed", "missed", "out of reach", "jumps over", "no result"]


Measuring = Callable[[float, int | None], Estimate | None]
"""Runs a value of the dial: on the search's seeds, or on so many that have not been used."""


@dataclass(frozen=True, slots=True)
class Tuning:
    """`value` is the best found. `between` are the two that the quantity jumps between."""

    finding: Finding
    value: float | None
    between: tuple[float, float] | None = None


def tune(dial: Range, target: Range, measure: Measuring, checks: int = CHECKS) -> Tuning:
    """Searches, and then checks the best value on fresh seeds. A dial of ints stays whole.

    The best of many noisy tries is partly lucky, so only fresh seeds can confirm it. If they do
    not, they show which way to correct it, and the next check has fresh seeds of its own.
    """
    tries = _search(dial, target, measure)
    value = _nearest(tries, target)
    if value is None or (found := tries[value]) is None:
        return Tuning("no result", None)
    if found.runs > 1 and _confirmation(found, target) == "missed":
        between = _bracket(tries, target)
        return Tuning("jumps over" if between else "out of reach", value, between)
    count = _fresh_needed(found, target)
    fresh = measure(value, count)
    for _ in range(checks - 1):
        if fresh is None or _confirmation(fresh, target) == "confirmed":
            break
        if (better := _corrected(value, fresh, dial, target, tries)) != value:
            value, fresh = better, measure(better, count)
    return Tuning(_confirmation(fresh, target), value)


def _search(dial: Range, target: Range, measure: Measuring) -> Tries:
    """Tries both ends, and then closes in on the middle of the target, from either direction."""
    tries = {value: measure(value, None) for value in dict.fromkeys((dial.low, dial.high))}
    while len(tries) < MOST_TRIES and (value := _next(dial, target, tries)) is not None:
        tries[value] = measure(value, None)
    return tries


def _nearest(tries: Tries, target: Range) -> float | None:
    """The value whose mean was nearest to the middle of the target."""
    means = _means(tries)
    return min(means, key=lambda value: abs(means[value] - target.middle), default=None)


def _bracket(tries: Tries, target: Range) -> tuple[float, float] | None:
    """The first two neighbouring values whose means lie either side of the target's middle."""
    means, aim = _means(tries), target.middle
    return next((p for p in pairwise(means) if (means[p[0]] < aim) != (means[p[1]] < aim)), None)


def _fresh_needed(found: Estimate, target: Range) -> int:
    """How many fresh seeds should give an interval half as wide as the target.

    It is settled before any is run: going on until an interval fits would confirm too much.
    """
    counts = range(max(FEWEST_FRESH, found.runs), max(FEWEST_FRESH, MOST_FRESH * found.runs) + 1)
    margin = t_quantile(RISK, counts[0] - 1) * (found.deviation or 0)
    room = (target.high - target.low) / 4
    return next((count for count in counts if margin / math.sqrt(count) <= room), counts[-1])


def _confirmation(fresh: Estimate | None, target: Range) -> Finding:
    """Confirmed takes the whole interval inside the target, and missed takes all of it outside."""
    if fresh is None or fresh.runs == 1:
        return "not confirmed"
    low, high = _bounds(fresh)
    if low in target and high in target:
        return "confirmed"
    return "missed" if high < target.low or low > target.high else "not confirmed"


def _next(dial: Range, target: Range, tries: Tries) -> float | None:
    means, close = _means(tries), _CLOSE * (target.high - target.low)
    if any(abs(mean - target.middle) <= close for mean in means.values()):
        return None
    if ends := _bracket(tries, target):
        low, high = ends
        # A straight line is quick where it is true, and halving is sure where it is not.
        straight = (target.middle - means[low]) / (means[high] - means[low])
        shares = [0.5] if len(tries) % 2 else [min(max(straight, _EDGE), 1 - _EDGE)]
        shares += _PROBES
    else:
        # The quantity may peak between the ends, or an end may have faulted.
        low, high = dial.low, dial.high
        steady = len(means) == len(tries) and _nearest(tries, target) in (low, high)
        shares = list(_PROBES[:1] if steady else _PROBES)
    if low == high:
        return None
    values = (_rounded(low + share * (high - low), dial, high - low) for share in shares)
    return next((value for value in values if value not in tries), None)


def _corrected(value: float, fresh: Estimate, dial: Range, target: Range, tries: Tries) -> float:
    """Moves towards the target's middle, by the slope between the nearest tries around it."""
    means = _means(tries)
    outside = {each: tries[each] for each in means if means[each] not in target}
    if (ends := _bracket(outside, target) or _bracket(tries, target)) is None:
        return value
    low, high = ends
    moved = value + (target.middle - fresh.mean) * (high - low) / (means[high] - means[low])
    return min(max(_rounded(moved, dial, high - low), dial.low), dial.high)


def _rounded(value: float, dial: Range, width: float) -> float:
    """To a whole number, or to the third figure of the width in which it was sought."""
    return round(value, None if isinstance(dial.low, int) else 2 - math.floor(math.log10(width)))


def _means(tries: Tries) -> dict[float, float]:
    return {value: found.mean for value in sorted(tries) if (found := tries[value])}


def _bounds(found: Estimate) -> tuple[float, float]:
    if found.low is None or found.high is None:
        return found.mean, found.mean
    return found.low, found.high
