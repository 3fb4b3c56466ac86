"""Reads the inside of `#test`, `#setup` and `#invariant` blocks. Every fault is a RuleError."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from folkways.engine.errors import unknown
from folkways.engine.logic import RuleError
from folkways.engine.logic.errors import nearest
from folkways.engine.logic.lexer import Kind, tokens
from folkways.engine.logic.parse import parse_given, parse_goal, statement_spans
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Block, Call, Comparison, Const, Negation, Var
from folkways.tools.testing.files import setting_above
from folkways.tools.testing.phrases import (
    ACCORDING_TO,
    cut_at,
    first_word,
    listed,
    trimmed,
    values,
    without_full_stop,
)
from folkways.tools.testing.rates import check_span, parse_rate, refuse_loose_rate
from folkways.tools.testing.steps import (
    Act,
    Expect,
    Force,
    Given,
    Invariant,
    Link,
    Recorded,
    Step,
    Use,
    Wait,
)

MAX_DAYS = 36_500
MAX_PEOPLE = 100_000

_TEST_WORDS = ("given", "link", "act", "wait", "expect", "use", "force")
_INVARIANT_WORDS = ("setting", "people", "seeds", "days", "expect")


def block_name(block: Block) -> str:
    """The string in a block's heading. Only a `#setup` may go without."""
    if block.word == "setup" and not block.header.text:
        return ""
    name = _text(block.header) if block.header.text.startswith('"') else ""
    if not name.strip():
        example = f'as in `#{block.word} "a brother retaliates" {{ ... }}`'
        raise RuleError.at(
            heading(block), f"a `#{block.word}` needs a name in plain quotes", example
        )
    return " ".join(name.split())


def heading(block: Block) -> Span:
    return trimmed(Span(block.span.source, block.span.start, block.header.end))


def parse_steps(block: Block) -> list[Step | Use]:
    return [_step(*phrase) for phrase in _phrases(block, _TEST_WORDS)]


def parse_invariant(block: Block) -> Invariant:
    expectations, rates = [], []
    options: dict[str, Any] = {}
    for span, word, rest in _phrases(block, _INVARIANT_WORDS):
        if word in options:
            raise RuleError.at(span, f"this invariant already has `{word}`")
        if word == "expect" and (rate := parse_rate(span, rest)):
            rates.append(rate)
        elif word == "expect":
            expectations.append(_expectation(span, rest))
        elif word == "setting":
            options[word] = _text(rest)
        elif word == "seeds":
            options[word] = tuple(_whole(each, 0, 2**63) for each in listed(rest))
        else:
            options[word] = _whole(rest, *((0, MAX_DAYS) if word == "days" else (1, MAX_PEOPLE)))
    if not (expectations or rates):
        raise no_expectation(block)
    invariant = Invariant(heading(block), tuple(expectations), rates=tuple(rates), **options)
    for rate in rates:
        check_span(rate, invariant)
    return invariant


def no_expectation(block: Block) -> RuleError:
    message = f"this {block.word} has no expectation, so it cannot fail"
    return RuleError.at(heading(block), message, "add an `expect`")


def _phrases(block: Block, words: tuple[str, ...]) -> Iterator[tuple[Span, str, Span]]:
    for statement in statement_spans(block.inside):
        span = without_full_stop(statement)
        word, rest = first_word(span)
        if word not in words:
            hint = f"a step starts with one of: {', '.join(words)}"
            mends = nearest(Span(span.source, span.start, span.start + len(word)), words)
            raise RuleError.at(span, unknown("step", word or span.text[:1], words), hint, *mends)
        if not rest.text:
            raise RuleError.at(span, f"something must follow `{word}`")
        yield span, word, rest


def _step(span: Span, word: str, rest: Span) -> Step | Use:
    match word:
        case "given":
            return _given(span, rest)
        case "force":
            return _force(span, rest)
        case "link":
            return Link(span, *_about_people(rest, (2,), "`link sibling(ann, bob)`"))
        case "act":
            return Act(span, *_act(rest))
        case "wait":
            return Wait(span, _days(rest, 0))
        case "use":
            return Use(span, " ".join(_text(rest).split()))
    if parse_rate(span, rest):
        raise RuleError.at(span, "a rate needs a town, so it belongs in an `#invariant`")
    word, act = first_word(rest)
    if word == "prevented" and first_word(act)[0] not in ("", "or"):
        act, because = cut_at("because", act)
        return Act(span, *_act(act), prevented=True, because=_text(because) if because else "")
    return _expectation(span, rest)


def _expectation(span: Span, rest: Span) -> Expect | Recorded:
    try:
        return _recorded(span, rest) or _expect(span, rest)
    except RuleError:
        refuse_loose_rate(span, rest)
        raise


def _given(span: Span, rest: Span) -> Given:
    written, days = cut_at("for", rest)
    word, after = first_word(written)
    if denied := word == "not":
        if days:
            raise RuleError.at(days, "`given not` ends a row, and so takes no days")
        written = after
    fact, is_value = parse_given(written), isinstance(parse_goal(written)[0], Comparison)
    return Given(span, fact, is_value, _days(days, 1) if days else None, denied)


