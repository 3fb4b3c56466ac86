"""Reads the people and the acts that are typed at the console."""

import re
from typing import Any

from folkways.engine.errors import InputError
from folkways.engine.logic import RuleError
from folkways.engine.logic.parse import parse_goal
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Call, CastId, Comparison, Const, Term, Var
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
            case Comparison("=", Const(), Var(name, place)):
                hint = f'start a word in lower case, or put it in quotes: "{name}"'
                raise RuleError.at(place, f"`{name}` is spelt like a variable", hint)
            case _:
                raise RuleError.at(detail.span, "expected each detail once, as in `amount = 5`")
    people = [subject.person(_constant(each)) for each in call.args]
    if people[0] == NOBODY:
        hint = "only a trigger raises an event with no actor"
        raise RuleError.at(call.args[0].span, "an act needs someone to do it", hint)
    return call.name, [None if each == NOBODY else each for each in people], details


def read_row(subject: Subject, span: Span) -> tuple[str, tuple[Any, ...]]:
    """The name and the values of a row. A `_` at the end is left out, which makes it a key."""
    try:
        (call,) = parse_goal(span)
    except (RuleError, ValueError):
        call = None
    if not isinstance(call, Call):
        raise RuleError.at(span, "expected one row, such as `jailed(rosa)`")
    args, row = list(call.args), []
    if args and isinstance(args[-1], Var) and args[-1].name == "_":
        args.pop()
    for place, arg in enumerate(args):
        constant = _constant(arg, "a name, a word or a number")
        row.append(subject.meaning(constant, subject.domains.of(call.name, place)))
    return call.name, tuple(row)


def read_days(span: Span | None) -> int | None:
    """What follows `for`. None is for good."""
    if span is None or span.text in ("good", "ever"):
        return None
    if found := re.fullmatch(r"0*([1-9][0-9]{0,8})(?:\s+days?)?", span.text):
        return int(found[1])
    raise RuleError.at(span, "expected a whole number of days from 1 up, as in `for 30 days`")


def read_people(subject: Subject, span: Span, count: int, example: str) -> list[Any]:
    """Names between commas. Here they need no quotes."""
    parts = listed(span)
    if len(parts) != count:
        raise InputError(f"expected something like `{example}`")
    return [read_person(subject, each) for each in parts]


def read_person(subject: Subject, span: Span) -> Any:
    person = subject.person(_name(span))
    if person not in subject.names:
        raise RuleError.at(span, f"nobody is called `{person}`")
    return person


def _name(span: Span) -> Const:
    text = span.text
    return Const(CastId(text[1:]) if text.startswith("@") else text.strip('"'), span)


def _detail(subject: Subject, value: Const) -> Any:
    """A word that the rules do not know, and that is part of someone's name, means that person."""
    word = value.value
    is_name = isinstance(word, str) and word not in subject.words and subject.names.matching(word)
    return subject.person(value) if is_name else subject.meaning(value)


def _constant(term: Term, expected: str = "a person's name") -> Const:
    if not isinstance(term, Const):
        hint = "a name starts in lower case, or stands in quotes"
        raise RuleError.at(term.span, f"expected {expected}", hint)
    return term
