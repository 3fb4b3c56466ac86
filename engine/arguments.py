"""Checks on the names, files and people that a game passes to a society or a world."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

from folkways.engine.amounts import LARGEST, number, whole
from folkways.engine.errors import InputError

File = str | PathLike[str]


def seed(value: Any) -> int:
    return value if type(value) is int else whole("seed", value, -(2**64), 2**64)


def valence(name: str, value: Any) -> float:
    checked = number(name, value, least=-LARGEST)
    return int(checked) if checked.is_integer() else checked


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"`{name}` must be text, not {value!r}")
    return value


def hashable(name: str, value: Any) -> None:
    try:
        hash(value)
    except TypeError:
        kind = type(value).__name__
        mend = (
            "use a tuple or a frozenset"
            if isinstance(value, list | set | dict)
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
