"""The model's built-in functions, in exact fractions."""

from fractions import Fraction
from math import floor


def _round(number, digits=0):
    if digits != int(digits):
        return None
    unit = Fraction(10) ** -int(digits)
    units = floor(abs(Fraction(str(number))) / unit + Fraction(1, 2))
    return float(units * unit * (-1 if number < 0 else 1))


def _mod(number, divisor):
    number, divisor = Fraction(number), Fraction(divisor)
    return float(number - divisor * floor(number / divisor)) if divisor else None


def _word(value):
    if isinstance(value, str):
        return value
    return str(int(value)) if value == int(value) else format(value, ".10g")


_OF_NUMBERS = {
    "abs": lambda number: max(number, -number),
    "min": lambda *numbers: sorted(numbers)[0],
    "max": lambda *numbers: sorted(numbers)[-1],
    "round": _round,
    "floor": lambda number: number // 1,
    "mod": _mod,
}
NAMES = (*_OF_NUMBERS, "concat")


def values(name, args):
    """The function's value, in a list that is empty if it has none."""
    if name == "concat":
        return ["".join(map(_word, args))]
    value = None if str in map(type, args) else _OF_NUMBERS[name](*args)
    return [] if value is None else [value]
