"""The OpenRPC description, made from the table of methods and the wire types."""

import inspect
import re
import sys
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import fields

from folkways.tools.serve.mirror import kinds_of
from folkways.tools.serve.table import METHODS, Method
from folkways.tools.serve.wire.effects import Effect
from folkways.tools.serve.wire.errors import Code, Error
from folkways.tools.serve.wire.news import NOTIFICATIONS
from folkways.tools.serve.wire.tavern import Happening
from folkways.tools.serve.wire.values import BigNumber, Opaque, Wire

PROTOCOL = "1.0"
"""The first number changes only if a client written for an earlier one could break."""

Schema = dict[str, Any]

_REF = "#/components/schemas/{name}"
_DESCRIBED = re.compile(r"^(\w+): (.*(?:\n +.*)*)", re.MULTILINE)

USUAL_MEANINGS = {
    "world": "The handle of a world or a society.",
    "goal": "A query, such as `resents(Who, Me)`.",
    "given": 'Values for some of the goal\'s variables, such as {"Me": {"person": 3}}.',
    "according_to": "Go by what this person believes, and not by the truth.",
    "details": 'What rules read through `detail`, such as {"amount": 20}.',
    "full": "Whether `text` has every step, and not only a screenful.",
    "path": "A file under the root.",
    "data": "A save in base64, as from `dumps`.",
    "rules": "Rule files to take the place of those in force.",
    "mods": "Rule files to load after the others.",
    "backend": '"compiled" or "pydatalog".',
    "budget": "The steps that one query may take.",
    "lose_state": "Agree to drop rows of `#state` that the new rules have no place for.",
    "days": "How long it lasts. Null is for good.",
    "since": "The first day.",
    "until": "The last day.",
    "entry": "The id of an entry of the chronicle.",
    "standing": "Whether it stays until it is filled or cancelled.",
    "start": "The first round of a shock. Null is now.",
    "stop": "The round at which a shock ends. Null is never.",
    "keeper": "Whose shop it is.",
    "customer": "Null is the player.",
    "query": "The handle that `prepare` returned.",
}
"""Of the parameters that many methods share. A method's docstring can give another."""


@cache
def description() -> Schema:
    unions = {base.__name__: kinds_of(base) for base in (Effect, Happening)}
    listed: list[Any] = [Error, BigNumber, Opaque, *[kind for kind, _ in NOTIFICATIONS.values()]]
    listed += [each for members in unions.values() for each in members]
    for each in METHODS.values():
        listed += [each.result, *[field.type for field in fields(each.params)]]
    inline, schemas = msgspec.json.schema_components(listed, ref_template=_REF)
    _put_null_last([*inline, schemas])
    schema_of = dict(zip(listed, inline, strict=True))
    for kind in _subclasses(Wire):
        if kind.__name__ in schemas:
            _describe(kind, schemas[kind.__name__], unions.get(kind.__name__))
    schemas["Value"] = {
        "description": "A value of the rules. A word or text is a string, an event is its id, "
        'and a tuple is an array. Rules see a missing person as the word "nobody".',
        "anyOf": [
            *({"type": name} for name in ("null", "boolean", "number", "string")),
            {"type": "array", "items": _ref("Value")},
            *map(_ref, ("Person", "BigNumber", "Opaque")),
        ],
    }
    schemas["Json"] = {"description": "Any JSON."}
    return {
        "openrpc": "1.3.2",
        "info": {
            "title": "Folkways",
            "description": "A living town for your game. JSON-RPC 2.0, one message a line.",
            "version": PROTOCOL,
        },
        "methods": [_method(each, schema_of) for each in METHODS.values()],
        "x-notifications": [
            {"name": name, "description": meaning, "params": schema_of[kind]}
            for name, (kind, meaning) in NOTIFICATIONS.items()
        ],
        "components": {
            "schemas": dict(sorted(schemas.items())),
            "errors": {e.name: {"code": e.value[0], "message": e.value[1]} for e in Code},
        },
    }


def read_docstring(documented: Any) -> tuple[str, dict[str, str]]:
    """Its prose, and what it says of each field or parameter."""
    text = inspect.cleandoc(documented.__doc__ or "")
    meanings = {name: " ".join(said.split()) for name, said in _DESCRIBED.findall(text)}
    return " ".join(_DESCRIBED.sub("", text).split()), meanings


def _method(method: Method, schema_of: dict[Any, Schema]) -> Schema:
    prose, meanings = read_docstring(method.function)
    params = []
    for field in fields(method.params):
        schema = schema_of[field.type] | ({} if field.required else {"default": field.default})
        param = {"name": field.name, "required": field.required, "schema": schema}
        meaning = meanings.get(field.name) or USUAL_MEANINGS.get(field.name)
        params.append(param | ({"description": meaning} if meaning else {}))
    topic = sys.modules[method.function.__module__].__doc__ or ""
    return {
        "name": method.name,
        "description": prose,
        "tags": [{"name": topic.rstrip(".")}],
        "params": params,
        "result": {"name": "result", "schema": schema_of[method.result]},
    }


def _describe(kind: type[Wire], schema: Schema, members: list[Any] | None) -> None:
    """Results may gain fields, so their schemas do not forbid others."""
    schema.pop("additionalProperties", None)
    schema["description"] = read_docstring(kind)[0]
    for base in kind.__mro__[:2]:
        for name, meaning in read_docstring(base)[1].items():
            schema["properties"][name]["description"] = meaning
    if members:
        for key in ("type", "properties", "required"):
            del schema[key]
        schema["oneOf"] = [_ref(each.__name__) for each in members]
        schema["discriminator"] = {"propertyName": kind.__struct_config__.tag_field}


def _put_null_last(part: Any) -> None:
    """Versions of msgspec differ in the order of a union."""
    if isinstance(part, dict):
        part.get("anyOf", []).sort(key=lambda each: each == {"type": "null"})
        part = [*part.values()]
    for each in part if isinstance(part, list) else ():
        _put_null_last(each)


def _subclasses(base: type[Wire]) -> list[type[Wire]]:
    return [found for each in base.__subclasses__() for found in (each, *_subclasses(each))]


def _ref(name: str) -> Schema:
    return {"$ref": _REF.format(name=name)}
