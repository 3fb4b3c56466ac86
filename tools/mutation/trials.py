"""What a worker does: sees which edits each test reaches, and runs those tests on the edits."""

import gc
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from folkways.engine.disk import editing
from folkways.engine.errors import FolkwaysError
from folkways.engine.logic import Primitives, Rulebook, RuleError
from folkways.engine.logic.lexer import Kind, code_tokens
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Block, Clause, Fact
from folkways.engine.logic.unanswerable import Unanswerable
from folkways.tools.loading import load_code
from folkways.tools.mutation.edits import Edit, edited
from folkways.tools.mutation.reach import Reach, Wanted
from folkways.tools.mutation.relays import Relays
from folkways.tools.testing.expectations import Unmet
from folkways.tools.testing.parse import parse_invariant
from folkways.tools.testing.stage import Rig, run_test
from folkways.tools.testing.steps import Act, Recorded
from folkways.tools.testing.suite import Suite

CAUGHT, RUNAWAY, SURVIVED, INVALID = "caught", "runaway", "survived", "invalid"
_LEAST_BUDGET, _BUDGET_TIMES = 2_000_000, 20
"""A query on edited rules may take this many steps, and this many times those of its whole test."""


class Case(NamedTuple):
    """A test or an invariant. `steps` is the work that it took on the rules as they are."""

    path: Path
    name: str
    steps: int = 0


@dataclass(frozen=True, slots=True)
class Verdict:
    """`case` is the test that failed, and `fault` says why an invalid edit does not load."""

    outcome: str
    case: Case | None = None
    fault: str = ""


@dataclass(slots=True)
class Survey:
    """By an edit's number: the tests that reach it, each with how likely it is to catch it."""

    reached: dict[int, dict[Case, float]]
    faults: dict[int, str]
    needing_more: set[int]
    failures: list[str]
    """The message of each test that fails on the rules as they are."""


