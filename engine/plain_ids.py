"""Catches a game that hopes to renumber its people through `objects=`.

People who are numbers or strings come back as they were. They cannot be exchanged for others,
since the same value may be an amount or a word in a detail, a context or a rule.
"""

import warnings
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any

from folkways.engine.errors import InputError
from folkways.engine.saves.values import Key
from folkways.engine.state.nested import SCALARS

_ADVICE = (
    "people who are numbers or strings always stay as they were; use ids that never change, or "
    "objects with a key (docs/entity-systems.md#entities-that-get-new-numbers)"
)


def check_plain_ids(name: str, living: Collection[Any], objects: Any, key: Key) -> None:
    """Refuses `objects` that plainly give people new ids, and warns of those that may be meant to.

    `objects` is a mapping, a function or a list.
    """
    ids = [each for each in living if _is_plain(each)] if objects else []
    if not ids:
        return
    is_function = callable(objects) and not isinstance(objects, Mapping)
    if is_function and len(ids) < len(living):
        return  # It is there for the others, and may not expect to be asked about these.
    given = _given_for(ids, objects) if is_function or isinstance(objects, Mapping) else {}
    for old, new in given.items():
        if type(new) is type(old) and new != old:
            raise InputError(f"{name}: objects= gives {new!r} for {old!r}, but {_ADVICE}")
    kinds = {*map(type, ids)}
    values = () if is_function else objects.values() if isinstance(objects, Mapping) else objects
    offered = {each for each in values if type(each) in kinds and _is_plain(each)}
    absent = [each for each in ids if each not in offered]
    if absent and not offered.issubset(ids):
        raise InputError(f"{name}: objects= has new ids, and lacks {absent[0]!r}, but {_ADVICE}")
    replaces_all = len(given) == len(living) and all(new != old for old, new in given.items())
    if replaces_all or (key and (offered or is_function)):
        warnings.warn(f"{name}: objects= was not used for people, since {_ADVICE}", stacklevel=3)


def _is_plain(value: Any) -> bool:
    return all(map(_is_plain, value)) if type(value) is tuple else type(value) in SCALARS


def _given_for(ids: list[Any], objects: Mapping[Any, Any] | Callable[[Any], Any]) -> dict[Any, Any]:
    look_up, given = objects.get if isinstance(objects, Mapping) else objects, {}
    for each in ids:
        with suppress(Exception):  # A function may be written for the keys of other things.
            if (found := look_up(each)) is not None:
                given[each] = found
    return given
