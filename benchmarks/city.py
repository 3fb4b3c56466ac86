"""A city of 120,000 with 1,200 in focus: making it, its day beside the release's town, its slices.

The focus is scattered over the city, and a tenth of it changes every day. The release plays its own
`prohibition` of 1,200, turn about with the city, in CPU time.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean, median
from time import process_time

from basic import basic_town
from slices import print_measures, print_steps, slice_rows, step_rows
from versions import RELEASE, Version, peak_memory

from folkways.engine import manage_collector
from folkways.worldgen import generate_world

IN_A_ROW = 5


class Camera:
    """Moves the focus along the city's people, taken in a random order, and times that."""

    def __init__(self, world, size):
        self.world, self.size, self.people = world, size, world.people
        Random(1).shuffle(self.people)
        self.first, self.times = 0, []

    def move(self):
        near = self.people[self.first : self.first + self.size]
        self.first = (self.first + self.size // 10) % max(1, len(self.people) - self.size)
        self.times.append(timed(self.world.focus, near)[0])


def timed(call, *arguments):
    started = process_time()
    result = call(*arguments)
    return 1000 * (process_time() - started), result


def day_rows(camera, peer, rounds):
    days, peer_days, counts, seconds = [], [], Counter(), Counter()
    for _ in range(rounds):
        peer_days += [peer.call("release.day")[0] for _ in range(IN_A_ROW)]
        for _ in range(IN_A_ROW):
            camera.move()
            taken, day = timed(camera.world.tick)
            days.append(taken)
            seconds.update(day.seconds)
            for kind in ("event", "trade", "birth", "wedding", "death"):
                counts[kind] += len(day.news(kind))
    rows = [(f"{kind.title()}s a day", f"{n / len(days):,.1f}") for kind, n in counts.items()]
    for middle in (median, mean):
        now, then = middle(days), middle(peer_days)
        name = f"{middle.__name__.title()} day in focus / the release's town"
        rows.append((name, f"{now:.1f} / {then:.1f} ms = {now / then:.2f}x"))
    shares = (f"{name} {taken / seconds.total():.0%}" for name, taken in seconds.most_common(7))
    return [*rows, ("Where it goes", ", ".join(shares))]


def read_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=120_000)
    parser.add_argument("--focus", type=int, default=1200, help="how many are in focus")
    parser.add_argument("--setting", default="prohibition", help="or `basic`: its norms.dl alone")
    parser.add_argument("--settle", type=int, default=180, help="days that each plays beforehand")
    parser.add_argument("--days", type=int, default=100, help="for each measure with a focus")
    parser.add_argument("--unfocused", type=int, default=2, help="days for each measure without")
    parser.add_argument("--quick", action="store_true", help="a small town, beside today's code")
    if parser.parse_args().quick:
        parser.set_defaults(people=100, focus=30, setting="basic", settle=2, days=5, unfocused=1)
    return parser.parse_args()


def main():
    options = read_options()
    if options.setting == "basic":
        taken, world = timed(basic_town, options.people, 1)
    else:
        taken, world = timed(generate_world, options.setting, options.people, 1)
    rows = [(f"Generating {options.people:,} people", f"{taken / 1000:.1f} s")]
    rows.append(("Peak memory, once generated", peak_memory()))
    rows.append(("`warm_up`", f"{timed(world.warm_up)[0] / 1000:.1f} s"))
    rows.append(("`manage_collector`", f"{timed(manage_collector)[0] / 1000:.1f} s"))
    camera = Camera(world, options.focus)
    for _ in range(options.settle):
        camera.move()
        world.tick()
    with (
        tempfile.TemporaryDirectory() as folder,
        Version(None if options.quick else RELEASE) as peer,
    ):
        path = str(Path(folder, "town.folk"))
        peer.call("release.make", "prohibition", options.focus, options.settle, path)
        peer.call("release.load", path)
        rows += day_rows(camera, peer, max(1, options.days // IN_A_ROW))
    rows.append((f"Moving a focus of {options.focus:,}", f"{median(camera.times):.2f} ms"))
    rows += slice_rows(world, options.days, each_day=camera.move)
    print_measures([*rows, ("Peak memory, after play", peak_memory())])
    print_steps("With a focus", step_rows(world, options.days, camera.move))
    if options.unfocused:
        world.focus(None)
        print_measures(slice_rows(world, options.unfocused, ", with no focus"))
        print_steps("With no focus", step_rows(world, options.unfocused))


if __name__ == "__main__":
    main()
