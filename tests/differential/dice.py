"""The model's draws. It spells keys by itself, so it also holds the rolls to what saves expect."""

from collections import Counter
from fractions import Fraction
from hashlib import blake2b
from math import log


def spelt(value):
    if isinstance(value, str):
        return f"{len(value)}'{value}"
    if isinstance(value, tuple):
        return "(" + "".join(map(spelt, value)) + ")"
    exact = Fraction(value)
    return f"{exact.numerator:x}/{exact.denominator:x};".replace("/1;", ";")


def roll(kind, seed, name, keys, *candidate):
    text = f"{kind} " + "".join(map(spelt, (seed, name, keys, *candidate)))
    top = int(blake2b(text.encode(), digest_size=8).hexdigest()[:13], 16)
    return Fraction(2 * top + 1, 2**53)


def comes_up(seed, probability, name, *keys):
    return not isinstance(probability, str) and roll("chance", seed, name, keys) < probability


def pick(seed, rows, name, *keys):
    """The first to finish a race of exponential clocks, in a list that is empty if none runs."""
    rates = Counter()
    for candidate, weight, *_ in ((*row, 1) for row in rows):
        if not isinstance(weight, str) and weight > 0:
            rates[candidate] += weight
    return sorted(rates, key=lambda each: -log(roll("pick", seed, name, keys, each)) / rates[each])[
        :1
    ]
