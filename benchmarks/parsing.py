"""Reading rules, beside an earlier commit, and laying them out. CPU time, best of several turns."""

import argparse
import gc
from pathlib import Path
from time import process_time

from versions import Version

from folkways.engine.logic.parse import parse_file
from folkways.engine.logic.source import Source
from folkways.engine.logic.syntax import Block
from folkways.tools.testing.parse import parse_steps

RULES = Path(__file__).parents[1] / "rules"


def parse(texts):
    """The seconds that the files take, with the steps of their tests."""
    gc.collect()
    started = process_time()
    for text in texts:
        for each in parse_file(Source.of("a.dl", text, shipped=True))[0]:
            if isinstance(each, Block) and each.word == "test":
                parse_steps(each)
    return process_time() - started


def lay_out(texts):
    from folkways.tools.layout.files import laid_out

    started = process_time()
    for text in texts:
        laid_out(text)
    return process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--commit", default="86152cb", help="by default, the last with lark's lexer"
    )
    parser.add_argument("--quick", action="store_true", help="a few files, beside this version")
    options = parser.parse_args()
    files, facts, turns = (5, 100, 1) if options.quick else (None, 100_000, 3)
    shipped = sorted(RULES.glob("**/*.dl"))
    cases = {
        f"The shipped {name}": [
            each.read_text("utf-8") for each in shipped if each.name.startswith("test_") == is_test
        ][:files]
        for name, is_test in (("rules", False), ("tests", True))
    }
    cases[f"{facts:,} facts"] = ["".join(f'owes(p{n}, "Ann", {n}).\n' for n in range(facts))]
    print("| Text | Lines | Parsing before, s | Now, s | Ratio | Laying out, s |")
    print("| --- |" + " ---: |" * 5)
    with Version(None if options.quick else options.commit) as peer, Version() as present:
        for name, texts in cases.items():
            times = [
                [each.call("parsing.parse", texts) for each in (peer, present)]
                for _ in range(turns)
            ]
            then, now = map(min, zip(*times, strict=True))
            lines = sum(text.count("\n") for text in texts)
            cells = f"{then:.2f} | {now:.2f} | {now / max(then, 1e-9):.2f} | {lay_out(texts):.2f}"
            print(f"| {name} | {lines:,} | {cells} |")


if __name__ == "__main__":
    main()
