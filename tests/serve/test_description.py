"""The OpenRPC description and the manual agree with the wire types, and those with the engine."""

import inspect
import json
import re
from pathlib import Path

import msgspec
import pytest

from folkways import engine
from folkways.engine.news import KINDS
from folkways.engine.tavern import Happening
from folkways.tools.serve.openrpc import description, read_docstring
from folkways.tools.serve.reference import reference
from folkways.tools.serve.table import METHODS
from folkways.tools.serve.wire.news import NewsKind

DOCS = Path(__file__).parents[2] / "docs"
SCHEMAS = description()["components"]["schemas"]
TYPES = {
    "null": [type(None)],
    "boolean": [bool],
    "integer": [int],
    "number": [int, float],
    "string": [str],
    "array": [list],
    "object": [dict],
}


def fits(value, schema):
    """For the part of JSON Schema that the description uses. It allows no field undescribed."""
    if "$ref" in schema:
        return fits(value, SCHEMAS[schema["$ref"].removeprefix("#/components/schemas/")])
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return any(fits(value, each) for each in choices)
    if "enum" in schema or "type" not in schema:
        return value in schema.get("enum", [value])
    if type(value) not in TYPES[schema["type"]]:
        return False
    if type(value) is dict:
        fields, others = schema.get("properties", {}), schema.get("additionalProperties")
        return {*schema.get("required", ())} <= {*value} and all(
            (inner := fields.get(name, others)) and fits(each, inner)
            for name, each in value.items()
        )
    return type(value) is not list or all(fits(each, schema["items"]) for each in value)


def test_the_reference_is_up_to_date():
    assert (DOCS / "protocol.md").read_text(encoding="utf-8") == reference()


@pytest.mark.slow
def test_every_method_gives_what_its_description_says(game, tour):
    methods = {each["name"]: each for each in game("rpc.discover")["methods"]}
    assert {method for method, *_ in game.log} == {*methods}
    for method, params, result in game.log:
        schemas = {each["name"]: each["schema"] for each in methods[method]["params"]}
        assert all(fits(value, schemas[name]) for name, value in params.items()), method
        assert fits(result, methods[method]["result"]["schema"]), method
    assert game.news and all(fits(news, SCHEMAS["News"]) for news in game.news)
    assert not fits(game.news[0] | {"births": [{"person": 1.5}]}, SCHEMAS["News"])


def test_every_reference_leads_somewhere_and_everything_is_described():
    named = re.findall(r'"#/components/schemas/(\w+)"', json.dumps(description()))
    assert {*named} <= {*SCHEMAS}
    assert all(each["description"] for each in (*SCHEMAS.values(), *description()["methods"]))
    for method in METHODS.values():
        assert {*read_docstring(method.function)[1]} <= {*method.params.__struct_fields__}


def test_the_wire_has_each_of_the_engines_kinds():
    def members(union):
        return {each["$ref"].rpartition("/")[2] for each in SCHEMAS[union]["oneOf"]}

    public = {name: getattr(engine, name) for name in engine.__all__}
    effects = {n for n, e in public.items() if inspect.isclass(e) and issubclass(e, engine.Effect)}
    assert members("Effect") == effects - {"Effect"}
    assert members("Happening") == {each.__name__ for each in Happening.__subclasses__()}
    assert [*NewsKind] == [*KINDS]


@pytest.mark.slow
def test_the_guides_exchange_is_true(game):
    page = (DOCS / "serve.md").read_text(encoding="utf-8")
    exchanges = re.findall(r"^> (.*)\n< (.*)$", page, re.MULTILINE)
    assert len(exchanges) == 3
    for sent, shown in exchanges:
        game.write(sent.encode())
        pattern = ".*".join(map(re.escape, shown.split("...")))
        assert re.fullmatch(pattern, msgspec.json.format(game.read(), indent=-1).decode())
