"""Means and paired differences, with 95% confidence intervals from Student's t."""

import math
from collections.abc import Sequence
from functools import cache
from statistics import fmean, stdev
from typing import Literal

from msgspec import Struct

RISK = 0.05
"""How often an interval may miss the truth, and a whole report may take noise for a difference."""

_ROUNDING = 1e-12  # of the largest value: a spread below this is the floats' own
_HALVINGS = 60

Verdict = Literal["real", "noise", "identical", "too few seeds"]


class Estimate(Struct, frozen=True):
    """The mean of some runs, and their standard deviation.

    `low` and `high` are None where the runs show no spread to go by: one run, or all alike.
    """

    runs: int
    mean: float
    deviation: float | None = None
    low: float | None = None
    high: float | None = None


class Difference(Estimate, frozen=True, kw_only=True):
    """One variant less another, seed by seed."""

    verdict: Verdict


def estimate(
    values: Sequence[float], *, risk: float = RISK, least: float = -math.inf
) -> Estimate | None:
    """None if there are no values. The interval stops at `least`, such as 0 for a count."""
    if not values:
        return None
    runs, mean = len(values), fmean(values)
    if runs == 1:
        return Estimate(runs, mean)
    deviation = stdev(values)
    if deviation <= _ROUNDING * max(map(abs, values)):
        return Estimate(runs, mean, 0.0)
    margin = t_quantile(risk, runs - 1) * deviation / math.sqrt(runs)
    return Estimate(runs, mean, deviation, max(mean - margin, least), mean + margin)


def difference(pairs: Sequence[tuple[float, float]], comparisons: int) -> Difference | None:
    """The first of each pair less the second. None if there are no pairs.

    The `comparisons` of a report share the risk equally (Bonferroni's rule), which widens each
    interval. A difference is real exactly when its interval leaves out zero.
    """
    risk = RISK / comparisons
    found = estimate([one - other for one, other in pairs], risk=risk)
    if found is None:
        return None
    verdict: Verdict
    if found.low is not None and found.high is not None:
        verdict = "noise" if found.low <= 0 <= found.high else "real"
    elif found.runs > 1 and found.mean == 0:
        verdict = "identical"
    else:
        # Equal differences give t nothing to go by. Chance puts all on one side this often.
        verdict = "real" if 0.5 ** (found.runs - 1) <= risk else "too few seeds"
    return Difference(
        found.runs, found.mean, found.deviation, found.low, found.high, verdict=verdict
    )


@cache
def t_quantile(risk: float, freedom: int) -> float:
    """The size that Student's t, with these degrees of freedom, exceeds with the chance `risk`."""
    low, high = 0.0, math.pi / 2
    for _ in range(_HALVINGS):
        angle = (low + high) / 2
        low, high = (angle, high) if _chance_within(angle, freedom) < 1 - risk else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _chance_within(angle: float, freedom: int) -> float:
    """The chance that |t| < sqrt(freedom) * tan(angle), which is a finite series in the cosine."""
    odd, cosine = freedom % 2, math.cos(angle)
    term, total = cosine**odd, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cosine**2 * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return (angle + total) * 2 / math.pi if odd else total
