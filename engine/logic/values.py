"""What values mean: arithmetic, comparison, order, aggregates and labels.

Both back ends and the explanations take these from here. None stands for "undefined".
"""

import math
import operator
import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from numbers import Number
from typing import Any

from folkways.engine.logic.errors import Misuse
from folkways.engine.logic.limits import TUPLE_DEPTH

_LARGEST = sys.float_info.max
EXACT = 2.0**53  # Below it, a float holds every whole number.
_LONGEST_BITS = 14_280  # Python refuses to write out a number of more than 4,300 digits.
PLAIN_NUMBERS = frozenset({int, float})
ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}

AGGREGATES = ("count", "sum", "min", "max", "mean", "all", "argmin", "argmax")


def as_number(value: Any) -> Any:
    """A value as a number, if it is one. NumPy's become Python's, which do not wrap round."""
    if type(value).__module__ == "numpy" and getattr(value, "size", 0) == 1:
        value = value.item()
    return value if isinstance(value, Number) else None


@lru_cache(maxsize=256)
def is_object(kind: type) -> bool:
    """Whether a type's values are sure to be neither numbers, text, None nor collections."""
    plain = (Number, str, tuple, frozenset, type(None))
    return kind.__module__ != "numpy" and not issubclass(kind, plain)


def plain_number(value: Any) -> float | None:
    """A value as an int or a float, if it is a real number within a float's range."""
    if type(value) not in PLAIN_NUMBERS:
        value = as_number(value)
        try:
            value = int(value) if abs(value) <= _LARGEST and value == int(value) else float(value)
        except (ArithmeticError, TypeError, ValueError):
            return None
    return value if -_LARGEST <= value <= _LARGEST else None


def _whole(number: Any) -> bool:
    return isinstance(number, int) or (isinstance(number, float) and number.is_integer())


