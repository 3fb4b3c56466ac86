"""Generating a town, and one act in it, as the town grows. Each size has a process of its own."""

import argparse
import gc
import random
import resource
from concurrent.futures import ProcessPoolExecutor
from statistics import median
from time import process_time

from basic import basic_town

ACTS = 300


def measure(people):
    basic_town(20, seed=0).warm_up()
    started = process_time()
    world = basic_town(people, seed=1)
    generating = process_time() - started
    gc.collect()
    gc.freeze()
    everyone, rng, times = world.people, random.Random(1), []
    for _ in range(ACTS):
        actor, victim = rng.sample(everyone, 2)
        started = process_time()
        world.act("assault", actor, victim)
        times.append(process_time() - started)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return generating, 1000 * median(times), peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    sizes = (50, 500) if parser.parse_args().quick else (1200, 12_000, 120_000)
    print("| People | Generating | Over the size before | Peak memory | Assault | Over the first |")
    print("| ---: | ---: | ---: | ---: | ---: | ---: |")
    results = []
    for people in sizes:
        with ProcessPoolExecutor(1) as process:
            generating, act, peak = process.submit(measure, people).result()
        growth = f"{generating / results[-1][0]:.1f}x" if results else ""
        results.append((generating, act))
        print(
            f"| {people:,} | {generating:.2f} s | {growth} | {peak:.2f} GB "
            f"| {act:.2f} ms | {act / results[0][1]:.2f}x |"
        )


if __name__ == "__main__":
    main()
