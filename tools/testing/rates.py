"""Reads an invariant's rate, such as `expect ambush 2 to 10 times a year`."""

import math
import re
from collections.abc import Collection, Sequence
from fractions import Fraction

from folkways.engine.acts.vocabulary import actions_tested
from folkways.engine.errors import unknown
from folkways.engine.logic import RuleError
from folkways.engine.logic.check import check_goal
from folkways.engine.logic.errors import nearest
from folkways.engine.logic.lexer import CLOSING, OPENING, Kind, Token, code_tokens
from folkways.engine.logic.parse import parse_goal
from folkways.engine.logic.program import Program, walk
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Call, Negation, Var
from folkways.engine.schema import ANNOUNCED
from folkways.engine.state.person import DAYS_PER_YEAR
from folkways.tools.testing.steps import Invariant, Rate

_NUMBER = r"[0-9]{1,12}(?:\.[0-9]{1,12})?"
_AMOUNTS = (
    re.compile(rf"(?P<least>{_NUMBER}) to (?P<most>{_NUMBER})"),
    re.compile(rf"at least (?P<least>{_NUMBER})"),
    re.compile(rf"at most (?P<most>{_NUMBER})"),
    re.compile(rf"exactly (?=(?P<least>{_NUMBER}))(?P<most>{_NUMBER})"),
)
_PERIODS = {"day": 1, "week": 7, "month": 30, "year": DAYS_PER_YEAR}
_PERIOD = re.compile(
    rf"(?:(?:a|per) ({'|'.join(_PERIODS)})|every ([1-9][0-9]{{0,8}}) days|in all)( on average)?"
)
_LOOSE_RATE = re.compile(
    rf" (at (least|most)|exactly \w+|\w+ times|every \w+ days|in all"
    rf"|(a|per|each|every) ({'|'.join(_PERIODS)}))\b|[\w)] (once|twice|never|daily|weekly)$"
    r"|[0-9] to [0-9]"
)
_EXAMPLE = "as in `expect ambush 2 to 10 times a year.`"


def parse_rate(span: Span, rest: Span) -> Rate | None:
    """None unless `times` follows a number, which it does in no goal. So no name is taken."""
    if "time" not in rest.text:
        return None
    source, tokens = rest.source, list(code_tokens(rest.source.text, rest.start, rest.end))
    if (times := _place_of_times(tokens)) is None:
        return None
    if (found := _amount_before(times, tokens)) is None:
        message = "expected what to count, and then `2 to 10`, `at least 2`, `at most 10` or "
        raise RuleError.at(span, message + "`exactly 2`", _EXAMPLE)
    first, amount = found
    if not (period := _PERIOD.fullmatch(" ".join(each.text for each in tokens[times + 1 :]))):
        message = "expected `a day`, `a week`, `a month`, `a year`, `every 10 days` or `in all`"
        raise RuleError.at(Span(source, tokens[times].start, rest.end), message, _EXAMPLE)
    least, most = (amount.groupdict().get(each) for each in ("least", "most"))
    if least and most and Fraction(least) > Fraction(most):
        raise RuleError.at(span, "the smaller number comes first", _EXAMPLE)
    subject = Span(source, rest.start, tokens[first - 1].end)
    _check_subject(subject)
    return Rate(
        span,
        subject,
        Fraction(least or 0),
        Fraction(most) if most else None,
        _PERIODS.get(period[1]) or (int(period[2]) if period[2] else None),
        period[0].removesuffix(" on average"),
        pooled=bool(period[3]),
    )


def refuse_loose_rate(span: Span, rest: Span) -> None:
    """For an expectation that cannot be read. Raises RuleError if it was meant as a rate."""
    depth, outside = 0, []
    for token in code_tokens(rest.source.text, rest.start, rest.end):
        depth += (token.text in OPENING) - (token.text in CLOSING)
        if not depth:
            outside.append('""' if token.kind is Kind.STRING else token.text)
    if _LOOSE_RATE.search(" ".join(outside)):
        message = "a rate, in an `#invariant`, has a number in digits and then `times`"
        raise RuleError.at(span, message, _EXAMPLE)


def amount_start(tokens: Sequence[Token]) -> int | None:
    """In a rate, the index of the first token after what is counted. The rest name nothing."""
    found = (times := _place_of_times(tokens)) and _amount_before(times, tokens)
    return found[0] if found else None


def action_counted(rate: Rate, program: Program, actions: Collection[str] | None) -> str | None:
    """None if the rate counts a goal's answers. With no `actions`, any word may be one.

    Raises RuleError for a name that the program lacks, since that would be counted as never.
    """

    def known(action: str, span: Span) -> str:
        if actions is not None and action not in (choices := ANNOUNCED.union(actions)):
            message = unknown("action", action, choices)
            raise RuleError.at(span, message, "", *nearest(span, choices))
        return action

    match parse_goal(rate.subject):
        case (Call(name, ()) as call,):
            if name not in program.predicates or name in ANNOUNCED.union(actions or ()):
                return known(name, call.span)
    for each in actions_tested(walk(check_goal(program, rate.subject, ()).rule.body)):
        known(str(each.value), each.span)
    return None


def allowed(rate: Rate, invariant: Invariant) -> tuple[int, int | None]:
    """The fewest and the most times that meet the rate: in one town, or in all if it is pooled."""
    towns = len(invariant.seeds) if rate.pooled else 1
    periods = towns * Fraction(invariant.days, rate.period or invariant.days)
    most = None if rate.most is None else math.floor(rate.most * periods)
    return math.ceil(rate.least * periods), most


def check_span(rate: Rate, invariant: Invariant) -> None:
    """Refuses a rate that no town could meet in so few days."""
    if not invariant.days:
        raise RuleError.at(rate.span, "a rate cannot be measured in 0 days", "raise `days`")
    least, most = allowed(rate, invariant)
    if most is not None and least > most:
        message = f"no whole number of times in {invariant.days:,} days comes to this rate"
        longer = rate.period and rate.period > invariant.days
        hint = f"run for longer, as with `days {rate.period}.`" if longer else "widen the range"
        raise RuleError.at(rate.span, message, hint)


def _place_of_times(tokens: Sequence[Token]) -> int | None:
    places = (n for n in range(1, len(tokens)) if tokens[n - 1].kind is Kind.NUMBER)
    return next((n for n in places if tokens[n].text in ("times", "time")), None)


def _amount_before(times: int, tokens: Sequence[Token]) -> tuple[int, re.Match[str]] | None:
    """Such as `2 to 10`, with the index of its first token."""
    for first in range(max(1, times - 3), times):
        written = " ".join(each.text for each in tokens[first:times])
        if amount := next(filter(None, (each.fullmatch(written) for each in _AMOUNTS)), None):
            return first, amount
    return None


def _check_subject(subject: Span) -> None:
    match parse_goal(subject):
        case (Negation(),):
            raise RuleError.at(subject, "a rate cannot follow `not`", "write `at most 2 times`")
        case (Call("event", (Var("_"), *_)), *_):
            hint = "name it, as in `event(E, ...)`"
            raise RuleError.at(subject, "with `_` for the event, all events count as one", hint)
