"""Rewords msgspec's complaint about a parameter, so that it says what to send."""

import re
from typing import Any

import msgspec
from msgspec import inspect as types

from folkways.engine.errors import unknown
from folkways.tools.serve.wire.values import Person

_PLACE = re.compile(r" - at `\$((?:\.\w+|\[\d+\])+)`$")


def reworded(complaint: str, params: type[msgspec.Struct], given: Any) -> str:
    """The problem with the parameters that were `given`, which do not fit `params`."""
    if place := _PLACE.search(complaint):
        wanted: types.Type | None = types.type_info(params)
        sent = given
        for field, index in re.findall(r"\.(\w+)|\[(\d+)\]", place[1]):
            wanted, sent = _inside(wanted, field), sent[field or int(index)]
        where = place[1].removeprefix(".")
        match _not_null(wanted):
            case types.EnumType(cls=kinds) if type(sent) is str:
                return f"`{where}`: {unknown('kind', sent[:200], [each.value for each in kinds])}"
            case types.StructType(cls=kind) if kind is Person and type(sent) in (int, str):
                written = msgspec.json.encode(sent).decode()[:200]
                return f'`{where}` must be a person, as in {{"person": {written}}}'
    return complaint.replace("`$.", "`").replace("Object missing required field", "missing")


def _inside(outer: types.Type | None, field: str) -> types.Type | None:
    """The type of a struct's field, or of a list's items."""
    match _not_null(outer):
        case types.StructType(fields=fields):
            return next((each.type for each in fields if each.encode_name == field), None)
        case types.ListType(item_type=item):
            return item
    return None


def _not_null(kind: types.Type | None) -> types.Type | None:
    if isinstance(kind, types.UnionType):
        return next(each for each in kind.types if not isinstance(each, types.NoneType))
    return kind
