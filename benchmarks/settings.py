"""What each shipped setting's rules cost: to load, and for a day beside its `norms.dl` alone.

The two towns of a setting play turn about, in CPU time.
"""

import argparse
import gc
from statistics import mean
from time import process_time

from folkways.worldgen import generate_world

SETTINGS = ("village", "prohibition", "court")
SMALL_TOWN = 30


def timed(work, *arguments):
    started = process_time()
    work(*arguments)
    return 1000 * (process_time() - started)


def make_ready(setting):
    generate_world(setting, people=SMALL_TOWN, seed=1).warm_up()


def days(setting, people, count):
    """The mean milliseconds of a day with all the rules, and with the norms alone."""
    whole, bare = (generate_world(setting, people=people, seed=1) for _ in range(2))
    bare.rules.reload(f"<{setting}/norms>", lose_state=True)
    for world in (whole, bare):
        world.warm_up()
        world.advance(count // 2)
    gc.collect()
    gc.freeze()
    runs = [(timed(whole.tick), timed(bare.tick)) for _ in range(count)]
    gc.unfreeze()
    return map(mean, zip(*runs, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="small towns, and a few days")
    people, count = (SMALL_TOWN, 2) if parser.parse_args().quick else (1200, 60)
    make_ready(SETTINGS[0])  # Imports the libraries, and loads the market's kernels.
    print(f"| A world of {SMALL_TOWN}, warmed up | First, ms | Again, ms | Ratio |")
    print("| --- | ---: | ---: | ---: |")
    for setting in SETTINGS[1:]:
        first, again = timed(make_ready, setting), timed(make_ready, setting)
        print(f"| {setting} | {first:.0f} | {again:.0f} | {again / first:.2f} |")
    print(f"\n| A day at {people:,} | All rules, ms | Norms alone, ms | Ratio |")
    print("| --- | ---: | ---: | ---: |")
    for setting in SETTINGS[:2]:
        whole, bare = days(setting, people, count)
        print(f"| {setting} | {whole:.1f} | {bare:.1f} | {whole / bare:.1f} |")


if __name__ == "__main__":
    main()
