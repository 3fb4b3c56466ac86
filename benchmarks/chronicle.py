"""What the chronicle costs over the life of a town: in a day's time, in a save, and to read.

Towns that are compared play their days in turn, so that a busy machine slows both alike. Each
is a fresh fork, since a fork lies more compactly in memory than a town that has been played.
"""

import argparse
import gc
from statistics import median
from time import process_time

from folkways.worldgen import generate_world

LIVES = 300


def without_chronicle(world):
    """A twin with the same rules and future, whose chronicle is empty and paused."""
    twin = world.fork()
    state = twin._parts.state  # noqa: SLF001 - a setting's own files include the module
    state.chronicle.trim(0)
    state.events.causes.clear()
    state.chronicle.paused_at = state.events.next_id
    return twin


def ms_a_day(worlds, days):
    for each in worlds:
        each.warm_up()
    gc.collect()
    gc.freeze()
    seconds = [0.0] * len(worlds)
    for _ in range(days):
        for place, each in enumerate(worlds):
            started = process_time()
            each.tick()
            seconds[place] += process_time() - started
    gc.unfreeze()
    return [1000 * each / days for each in seconds]


def ms_to_list(world, people):
    times = []
    for each in people:
        started = process_time()
        world.life_of(each)
        times.append(1000 * (process_time() - started))
    return times


def row(name, measured):
    print(f"| {name} | {measured} |", flush=True)


def cost_of_a_day(world, year, days, others=()):
    on, off, *rest = ms_a_day([world, without_chronicle(world), *others], days)
    row(f"A day in year {year}", f"{on:.1f} ms, against {off:.1f} ms without: {on / off:.2f} times")
    return [on / each for each in rest]


def measure(setting, people, years, days):
    print(f"\n| {setting}, {people:,} people | Measured |\n| --- | --- |")
    world = generate_world(setting, people, seed=1)
    young, world, middle = world.fork(), world.fork(), years // 2
    cost_of_a_day(world, 1, days)
    if middle < 2:
        return
    world.advance((middle - 2) * days)
    world = world.fork()
    (ratio,) = cost_of_a_day(world, middle, days, [young])
    row(f"Year {middle} against year 1", f"{ratio:.2f} times")
    world.advance((years - middle) * days)
    row(
        f"Kept after {years} years",
        f"{len(world.chronicle()):,} entries, {len(world.stories()):,} stories",
    )
    whole, bare = len(world.dumps()), len(without_chronicle(world).dumps())
    row("Added to a save", f"{(whole - bare) / 1e6:.2f} MB, of {whole / 1e6:.2f} MB")
    longest = sorted(world.view.members, key=lambda each: -len(world.chronicle(each)))[:LIVES]
    times = ms_to_list(world, longest)
    row(
        f"The {len(times)} longest lives",
        f"{median(times):.2f} ms each, and at most {max(times):.2f} ms",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--settings", nargs="+", default=["village"])
    parser.add_argument("--people", type=int, default=1200)
    parser.add_argument("--years", type=int, default=100, help="with 1, only the first year's day")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    size = (40, 4, 10) if options.quick else (options.people, options.years, 365)
    for setting in options.settings:
        measure(setting, *size)


if __name__ == "__main__":
    main()
