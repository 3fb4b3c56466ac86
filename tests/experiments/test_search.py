"""The search for a dial's value, on curves whose answers are known."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkways.tools.experiments.arguments import Range
from folkways.tools.experiments.search import MOST_TRIES, Tuning, tune
from folkways.tools.experiments.statistics import Estimate, estimate

TARGET = Range("kill", 5, 8)


def tuned(curve, low, high):
    """The result, and the values that were run."""
    tried = []

    def measure(value, fresh):
        tried.append(value)
        return None if curve(value) is None else estimate([curve(value)] * 2)

    return tune(Range("dial", low, high), TARGET, measure), tried


@settings(max_examples=200, derandomize=True)
@given(st.floats(0.02, 0.98), st.sampled_from([0.5, 1, 3]), st.booleans(), st.booleans())
def test_a_steady_curve_is_solved(root, power, rising, whole):
    def curve(value):
        return 6.5 * ((value if rising else 1000 - value) / 1000 / root) ** power

    found, tries = tuned(curve, *((0, 1000) if whole else (0.0, 1000.0)))
    assert found.finding == "confirmed" and curve(found.value) in TARGET
    assert all(0 <= each <= 1000 and (type(each) is int) == whole for each in tries)


@pytest.mark.parametrize(
    ("curve", "low", "high", "finding", "best"),
    [
        (lambda x: x / 10, 0, 20, "out of reach", 20),
        (lambda x: 50 - x, 0.0, 1.0, "out of reach", 1),
        (lambda x: 4.6 * x, 0, 9, "jumps over", 1),
        (lambda x: None, 0, 9, "no result", None),
        (lambda x: 6.5 - abs(x - 5), 0, 10, "confirmed", 5),
        (lambda x: 13 / x if x else None, 0, 40, "confirmed", 2),
        (lambda x: (6.7 - x / 10) * (x > 0), -10, 38, "confirmed", 2),
        (lambda x: 7, 3, 3, "confirmed", 3),
    ],
)
def test_awkward_curves(curve, low, high, finding, best):
    found, _ = tuned(curve, low, high)
    assert (found.finding, found.value) == (finding, best)


def test_a_step_uses_up_a_bounded_number_of_tries():
    found, tries = tuned(lambda x: 20 * (x > 0.3), 0.0, 1.0)
    low, high = found.between
    assert len(tries) <= MOST_TRIES and 0.29 < low <= 0.3 < high < 0.31


@pytest.mark.parametrize(
    ("low", "high", "finding"), [(5, 8, "confirmed"), (4.9, 7, "not confirmed"), (8.1, 9, "missed")]
)
def test_confirming_takes_the_whole_interval(low, high, finding):
    def measure(value, fresh):
        return Estimate(9, (low + high) / 2, 1, low, high) if fresh else estimate([6, 7])

    assert tune(Range("dial", 1, 1), TARGET, measure) == Tuning(finding, 1)


def test_fresh_seeds_correct_a_lucky_search():
    def measure(value, fresh):
        return estimate([value if fresh else value + 2] * 2)

    assert tune(Range("dial", 0.0, 20.0), TARGET, measure) == Tuning("confirmed", 6.5)


def test_what_is_confirmed_through_noise_is_true():
    rng = np.random.default_rng(2)

    def measure(value, fresh):
        return estimate(rng.poisson(30 * value**2, fresh or 10).tolist())

    found = [tune(Range("dial", 0.0, 1.0), TARGET, measure) for _ in range(100)]
    confirmed = [30 * each.value**2 for each in found if each.finding == "confirmed"]
    assert len(confirmed) > 50 and sum(each not in TARGET for each in confirmed) <= 5
