"""The values in details, sentences and context, as plain data.

None, booleans, numbers, text and bytes stand for themselves, and `[n]` for the nth member. Anything
else is a table with one key that says what it is: `tuple`, `list`, `set`, `frozenset`, `dict`,
`int` (too large for 64 bits), `object` (one of the game's, by its key) or `removed` (by name).
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

from folkways.engine.errors import SaveError
from folkways.engine.state.person import Removed, StandIn

_PLAIN = frozenset({type(None), bool, float, str, bytes})
_COLLECTIONS = {"tuple": tuple, "list": list, "set": set, "frozenset": frozenset}


def encode(value: Any, numbers: Mapping[Hashable, int], key: Callable[[Any], Any] | None) -> Any:
    kind = type(value)
    if kind in _PLAIN:
        return value
    if kind is int:
        return value if abs(value) < 2**63 else {"int": hex(value)}
    if kind is dict:
        return {"dict": [[encode(each, numbers, key) for each in pair] for pair in value.items()]}
    if kind in _COLLECTIONS.values():
        items = [encode(each, numbers, key) for each in value]
        return {kind.__name__: items if kind in (tuple, list) else sorted(items, key=repr)}
    if isinstance(value, Hashable) and value in numbers:
        return [numbers[value]]
    if kind is Removed:
        return {"removed": value.name}
    if kind is StandIn:
        return {"object": encode(value.key, {}, None)}
    if isinstance(value, Real) and kind.__module__ == "numpy":
        return int(value) if isinstance(value, Integral) else float(value)
    if (stable := stable_key(value, key)) is None:
        raise SaveError(
            f"cannot save {value!r}: give the game's objects a stable id, "
            "as in Primitives(key=lambda each: each.id)"
        )
    return {"object": encode(stable, {}, None)}


def stable_key(value: Any, key: Callable[[Any], Any] | None) -> Any:
    """The id that the game gives one of its objects, or None."""
    try:
        stable = key(value) if key else None
    except (AttributeError, TypeError):  # A key function may be written for people alone.
        return None
    return None if stable is value else stable


def decode(data: Any, members: Sequence[Hashable], find: Callable[[Any], Any]) -> Any:
    if type(data) is list:
        return members[data[0]]
    if type(data) is not dict:
        return data
    ((kind, inner),) = data.items()
    if kind == "int":
        return int(inner, 16)
    if kind == "removed":
        return Removed(inner)
    if kind == "object":
        return find(decode(inner, members, find))
    if kind == "dict":
        return {decode(key, members, find): decode(each, members, find) for key, each in inner}
    return _COLLECTIONS[kind](decode(each, members, find) for each in inner)
