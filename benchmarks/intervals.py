"""How often `folkways experiment` is wrong, on simulated counts whose true rates are known."""

import argparse

import numpy as np

from folkways.tools.experiments.arguments import Range
from folkways.tools.experiments.search import tune
from folkways.tools.experiments.statistics import difference, estimate

VARIANTS = 5
TARGET = Range("kill", 5, 8)


def errors(rng, rate, seeds, trials):
    """The shares of intervals that cover, of runs with none, and of reports with a false alarm."""
    covered = without = alarms = unadjusted = 0
    for first, *others in rng.poisson(rate, (trials, VARIANTS, seeds)).tolist():
        found = estimate(first, least=0)
        without += found.low is None
        covered += found.low is not None and found.low <= rate <= found.high
        pairs = [[*zip(each, first, strict=True)] for each in others]
        alarms += any(difference(each, len(others)).verdict == "real" for each in pairs)
        unadjusted += any(difference(each, 1).verdict == "real" for each in pairs)
    return covered / (trials - without), without / trials, alarms / trials, unadjusted / trials


def searches(rng, curve, dial, trials):
    """The mean towns run, and the shares of searches that are confirmed, and confirmed falsely."""

    towns = []

    def measure(value, fresh):
        towns.append(fresh or 10)
        return estimate(rng.poisson(curve(value), towns[-1]).tolist(), least=0)

    found = [tune(dial, TARGET, measure) for _ in range(trials)]
    confirmed = [curve(each.value) in TARGET for each in found if each.finding == "confirmed"]
    return sum(towns) / trials, len(confirmed) / trials, confirmed.count(False) / trials


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    trials = 50 if parser.parse_args().quick else 4000
    rng = np.random.default_rng(1)
    print("| Events in a town | Seeds | Intervals that cover | No interval |", end=" ")
    print("False alarms | Without the allowance |\n| ---: " + "| ---: " * 5 + "|")
    for rate, seeds in ((0.2, 10), (6.5, 3), (6.5, 10), (100, 10)):
        shares = " | ".join(f"{each:.1%}" for each in errors(rng, rate, seeds, trials))
        print(f"| {rate} | {seeds} | {shares} |")
    print("\n| Events a year | Dial | Towns run | Confirmed | Confirmed falsely |")
    print("| --- | --- | ---: | ---: | ---: |")
    for name, curve, dial in (
        ("30x²", lambda x: 30 * x**2, Range("x", 0.0, 1.0)),
        ("200/x", lambda x: 200 / x, Range("x", 1, 100)),
        ("4.5x", lambda x: 4.5 * x, Range("x", 0.0, 1.0)),
    ):
        towns, confirmed, false = searches(rng, curve, dial, trials // 4)
        print(f"| {name} | {dial} | {towns:.0f} | {confirmed:.1%} | {false:.1%} |")


if __name__ == "__main__":
    main()
