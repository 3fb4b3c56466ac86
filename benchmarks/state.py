"""Reading and writing `#state`, each beside a fair peer in the same run, in CPU time."""

import argparse
import gc
import tempfile
from collections import namedtuple
from itertools import repeat
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from basic import basic_town

from folkways.worldgen import create_society

STATE = """
#state jailed(person).
#state holder(number) -> person.
#state heat(person) -> number = 0.
"""
EFFECTS = """
starts(E, jailed(T), 30)          :- event(E, {action}, _, T, _).
starts(E, holder(7, A), forever)  :- event(E, {action}, A, _, _).
adds(E, heat(A), 5, 60)           :- event(E, {action}, A, _, _).
"""
ROWS_A_DAY = 200


def rule_file(folder, text):
    path = Path(folder, f"{len(list(Path(folder).iterdir()))}.dl")
    path.write_text(text, encoding="utf-8")
    return path


def in_turn(ours, theirs, repeats):
    """The median microseconds of each, called turn about."""

    def timed(call):
        started = process_time()
        call()
        return 1e6 * (process_time() - started)

    gc.collect()
    gc.freeze()
    times = [(timed(ours), timed(theirs)) for _ in range(repeats)]
    gc.unfreeze()
    return tuple(map(median, zip(*times, strict=True)))


def filled(folder, people, rules=""):
    society = create_society([rule_file(folder, STATE + rules)], people=range(people))
    jailed = dict.fromkeys(range(0, people, 10))
    heat = {person: person % 9 for person in range(0, people, 2)}
    holder = {item: item * 3 % people for item in range(people * 4 // 10)}
    society.facts.replace("jailed", jailed)
    society.facts.replace("heat", heat.items())
    society.facts.replace("holder", holder.items())
    return society, jailed, heat, holder


def reading(folder, size, repeats):
    society, jailed, heat, holder = filled(folder, size)
    people, items = society.people, {}
    for item, person in holder.items():
        items.setdefault(person, []).append(item)
    cases = [
        ("person(P), jailed(P)", "P", lambda: [(p,) for p in people if p in jailed]),
        (
            "person(P), heat(P, N), N > 6",
            "P N",
            lambda: [(p, n) for p in people if (n := heat.get(p, 0)) > 6],
        ),
        (
            "jailed(P), holder(I, P)",
            "P I",
            lambda: [(p, i) for p in jailed for i in items.get(p, ())],
        ),
    ]
    for goal, columns, loop in cases:
        row, ask = namedtuple("Row", columns), society.rules.prepare(goal)

        def by_hand(row=row, loop=loop):
            return [*map(tuple.__new__, repeat(row), loop())]

        assert set(ask()) == set(by_hand())
        yield f"`{goal}`", "A loop over dicts", *in_turn(ask, by_hand, repeats)


def with_effects(folder, people, action, repeats):
    """Two towns with the same state declared, and three effects in one of them."""
    declared = STATE + "action(nod).\n"
    towns = [
        basic_town(people, 1, mods=[rule_file(folder, declared + rules)])
        for rules in (EFFECTS.format(action=action), "")
    ]

    def acting(town):
        rng, everyone = Random(1), town.people
        town.warm_up()
        return lambda: town.act(action, *rng.sample(everyone, 2))

    yield f"`{action}` with three effects", "With none", *in_turn(*map(acting, towns), repeats)


def at_scale(folder, sizes, repeats):
    """There are as many rows as people. Favours, whose review grows with a town, are put off."""
    rules = EFFECTS.format(action="nod") + "favour_interval(100000000)."
    societies = [filled(folder, size, rules)[0] for size in sizes]

    def operations(society, size):
        rng, facts = Random(1), society.facts
        heat = society.rules.prepare("heat(P, N)", ["P"])
        items = society.rules.prepare("holder(I, P)", ["P"])
        society.query("jailed(_)")  # So that the index for scanning is kept up as well.

        def rewound(person):
            with society.supposing():
                facts.remove("jailed", person // 10 * 10)

        def batch(call):
            return lambda: [call(rng.randrange(size)) for _ in range(50)]

        def expiring():
            for _ in range(ROWS_A_DAY):
                facts.add("jailed", rng.randrange(size) | 1, days=1)
            society.tick()

        return {
            "50 lookups by key": batch(heat),
            "50 lookups by value": batch(items),
            "50 writes": batch(lambda person: facts.add("holder", person, person)),
            "50 events with three effects": batch(lambda person: society.act("nod", person, 0)),
            "50 ends, rolled back": batch(rewound),
            f"{ROWS_A_DAY} rows started and run out": expiring,
        }

    large, small = map(operations, societies, sizes)
    for name in large:
        beside = f"Among {sizes[1]:,}"
        yield (
            f"{name}, among {sizes[0]:,} rows",
            beside,
            *in_turn(large[name], small[name], repeats),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    quick = parser.parse_args().quick
    print("| Measure | Beside | µs | µs beside | Ratio |\n| --- | --- | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as folder:
        people, repeats = (40, 2) if quick else (1200, 601)
        for part in (
            reading(folder, 100 if quick else 10_000, repeats),
            *(with_effects(folder, people, each, repeats) for each in ("assault", "chat", "nod")),
            at_scale(folder, (200, 100) if quick else (1_000_000, 10_000), repeats // 10 + 1),
        ):
            for name, other, ours, theirs in part:
                ratio = ours / max(theirs, 1e-9)
                print(
                    f"| {name} | {other} | {ours:,.0f} | {theirs:,.0f} | {ratio:.2f} |", flush=True
                )


if __name__ == "__main__":
    main()
