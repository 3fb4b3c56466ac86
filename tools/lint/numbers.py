"""Answers to the engine that hold a word for a number, the reverse, or a number out of range."""

from collections.abc import Iterator

from folkways.engine.domains import Domains, kinds, of_operand
from folkways.engine.logic import Problem
from folkways.engine.logic.program import Predicate, Program
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Var
from folkways.engine.schema import MAX_DAYS, QUESTIONS, Argument, Kind
from folkways.tools.lint.questions import engine_questions
from folkways.tools.lint.words import constants_at


def unusable_answers(program: Program, domains: Domains) -> Iterator[Problem]:
    """Constants that the engine could not use on the day that their rule first fires."""
    for predicate, _ in engine_questions(program):
        question = QUESTIONS[predicate.name]
        for place, argument in enumerate(question.arguments):
            for values, span in _answers(predicate, place, domains):
                needs = [_unmet_need(value, argument) for value in values]
                if all(needs):
                    subject = f"argument {place + 1} of `{predicate.name}`"
                    message = f"{subject} must be {needs[0]}, not `{values[0]}`"
                    yield Problem(span, message, f"this is the `{argument.name}` of {question}")


def _answers(
    predicate: Predicate, place: int, domains: Domains
) -> Iterator[tuple[list[object], Span]]:
    """For each fact and rule, all the values that it can put there, if they are known."""
    yield from (([value], span) for value, span in constants_at(predicate, place))
    for rule in predicate.rules:
        if isinstance(arg := rule.head[place], Var):
            held = of_operand(arg, domains.scope(rule.body))
            if held and not kinds(held):
                yield sorted(held, key=str), arg.span


def _unmet_need(value: object, argument: Argument) -> str | None:
    """What the argument must be, in words, unless this value will do."""
    match argument.kind:
        case Kind.PERSON | Kind.EVENT | Kind.ANYTHING:
            return None
        case Kind.DAYS:
            if value == "forever" or (isinstance(value, int | float) and 0 <= value <= MAX_DAYS):
                return None
            return f"`forever` or a number of days, 0 to {MAX_DAYS:,}"
        case Kind.NUMBER:
            if not isinstance(value, int | float):
                return "a number"
            if value < argument.least:
                return f"at least {argument.least:,}"
            return f"at most {argument.most:,}" if value > argument.most else None
    return None if isinstance(value, str) else "a name"
