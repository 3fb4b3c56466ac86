"""What a secret that ten people know costs, as the town grows. Each size has its own process."""

import argparse
import gc
import random
import tempfile
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from statistics import median
from time import process_time

from folkways.worldgen import generate_world

RULES = """
#include <core>.
#include <core/knowledge>.

violent(poison).
secret(E) :- event(E, poison, _, _, _).
witnesses(E, W) :- detail(E, seen_by, W).
starts(E, believes(Who, Deed, Culprit), 720) :-
    event(E, denounce, _, Who, _), detail(E, about, Deed), detail(E, blaming, Culprit).

% An open deed, to which those who know the secret react otherwise.
reacts(E, Who, Giver, suspicion, -9, 30) :-
    event(E, gift, Giver, Target, _), link(Who, Target, _), did(Giver, poison, _).
"""
TOLD = 8
"""With the actor and the witness, ten people know."""
STEPS = ("The deed", "Telling eight", "A gift by whom they blame", "Changing eight minds")


def one_secret(world, people):
    """The milliseconds of each step. The listeners are the victim's relatives, and then others."""
    culprit, victim, witness, innocent, *others = people
    relatives = [row.K for row in world.query("kin(K, V), person(K)", V=victim)]
    listeners = [each for each in dict.fromkeys(relatives[:2] + others) if each not in people[:4]]
    times = [process_time()]
    deed = world.act("poison", culprit, victim, seen_by=witness).event.id
    times.append(process_time())
    for each in listeners[:TOLD]:
        world.act("denounce", culprit, each, about=deed, blaming=innocent)
    times.append(process_time())
    world.act("gift", innocent, victim)
    times.append(process_time())
    for each in listeners[:TOLD]:
        world.act("denounce", witness, each, about=deed, blaming=culprit)
    times.append(process_time())
    return [1000 * (after - before) for before, after in pairwise(times)]


def measure(people, secrets):
    """The median milliseconds of each step, and then the median kilobytes that a secret keeps."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "poison.dl").write_text(RULES, encoding="utf-8")
        world = generate_world("village", people, seed=1, mods=[Path(folder, "poison.dl")])
    gc.collect()
    gc.freeze()
    everyone, rng, times, sizes = world.people, random.Random(1), [], []
    for _ in range(secrets):
        with world.supposing():
            times.append(one_secret(world, rng.sample(everyone, 4 + TOLD)))
    tracemalloc.start()
    for _ in range(secrets // 10):
        chosen, before = rng.sample(everyone, 4 + TOLD), tracemalloc.get_traced_memory()[0]
        one_secret(world, chosen)
        sizes.append((tracemalloc.get_traced_memory()[0] - before) / 1000)
    return [*map(median, zip(*times, strict=True)), median(sizes)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    sizes, secrets = ((50, 200), 10) if parser.parse_args().quick else ((1200, 120_000), 300)
    results = []
    for people in sizes:
        with ProcessPoolExecutor(1) as process:
            results.append(process.submit(measure, people, secrets).result())
    print(f"| Step | {sizes[0]:,} people | {sizes[1]:,} people | Ratio |")
    print("| --- | ---: | ---: | ---: |")
    rows = [*((each, "ms") for each in STEPS), ("Memory, with the feelings and events", "kB")]
    for (step, unit), small, large in zip(rows, *results, strict=True):
        print(f"| {step} | {small:.2f} {unit} | {large:.2f} {unit} | {large / small:.2f} |")


if __name__ == "__main__":
    main()
