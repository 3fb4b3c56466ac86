"""The manual's reference, from the OpenRPC description. Run this module to print it."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby

from folkways.tools.serve import methods  # noqa: F401  (importing them fills the table)
from folkways.tools.serve.openrpc import USUAL_MEANINGS, Schema, description

_INTRODUCTION = """\
# The protocol

Every method, notification, error and type of [`folkways serve`](serve.md), protocol {version}.
Start with that guide. Methods mirror the Python calls of the same names, whose pages say more.

A parameter with `=` may be left out. `T?` may be null, `T[]` is an array, and `{{T}}` is an object
with a `T` under each name. Later releases may add methods, optional parameters, fields and kinds,
so ignore those that you do not know.

This page is written by `python -m folkways.tools.serve.reference > docs/protocol.md`.
"""


def reference() -> str:
    return "\n".join(_lines(description()))


def _lines(document: Schema) -> Iterator[str]:
    yield _INTRODUCTION.format(version=document["info"]["version"])
    usual = ((f"`{name}`", meaning) for name, meaning in USUAL_MEANINGS.items())
    yield from _table("Usual parameters", ("Parameter", "Unless a method says otherwise"), usual)
    for topic, listed in groupby(document["methods"], lambda each: each["tags"][0]["name"]):
        yield from _table(topic, ("Method", "Parameters", "Result", "Does"), map(_method, listed))
    notifications = (
        (f"`{each['name']}`", _type(each["params"]), each["description"])
        for each in document["x-notifications"]
    )
    yield from _table("Notifications", ("Method", "Parameters", "Is"), notifications)
    errors = (
        (str(each["code"]), f"`{kind}`", each["message"])
        for kind, each in document["components"]["errors"].items()
    )
    yield from _table("Errors", ("Code", "`data.kind`", "Means"), errors)
    yield "## Types\n"
    for name, schema in document["components"]["schemas"].items():
        yield from _named_type(name, schema)


def _method(method: Schema) -> tuple[str, ...]:
    params, notes = [], [method["description"]]
    for each in method["params"]:
        name, schema, meaning = each["name"], each["schema"], each.get("description")
        default = "" if each["required"] else f" = {json.dumps(schema['default'])}"
        params.append("`world`" if name == "world" else f"`{name}` {_type(schema)}{default}")
        if meaning and meaning != USUAL_MEANINGS.get(name):
            notes.append(f"`{name}`: {meaning}")
    result = _type(method["result"]["schema"])
    return f"`{method['name']}`", ", ".join(params), result, "<br>".join(notes)


def _named_type(name: str, schema: Schema) -> Iterator[str]:
    yield f"### {name}\n\n{schema['description']}\n"
    if choices := schema.get("oneOf"):
        yield f"Its `kind` is one of {', '.join(map(_type, choices))}.\n"
    elif "enum" in schema or "anyOf" in schema:
        yield f"It is {_type(schema)}.\n"
    elif fields := schema.get("properties"):
        rows = ((f"`{n}`", _type(each), each.get("description", "")) for n, each in fields.items())
        yield from _table(None, ("Field", "Type", "Notes"), rows)


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return f"[{name}](#{name.lower()})"
    if "enum" in schema:
        return " or ".join(f'`"{each}"`' for each in schema["enum"])
    if "anyOf" in schema:
        choices = [*map(_type, schema["anyOf"])]
        return f"{choices[0]}?" if choices[1:] == ["null"] else " or ".join(choices)
    if schema["type"] == "array":
        return _type(schema["items"]) + r"\[]"
    if schema["type"] == "object":
        return f"{{{_type(schema['additionalProperties'])}}}"
    return str(schema.get("contentEncoding", schema["type"]))


def _table(title: str | None, head: tuple[str, ...], rows: Iterable[Iterable[str]]) -> list[str]:
    lines = [f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows)]
    return [*([f"## {title}\n"] if title else []), *lines, ""]


if __name__ == "__main__":
    print(reference(), end="")
