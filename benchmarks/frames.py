"""What a day costs a game: by system, in slices, after ten years, at ten times the size, and saved.

Days that are compared are played turn about, so that both meet the same machine.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean, median
from time import perf_counter

from basic import basic_town
from slices import print_measures, print_steps, slice_rows, step_rows

from folkways.engine import manage_collector
from folkways.worldgen import generate_world, load_world

SETTLING_DAYS = 180


def timed(call, *arguments, **options):
    started = perf_counter()
    result = call(*arguments, **options)
    return 1000 * (perf_counter() - started), result


def town(setting, people, days, mods=()):
    if setting == "basic":
        world = basic_town(people, seed=1, mods=mods)
    else:
        world = generate_world(setting, people=people, seed=1, mods=mods)
    world.warm_up()
    world.advance(days)
    return world


def turn_about(one, other, days):
    """The median day of each, in runs of five days so that each has its data in the cache."""
    manage_collector()
    times = [], []
    for _ in range(days // 5):
        for world, taken in zip((one, other), times, strict=True):
            taken += [timed(world.tick)[0] for _ in range(5)]
    return median(times[0]), median(times[1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--setting", default="prohibition", help="or `basic`: its norms.dl alone")
    parser.add_argument("--slices", action="store_true", help="only the day and its slices")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    people, year, settling = (100, 10, 5) if options.quick else (1200, 365, SETTLING_DAYS)
    setting = "basic" if options.quick else options.setting

    world = town(setting, people, settling)
    rows = [("`manage_collector`", f"{timed(manage_collector)[0]:.0f} ms")]
    times, counts = [], Counter()
    for _ in range(year):
        taken, day = timed(world.tick)
        times.append(taken)
        counts.update({kind: len(day.news(kind)) for kind in ("event", "reaction", "trade")})
    rows += [
        (f"Median day, {people:,} people", f"{median(times):.1f} ms"),
        *((f"{kind.title()}s a day", f"{count / year:.0f}") for kind, count in counts.items()),
    ]
    print_measures(rows + slice_rows(world, year))
    print_steps("System", step_rows(world, year))
    if options.slices:
        return

    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "town.folk"
        rows.append(("Save", f"{min(timed(world.save, path)[0] for _ in range(3)):.0f} ms"))
        rows.append(("Load", f"{min(timed(load_world, path)[0] for _ in range(3)):.0f} ms"))
        rows.append(("Size of the save", f"{path.stat().st_size / 1e6:.2f} MB"))

        calmer = Path(folder) / "calmer.dl"
        calmer.write_text("#replace daily_initiative/1. daily_initiative(0.05).")
        calm = town(setting, people, settling, mods=[calmer])
    manage_collector()
    events = mean(len(calm.tick().events) for _ in range(30))
    rows.append(
        (
            f"Median day with `daily_initiative(0.05)`, {events:.0f} events",
            f"{median(timed(calm.tick)[0] for _ in range(year // 2)):.1f} ms",
        )
    )
    del calm

    small, large = turn_about(world, town(setting, 10 * people, settling), max(10, year // 6))
    rows.append((f"A day at {10 * people:,} / at {people:,}", f"{large / small:.1f}x"))
    world.advance(9 * year - world.day)
    young, old = turn_about(town(setting, people, 0), world, year)
    rows.append(("A day in year ten / in year one", f"{old / young:.2f}x"))
    print_measures(rows)


if __name__ == "__main__":
    main()
