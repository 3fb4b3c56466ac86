"""A day and an act of 1,200 people, beside the release's `prohibition`.

Each town has its own process. They play turn about, in CPU time, after a year of play. The release
makes and saves its own town, and the first row is that same format 1 save under today's code.
"""

import argparse
import gc
import tempfile
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import mean, median
from time import process_time

from versions import RELEASE, Version

from folkways.worldgen import generate_world, load_world

SETTINGS = ("prohibition", "village", "court")
IN_A_ROW = 5
towns = []


def make(setting, people, days, path):
    world = generate_world(setting, people=people, seed=1)
    world.advance(days)
    world.save(path)


def load(path):
    world = load_world(path)
    world.warm_up()
    world.advance(IN_A_ROW)
    towns.append((world, Random(1)))
    gc.collect()
    gc.freeze()
    gc.disable()


def day():
    """The milliseconds that the loaded town's next day takes, and how many events it has."""
    started = process_time()
    events = towns[-1][0].tick().events
    return 1000 * (process_time() - started), len(events)


def assault():
    world, rng = towns[-1]
    pair = rng.sample(world.people, 2)
    started = process_time()
    world.act("assault", *pair)
    return 1000 * (process_time() - started), 1


def turn_about(versions, function, rounds):
    """Each version's results, by its name."""
    results = {name: [] for name in versions}
    for _ in range(rounds):
        for name, version in versions.items():
            results[name] += [version.call(function) for _ in range(IN_A_ROW)]
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default=RELEASE)
    parser.add_argument("--settings", nargs="*", default=SETTINGS)
    parser.add_argument("--quick", action="store_true", help="a small town, beside itself")
    options = parser.parse_args()
    commit, settings = (None, []) if options.quick else (options.commit, options.settings)
    people, days, rounds = (30, 2, 1) if options.quick else (1200, 365, 40)
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        peer, path = f"At {commit or 'present'}", str(Path(folder, "town.folk"))
        versions = {peer: stack.enter_context(Version(commit))}
        versions[peer].call("release.make", SETTINGS[0], people, days, path)
        versions["Its save, today"] = stack.enter_context(Version())
        for version in versions.values():
            version.call("release.load", path)
        for setting in settings:
            version = versions[f"Today's `{setting}`"] = stack.enter_context(Version())
            version.call("release.make", setting, people, days, path)
            version.call("release.load", path)
        played = turn_about(versions, "release.day", rounds)
        acted = turn_about(versions, "release.assault", rounds)
    print("| Town | Events | Median day | Ratio | Mean day | Ratio | Assault | Ratio |")
    print("| --- |" + " ---: |" * 7)
    for name in versions:
        cells = [name, f"{mean(events for _, events in played[name]):.0f}"]
        for middle, results in ((median, played), (mean, played), (median, acted)):
            now, then = (middle(taken for taken, _ in results[each]) for each in (name, peer))
            cells += [f"{now:.2f}", f"{now / then:.2f}"]
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
