"""What a day costs a game: by system, in slices, after ten years, at ten times the size, and saved.

Days that are compared are played turn about, so that both meet the same machine.
"""

import argparse
import gc
import tempfile
from collections import Counter
from operator import sub
from pathlib import Path
from statistics import mean, median, quantiles
from time import perf_counter

from basic import basic_town

from folkways.worldgen import load_world

SETTLING_DAYS = 180


def timed(call, *arguments, **options):
    started = perf_counter()
    result = call(*arguments, **options)
    return 1000 * (perf_counter() - started), result


def town(people, days, mods=()):
    world = basic_town(people, seed=1, mods=mods)
    world.warm_up()
    world.advance(days)
    return world


def turn_about(one, other, days):
    """The median day of each, in runs of five days so that each has its data in the cache."""
    gc.collect()
    gc.freeze()
    times = [], []
    for _ in range(days // 5):
        for world, taken in zip((one, other), times, strict=True):
            taken += [timed(world.tick)[0] for _ in range(5)]
    gc.unfreeze()
    return median(times[0]), median(times[1])


def slices(world, days, by_hand):
    """Each slice's time and the collector's longest pause, in ms.

    With `by_hand` the collector is off, and its young generations are collected after each day.
    """
    marks, times = [], []
    gc.collect()
    gc.freeze()
    gc.callbacks.append(lambda phase, info: marks.append(perf_counter()))
    if by_hand:
        gc.disable()
    for _ in range(days):
        done = False
        while not done:
            taken, day = timed(world.tick, budget_ms=2)
            times.append(taken)
            done = day.done
        if by_hand:
            gc.collect(1)
    gc.enable()
    gc.callbacks.pop()
    gc.unfreeze()
    return times, 1000 * max(map(sub, marks[1::2], marks[::2]), default=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    quick = parser.parse_args().quick
    people, year, settling = (100, 10, 5) if quick else (1200, 365, SETTLING_DAYS)

    world = town(people, settling)
    rows = [("A full collection, without gc.freeze()", f"{timed(gc.collect)[0]:.0f} ms")]
    gc.freeze()
    times, counts, seconds = [], Counter(), Counter()
    for _ in range(year):
        taken, day = timed(world.tick)
        times.append(taken)
        counts.update({kind: len(day.news(kind)) for kind in ("event", "reaction", "trade")})
        seconds.update(day.seconds)
    rows += [
        (f"Median day, {people:,} people", f"{median(times):.1f} ms"),
        *((f"{kind.title()}s a day", f"{count / year:.0f}") for kind, count in counts.items()),
    ]
    by_system = {name: 1000 * total / year for name, total in seconds.items()}
    for regime, by_hand in (("frozen only", False), ("collected by hand", True)):
        times, pause = slices(world, year, by_hand)
        rows += [
            (f"Slices of 2 ms that take under 4, {regime}", f"{mean(t < 4 for t in times):.2%}"),
            (f"99th percentile slice, {regime}", f"{quantiles(times, n=100)[98]:.1f} ms"),
            (f"Longest collector pause, {regime}", f"{pause:.1f} ms"),
        ]
    rows.append(("Slices a day", f"{len(times) / year:.0f}"))

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "town.folk"
        rows.append(("Save", f"{min(timed(world.save, path)[0] for _ in range(3)):.0f} ms"))
        rows.append(("Load", f"{min(timed(load_world, path)[0] for _ in range(3)):.0f} ms"))
        rows.append(("Size of the save", f"{path.stat().st_size / 1e6:.2f} MB"))

        calmer = Path(folder) / "calmer.dl"
        calmer.write_text("#replace daily_initiative/1. daily_initiative(0.05).")
        calm = town(people, settling, mods=[calmer])
    events = mean(len(calm.tick().events) for _ in range(30))
    rows.append(
        (
            f"Median day with `daily_initiative(0.05)`, {events:.0f} events",
            f"{median(timed(calm.tick)[0] for _ in range(year // 2)):.1f} ms",
        )
    )
    del calm

    small, large = turn_about(world, town(10 * people, settling), max(10, year // 6))
    rows.append((f"A day at {10 * people:,} / at {people:,}", f"{large / small:.1f}x"))
    world.advance(9 * year - world.day)
    young, old = turn_about(town(people, 0), world, year)
    rows.append(("A day in year ten / in year one", f"{old / young:.2f}x"))

    print("| Measure | Result |\n| --- | ---: |")
    for name, result in rows:
        print(f"| {name} | {result} |")
    print("\n| System | Mean ms a day | Share |\n| --- | ---: | ---: |")
    for name, taken in by_system.items():
        print(f"| {name} | {taken:.2f} | {taken / sum(by_system.values()):.0%} |")


if __name__ == "__main__":
    main()
