"""Text where only a number can work. The condition fails, with no error."""

import re
from collections.abc import Iterator

from folkways.engine.domains import Domain, Domains, Scope, of_operand
from folkways.engine.logic import Problem
from folkways.engine.logic.errors import Mend
from folkways.engine.logic.functions import CONCAT
from folkways.engine.logic.program import (
    Aggregate,
    Chance,
    Compare,
    Compute,
    Condition,
    Operand,
    Rule,
)
from folkways.engine.logic.syntax import Const
from folkways.engine.schema import Kind
from folkways.tools.lint.written import on_one_line

_NOT_TEXT = (Kind.NUMBER, Kind.DAYS, Kind.EVENT, Kind.PERSON, Kind.ANYTHING)
_NUMERAL = re.compile(r"\s*-?\d+(\.\d+)?\s*")


def text_as_number(rule: Rule, domains: Domains) -> Iterator[Problem]:
    for body, scope in domains.levels(rule.body):
        for each in body:
            for operand, held, use in _numeric(each, scope, domains):
                numerals = sorted(v for v in held if isinstance(v, str) and _NUMERAL.fullmatch(v))
                if numerals or (held and all(map(_is_text, held))):
                    verb = "is" if all(map(_is_text, held)) else "can be"
                    message = f"`{on_one_line(operand.span)}` {verb} text, and {use}"
                    span, quoted = operand.span, numerals and isinstance(operand, Const)
                    mends = (Mend(numerals[0].strip(), span),) if quoted else ()
                    yield Problem(span, message, _remedy(operand, each, numerals), mends)
                    break


def _numeric(
    condition: Condition, scope: Scope, domains: Domains
) -> Iterator[tuple[Operand, Domain, str]]:
    """Each operand that must be a number, what it can hold, and what happens if it is not."""
    match condition:
        case Compute(op, args) if op != CONCAT:
            for each in args:
                yield each, of_operand(each, scope), f"`{op}` fails on anything but numbers"
        case Chance(probability):
            yield probability, of_operand(probability, scope), "a probability must be a number"
        case Aggregate("pick", (_, weight, *_), body):
            held = of_operand(weight, domains.scope(body, scope))
            yield weight, held, "`#pick` skips a weight that is not a number"
        case Aggregate("sum" | "mean" as kind, (first, *_), body):
            held = of_operand(first, domains.scope(body, scope))
            yield first, held, f"`#{kind}` fails on anything but numbers"
        case Compare("<" | "<=" | ">" | ">=" as op, left, right):
            for one, other in ((left, right), (right, left)):
                if (held := of_operand(other, scope)) and all(map(_is_number, held)):
                    yield one, of_operand(one, scope), f"`{op}` fails between text and a number"


def _is_text(held: object) -> bool:
    return isinstance(held, str) or (isinstance(held, Kind) and held not in _NOT_TEXT)


def _is_number(held: object) -> bool:
    return isinstance(held, int | float) or held is Kind.NUMBER


def _remedy(operand: Operand, condition: Condition, numerals: list[str]) -> str:
    if numerals:
        return f'write "{numerals[0]}" without its quotes'
    if isinstance(operand, Const) and not operand.span.text.startswith('"'):
        return "a variable starts with a capital, and a named number is a fact, as in `limit(5).`"
    if isinstance(condition, Compute) and condition.op == "+":
        return "`+` does not join text; write `concat(A, B)`"
    return "look up a number for it in a table of facts"
