"""Puts random programs to the compiler, pyDatalog, clingo and brute force, and checks every proof.

    python benchmarks/differential.py --programs 20000

Exits 1, printing the first program on which they disagree, if there is one.
"""

import argparse
import gc
import sys
import time
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from differential.compare import compare

ROWS = {
    "programs": "Programs on which all agree",
    "clingo": "of which clingo ran",
    "questions": "Questions",
    "proofs": "Proofs checked",
    "misses": "Near misses checked",
    "steps": "Steps checked",
    "failures": "Programs on which they disagree",
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--programs", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument(
        "--explain-every",
        type=int,
        default=1,
        metavar="N",
        help="check the explanations of only one program in N; the answers of all are compared",
    )
    parser.add_argument("--quick", action="store_true", help="run ten programs")
    options = parser.parse_args()
    seeds = range(
        options.first_seed, options.first_seed + (10 if options.quick else options.programs)
    )
    gc.freeze()
    gc.set_threshold(20_000)
    totals, start = Counter(), time.process_time()
    for done, seed in enumerate(seeds, 1):
        try:
            totals += compare(seed, explain=seed % options.explain_every == 0)
        except AssertionError as error:
            print(str(error).splitlines()[0] if totals["failures"] else error, file=sys.stderr)
            totals["failures"] += 1
        if done % 500 == 0:
            print(f"{done:,} of {len(seeds):,}; {totals['failures']} disagree", file=sys.stderr)
    print(f"| Seeds {seeds[0]:,} to {seeds[-1]:,} | Count |\n| --- | ---: |")
    for key, name in ROWS.items():
        print(f"| {name} | {totals[key]:,} |")
    print(f"| Seconds of CPU | {time.process_time() - start:,.0f} |")
    return bool(totals["failures"])


if __name__ == "__main__":
    sys.exit(main())
