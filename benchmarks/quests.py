"""What <core/quests> costs: a day in a town whose player does nothing, and listing the quests.

Two towns of one seed, with and without the module, take their days turn about. Times are CPU time.
"""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import mean, median

from basic import basic_town

WITHOUT = "#include <core/knowledge>.\n#include <core/triggers>.\n"
WITH = "#include <core/quests>.\n"


def timed(call, *arguments, **named):
    start = time.process_time()
    result = call(*arguments, **named)
    return (time.process_time() - start) * 1000, result


def town(people, text, folder):
    """A `prohibition` town on its basic norms alone: the whole setting includes the module."""
    rules = Path(folder) / "rules.dl"
    rules.write_text(text, encoding="utf-8")
    return basic_town(people, seed=1, mods=[rules])


def measure(people, days):
    with tempfile.TemporaryDirectory() as folder:
        plain, questing = town(people, WITHOUT, folder), town(people, WITH, folder)
    ratios, times, lengths, asked = [], [], [], []
    for _ in range(days):
        ratios.append(timed(questing.tick)[0] / max(timed(plain.tick)[0], 1e-6))
        taken, rows = timed(questing.query, "asks(Asker, Me, Kind, Subject)", Me=questing.player)
        times.append(taken)
        lengths.append(len(rows))
        asked.append(len(questing.query("approaches(Asker, Me)", Me=questing.player)))
    return median(ratios), median(times), mean(asked), mean(lengths)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    sizes, days = ((60,), 3) if parser.parse_args().quick else ((1200, 12000), 90)
    print("| People | A day, with over without | Listing, ms | People asked | Quests listed |")
    print("| ---: | ---: | ---: | ---: | ---: |")
    for people in sizes:
        print("| {:,} | {:.2f} | {:.1f} | {:.0f} | {:.1f} |".format(people, *measure(people, days)))


if __name__ == "__main__":
    main()
