"""Reads the people and the acts that are typed at the console."""

from typing import Any

from folkways.engine.errors import InputError
from folkways.engine.logic import RuleError
from folkways.engine.logic.parse import parse_goal
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Call, CastId, Comparison, Const, Term
from folkways.engine.schema import NOBODY
from folkways.tools.console.subject import Subject
from folkways.tools.testing.phrases import cut_at, listed

_EXAMPLE = '`assault(player, "Rosa Marino")` or `gift(player, rosa) with amount = 5`'


def read_act(subject: Subject, span: Span) -> tuple[str, list[Any], dict[str, Any]]:
    """The action, its one or two people and its details, written as in a rule test."""
    deed, written = cut_at("with", span)
    try:
        (call,) = parse_goal(deed)
    except (RuleError, ValueError):
        call = None
    if not isinstance(call, Call) or len(call.args) not in (1, 2):
        raise RuleError.at(deed, f"expected something like {_EXAMPLE}")
    details = {}
    for detail in parse_goal(written) if written else ():
        match detail:
            case Comparison("=", Const(str(key)), Const() as value) if key not in details:
                details[key] = _detail(subject, value)
            case _:
                raise RuleError.at(detail.span, "expected each detail once, as in `amount = 5`")
    people = [subject.person(_constant(each)) for each in call.args]
    return call.name, [None if each == NOBODY else each for each in people], details


def read_people(subject: Subject, span: Span, count: int, example: str) -> list[Any]:
    """Names between commas. Here they need no quotes."""
    parts = listed(span)
    if len(parts) != count:
        raise InputError(f"expected something like `{example}`")
    people = [subject.person(Const(_name(each.text), each)) for each in parts]
    for person, part in zip(people, parts, strict=True):
        if person not in subject.names:
            raise RuleError.at(part, f"nobody is called `{person}`")
    return people


def _name(typed: str) -> str:
    return CastId(typed[1:]) if typed.startswith("@") else typed.strip('"')


def _detail(subject: Subject, value: Const) -> Any:
    """A word that the rules do not know, and that is part of someone's name, means that person."""
    word = value.value
    is_name = isinstance(word, str) and word not in subject.words and subject.names.matching(word)
    return subject.person(value) if is_name else subject.meaning(value)


def _constant(term: Term) -> Const:
    if not isinstance(term, Const):
        hint = "a name starts in lower case, or stands in quotes"
        raise RuleError.at(term.span, "expected a person's name", hint)
    return term