class Bench:
    """One process's tests, with all that it keeps from one edit to the next.

    `texts` are the files as they were at the start, so a designer can go on editing meanwhile.
    """

    def __init__(self, texts: Mapping[Path, str], primitives: str | None) -> None:
        self._texts = texts
        code = load_code(primitives)
        objects = code["objects"] if isinstance(code.get("objects"), Mapping) else {}
        game = code.get("primitives", Primitives())
        self._rig = Rig("compiled", game, objects, lambda _: None, False)
        self._relays = Relays()
        self._reach = Reach(self._relays)
        self._suite = cache(self._read_suite)
        self._statements = cache(self._read_statements)

    def survey(self, path: Path, edits: Mapping[int, Edit]) -> Survey:
        """Runs a file's tests. The edits are to files that it loads."""
        suite, found = self._suite(path), Survey({}, {}, set(), [])
        wanted: dict[Clause | Fact, dict[int, str]] = {}
        for number, edit in edits.items():
            wanted.setdefault(self._statement(path, edit), {})[number] = edit.text
        words = {each: _words([each.span]) for each in wanted}
        tests = {name: each for name, each in suite.cases.items() if each.word == "test"}
        for name, test in tests.items():
            try:
                steps, reached = self._listen(suite, test, wanted, found)
            except FolkwaysError as error:
                found.failures.append(f'The test "{name}" fails:\n{error}')
                continue
            said = _words([step.span for step in suite.steps(test)])
            for statement, numbers in wanted.items():
                for number in reached.intersection(numbers):
                    shared = len(said & words[statement]) / (len(said) + len(words[statement]))
                    odds = shared + (number in self._reach.asked_about)
                    found.reached.setdefault(number, {})[Case(path, name, steps)] = odds
        if not tests:
            self._vet(suite, wanted, found)
        return found

    def judge(self, edits: Sequence[tuple[Edit, list[Case], bool]]) -> list[Verdict]:
        """Runs each edit's tests until one fails, and tries that one first on the next edit.

        The flag says that relays may run the edit: every rule can be asked as it could before.
        """
        verdicts, killers = list[Verdict](), dict[Case, int]()
        for edit, cases, can_relay in edits:
            verdict = Verdict(SURVIVED)
            for case in sorted(cases, key=lambda each: -killers.get(each, 0)):
                if (verdict := self._try(edit, case, can_relay)).outcome != SURVIVED:
                    killers[case] = len(verdicts) + 1
                    break
            verdicts.append(verdict)
        return verdicts

    def check_invariant(self, case: Case) -> list[str]:
        """Its failure on the rules as they are, if it has one."""
        try:
            self._run_invariant(case, self._rig)
        except FolkwaysError as error:
            return [f'The invariant "{case.name}" fails:\n{error}']
        return []

    def _listen(
        self, suite: Suite, test: Block, wanted: Wanted, found: Survey
    ) -> tuple[int, set[int]]:
        """The steps that a test takes, and the edits that it reaches."""
        self._clear_up()
        steps, reach, books = suite.steps(test), self._reach, list[Rulebook]()
        acts = {step.action for step in steps if isinstance(step, Act)}
        acts |= {step.name for step in steps if isinstance(step, Recorded)}
        said = _words([step.span for step in steps])
        stories = {e.head.name for e in suite.statements if isinstance(e, Clause) and e.is_story}
        reach.begin(wanted, acts, reads_causes=bool(said & {"story", "led_to", *stories}))

        def watch(book: Rulebook) -> None:
            books.append(book)
            book.intercept(reach.tapped)

        try:
            run_test(suite, test, replace(self._rig, watch=watch, explains=False))
        except FolkwaysError:
            # It fails, or else is too much for relays.
            run_test(suite, test, replace(self._rig, watch=books.append))
            reach.reached = {number for numbers in wanted.values() for number in numbers}
        found.faults |= reach.faults
        found.needing_more |= reach.needing_more
        return books[-1].meter.spent, reach.reached

    def _vet(self, suite: Suite, wanted: Wanted, found: Survey) -> None:
        """With no test to run, it can still tell which edits do not load, if the file does."""
        game = self._rig.primitives
        self._reach.begin(wanted, (), reads_causes=False)
        with suppress(RuleError):
            book = Rulebook(suite.bundle([], game), primitives=game, standalone=True)
            book.intercept(self._reach.tapped)
        found.faults |= self._reach.faults

    def _try(self, edit: Edit, case: Case, can_relay: bool) -> Verdict:
        self._clear_up()
        suite, budget = self._suite(case.path), _LEAST_BUDGET + _BUDGET_TIMES * case.steps
        block, rig = suite.cases[case.name], replace(self._rig, budget=budget, explains=False)
        towns: list[Rulebook] = []
        try:
            if block.word == "test":
                old = self._statement(case.path, edit)
                self._run(suite.with_statement(old, edited(old, edit.text)), block, rig, can_relay)
            else:
                with editing({**self._texts, edit.path: edit.applied(self._texts[edit.path])}):
                    self._run_invariant(case, replace(rig, watch=towns.append))
        except Unanswerable as error:
            return Verdict(INVALID, fault=error.message)
        except FolkwaysError as error:
            if isinstance(error.__cause__, Unanswerable):
                return Verdict(INVALID, fault=error.__cause__.message)
            cause = error.__cause__ if isinstance(error, Unmet) else error
            ran_away = isinstance(cause, RuleError) and "used up the" in cause.message
            if isinstance(error, RuleError) and not (block.word == "test" or towns or ran_away):
                return Verdict(INVALID, fault=error.message)  # No town could be made with it.
            return Verdict(RUNAWAY if ran_away else CAUGHT, case)
        return Verdict(SURVIVED)

    def _clear_up(self) -> None:
        """Frees the last test's society, which is quickest while it is young and still cached."""
        self._reach.stop()
        gc.collect(0)

    def _run(self, suite: Suite, test: Block, rig: Rig, can_relay: bool) -> None:
        if can_relay:
            running = self._relays.running
            relayed = replace(rig, watch=lambda book: book.intercept(running), is_vetted=True)
            with suppress(RuleError):
                return run_test(suite, test, relayed)
        return run_test(suite, test, rig)

    def _run_invariant(self, case: Case, rig: Rig) -> None:
        from folkways.tools.testing.invariants import run_invariant

        run_invariant(parse_invariant(self._suite(case.path).cases[case.name]), case.path, rig)

    def _statement(self, path: Path, edit: Edit) -> Clause | Fact:
        return self._statements(path)[edit.path, edit.start, edit.end]

    def _read_suite(self, path: Path) -> Suite:
        with editing(self._texts):
            return Suite(path)

    def _read_statements(self, path: Path) -> dict[tuple[Path | None, int, int], Clause | Fact]:
        suite = self._suite(path)
        return {
            (suite.paths.get(each.span.source.portable), each.span.start, each.span.end): each
            for each in suite.statements
            if isinstance(each, Clause | Fact)
        }


def _words(spans: Sequence[Span]) -> set[str]:
    found = (token for span in spans for token in code_tokens(span.text))
    return {token.text for token in found if token.kind in (Kind.NAME, Kind.NUMBER)}
