"""Finds what is wrong with a file of rule tests, without running them."""

from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path

from folkways.engine.acts.vocabulary import actions_tested
from folkways.engine.domains import domains_of, listed_actions
from folkways.engine.errors import FolkwaysError
from folkways.engine.logic import Bundle, Primitives, Problem, RuleError
from folkways.engine.logic.check import PlannerFor, check, check_goal
from folkways.engine.logic.errors import raise_any
from folkways.engine.logic.program import Program
from folkways.engine.logic.states import Host
from folkways.engine.logic.syntax import Fact
from folkways.predicates.standard import standard_primitives
from folkways.tools.testing.history import check_kind
from folkways.tools.testing.options import Options
from folkways.tools.testing.parse import parse_invariant, setting_for
from folkways.tools.testing.rates import action_counted
from folkways.tools.testing.steps import Expect, Given, Invariant, Recorded, Step
from folkways.tools.testing.suite import Suite
from folkways.worldgen.setting import find_setting, rule_files


def check_tests(
    path: Path, primitives: Primitives | None = None, planner_for: PlannerFor | None = None
) -> None:
    """Raises one RuleError for all the tests that have faults, and for the rules they load."""
    suite = Suite(path)
    programs = _Programs(suite, primitives or Primitives(), planner_for)
    problems: list[Problem] = []
    for block in suite.cases.values():
        try:
            if block.word == "invariant":
                problems += _rate_faults(parse_invariant(block), path, programs)
            else:
                problems += _faults(suite.steps(block), programs)
        except RuleError as error:
            problems += error.problems
    raise_any(problems)


class _Programs:
    """Loads the rules for each test. Those that differ only in rows share one program."""

    def __init__(self, suite: Suite, game: Primitives, planner_for: PlannerFor | None) -> None:
        self._suite, self._game, self._planner_for = suite, game, planner_for
        self._loaded: dict[Hashable, Program | RuleError] = {}

    def of(self, steps: list[Step]) -> Program:
        suite, game = self._suite, self._game
        bundle, troupe = suite.bundle(steps, game), suite.cast(steps)[0]
        options = frozenset(suite.options_asked(steps, game))
        facts = [step.fact for step in steps if isinstance(step, Given)]
        given = [
            each for each in facts if not (suite.names.shape_of(each) or self._adds_a_row(each))
        ]
        key = bundle.roots, options, troupe, *given
        if key not in self._loaded:
            Options().offer(standard := Primitives(), options)
            host = Host(cast=troupe.by_id if troupe else None)
            try:
                self._loaded[key] = check(bundle, game, standard, given, host, self._planner_for)
            except RuleError as error:
                self._loaded[key] = error
        if isinstance(loaded := self._loaded[key], RuleError):
            raise loaded
        return loaded

    def in_town(self, setting: Path | str, path: Path) -> Program | None:
        """The setting's rules with the file as a mod. A run says why, if they do not load."""
        with suppress(FolkwaysError):
            bundle = Bundle.read(*rule_files(find_setting(setting)), path)
            return check(bundle, self._game, standard_primitives(), planner_for=self._planner_for)
        return None

    def _adds_a_row(self, fact: Fact) -> bool:
        """Whether the rules have its predicate already. A given `stock` hides the engine's."""
        arities = self._suite.names.arities.get(fact.name)
        return fact.name != "stock" and arities == {len(fact.row)}


def _faults(steps: list[Step], programs: _Programs) -> list[Problem]:
    program = programs.of(steps)
    problems: list[Problem] = []
    for step in steps:
        try:
            if isinstance(step, Expect):
                check_goal(program, step.goal, ())
            elif isinstance(step, Recorded):
                check_kind(step, program)
        except RuleError as error:
            problems += error.problems
    return problems


def _rate_faults(invariant: Invariant, path: Path, programs: _Programs) -> list[Problem]:
    if not (invariant.rates and (program := programs.in_town(setting_for(invariant, path), path))):
        return []
    listed = listed_actions(program, domains_of(program))
    tested = actions_tested(each for rule in program.rules for each in rule.conditions)
    actions = None if listed is None else {*map(str, listed), *(str(e.value) for e in tested)}
    problems: list[Problem] = []
    for rate in invariant.rates:
        try:
            action_counted(rate, program, actions)
        except RuleError as error:
            problems += error.problems
    return problems
