"""Whether the rules can answer the engine's questions in the way that it asks them."""

from collections.abc import Iterator

from folkways.engine.logic import Problem, RuleError
from folkways.engine.logic.link import APART
from folkways.engine.logic.plan import Planner
from folkways.engine.logic.program import Predicate, Program
from folkways.engine.logic.rulebook import find_predicate
from folkways.engine.logic.source import whole
from folkways.engine.schema import QUESTIONS


def given_places(marks: str) -> tuple[int, ...]:
    return tuple(place for place, mark in enumerate(marks) if mark == "+")


def engine_questions(program: Program) -> Iterator[tuple[Predicate, tuple[int, ...]]]:
    """Each predicate that the engine would ask, with the positions that it gives."""
    for name, question in QUESTIONS.items():
        key = name + APART * bool(question.module)
        if predicate := find_predicate(program, key, question.arity):
            yield predicate, question.given


def unanswerable(planner: Planner) -> Iterator[Problem]:
    for predicate, given in engine_questions(planner.program):
        if planner.answerable(predicate.key, given):
            continue
        asked = f"the engine asks `{predicate.name}({', '.join(QUESTIONS[predicate.name].marks)})`"
        if predicate.primitive and predicate.primitive.mode_for(given) is None:
            yield Problem(whole("--primitives"), f"{asked}, and the primitive has no such mode")
        for rule in predicate.rules:
            try:
                planner.rule(rule, given)
            except RuleError as error:
                cause = error.problems[0]
                how = "giving only the + arguments" if given else "giving no argument"
                message = f"{asked}, {how}: {cause.message}"
                yield Problem(cause.span, message, cause.hint)
