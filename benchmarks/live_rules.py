"""What the editor's counts cost on the `court` rules, beside loading the save, in CPU time."""

import argparse
import statistics
import tempfile
import time
from importlib.resources import files
from pathlib import Path

from folkways.engine.disk import editing
from folkways.engine.logic.source import Source
from folkways.tools.lsp.live.contents import contents
from folkways.tools.lsp.live.town import Town
from folkways.worldgen import generate_world


def timed(call, *arguments):
    start = time.process_time()
    return call(*arguments), (time.process_time() - start) * 1000


def measure(save, paths):
    town, load = timed(Town, save)
    times = {"Taking in an edit": [], "One count": [], "One hover": []}
    for path in paths:
        text = path.read_text(encoding="utf-8") + "\nedited(1).\n"
        with editing({path: text}):
            times["Taking in an edit"].append(timed(town.follow, path)[1])
        for each in contents(Source.of(path.name, text)).counted():
            report, spent = timed(town.report, path, each.span.start, each.span.text)
            times["One count"].append(spent)
            times["One hover"].append(timed(getattr, report, "details")[1])
    print(f"{town.headline} opens in {load:,.0f} ms.\n")
    print("| Work | Times | Median, ms | Longest, ms | Longest, over opening the save |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for name, spent in times.items():
        middle, most = statistics.median(spent), max(spent)
        print(f"| {name} | {len(spent)} | {middle:,.0f} | {most:,.0f} | {most / load:.2f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--save", type=Path, help="a save of `court`, in place of a new one")
    options = parser.parse_args()
    folder = Path(str(files("folkways.rules") / "court" / "crimes.dl")).resolve().parent
    paths = sorted(each for each in folder.glob("*.dl") if not each.name.startswith("test_"))
    with tempfile.TemporaryDirectory() as scratch:
        save = options.save or Path(scratch, "court.folk")
        if not options.save:
            world = generate_world("court", 60 if options.quick else 1200, seed=1)
            world.advance(2 if options.quick else 240)
            world.save(save)
        measure(save, paths[:1] if options.quick else paths)


if __name__ == "__main__":
    main()
