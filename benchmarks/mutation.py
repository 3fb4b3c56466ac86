"""`folkways mutate`, against reading each edited file afresh and running every test that loads it.

The plain way is too slow for every edit, so it is timed on a sample, whose verdicts are compared.
"""

import argparse
import random
import time
from pathlib import Path

from folkways.engine.disk import editing
from folkways.engine.errors import FolkwaysError
from folkways.engine.logic import Primitives
from folkways.tools.mutation.campaign import Campaign
from folkways.tools.mutation.edits import Edit
from folkways.tools.mutation.report import summarise
from folkways.tools.mutation.targets import files_of_tests, rule_files
from folkways.tools.mutation.trials import INVALID, SURVIVED
from folkways.tools.testing.stage import Rig, run_test
from folkways.tools.testing.suite import Suite
from folkways.tools.workers import cores

CORE = Path(__file__).parents[1] / "rules" / "core"
RIG = Rig("compiled", Primitives(), {}, lambda _: None, False, 2_000_000, explains=False)
NAME_GONE = ("no rule defines or uses it", "unknown draw", "unknown kind of story")
"""Faults that come of a name's last use having gone, which `mutate` does not count as a catch."""


def survives(edit: Edit, text: str, tests: list[Path]) -> bool:
    with editing({edit.path: edit.applied(text)}):
        for path in tests:
            suite = Suite(path)
            blocks = suite.cases.values() if edit.path in suite.paths.values() else ()
            for block in (each for each in blocks if each.word == "test"):
                try:
                    run_test(suite, block, RIG)
                except FolkwaysError as error:
                    if not any(each in str(error) for each in NAME_GONE):
                        return False
    return True


def measure(path: str, chosen: list[str], jobs: int, sample: int, survivors_only: bool) -> str:
    started, files = time.perf_counter(), rule_files([path])
    tests = files_of_tests([path], files, chosen)
    campaign = Campaign(files, tests)
    campaign.run(jobs, None, invariants=False)
    seconds, texts = time.perf_counter() - started, {each.path: each.source.text for each in files}
    loading = [each for each in campaign.results if each.verdict.outcome != INVALID]
    pool = [each for each in loading if not survivors_only or each.verdict.outcome == SURVIVED]
    drawn = random.Random(0).sample(pool, min(sample, len(pool)))
    started, agreed = time.perf_counter(), 0
    for each in drawn:
        if survives(each.edit, texts[each.edit.path], tests) == (each.verdict.outcome == SURVIVED):
            agreed += 1
        else:
            print(f"Differs: {each.edit.path.name}:{each.edit.line}: {each.edit.description}")
    plain = (time.perf_counter() - started) / max(len(drawn), 1) * len(pool) / jobs
    score = summarise(files, campaign, invariants=False)["score"]
    ratio = f"{plain / seconds:.0f}" if drawn and not survivors_only else ""
    cells = len(campaign.results), len(campaign.tests), f"{score:.1f}%", f"{seconds:.1f}", ratio
    return f"| {Path(path).name} | {' | '.join(map(str, cells))} | {agreed} of {len(drawn)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", default=["<core>", str(CORE)])
    parser.add_argument("--tests", action="append", default=[])
    parser.add_argument("--workers", "--jobs", dest="jobs", type=int, default=cores())
    parser.add_argument("--sample", type=int, default=30, help="edits to try in the plain way")
    parser.add_argument("--survivors", action="store_true", help="draw only from the survivors")
    parser.add_argument("--quick", action="store_true", help="one small module, with its own tests")
    options = parser.parse_args()
    if options.quick:
        options.paths, options.tests = [str(CORE / "romance.dl")], [str(CORE / "test_romance.dl")]
        options.jobs, options.sample = 1, 3
    print("| Rules | Edits | Tests | Score | Seconds | Times as quick | Same verdict |")
    print("| --- | ---: | ---: | ---: | ---: | ---: | ---: |")
    for path in options.paths:
        print(measure(path, options.tests, options.jobs, options.sample, options.survivors))


if __name__ == "__main__":
    main()
