"""Checked amounts, and purses that are kept elsewhere.

Users give and get money in currency units. Inside it is whole hundredths, so that sums are exact.
"""

from collections.abc import Iterable
from functools import reduce
from numbers import Integral, Real
from operator import add
from typing import Annotated, Any, Protocol

from msgspec import Meta

from folkways.engine.errors import InputError

LARGEST = 10**12
"""The limit on a price, a sum of money or a count. Its hundredths are still exact as a float."""

# For the fields of saved state, which are checked as they are decoded. NaN is in no range.
Natural = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Finite = Annotated[float, Meta(ge=-1e100, le=1e100)]
Extent = Annotated[float, Meta(ge=0, le=1e100)]


class Purses(Protocol):
    """Money that a game or a town keeps for its people, in whole hundredths."""

    def balance(self, holder: Any, /) -> int: ...

    def transfer(self, payer: Any, payee: Any, hundredths: int, /) -> None:
        """Moves all of the amount, or raises and moves none."""


def check_purses(purses: object, owner: object) -> None:
    if purses is None:
        return
    if not all(callable(getattr(purses, name, None)) for name in ("balance", "transfer")):
        raise InputError("`purses` needs `balance(holder)` and `transfer(payer, payee, amount)`")
    if owner is None:
        raise InputError("with `purses`, give the `owner` whose purse is the till")


def number(what: str, value: float, least: float = 0, most: float = LARGEST) -> float:
    """`value` as a float, if it is a number within the limits."""
    real = type(value) in (float, int) or (isinstance(value, Real) and type(value) is not bool)
    if not (real and least <= value <= most):
        raise InputError(f"{what} must be a number from {least:,} to {most:,}, not {value!r}")
    return float(value)


def whole(what: str, value: int, least: int = 0, most: int = LARGEST) -> int:
    """`value` as an int, if it is a whole number within the limits."""
    integral = type(value) is int or (isinstance(value, Integral) and type(value) is not bool)
    if not (integral and least <= value <= most):
        raise InputError(f"{what} must be a whole number from {least:,} to {most:,}, not {value!r}")
    return int(value)


def hundredths(what: str, amount: float) -> int:
    """An amount in currency units, to the nearest hundredth."""
    return round(number(what, amount) * 100)


def add_up(numbers: Iterable[float]) -> float:
    """The sum from left to right. The built-in `sum` rounds differently from Python 3.12 on."""
    return reduce(add, numbers, 0.0)


def later(now: float, previous: float) -> float:
    """`now`, if it is a time no earlier than `previous`."""
    now = number("the time", now, most=LARGEST * 1000)
    if now < previous:
        raise InputError(f"time cannot go back: it is already {previous:,}, and {now:,} was given")
    return now