def _force(span: Span, rest: Span) -> Force:
    match parse_goal(rest):
        case (Call(draw, ()),):
            return Force(span, draw, True)
        case (Negation((Call(draw, ()),)),):
            return Force(span, draw, False)
        case (Comparison("=", Const(str(draw)), Const(candidate)),):
            return Force(span, draw, candidate)
    raise RuleError.at(rest, "expected `force escape`, `force not escape` or `force blame = bob`")


def _recorded(span: Span, rest: Span) -> Recorded | None:
    """None for a goal, which may itself begin with a predicate called `story` or `entry`."""
    what, rest = first_word(rest)
    if denied := what == "not":
        what, rest = first_word(rest)
    if what not in ("story", "entry") or first_word(rest)[0] in ("", "or", "gives", "according"):
        return None
    rest, named = cut_at(ACCORDING_TO, rest)
    name, rest = ("", rest) if first_word(rest)[0] == "saying" else first_word(rest)
    word, saying = first_word(rest)
    if rest.text and not (word == "saying" and saying.text.startswith('"')):
        example = "story payback" if what == "story" else "entry ambush"
        hint = f'as in `expect {example} saying "some of its words".`'
        raise RuleError.at(rest, "expected `saying` and a string in quotes", hint)
    words = _text(saying) if rest.text else ""
    return Recorded(span, what, name, words, denied, _believer(span, named))


def _believer(span: Span, named: Span | None) -> Any:
    person, *others = (None,) if named is None else values(named)
    if others:
        raise RuleError.at(span, "`according to` takes one person")
    return person


def _expect(span: Span, rest: Span) -> Expect:
    """`according to` may stand before `gives`, or after its answers."""
    goal, rows = cut_at("gives", rest)
    goal, named = cut_at(ACCORDING_TO, goal)
    if rows is not None and named is None:
        rows, named = cut_at(ACCORDING_TO, rows)
    body, person = parse_goal(goal), _believer(span, named)
    if rows is not None:
        return Expect(span, goal, tuple(map(values, listed(rows))), person)
    word, denied = first_word(goal)
    if word != "not":
        return Expect(span, goal, None, person)
    if len(body) > 1 or not isinstance(body[0], Negation):
        raise RuleError.at(
            goal,
            "it is not clear how much this `not` covers",
            "write `expect not (a, b).`, or an `expect` for each condition",
        )
    return Expect(span, denied, (), person)


def _act(span: Span) -> tuple[str, tuple[Any, ...], dict[str, Any]]:
    deed, written = cut_at("with", span)
    example = "`assault(carl, bob)`, `pray(ann)` or `gift(ann, bob) with amount = 5`"
    details = {}
    for detail in listed(written) if written else ():
        match parse_goal(detail):
            case (Comparison("=", Const(str(key)), Const(value)),) if key not in details:
                details[key] = value
            case (Comparison("=", Const(), Var(name, span)),):
                hint = f'start a word in lower case, or put it in quotes: "{name}"'
                raise RuleError.at(span, f"`{name}` is spelt like a variable", hint)
            case _:
                raise RuleError.at(detail, "expected each detail once, as in `amount = 5`")
    return *_about_people(deed, (1, 2), example), details


def _about_people(span: Span, counts: tuple[int, ...], example: str) -> tuple[str, tuple[Any, ...]]:
    try:
        (call,) = parse_goal(span)
    except (RuleError, ValueError):
        call = None
    if not isinstance(call, Call) or len(call.args) not in counts:
        raise RuleError.at(span, f"expected something like {example}")
    for person in call.args:
        if not isinstance(person, Const):
            hint = "a name starts in lower case, or stands in quotes"
            raise RuleError.at(person.span, "expected a person's name", hint)
    return call.name, tuple(each.value for each in call.args if isinstance(each, Const))


def _text(span: Span) -> str:
    match values(span):
        case (str(text),):
            return text
    raise RuleError.at(span, "expected one string in quotes")


def _days(span: Span, least: int) -> int:
    match list(tokens(span.text)):
        case [*_, gap, unit] if gap.kind is Kind.SPACE and unit.text in ("day", "days"):
            span = trimmed(span, 0, unit.start)
    return _whole(span, least, MAX_DAYS)


def _whole(span: Span, least: int, most: int) -> int:
    text = span.text
    if text.isascii() and text.isdigit() and len(text) <= 100 and least <= int(text) <= most:
        return int(text)
    raise RuleError.at(span, f"expected a whole number from {least} to {most:,}")


def setting_for(invariant: Invariant, path: Path) -> Path | str:
    """The folder or the name of the setting that an invariant in this file runs in."""
    if invariant.setting is not None:
        beside = path.parent / invariant.setting
        return beside if (beside / "setting.toml").is_file() else invariant.setting
    if folder := setting_above(path):
        return folder
    message = "this file is not in a setting's folder, so the invariant must name one"
    raise RuleError.at(invariant.span, message, 'add `setting "village".`')
