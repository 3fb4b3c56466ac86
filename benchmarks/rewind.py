"""Rewinding, forking and watching, each beside the work that it stands in for, in CPU time."""

import argparse
import gc
from random import Random
from statistics import median
from time import process_time

from basic import basic_town

from folkways.worldgen import load_world

GOALS = ["resents(A, B)", "retaliates(X, Y)", "person(P), N = #count { F : link(P, F, friend) }"]


def timed(call, *arguments):
    started = process_time()
    result = call(*arguments)
    return 1000 * (process_time() - started), result


def town(people, days):
    gc.unfreeze()
    world = basic_town(people, seed=1)
    world.warm_up()
    world.advance(days)
    gc.collect()
    gc.freeze()
    return world


def rewinding(world, action):
    def there_and_back(*pair):
        mark = world.checkpoint()
        world.act(action, *pair)
        world.rollback(mark)
        world.release(mark)

    people = Random(1).sample(world.people, min(400, len(world.people) // 4 * 2))
    rewound, plain = [], []
    for pair in zip(people[::2], people[1::2], strict=True):
        # The rewound act goes first, so it is the one that finds its data out of the cache.
        rewound.append(timed(there_and_back, *pair)[0])
        plain.append(timed(world.act, action, *pair)[0])
    return f"Checkpoint, `{action}` and rollback", median(rewound), "The act", median(plain)


def forking(world, repeats, *, then_a_day):
    def measure(make):
        gc.collect()
        return timed(lambda: make().tick() if then_a_day else make())[0]

    times = [
        (measure(world.fork), measure(lambda: load_world(world.dumps()))) for _ in range(repeats)
    ]
    forked, loaded = map(median, zip(*times, strict=True))
    also = ", then a day" * then_a_day
    return f"Fork{also}", forked, f"Save and load{also}", loaded


def watching(world, goal, repeats):
    watch, rng, people, times = world.watch(goal), Random(2), world.people, []
    for _ in range(repeats):
        world.act("assault", *rng.sample(people, 2))
        (kept, rows), (asked, fresh) = timed(lambda: watch.rows), timed(world.query, goal)
        assert rows == fresh
        times.append((kept, asked))
    kept, asked = map(median, zip(*times, strict=True))
    return f"`{goal}` after an act", kept, "Asking again", asked


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    quick = parser.parse_args().quick
    sizes = [(40, 2)] if quick else [(1200, 180), (12_000, 90), (120_000, 5)]
    print(
        "| People | Measure | ms | Beside | ms | Ratio |\n| ---: | --- | ---: | --- | ---: | ---: |"
    )
    for people, days in sizes:
        world, rows = town(people, days), []
        if people <= 12_000:
            rows += [forking(world, 1 if quick else 5, then_a_day=day) for day in (False, True)]
            rows += [watching(world, goal, 2 if quick else 15) for goal in GOALS]
        rows += [rewinding(world, action) for action in ("chat", "assault", "kill")]
        for name, ours, other, theirs in rows:
            ratio = ours / max(theirs, 1e-9)
            print(
                f"| {people:,} | {name} | {ours:.2f} | {other} | {theirs:.2f} | {ratio:.3f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
