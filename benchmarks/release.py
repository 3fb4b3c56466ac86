"""A day and an act now, beside an earlier commit's, which is taken from git history.

Each version has its own process and its own copy of one town. They play turn about, in CPU time.
"""

import argparse
import gc
import os
import subprocess
import sys
import tarfile
import tempfile
from io import BytesIO
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

RELEASE = "1fe1c22"
PACKAGES = ("engine", "predicates", "rules", "tools", "worldgen")


def serve():
    """Answers each line with the milliseconds that a day, or an act, has just taken."""
    from basic import basic_town

    world, rng = basic_town(1200, seed=1), Random(1)
    world.warm_up()
    world.advance(180)
    gc.collect()
    gc.freeze()
    gc.disable()
    for line in sys.stdin:
        pair = rng.sample(world.people, 2)
        started = process_time()
        world.tick() if line == "day\n" else world.act("assault", *pair)
        print(1000 * (process_time() - started), flush=True)


def start(environment):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen(
        [sys.executable, __file__, "--serve"], env=environment, text=True, **pipes
    )


def ask(server, what):
    print(what, file=server.stdin, flush=True)
    return float(server.stdout.readline())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default=RELEASE)
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        return serve()
    command = ["git", "archive", "--prefix=folkways/", options.commit, *PACKAGES]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[1])
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        with start(os.environ) as new, start({**os.environ, "PYTHONPATH": folder}) as old:
            print(
                f"| Median | Now, ms | {options.commit}, ms | Ratio |\n| --- | ---: | ---: | ---: |"
            )
            for what in ("day", "act"):
                runs = [[ask(each, what) for each in [new] * 5 + [old] * 5] for _ in range(80)]
                now = median(taken for run in runs for taken in run[:5])
                then = median(taken for run in runs for taken in run[5:])
                print(f"| {what.title()} | {now:.2f} | {then:.2f} | {now / then:.2f} |")
    return None


if __name__ == "__main__":
    main()
