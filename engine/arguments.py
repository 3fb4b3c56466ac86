"""Checks on the names, files and people that a game passes to a society or a world."""

import re
from collections.abc import Iterable
from math import ceil
from numbers import Real
from os import PathLike
from typing import Any

from folkways.engine.amounts import LARGEST, number, whole
from folkways.engine.errors import InputError

File = str | PathLike[str]

_SURROGATE = re.compile(r"[\ud800-\udfff]")


def seed(value: Any) -> int:
    return value if type(value) is int else whole("seed", value, -(2**64), 2**64)


def valence(name: str, value: Any) -> float:
    checked = number(name, value, least=-LARGEST)
    return int(checked) if checked.is_integer() else checked


def days(value: Any, most: int) -> int:
    """How long something lasts. A fraction of a day is rounded up, as it is in a rule."""
    if type(value) is bool or not isinstance(value, Real) or value <= 0 or not value <= most:
        raise InputError(f"days must be a number above 0 and up to {most:,}, not {value!r}")
    return ceil(float(value))


def text(name: str, value: Any) -> str:
    """Plain text that a save can hold. A StrEnum, or any other subclass, gives its characters."""
    if not isinstance(value, str):
        raise InputError(f"`{name}` must be text, not {value!r}")
    if not is_unicode(value):
        raise InputError(
            f"`{name}` has a lone surrogate, which is no character: {value!a}; "
            'decode its bytes with errors="replace"'
        )
    return str.__str__(value)


def is_unicode(value: str) -> bool:
    """Whether UTF-8 can hold it. Badly decoded bytes, as in a file's name, may not be."""
    return value.isascii() or not _SURROGATE.search(value)


def hashable(name: str, value: Any) -> None:
    try:
        hash(value)
    except TypeError:
        kind = type(value).__name__
        mend = (
            "use a tuple or a frozenset"
            if isinstance(value, Iterable)
            else f"declare `{kind}` with @dataclass(eq=False), or give it a __hash__"
        )
        raise InputError(f"`{name}` is an unhashable `{kind}`: {mend}") from None


def file(name: str, path: Any) -> str | PathLike[str]:
    if not isinstance(path, str | PathLike) or "\0" in str(path):
        raise InputError(f"`{name}` must be the path of a file, not {path!r}")
    return path


def files(paths: Any) -> list[str | PathLike[str]]:
    """Several rule files, one, or None for none."""
    given = several("rules", [paths] if isinstance(paths, str | PathLike) else paths)
    return [file("a rule file", each) for each in given]


def several(name: str, values: Any) -> list[Any]:
    if values is not None and (isinstance(values, str) or not isinstance(values, Iterable)):
        raise InputError(f"`{name}` must be a list, not {values!r}")
    return [] if values is None else list(values)
