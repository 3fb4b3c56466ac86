"""Checks on the numbers, days and words that rules give, for the engine to keep."""

from collections.abc import Callable
from math import ceil
from numbers import Real
from typing import Any

from folkways.engine.amounts import LARGEST
from folkways.engine.arguments import is_unicode
from folkways.engine.schema import MAX_DAYS


class Misfit(Exception):
    """A value is not what it must be. The text says what that is, such as "a number"."""


def as_number(given: Any, least: float = -LARGEST, most: float = LARGEST) -> Any:
    """An int if it is whole, and otherwise a float."""
    value = given
    if type(value) is not int:
        if type(value) is bool or not isinstance(value, (float, Real)) or value != value:
            raise Misfit("a number")
        if least <= given <= most:
            value = int(float(value)) if float(value).is_integer() else float(value)
    if value < least:
        raise Misfit(f"at least {least:,}")
    if value > most:
        raise Misfit(f"at most {most:,}")
    return value


def as_days(value: Any) -> int | None:
    """Whole days, rounded up; None for `forever`."""
    if type(value) is int and 0 <= value <= MAX_DAYS:
        return value
    if value == "forever":
        return None
    if type(value) is bool or not isinstance(value, Real) or value < 0 or not value <= MAX_DAYS:
        raise Misfit(f"`forever` or a number of days, 0 to {MAX_DAYS:,}")
    return ceil(float(value))


def as_word(value: Any) -> str:
    if not isinstance(value, str) or not is_unicode(value):
        raise Misfit("a word")
    return str.__str__(value)


def shown(value: Any, label: Callable[[Any], str]) -> str:
    """For a message. Text that looks like a number is quoted."""
    return f'"{value}"' if isinstance(value, str) and value[-1:].isdigit() else label(value)
