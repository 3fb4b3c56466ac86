"""Agent updates a second on one core, beside the same round in plain Python."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np

from folkways.engine.market import Eligibility, Market, warm_up
from folkways.worldgen import generate_world

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from market.economies import PROHIBITION, VILLAGE, trusting_town
from market.plain import PlainMarket, Rules


class PlainAtItsBest(PlainMarket):
    """Draws from Python's own generator: imitating the kernels' would slow it unfairly."""

    generator = random.Random(1)

    def subkey(self, key, index):
        return 0

    def draw(self, key, index):
        return self.generator.random()


def best(action, repeats=5):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        action()
        times.append(time.process_time() - start)
    return min(times)


def per_round(step, rounds):
    return best(lambda: [step() for _ in range(rounds)]) / rounds


def village_rows(sizes, updates):
    plain, rules = PlainAtItsBest(VILLAGE, 500, seed=1), Rules()
    per_round(lambda: plain.step(rules), updates // 50_000)
    yield "plain Python", 500, per_round(lambda: plain.step(rules), updates // 50_000)
    for traders in sizes:
        market, rounds = Market(VILLAGE, traders, seed=1), updates // traders
        market.run(100)
        yield "`run`", traders, best(lambda m=market, n=rounds: m.run(n)) / rounds
        if traders == 500:
            yield "`step`, returning trades", traders, per_round(market.step, rounds)
            fixed = Market(VILLAGE.with_settings(solved_defaults=0), traders, seed=1)
            fixed.run(100)
            yield (
                "`run`, fixed defaults",
                traders,
                best(lambda m=fixed, n=rounds: m.run(n)) / rounds,
            )


def town_round(people, rounds):
    """Seconds for a round, with the rules' arrays checked anew each time, as a town does."""
    market, pairs = trusting_town(PROHIBITION, people * 5 // 8, people, seed=1)
    pairs = {name: np.array(rows) for name, rows in pairs.items()}
    market.run(100, Eligibility(**pairs))
    return per_round(lambda: market.step(Eligibility(**pairs)), rounds)


def step_and_bare_round(people, days):
    """A focused town's traders, and the median seconds of its market step and of a bare round.

    The two take turns, so that neither finds its tables in the processor's cache.
    """
    world = generate_world("prohibition", people=people, seed=1)
    world.focus(world.people[:1200])
    world.advance(days)
    traders = sum(world.market.census().values())
    bare = Market(world.market.economy, traders, seed=1)
    bare.run(days)
    steps, rounds = [], []
    for _ in range(days):
        steps.append(world.tick().seconds["market"])
        start = time.perf_counter()
        bare.step()
        rounds.append(time.perf_counter() - start)
    return traders, median(steps), median(rounds)


def start_up_seconds():
    """CPU seconds for `warm_up` in a new process: with numba's cache empty, then filled."""
    code = (
        "from time import process_time as t; from folkways.engine.market import warm_up; "
        "s = t(); warm_up(); print(t() - s)"
    )
    with tempfile.TemporaryDirectory() as cache:
        command, environment = [sys.executable, "-c", code], os.environ | {"NUMBA_CACHE_DIR": cache}
        return [float(subprocess.check_output(command, env=environment)) for _ in range(2)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    quick = parser.parse_args().quick
    warm_up()

    rows = list(village_rows((500,) if quick else (500, 5000, 50_000), 50_000 if quick else 10**6))
    print("| Village round | Traders | Updates a second | ns an update | Times plain Python |")
    print("| --- | ---: | ---: | ---: | ---: |")
    plain = rows[0][2] / rows[0][1]
    for name, traders, seconds in rows:
        each = seconds / traders
        print(
            f"| {name} | {traders:,} | {1 / each:,.0f} | {each * 1e9:,.0f} | {plain / each:.0f} |"
        )

    print("\n| Town round: slots | Traders | Refusing pairs | ms |\n| ---: | ---: | ---: | ---: |")
    for people in (1200,) if quick else (1200, 12_000):
        seconds = town_round(people, 5 if quick else 100)
        print(f"| {people:,} | {people * 5 // 8:,} | {2 * people:,} | {seconds * 1000:.2f} |")

    print("\n| A town's market step: people | Traders | ms | Bare round, ms | Ratio |")
    print("| ---: | ---: | ---: | ---: | ---: |")
    for people in (100,) if quick else (1200, 12_000):
        traders, step, bare = step_and_bare_round(people, 3 if quick else 30)
        times = f"{step * 1000:.2f} | {bare * 1000:.2f} | {step / bare:.1f}"
        print(f"| {people:,} | {traders:,} | {times} |")
    if not quick:
        cold, cached = start_up_seconds()
        print(f"\n`warm_up`: {cold:.1f} s to compile, {cached:.1f} s from the cache.")


if __name__ == "__main__":
    main()
