"""The people and objects inside details, sentences and contexts, however they are nested."""

from collections.abc import Callable, Iterator
from copy import copy
from operator import is_
from typing import Any

SCALARS = frozenset({type(None), bool, int, float, str, bytes})
_COLLECTIONS = (tuple, list, set, frozenset)
_BASES: dict[type, Callable[[Any], Any]] = {
    str: str.__str__,
    int: int.__int__,
    float: float.__float__,
    bytes: lambda value: bytes(memoryview(value)),
    bytearray: bytes,
    dict: dict,
    **{kind: kind for kind in _COLLECTIONS},
}
_BASE_TYPES = tuple(_BASES)


def plain(value: Any) -> Any:
    """The built-in value that is equal to a NumPy scalar, or to one of a subclass.

    So a StrEnum gives text, and a named tuple a tuple. Anything else is returned as it is.
    """
    kind = type(value)
    if kind.__module__ == "numpy" and getattr(getattr(value, "dtype", None), "type", None) is kind:
        simple = value.item() if value.dtype.kind in "biufSU" else value
        return simple if type(simple) in SCALARS else value
    if not isinstance(value, _BASE_TYPES) or kind in SCALARS:
        return value
    simple = next(convert(value) for base, convert in _BASES.items() if isinstance(value, base))
    if type(simple) is kind or (value == simple) is not True:
        return value
    return value if can_hash(value) and _hashes_apart(value, simple) else simple


def can_hash(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def leaves(value: Any) -> Iterator[Any]:
    """Whatever in a value could be a person: it is hashable, and no scalar or plain collection.

    A named tuple is given, and so is what it holds.
    """
    pending, seen = [value], {}
    while pending:
        value = pending.pop()
        kind = type(value)
        if kind in SCALARS or id(value) in seen:
            continue
        inside = value
        if kind is not dict and kind not in _COLLECTIONS:
            if can_hash(value):
                yield value
            if not isinstance(value, _BASE_TYPES):
                continue
            kind = type(inside := plain(value))
        if kind is dict or kind in _COLLECTIONS:
            seen[id(value)] = value
            pending += [*inside, *inside.values()] if kind is dict else inside


def rebuilt(value: Any, change: Callable[[Any], Any]) -> Any:
    """A copy of a value, with each object in it replaced by what `change` makes of it.

    If `change` leaves a collection of a subclass as it is, it is applied to what that holds.
    """
    kind = type(value)
    if kind in SCALARS:
        return value
    if kind is dict:
        return {rebuilt(key, change): rebuilt(each, change) for key, each in value.items()}
    if kind in _COLLECTIONS:
        return kind([each if type(each) in SCALARS else rebuilt(each, change) for each in value])
    if (changed := change(value)) is not value:
        return changed
    simple = plain(value)
    if simple is value or type(simple) in SCALARS:
        return value
    return _refilled(value, rebuilt(simple, change))


def _hashes_apart(value: Any, simple: Any) -> bool:
    return not can_hash(simple) or hash(value) != hash(simple)


def _refilled(original: Any, contents: Any) -> Any:
    """A collection of the same subclass as `original`, with other contents."""
    kind: Any = type(contents)
    if kind in (tuple, frozenset):
        same = len(original) == len(contents) and all(map(is_, original, contents))
        return original if same else kind.__new__(type(original), contents)
    twin = copy(original)
    twin.clear()
    (twin.extend if kind is list else twin.update)(contents)
    return twin
