"""The generated C# is up to date, covers the protocol, and keeps text as text."""

import re
import runpy
from copy import deepcopy
from xml.etree import ElementTree

import installs
import pytest

from folkways.tools.serve import openrpc

CLIENT = installs.ROOT / "clients/csharp"
Generator = runpy.run_path(str(CLIENT / "generate.py"))["Generator"]


def test_the_generated_files_are_up_to_date():
    held = {path.name: path.read_text("utf-8") for path in CLIENT.glob("Folkways/Generated/*")}
    fresh = Generator(openrpc.description()).files()
    stale = [name for name in held | fresh if held.get(name) != fresh.get(name)]
    assert stale == [], "run `python clients/csharp/generate.py`"


def test_the_client_can_make_every_call_but_discovery():
    source = "".join(path.read_text("utf-8") for path in CLIENT.glob("Folkways/**/*.cs"))
    names = [method["name"] for method in openrpc.description()["methods"]]
    assert [name for name in names if f'"{name}"' not in source] == ["rpc.discover"]


def with_method(name, text):
    param = {"name": "event", "required": False, "description": text}
    param["schema"] = {"type": "string", "default": text}
    method = {"name": name, "description": text, "params": [param]}
    method["result"] = {"schema": {"type": "null"}}
    return Generator({**deepcopy(openrpc.description()), "methods": [method]}).files()["Calls.g.cs"]


def test_text_stays_text():
    text = 'a </summary> & `<b>` "c" \\\r\nclass\u2028D\x85{}'
    lines = [line.strip() for line in with_method("wave", text).splitlines()]
    comments = [line.removeprefix("/// ") for line in lines if line.startswith("///")]
    read = ["".join(ElementTree.fromstring(each).itertext()) for each in comments]
    assert read == ['a </summary> & <b> "c" \\ class D {}'] * 2
    literal = r'"a </summary> & `<b>` \"c\" \\\r\nclass\u2028D\u0085{}"'
    assert f"public Task WaveAsync(string @event = {literal}) =>" in lines


def test_a_name_that_is_no_identifier_is_refused():
    with pytest.raises(ValueError, match=re.escape("'wave() {}' cannot be a name")):
        with_method("wave() {}", "")
