"""How long the prose takes when the chronicle is full, beside the call that gives its data.

Nobody reacts to the deeds, so that filling the chronicle is quick. A tenth of them are secret.
"""

import argparse
import gc
import random
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from folkways.worldgen import create_society

RULES = """
#include <core>.
#include <core/knowledge>.
#include <core/chronicle>.
action(snub).  action(slander).
secret(E) :- event(E, slander, _, _, _).
%! {Actor} snubbed {Victim} {|} {Actor} cut {Victim} dead
notable(E, 2) :- event(E, snub, Actor, Victim, _).
%! {Actor} slandered {Victim}
notable(E, 3) :- event(E, slander, Actor, Victim, _).
"""
DEEDS_A_DAY = 20
READS = 50
BUSY_SHARE = 0.02


def filled(entries, people):
    with TemporaryDirectory() as folder:
        rules = Path(folder, "rules.dl")
        rules.write_text(RULES, encoding="utf-8")
        society = create_society([rules])
    dice = random.Random(1)
    for number in range(entries):
        actor, victim = dice.sample(people, 2)
        actor = "busy" if dice.random() < BUSY_SHARE else actor
        society.act("slander" if dice.random() < 0.1 else "snub", actor, victim)
        if number % DEEDS_A_DAY == 0:
            society.tick()
    return society


def ms(read, subjects):
    times = []
    for each in subjects:
        started = process_time()
        read(each)
        times.append(1000 * (process_time() - started))
    return median(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    entries, size = (500, 60) if parser.parse_args().quick else (100_000, 1200)
    people = [f"person {n}" for n in range(size)]
    society = filled(entries, people)
    gc.collect()
    gc.freeze()
    week = [society.day - 6] * READS
    cases = [
        ("A life", society.life_of, society.chronicle, people[:READS]),
        ("The busiest life", society.life_of, society.chronicle, ["busy"] * READS),
        ("A week's news", society.news, partial(society.chronicle, None), week),
    ]
    print(f"| Among {len(society.chronicle()):,} entries | Entries | Prose, ms | Data, ms |")
    print("| --- | ---: | ---: | ---: |")
    for name, prose, data, subjects in cases:
        for suffix, believer in (("", None), (", as someone believes it", people[-1])):
            count = median(len(data(each, according_to=believer)) for each in subjects)
            times = [ms(partial(call, according_to=believer), subjects) for call in (prose, data)]
            print(f"| {name}{suffix} | {count:,.0f} | {times[0]:.2f} | {times[1]:.2f} |")


if __name__ == "__main__":
    main()