def on_numbers(apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """An operator that gives None for anything but numbers, and wherever it is undefined."""

    def defined(left: Any, right: Any) -> Any:
        if type(left) not in PLAIN_NUMBERS or type(right) not in PLAIN_NUMBERS:
            left, right = as_number(left), as_number(right)
            if left is None or right is None:
                return None
        try:
            result = apply(left, right)
            if -EXACT < result < EXACT and (
                type(left) is type(right) or (-EXACT < left < EXACT and -EXACT < right < EXACT)
            ):
                return result
            if _whole(left) and _whole(right):
                # A join may supply either of two equal values, so both must give one result.
                exact = apply(int(left), int(right))
                result = result if result == exact else exact
            # The bound also keeps repeated squaring from filling memory within the budget.
            return result if -_LARGEST <= result <= _LARGEST else None
        except (ArithmeticError, TypeError):
            return None

    return defined


def _divide(left: Any, right: Any) -> Any:
    if right == 0:
        raise ZeroDivisionError
    exact = type(left) is int and type(right) is int and left % right == 0
    return left // right if exact else left / right


ARITHMETIC = {
    "+": on_numbers(operator.add),
    "-": on_numbers(operator.sub),
    "*": on_numbers(operator.mul),
    "/": on_numbers(_divide),
}


def _total(numbers: list[Any]) -> Any:
    kinds = set(map(type, numbers))
    if not kinds <= PLAIN_NUMBERS:
        numbers = list(map(as_number, numbers))
        kinds = set(map(type, numbers))
        if type(None) in kinds:
            return None
    try:
        if any(issubclass(kind, float) for kind in kinds):
            total = _float_total(numbers)
        else:
            total = sum(numbers if kinds == {int} else sorted(numbers))  # A Decimal's sums round.
        return total if -_LARGEST <= total <= _LARGEST else None
    except (ArithmeticError, TypeError, ValueError):
        return None


def _float_total(numbers: list[Any]) -> Any:
    """Exact until the end, so that the order in which rows were found cannot change it."""
    if max(map(abs, numbers)) * len(numbers) < EXACT:
        return math.fsum(numbers)
    # fsum rounds large integers, and can overflow on its way to a total that fits.
    exact = sum(map(Fraction, numbers))
    rounded = float(exact)
    return int(exact) if rounded != exact and all(map(_whole, numbers)) else rounded


@dataclass(frozen=True, slots=True, eq=False)
class _Keyless:
    """Orders objects that have no key: as Python does, or else by their labels."""

    value: Any
    label: Callable[[Any], str]

    def __lt__(self, other: "_Keyless") -> bool:
        try:
            # A set's `<` leaves some pairs unordered, so it cannot be used to sort.
            if not isinstance(self.value, frozenset):
                return bool(self.value < other.value)
        except TypeError:
            pass
        return self.label(self.value) < self.label(other.value)

    def __eq__(self, other: Any) -> bool:
        return self.value is other.value or not (self < other or other < self)


@dataclass(frozen=True, slots=True)
class Values:
    """The operations that depend on the host's `label=` and `key=` functions.

    Each function is tried in turn until one returns something other than None.
    """

    labels: tuple[Callable[[Any], str | None], ...] = ()
    keys: tuple[Callable[[Any], Any], ...] = ()

    def label(self, value: Any) -> str:
        """A value as it reads in a sentence."""
        if isinstance(value, float):
            return f"{value:.10g}"
        if isinstance(value, int) and value.bit_length() > _LONGEST_BITS:
            return f"about {'-' * (value < 0)}1e{round(math.log10(abs(value)))}"
        if value is None or isinstance(value, str | Number):
            return str(value)
        if type(value) is tuple:
            return f"({', '.join(map(self.label, value))})"
        if type(value) is frozenset:
            return f"{{{', '.join(map(self.label, sorted(value, key=self.order)))}}}"
        for function in self.labels:
            try:
                label = function(value)
            except Exception as error:
                if isinstance(value, Enum):  # The function may be written for people alone.
                    continue
                raise _misused("label", value, error) from error
            if label is not None:
                return str(label)
        return _default_label(value)

    def order(self, value: Any) -> tuple[Any, ...]:
        """A sort key for any value: numbers, then strings, then tuples, then objects by key."""
        kind: type = type(value)
        if kind in PLAIN_NUMBERS:
            return (0, value) if value == value else (-1,)
        if kind is str:
            return 1, value
        if not is_object(kind):
            if isinstance(value, str):
                return 1, value
            if type(value) is tuple:
                return 2, tuple(map(self.order, value))
            if value is None:
                return (-2,)
            if (number := as_number(value)) is not None and not isinstance(number, complex):
                return (0, number) if number == number else (-1,)
        if (key := self.key(value)) is not None:
            return 3, (0, key) if type(key) is int else self.order(key), kind.__name__
        return 4, kind.__name__, _Keyless(value, self.label)

    def key(self, value: Any) -> Any:
        """The stable id of one of the host's objects, or None."""
        try:
            for function in self.keys:
                if (key := function(value)) is not None:
                    return None if key is value else key
        except Exception as error:
            if not isinstance(value, Enum):
                raise _misused("key", value, error) from error
        return None

    def precedes(self, one: Any, other: Any) -> bool:
        """Whether one comes before the other in `order`."""
        kind: type = type(one)
        if is_object(kind) and kind is type(other):
            first, second = self.key(one), self.key(other)
            if type(first) is int and type(second) is int:
                return first < second
        return self.order(one) < self.order(other)

    def compare(self, op: str, left: Any, right: Any) -> bool:
        """Python's comparison. Where it has none, objects go by key and anything else fails."""
        if op in ("=", "!="):
            return bool(left == right) == (op == "=")
        try:
            return bool(ORDERINGS[op](left, right))
        except TypeError:
            first, second = self.order(left), self.order(right)
            return first[0] == second[0] == 3 and bool(ORDERINGS[op](first, second))

    def aggregate(self, kind: str, rows: Collection[tuple[Any, ...]]) -> Any:
        """`#kind` over distinct tuples of the aggregate's terms."""
        if kind == "count":
            return len(rows)
        if kind == "all":
            # Recursion could otherwise double a tuple at each step, faster than any budget counts.
            if any(_deeper_than(row, TUPLE_DEPTH) for row in rows):
                return None
            return tuple(sorted((row[0] if len(row) == 1 else row for row in rows), key=self.order))
        firsts = [row[0] for row in rows]
        if kind == "sum":
            return _total(firsts)
        if not rows:
            return None
        if kind == "mean":
            return ARITHMETIC["/"](_total(firsts), len(firsts))
        pick = min if kind.endswith("min") else max
        if kind in ("min", "max"):
            return pick(firsts, key=self.order)
        scores = [self.order(row[1]) for row in rows]
        best = pick(scores)
        tied = [first for first, score in zip(firsts, scores, strict=True) if score == best]
        return tied[0] if len(tied) == 1 else min(tied, key=self.order)


def _default_label(value: Any) -> str:
    """Never an address, nor a dataclass's repr, which would follow every link to its end."""
    kind: Any = type(value)
    generated = is_dataclass(kind) and hasattr(kind.__repr__, "__wrapped__")
    if kind.__str__ is not object.__str__ or not (generated or kind.__repr__ is object.__repr__):
        return str(value)
    if isinstance(name := getattr(value, "name", None), str):
        return name
    first = getattr(value, fields(value)[0].name, None) if generated and fields(value) else None
    return f"{kind.__name__}({first})" if isinstance(first, str | int) else f"<{kind.__name__}>"


def _deeper_than(row: tuple[Any, ...], levels: int) -> bool:
    return not levels or any(_deeper_than(each, levels - 1) for each in row if type(each) is tuple)


def _misused(option: str, value: Any, error: Exception) -> Misuse:
    return Misuse(
        f"the game's {option}= raised {type(error).__name__} on a `{type(value).__name__}` "
        f"({error}); have it return None for objects that it does not know"
    )
