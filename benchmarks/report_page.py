"""The size of `folkways report`'s page, and how long it takes to write, open and browse.

Opening is timed in headless Chromium, where there is one on PATH.
"""

import argparse
import shutil
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from folkways.tools.report.page import render
from folkways.worldgen import generate_world, load_world

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from report.browser import Browser

REPEATS = 3
FULL_CHRONICLE = 50_000
EVERYTHING_IS_NOTABLE = """\
#include <core/chronicle>.
%! {Actor} was seen to {Action} with {Target}
notable(E, 1) :- event(E, Action, Actor, Target, _).
"""
# An expression for each view's fragment, which picks a busy case.
VIEWS = {
    "Person": "document.querySelector('#standing section:last-child a')?.hash ?? '#person=0'",
    "Search": "'#find=ro'",
    "Timeline": "'#timeline'",
    "Event": "eventAddress(events.reduce("
    "(a, b) => (b.consequences.length > a.consequences.length ? b : a), events[0]) ?? {})",
    "Feud": "town.feuds.length ? feudAddress(town.feuds[0]) : '#feuds'",
}


def busy(browser):
    """The main thread's CPU time since the page opened: parsing, script, layout and paint."""
    metrics = browser.call("Performance.getMetrics")["metrics"]
    return next(each["value"] for each in metrics if each["name"] == "ThreadTime")


def browsing(browser, page):
    """The best times to open the page, and then to show each view."""
    browser.call("Performance.enable")
    browser.open(page)
    fragments = [browser.evaluate(each) for each in VIEWS.values()]
    runs = []
    for _ in range(REPEATS):
        browser.open(page)
        marks = [0, busy(browser)]
        for fragment in fragments:
            browser.evaluate(f"location.hash = {fragment!r}")
            browser.settle()
            marks.append(busy(browser))
        runs.append([after - before for before, after in pairwise(marks)])
    return [f"{min(times) * 1000:.0f} ms" for times in zip(*runs, strict=True)]


def towns(options, folder):
    if options.saves:
        yield from map(load_world, options.saves)
        return
    for people, days in [(100, 5)] if options.quick else [(1200, 1095), (12_000, 120)]:
        world = generate_world("prohibition", people=people, seed=7)
        world.advance(days)
        yield world
    (folder / "all.dl").write_text(EVERYTHING_IS_NOTABLE, encoding="utf-8")
    people, entries = (100, 100) if options.quick else (1200, FULL_CHRONICLE)
    world = generate_world("prohibition", people=people, seed=7, mods=[folder / "all.dl"])
    while len(world.chronicle()) < entries:
        world.advance(5)
    yield world


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("saves", nargs="*", help="measure these towns instead")
    parser.add_argument("--quick", action="store_true")
    options = parser.parse_args()
    print(f"| People | Day | Entries | Page | Write | Open | {' | '.join(VIEWS)} |")
    print("| ---: " * (6 + len(VIEWS)) + "|")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        page, program = Path(folder) / "town.html", shutil.which("chromium")
        browser = program and Browser(program, Path(folder) / "profile")
        try:
            for world in towns(options, Path(folder)):
                started = time.process_time()
                size = page.write_bytes(render(world).encode())
                took = time.process_time() - started
                entries = len(world.chronicle()) if world.view.chronicled else 0
                row = [f"{each:,}" for each in (len(world.people), world.day, entries)]
                row += [f"{size / 1e6:.1f} MB", f"{took:.1f} s"]
                row += browsing(browser, page) if browser else ["-"] * (1 + len(VIEWS))
                print(f"| {' | '.join(row)} |", flush=True)
        finally:
            if browser:
                browser.close()


if __name__ == "__main__":
    main()
