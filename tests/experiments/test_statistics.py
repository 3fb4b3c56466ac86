"""The intervals and verdicts, against published tables, closed forms and simulation."""

import math
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkways.tools.experiments.statistics import difference, estimate, t_quantile

TRIALS = 1000


@pytest.mark.parametrize(
    ("risk", "freedom", "tabled"),
    [
        *[(0.05, n, t) for n, t in {1: 12.706, 3: 3.182, 4: 2.776, 9: 2.262, 30: 2.042}.items()],
        *[(0.01, n, t) for n, t in {1: 63.657, 5: 4.032, 20: 2.845, 120: 2.617}.items()],
        (0.001, 10, 4.587),
        (0.05, 9999, 1.960),
    ],
)
def test_quantiles_match_the_usual_table(risk, freedom, tabled):
    assert t_quantile(risk, freedom) == pytest.approx(tabled, abs=5e-4)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.floats(1e-3, 0.5), st.integers(2, 200))
def test_the_density_integrates_to_the_confidence(risk, freedom):
    t = np.linspace(0, t_quantile(risk, freedom), 20_001)
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2))
    density = scale / math.sqrt(freedom * math.pi) * (1 + t**2 / freedom) ** (-(freedom + 1) / 2)
    assert 2 * np.trapezoid(density, t) == pytest.approx(1 - risk, abs=1e-6)


def test_an_interval_by_hand():
    found = estimate([2, 4, 6])  # With two degrees of freedom, t has a closed form.
    margin = 0.95 * math.sqrt(2 / (1 - 0.95**2)) * 2 / math.sqrt(3)
    assert (found.mean, found.low, found.high) == pytest.approx((4, 4 - margin, 4 + margin))
    assert estimate([2, 4, 6], least=0).low == 0


@pytest.mark.parametrize("values", [[3], [3, 3, 3], [0.1 + 0.2, 0.3]])
def test_no_spread_gives_no_interval(values):
    assert estimate(values).low is estimate(values).high is None


@pytest.mark.parametrize("seeds", [3, 10])
def test_the_intervals_cover(seeds):
    rng = random.Random(seeds)
    found = (estimate([rng.gauss(7, 2) for _ in range(seeds)]) for _ in range(TRIALS))
    covered = sum(each.low <= 7 <= each.high for each in found) / TRIALS
    assert covered == pytest.approx(0.95, abs=3 * math.sqrt(0.05 * 0.95 / TRIALS))


@pytest.mark.parametrize(("seeds", "rate"), [(2, 0.5), (4, 0.5), (10, 6)])
def test_variants_that_are_alike_are_seldom_called_different(seeds, rate):
    alarms = 0
    for first, *others in np.random.default_rng(1).poisson(rate, (TRIALS, 5, seeds)).tolist():
        found = (difference([*zip(each, first, strict=True)], len(others)) for each in others)
        alarms += any(each.verdict == "real" for each in found)
    assert alarms / TRIALS < 0.05 + 2 * math.sqrt(0.05 * 0.95 / TRIALS)


def test_pairing_finds_a_small_change_among_very_different_towns():
    pairs = [(100 * town + 1 + town % 2, 100 * town) for town in range(10)]
    assert difference(pairs, 1).verdict == "real"


@pytest.mark.parametrize(
    ("pairs", "comparisons", "verdict"),
    [
        ([(1, 1)], 1, "too few seeds"),
        ([(1, 1), (5, 5)], 1, "identical"),
        ([(2, 1)] * 5, 1, "too few seeds"),  # Five coins agree one time in 16,
        ([(2, 1)] * 6, 1, "real"),  # and six, one time in 32.
        ([(2, 1)] * 6, 2, "too few seeds"),
    ],
)
def test_equal_differences_are_judged_as_coins(pairs, comparisons, verdict):
    assert difference(pairs, comparisons).verdict == verdict
