"""Makes every edit to some files, and shares out the work of judging them."""

import gc
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from folkways.engine.errors import FolkwaysError, InputError
from folkways.tools.mutation.edits import Edit
from folkways.tools.mutation.kinds import Kinds
from folkways.tools.mutation.operators import edits_of
from folkways.tools.mutation.targets import RuleFile, shown
from folkways.tools.mutation.trials import INVALID, SURVIVED, Bench, Case, Survey, Verdict
from folkways.tools.progress import progress_bar
from folkways.tools.testing.suite import Suite
from folkways.tools.text import counted
from folkways.tools.workers import processes

_EDITS_WORTH_A_PROCESS = 40
_FAILURES_SHOWN = 3

Each = Callable[[str, Sequence[tuple[Any, ...]]], Iterable[Any]]
"""Calls the `Bench` method of some name with each of many arguments, and gives the results."""


@dataclass(slots=True)
class Result:
    """`reached_by` are the tests in which the edit changes what its rule gives, likeliest first."""

    edit: Edit
    verdict: Verdict = field(default_factory=lambda: Verdict(SURVIVED))
    reached_by: list[Case] = field(default_factory=list)
    can_relay: bool = True


class Campaign:
    """Raises FolkwaysError if no test loads any of the files."""

    def __init__(self, files: Sequence[RuleFile], tests: Sequence[Path]) -> None:
        paths, suites = {each.path for each in files}, {path: Suite(path) for path in tests}
        self._loads = {path: paths & {*suite.paths.values()} for path, suite in suites.items()}
        cases = {
            Case(path, name): block.word
            for path, suite in suites.items()
            for name, block in suite.cases.items()
            if self._loads[path]
        }
        self.tests = [case for case, word in cases.items() if word == "test"]
        self.invariants = [case for case, word in cases.items() if word != "test"]
        if not cases:
            first = shown(files[0].path)
            raise InputError(
                f"no test loads {first if len(files) == 1 else 'these rules'}: write some in "
                f'{first.with_name(f"test_{first.stem}.dl")}, after `#include "{first.name}".`, '
                "or say where they are with --tests"
            )
        self._loads = {case.path: self._loads[case.path] for case in cases}
        self.untested = sorted(paths - set[Path]().union(*self._loads.values()))
        self._loads |= {path: {path} for path in self.untested}
        self._texts = {each.path: each.source.text for each in files if each.source}
        for suite in suites.values():
            for source in {each.span.source for each in suite.statements}:
                if source.scope is source:
                    self._texts[suite.paths[source.portable]] = source.text
        self.results = [
            Result(edit)
            for file in files
            for edit in edits_of(file.path, file.statements, Kinds(file.loaded))
        ]

    def run(self, jobs: int, primitives: str | None, *, invariants: bool) -> None:
        """Fills in the results. Raises FolkwaysError if a test fails on the rules as they are.

        A file's own tests go first, so that few edits are left to compare in all the others.
        """
        own = {test: {f for f in files if _is_own(test, f)} for test, files in self._loads.items()}
        others = {test: files - own[test] for test, files in self._loads.items()}
        jobs = min(jobs, 1 + len(self.results) // _EDITS_WORTH_A_PROCESS)
        with _benches(jobs, self._texts, primitives) as each:
            if invariants:
                checks = each("check_invariant", [(case,) for case in self.invariants])
                _refuse([failure for found in checks for failure in found])
            for label, loads in (("their own tests", own), ("other tests", others)):
                self._judge(each, label, self._survey(each, label, loads))
            if invariants and self.invariants:
                self._judge(each, "invariants", dict.fromkeys(self._left(), self.invariants))

    def _left(self) -> dict[int, Edit]:
        results = enumerate(self.results)
        return {n: each.edit for n, each in results if each.verdict.outcome == SURVIVED}

    def _survey(
        self, each: Each, label: str, loads: Mapping[Path, set[Path]]
    ) -> dict[int, list[Case]]:
        left = self._left()
        jobs = [
            (test, {number: edit for number, edit in left.items() if edit.path in files})
            for test, files in loads.items()
            if files
        ]
        jobs.sort(key=lambda job: -len(job[1]))  # So that no worker is left alone with a long one.
        surveys: list[Survey] = []
        with progress_bar(f"Running {label}", len(jobs)) as advance:
            for survey in each("survey", jobs):
                surveys.append(survey)
                advance()
        _refuse([failure for survey in surveys for failure in survey.failures])
        odds: dict[int, dict[Case, float]] = {}
        for survey in surveys:
            for number, fault in survey.faults.items():
                self.results[number].verdict = Verdict(INVALID, fault=fault)
            for number in survey.needing_more:
                self.results[number].can_relay = False
            for number, cases in survey.reached.items():
                odds.setdefault(number, {}).update(cases)
        likeliest = {
            number: sorted(odds[number], key=lambda case: -odds[number][case])
            for number in self._left()
            if number in odds
        }
        for number, found in likeliest.items():
            self.results[number].reached_by += found
        return likeliest

    def _judge(self, each: Each, label: str, cases: Mapping[int, list[Case]]) -> None:
        """The edits to one statement go together, however many workers there are."""
        results = self.results
        by_statement = groupby(cases, lambda n: (results[n].edit.path, results[n].edit.start))
        groups = [[*numbers] for _, numbers in by_statement]
        jobs = [([(results[n].edit, cases[n], results[n].can_relay) for n in g],) for g in groups]
        with progress_bar(f"Trying edits on {label}", len(cases)) as advance:
            for group, verdicts in zip(groups, each("judge", jobs), strict=True):
                for number, verdict in zip(group, verdicts, strict=True):
                    results[number].verdict = verdict
                    advance()


def _is_own(test: Path, file: Path) -> bool:
    """A file's own tests are in itself, or named after it, as `test_quests_and_law.dl` is."""
    return f"_{file.stem.lower()}_" in f"_{test.stem.lower()}_"


def _refuse(failures: Sequence[str]) -> None:
    if failures:
        ending = f"With no edit made, {counted(len(failures), 'test fails', 'tests fail')}."
        advice = "Mend that first. If conftest.py gives them primitives, add --primitives."
        raise FolkwaysError("\n\n".join([*failures[:_FAILURES_SHOWN], f"{ending} {advice}"]))


@contextmanager
def _benches(jobs: int, texts: Mapping[Path, str], primitives: str | None) -> Iterator[Each]:
    if jobs == 1:
        bench = Bench(texts, primitives)
        yield lambda method, calls: (_call(bench, method, arguments) for arguments in calls)
        return
    with processes(jobs, killed="a worker was killed; try fewer --workers") as pool:
        yield lambda method, calls: pool.map(partial(_work, texts, primitives, method), calls)


_bench: list[Bench] = []
"""A worker's one bench, once it has had a job."""


def _work(
    texts: Mapping[Path, str], primitives: str | None, method: str, arguments: tuple[Any, ...]
) -> Any:
    if not _bench:
        _bench.append(Bench(texts, primitives))
    return _call(_bench[0], method, arguments)


def _call(bench: Bench, method: str, arguments: tuple[Any, ...]) -> Any:
    """The bench collects its own garbage, which saves walking all the kept code again and again."""
    gc.disable()
    try:
        return getattr(bench, method)(*arguments)
    finally:
        gc.enable()
