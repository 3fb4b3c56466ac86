"""The built-in functions. As in arithmetic, None stands for "undefined".

Equal arguments, such as 1 and 1.0, give equal results, since a join may supply either.
"""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import partial
from numbers import Number
from typing import Any

from folkways.engine.logic.errors import Problem
from folkways.engine.logic.limits import ARGUMENTS, JOINED_CHARACTERS
from folkways.engine.logic.syntax import Call
from folkways.engine.logic.values import ARITHMETIC, PLAIN_NUMBERS, Values, on_numbers, plain_number

CONCAT = "concat"
_SAFE = 1e300
_PLACES = 330  # No float has a digit further than this from its point.
_QUICK_PLACES, _QUICK_SIZE, _NEAR_A_HALF = 6, 1e9, 1e-3
_ROUNDING = Context(prec=2 * _PLACES, rounding=ROUND_HALF_UP)


@dataclass(frozen=True, slots=True)
class BuiltIn:
    """A function of `least` to `most` arguments. `usage` shows how it is written."""

    apply: Callable[..., Any]
    least: int
    most: int
    usage: str


def _numeric(apply: Callable[..., Any]) -> Callable[..., Any]:
    def defined(*args: Any) -> Any:
        for each in args:
            if type(each) not in PLAIN_NUMBERS or not -_SAFE < each < _SAFE:
                break
        else:
            return apply(*args)
        numbers = [*map(plain_number, args)]
        return None if None in numbers else apply(*numbers)

    return defined


def _round(number: float, digits: float = 0) -> float | None:
    """Rounds the number as it is written in decimal, with a half going away from zero."""
    if digits % 1:
        return None
    if 0 <= digits <= _QUICK_PLACES:
        scaled = abs(number) * 10 ** int(digits)
        if scaled < _QUICK_SIZE and abs(scaled % 1 - 0.5) > _NEAR_A_HALF:
            near = round(number, int(digits))  # Away from a half, binary and decimal agree.
            return near if near % 1 else int(near)
    unit = Decimal(f"1e{-int(max(-_PLACES, min(digits, _PLACES)))}")
    written = Decimal(repr(number) if number % 1 else int(number))
    rounded = written.quantize(unit, context=_ROUNDING)
    return plain_number(int(rounded) if rounded == int(rounded) else float(rounded))


def _concat(values: Values, *parts: Any) -> str | None:
    texts = []
    for part in parts:
        if isinstance(part, str):
            texts.append(part)
        elif (number := plain_number(part)) is not None:
            texts.append(values.label(number if number % 1 else int(number)))
        elif part is None or isinstance(part, Number) or type(part) in (tuple, frozenset):
            return None
        else:
            texts.append(values.label(part))
    return "".join(texts) if sum(map(len, texts)) <= JOINED_CHARACTERS else None


BUILT_IN = {
    "abs": BuiltIn(_numeric(abs), 1, 1, "abs(X)"),
    "min": BuiltIn(_numeric(min), 2, ARGUMENTS, "min(A, B)"),
    "max": BuiltIn(_numeric(max), 2, ARGUMENTS, "max(A, B)"),
    "round": BuiltIn(_numeric(_round), 1, 2, "round(X, Digits)"),
    "floor": BuiltIn(_numeric(math.floor), 1, 1, "floor(X)"),
    "mod": BuiltIn(on_numbers(operator.mod), 2, 2, "mod(Day, 7)"),
    CONCAT: BuiltIn(_concat, 2, ARGUMENTS, 'concat("Sir ", Name)'),
}


def operation(op: str, values: Values) -> Callable[..., Any]:
    """What an arithmetic operator or a built-in function does to its arguments."""
    if op in ARITHMETIC:
        return ARITHMETIC[op]
    return partial(_concat, values) if op == CONCAT else BUILT_IN[op].apply


def wrong_count(call: Call) -> list[Problem]:
    """The fault in a call of a built-in function, if it has too few or too many arguments."""
    function, count = BUILT_IN[call.name], len(call.args)
    if function.least <= count <= function.most:
        return []
    wanted = f"{function.least} argument{'s' * (function.least > 1)}"
    if function.most > function.least:
        wanted = f"{function.least} or {'more' if function.most == ARGUMENTS else function.most}"
        wanted += " arguments"
    hint = f"as in `{function.usage}`"
    if call.name in ("min", "max"):
        hint += f"; an aggregate is written `#{call.name} {{ X : ... }}`"
    return [Problem(call.span, f"`{call.name}` takes {wanted}, but here it has {count}", hint)]
