"""Generating, saving, loading and forking a town beside the release, and the memory of a city.

Each town has its own process, with the libraries loaded and the rule files read once already. The
processes take turns, and each time is the least of several rounds, in CPU time.
"""

import argparse
import gc
import random
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import process_time

from basic import basic_town
from versions import RELEASE, Version

from folkways.worldgen import generate_world, load_world

ACTS = 300
town = {}


def seconds_for(work):
    gc.collect()
    started = process_time()
    town["made"] = work()
    return process_time() - started


def generate(people, basic=False):
    town.clear()
    taken = seconds_for(
        lambda: basic_town(people, 1) if basic else generate_world("prohibition", people, seed=1)
    )
    town["world"] = town.pop("made")
    return taken


def warm_up():
    return seconds_for(town["world"].warm_up)


def play(days):
    town["world"].advance(days)


def save(path):
    return seconds_for(lambda: town["world"].save(path))


def load(path):
    town.pop("made", None)
    return seconds_for(lambda: load_world(path))


def fork():
    town.pop("made", None)
    return seconds_for(town["world"].fork)


def load_instead(path):
    town.clear()
    return load(path)


def assault():
    """The median milliseconds of one, with its forecast of trade."""
    world, rng, times = town["world"], random.Random(1), []
    everyone = world.people
    for _ in range(ACTS):
        pair = rng.sample(everyone, 2)
        started = process_time()
        world.act("assault", *pair)
        times.append(process_time() - started)
    return 1000 * median(times)


def least(calls, rounds):
    """The least time of each (version, function, arguments...), which take turns."""
    times = {name: [] for name in calls}
    for _ in range(rounds):
        for name, (version, function, *arguments) in calls.items():
            times[name].append(version.call(f"towns.{function}", *arguments))
    return {name: min(each) for name, each in times.items()}


def loading_screens(commit, people, days, rounds, folder):
    names = "release", "today", "basic"
    paths = {name: str(Path(folder, f"{name}.folk")) for name in names}
    print(f"| {people:,} people | At {commit or 'present'} | Today | Ratio | Basic norms | Ratio |")
    print("| --- |" + " ---: |" * 5)

    def row(title, times):
        cells = [title, f"{times['release']:.2f} s"]
        for name in names[1:]:
            taken = times.get(name)
            cells += [f"{taken:.2f} s", f"{taken / times['release']:.2f}"] if taken else ["", ""]
        print(f"| {' | '.join(cells)} |", flush=True)

    with ExitStack() as stack:
        versions = {
            n: stack.enter_context(Version(commit if n == names[0] else None)) for n in names
        }
        for name, version in versions.items():
            version.call("towns.generate", 20, name == "basic")
            version.call("towns.save", paths[name])
            version.call("towns.load", paths[name])
        calls = {n: (version, "generate", people, n == "basic") for n, version in versions.items()}
        row("Generating", least(calls, rounds))
        forks = []
        for when, played in (("new", 0), (f"after {days} days", days)):
            for version in versions.values():
                version.call("towns.play", played)
            saving = least({n: (v, "save", paths[n]) for n, v in versions.items()}, rounds)
            calls = {n: (version, "load", paths[n]) for n, version in versions.items()}
            calls["format 1"] = (versions["today"], "load", paths["release"])
            loading = least(calls | {"fork": (versions["today"], "fork")}, rounds)
            row(f"Saving, {when}", saving)
            row(f"Loading, {when}", loading)
            old = {"release": loading["release"], "today": loading["format 1"]}
            row(f"Loading the release's save, {when}", old)
            share = loading["fork"] / (saving["today"] + loading["today"])
            forks.append(f"{loading['fork']:.2f} s {when}, or {share:.2f} of saving and loading")
    print(f"\nA fork takes {'; '.join(forks)}.\n")


def memory(commits, sizes, folder):
    path = str(Path(folder, "city.folk"))
    print("| People | Version | Generating | Warming up | Saving | Loading instead | Assault |")
    print("| ---: | --- |" + " ---: |" * 5)
    for people in sizes:
        for commit in commits:
            cells = [f"{people:,}", commit or "Today"]
            with Version(commit) as version:
                version.call("towns.generate", 20)
                for step in (("generate", people), ("warm_up",), ("save", path)):
                    taken = version.call(f"towns.{step[0]}", *step[1:])
                    cells.append(f"{taken:.1f} s, {version.call('versions.peak_memory')}")
                act = version.call("towns.assault")
                taken = version.call("towns.load_instead", path)
                cells += [f"{taken:.1f} s, {version.call('versions.peak_memory')}", f"{act:.2f} ms"]
            print(f"| {' | '.join(cells)} |", flush=True)
    print("\nMemory is the peak of the process so far.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default=RELEASE)
    parser.add_argument("--people", type=int, default=12_000)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--cities", type=int, nargs="*", default=[1200, 120_000])
    parser.add_argument("--quick", action="store_true", help="a small town, beside itself")
    options = parser.parse_args()
    if options.quick:
        vars(options).update(commit=None, people=50, days=1, rounds=1, cities=[50])
    with tempfile.TemporaryDirectory() as folder:
        loading_screens(options.commit, options.people, options.days, options.rounds, folder)
        if options.cities:
            memory(dict.fromkeys([options.commit, None]), options.cities, folder)


if __name__ == "__main__":
    main()
