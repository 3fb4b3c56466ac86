"""Finds what is wrong with a file of rule tests, without running them."""

from pathlib import Path

from folkways.engine.logic import Primitives, Problem, Rulebook, RuleError
from folkways.engine.logic.check import check_goal
from folkways.engine.logic.errors import raise_any
from folkways.engine.logic.states import Host
from folkways.engine.logic.syntax import Block
from folkways.tools.testing.history import check_kind
from folkways.tools.testing.options import Options
from folkways.tools.testing.parse import parse_invariant
from folkways.tools.testing.steps import Expect, Given, Recorded
from folkways.tools.testing.suite import Suite


def check_tests(path: Path, primitives: Primitives | None = None) -> None:
    """Raises one RuleError for all the tests that have faults, and for the rules they load."""
    suite, game = Suite(path), primitives or Primitives()
    problems: list[Problem] = []
    for block in suite.cases.values():
        try:
            if block.word == "invariant":
                parse_invariant(block)
            else:
                problems += _faults(suite, block, game)
        except RuleError as error:
            problems += error.problems
    raise_any(problems)


def _faults(suite: Suite, test: Block, game: Primitives) -> list[Problem]:
    steps = suite.steps(test)
    bundle, troupe, standard = suite.bundle(steps, game), suite.cast(steps)[0], Primitives()
    given = [step.fact for step in steps if isinstance(step, Given)]
    Options().offer(standard, suite.options_asked(steps, game))
    book = Rulebook(
        bundle,
        primitives=game,
        standard=standard,
        standalone=True,
        given=[fact for fact in given if not suite.names.shape_of(fact)],
        host=Host(cast=troupe.by_id if troupe else None),
    )
    problems: list[Problem] = []
    for step in steps:
        try:
            if isinstance(step, Expect):
                check_goal(book.program, step.goal, ())
            elif isinstance(step, Recorded):
                check_kind(step, book.program)
        except RuleError as error:
            problems += error.problems
    return problems
