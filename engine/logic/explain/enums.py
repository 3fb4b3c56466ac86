"""Hints for a game's enum that a rule compares with a word, which it can never equal.

The search keeps a few of the values with which each condition failed or was compared. Afterwards
each of those is set beside what the other side really holds.
"""

import inspect
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum, Flag
from functools import lru_cache
from itertools import combinations, islice
from pathlib import PurePath
from typing import Any

from folkways.engine.logic.errors import RuleError
from folkways.engine.logic.explain.search import Question, Search
from folkways.engine.logic.program import Atom, Predicate, Rule
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Const
from folkways.engine.schema import NOBODY

_HINTS = 3
_ROWS_READ = 100
_FACTS_READ = 10_000
_ATOMS_OPENED = 20
_STEPS_INSIDE = 300

Clash = tuple[Enum, str]


def enum_hints(search: Search, goal: Rule) -> tuple[str, ...]:
    """At most one for each line and enum. Call it once the explanation is complete."""
    _look_inside(search)
    found: dict[tuple[str, int, type], str] = {}
    for span, rule, clashes in _clashes(search):
        # A word that names no member may be meant for something else, such as a person.
        own = not span.source.shipped
        for member, word in sorted(clashes, key=_likeness):
            meant = _member_named(type(member), word)
            if meant is not None or (own and word != NOBODY and not isinstance(member, str)):
                where = "the goal" if rule is goal else f"{PurePath(span.file).name}:{span.line}"
                found.setdefault((span.file, span.line, type(member)), _hint(where, member, word))
    return tuple(islice(found.values(), _HINTS))


def _look_inside(search: Search) -> None:
    """Tries the rules behind the failures under a `not` or an aggregate, to note theirs too."""
    predicates, opened = search.loaded.program.predicates, set[tuple[Atom, Rule]]()
    for _ in range(_ATOMS_OPENED):
        derived = (each for each in search.unmet if predicates[each[0].predicate].rules)
        own = (each for each in derived if not predicates[each[0].predicate].shipped)
        if (place := next((each for each in own if each not in opened), None)) is None:
            return
        opened.add(place)
        with suppress(RuleError), search.trial(_STEPS_INSIDE):
            for rule, plan, start in search.starts(next(iter(search.unmet[place]))):
                next(search.solve(plan, start, rule), None)


def _clashes(search: Search) -> Iterator[tuple[Span, Rule, list[Clash]]]:
    for (span, rule), pairs in search.compared.items():
        yield span, rule, [each for one, other in pairs for each in _against(one, [other])]
    for (atom, rule), questions in list(search.unmet.items()):
        clashes: list[Clash] = []
        for question in questions:
            with suppress(RuleError):  # The rules never asked this, so its faults are not theirs.
                clashes += _in_question(search, question, atom, rule)
        yield atom.span, rule, clashes


def _in_question(search: Search, question: Question, atom: Atom, rule: Rule) -> Iterator[Clash]:
    """Each given word or enum, against what the predicate holds in its place."""
    key, given, values = question
    predicate, asked = search.loaded.program.predicates[key], dict(zip(given, values, strict=True))
    suspects = [place for place, value in asked.items() if isinstance(value, str | Enum)]
    enums = [place for place in suspects if isinstance(asked[place], Enum)]
    for place in enums:
        yield from _against(asked[place], _written(predicate, place))
    primitive = predicate.primitive
    if (
        not suspects
        or not primitive
        or (primitive.standard and atom.span.source.shipped and not enums)
    ):
        return
    for loose in (*combinations(suspects, 1), *combinations(suspects, 2)):
        rest = tuple([place for place in given if place not in loose])
        if primitive.mode_for(rest):
            fewer = key, rest, tuple([asked[place] for place in rest])
            rows = list(islice(search.stored(fewer, atom, rule), _ROWS_READ))
            for place in loose:
                for member, word in _against(asked[place], [row[place] for row in rows]):
                    # A row that differs in two places may be about something else.
                    if len(loose) == 1 or _member_named(type(member), word) is not None:
                        yield member, word
    if not primitive.standard and (mode := primitive.mode_for(given)):
        for place, kind in zip(mode.inputs, _annotations(mode.call), strict=False):
            if isinstance(kind, type) and issubclass(kind, Enum):
                yield from _against(asked[place], kind)


def _written(predicate: Predicate, place: int) -> list[Any]:
    """What its facts, and the heads of its rules, have in a place."""
    heads = [rule.head[place] for rule in predicate.rules]
    listed = [row[place] for row in islice(predicate.facts, _FACTS_READ)]
    return [*listed, *[each.value for each in heads if isinstance(each, Const)]]


def _annotations(call: Any) -> list[Any]:
    """A function that only tests its arguments shows in no other way that it wants an enum."""
    try:
        written = [each.annotation for each in inspect.signature(call).parameters.values()]
    except (TypeError, ValueError):
        return []
    scope = getattr(call, "__globals__", {})
    return [scope.get(each) if isinstance(each, str) else each for each in written]


def _against(value: Any, others: Iterable[Any]) -> list[Clash]:
    """The pairs of an enum and a word, unless the word is a value that the enum does equal."""
    if isinstance(value, Enum):
        pairs = [(value, each) for each in others]
    else:
        pairs = [(each, value) for each in others if isinstance(each, Enum)]
    return [
        (member, word)
        for member, word in pairs
        if type(word) is str and not (isinstance(member, str) and word in list(type(member)))
    ]


def _likeness(clash: Clash) -> tuple[bool, bool]:
    """The pair that was meant to be equal sorts first."""
    meant = _member_named(type(clash[0]), clash[1])
    return meant is not clash[0], meant is None


def _member_named(kind: type[Enum], word: str) -> Enum | None:
    return _spellings(kind).get(_plain(word))


@lru_cache(maxsize=64)
def _spellings(kind: type[Enum]) -> dict[str, Enum]:
    """Its members by name, and by value where that is text."""
    members = kind.__members__
    valued = {_plain(each.value): each for each in members.values() if isinstance(each.value, str)}
    return valued | {_plain(name): each for name, each in members.items()}


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text)).casefold()


def _giving(member: Enum, word: str) -> str:
    """What a game can give the rules in the member's place, so that it equals the word."""
    name = member.name or ""
    ways = {".value": member.value, ".name": name, ".name.lower()": name.lower()}
    fitting = (f"its `{way}`" for way, text in ways.items() if text == word)
    return next(fitting, f'the string "{word}"')


def _hint(where: str, member: Enum, word: str) -> str:
    kind, meant = type(member), _member_named(type(member), word)
    if isinstance(member, str) and meant is not None:
        return (
            f"{where} compares the word `{word}` with the enum `{kind.__name__}.{meant.name}`, "
            f'whose value is "{meant.value}". Write "{meant.value}" in the rule, or change the '
            "value to the word."
        )
    shown = f"{kind.__name__}.{member.name}" if member.name else f"{kind.__name__}({member.value})"
    change = "its `.name.lower()`" if meant is None else _giving(meant, word)
    if isinstance(member, Flag):
        advice = f"a row for each flag that is set, with {change}"
    else:
        advice = f"{change} instead, or make `{kind.__name__}` a StrEnum whose values are the words"
    missing = f" `{kind.__name__}` has no member of that name." * (meant is None)
    return (
        f"{where} compares the word `{word}` with the enum `{shown}`, which never equals a word. "
        f"Give the rules {advice}.{missing}"
    )
