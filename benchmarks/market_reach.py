"""How many economies are healthy as they are written, with the faults of those that are not.

The market's defaults were chosen on `tuning` and on `generated` economies from seed 0 up.
`held_out`, and generated economies from seed 1,000,000 up, are for measuring only.
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from folkways.engine.market import Economy
from folkways.tools.economy.sensible import sensible_economy
from folkways.tools.economy.trial import Trial

HERE = Path(__file__).parent
FILES = {
    "tuning": [
        *sorted(HERE.glob("economies/tuning/*.toml")),
        HERE.parent / "examples/economies/alchemy.toml",
    ],
    "examples": sorted(HERE.parent.glob("examples/economies/*.toml")),
    "held_out": sorted(HERE.glob("economies/held_out/*.toml")),
}
HELD_OUT = 1_000_000
SIZES = (range(3, 7), range(7, 15), range(15, 31))
FAULTS_SHOWN = 3


def faults_of(economy, traders, seed, rounds):
    health = Trial(economy, traders, rounds, (seed,)).health()
    return {target: found for target, found in health.faults().items() if found}


def described(faults):
    return "; ".join(
        f"{target}: {', '.join(found[:FAULTS_SHOWN])}{', ...' * (len(found) > FAULTS_SHOWN)}"
        for target, found in faults.items()
    )


def print_files(paths, traders, options):
    """An economy passes if it is healthy on 8 seeds of 10."""
    print(f"| Economy, {traders:,} traders | Healthy seeds | Faults of the first that is not |")
    print("| --- | ---: | --- |")
    passed = 0
    for path in paths:
        economy = Economy.load(path).with_settings(**options.changes)
        runs = [faults_of(economy, traders, seed, options.rounds) for seed in range(options.seeds)]
        healthy, first = runs.count({}), next(filter(None, runs), {})
        passed += 10 * healthy >= 8 * len(runs)
        print(f"| {path.stem} | {healthy} of {len(runs)} | {described(first)} |", flush=True)
    print(f"| passed | {passed} of {len(paths)} | |\n")


def print_generated(traders, options):
    """Each economy is run once, with its own seed."""
    print(f"| Generated, {traders:,} traders | Goods | Faults |\n| --- | ---: | --- |")
    runs, missed = [], Counter()
    for seed in range(options.first, options.first + options.economies):
        economy = Economy.from_text(sensible_economy(seed)).with_settings(**options.changes)
        faults = faults_of(economy, traders, seed, options.rounds)
        runs.append((len(economy.goods), not faults))
        missed.update(faults.keys())
        if faults:
            print(f"| {seed} | {len(economy.goods)} | {described(faults)} |", flush=True)
    for sizes in SIZES:
        band = [healthy for goods, healthy in runs if goods in sizes]
        print(f"| healthy | {sizes[0]} to {sizes[-1]} | {sum(band)} of {len(band)} |")
    healthy = sum(healthy for _, healthy in runs)
    print(f"| healthy | any | {healthy} of {len(runs)}, {healthy / len(runs):.0%} |")
    print(f"| missed | any | {', '.join(f'{t} {n}' for t, n in missed.most_common())} |\n")


def change(text):
    name, _, value = text.partition("=")
    return name, int(value) if value.isdigit() else float(value)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("sets", nargs="*", default=["tuning", "generated"], help="also held_out, examples, a file")
    add("--traders", type=int, nargs="+", help="default: 500, and 60 and 5,000 for generated")
    add("--rounds", type=int, default=10_000)
    add("--seeds", type=int, default=10, help="for each file")
    add("--economies", type=int, default=100, help="how many to generate")
    add("--first", type=int, default=HELD_OUT, help="the first one's seed")
    add("--set", type=change, action="append", default=[], metavar="NAME=VALUE", dest="changes")
    add("--show", type=int, metavar="SEED", help="print a generated economy, and stop")
    add("--quick", action="store_true")
    options = parser.parse_args()
    options.changes = dict(options.changes)
    if options.show is not None:
        print(sensible_economy(options.show), end="")
        return
    if options.quick:
        options.rounds, options.seeds, options.economies, options.first = 100, 1, 3, 0
    for name in options.sets:
        if name == "generated":
            for traders in options.traders or (60, 500, 5000):
                print_generated(traders, options)
        else:
            for traders in options.traders or (500,):
                print_files(FILES.get(name) or [Path(name)], traders, options)
    print(f"{time.process_time():.0f} s of CPU time.")


if __name__ == "__main__":
    main()
