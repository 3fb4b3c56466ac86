"""A town left alone for years: do feuds flare and die down, and does its memory level off?

Each cell is the lowest and highest over the seeds.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from basic import basic_town

MONTH = 30
COLUMNS = {
    "People": ".0f",
    "Events a day": ".0f",
    "Ambushes, quietest month": ".0f",
    "Ambushes, worst month": ".0f",
    "Relationships that are grudges": ".1%",
    "Relationships": ",.0f",
    "History elements": ",.0f",
    "Events kept": ",.0f",
}


def play(seed, people, years, days):
    world, rows = basic_town(people, seed), []
    extremes = []
    for _ in range(years):
        events, ambushes = 0, Counter()
        for day in range(days):
            happened = world.tick().events
            events += len(happened)
            ambushes[min(day // MONTH, 11)] += sum(each.action == "ambush" for each in happened)
            extremes.append(len(world.people))
        pairs = world.query("knows(A, B)")
        rows.append(
            (
                len(world.people),
                events / days,
                min(ambushes.values()),
                max(ambushes.values()),
                len(world.query("resents(A, B)")) / len(pairs),
                len(pairs),
                sum(len(world.opinion(*pair).history) for pair in pairs),
                len(world.query("event(E, _, _, _, _)")),
            )
        )
    return rows, min(extremes), max(extremes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    for name, default in (("--people", 1200), ("--years", 10), ("--seeds", 10)):
        parser.add_argument(name, type=int, default=default)
    given = parser.parse_args()
    people, years, seeds = (60, 2, 2) if given.quick else (given.people, given.years, given.seeds)
    one = partial(play, people=people, years=years, days=20 if given.quick else 365)
    with ProcessPoolExecutor() as processes:
        runs = list(processes.map(one, range(1, seeds + 1)))

    print(f"| Year | {' | '.join(COLUMNS)} |\n|{' ---: |' * (len(COLUMNS) + 1)}")
    for year in sorted({1, 2, years // 2, 3 * years // 4, years} & set(range(1, years + 1))):
        cells = [
            " to ".join(dict.fromkeys(format(each, form) for each in (min(values), max(values))))
            for values, form in zip(
                zip(*(rows[year - 1] for rows, _, _ in runs), strict=True),
                COLUMNS.values(),
                strict=True,
            )
        ]
        print(f"| {year} | {' | '.join(cells)} |")
    low, high = min(run[1] for run in runs), max(run[2] for run in runs)
    print(f"\nOn every day the population was from {low:,} to {high:,}; the target is {people:,}.")


if __name__ == "__main__":
    main()
