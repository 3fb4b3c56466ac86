"""The people and objects inside details, sentences and contexts, however they are nested."""

from collections.abc import Callable, Iterator
from typing import Any

SCALARS = frozenset({type(None), bool, int, float, str, bytes})
_COLLECTIONS = (tuple, list, set, frozenset)


def leaves(value: Any) -> Iterator[Any]:
    """Everything in a value that is neither a scalar nor a plain collection."""
    pending, seen = [value], set()
    while pending:
        value = pending.pop()
        kind = type(value)
        if kind is dict or kind in _COLLECTIONS:
            if id(value) not in seen:
                seen.add(id(value))
                pending += [*value, *value.values()] if kind is dict else value
        elif kind not in SCALARS:
            yield value


def rebuilt(value: Any, change: Callable[[Any], Any]) -> Any:
    """A copy of a value, with each of its `leaves` replaced by what `change` makes of it."""
    kind = type(value)
    if kind in SCALARS:
        return value
    if kind is dict:
        return {rebuilt(key, change): rebuilt(each, change) for key, each in value.items()}
    if kind in _COLLECTIONS:
        return kind([each if type(each) in SCALARS else rebuilt(each, change) for each in value])
    return change(value)
