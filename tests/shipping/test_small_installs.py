"""Rules and societies on lark, msgspec and networkx alone: in a slim install, and in Pyodide."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import installs
import outside
import pytest

pytestmark = pytest.mark.slow

FEUD = Path(__file__).parent / "games/feud.py"


def play(folder, *command, **options):
    return json.loads(installs.run(*command, cwd=folder, **options))


@pytest.fixture(scope="module")
def usual(tmp_path_factory):
    """A folder with the saves of two months in a whole install, and what was seen in each."""
    folder = tmp_path_factory.mktemp("usual")
    months = (["first.folk"], ["second.folk", "first.folk"])
    seen = [play(folder, sys.executable, FEUD, *each, env=os.environ)["seen"] for each in months]
    assert seen[0]["total"] == 2**32 * sum(range(501)) and seen[0]["below"] == [1, 0]
    assert seen[0]["grudges"] and seen[0]["owed"] and seen[1]["day"] == 60
    assert seen[0]["chronicle"] == ["p9 attacked zoë"]
    return folder, seen


@pytest.fixture(scope="module")
def slim(tmp_path_factory):
    return installs.slim(tmp_path_factory)


def test_a_slim_install_plays_as_a_whole_one(slim, usual, tmp_path):
    folder, seen = usual
    report = play(tmp_path, slim, FEUD, "first.folk")
    assert report["seen"] == seen[0]
    assert (tmp_path / "first.folk").read_bytes() == (folder / "first.folk").read_bytes()
    assert report["lacks"].endswith("pip install numpy numba llvmlite clingo")


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("from folkways.engine import World", "pip install numpy numba llvmlite"),
        ("from folkways.engine.market import Economy", "pip install numpy numba llvmlite"),
        ("book(backend='pydatalog').query('p(X)')", "pip install pyDatalog==0.22.4"),
        ("book().use_language('fr')", "pip install fluent.runtime babel"),
        ("folkways.tools.open_console(book())", "pip install typer rich prompt_toolkit"),
    ],
)
def test_a_slim_install_says_what_to_install(slim, code, advice):
    script = f"""
import functools, folkways.tools
from folkways.engine import FolkwaysError, Rulebook
book = functools.partial(Rulebook.from_text, "p(1).")
try:
    {code}
except ModuleNotFoundError as error:
    print(isinstance(error, FolkwaysError), error)
"""
    printed = installs.run(slim, "-c", script).strip()
    assert printed.startswith("True ") and printed.endswith(advice)


def test_the_command_of_a_slim_install_says_what_to_install(slim):
    command = [shutil.which("folkways", path=slim.parent), "check"]
    done = subprocess.run(command, env=installs.ENVIRONMENT, capture_output=True, text=True)
    message = "the command line needs typer and rich: run pip install typer rich\n"
    assert (done.returncode, done.stderr) == (1, message)


@pytest.fixture(scope="module")
def pyodide(tmp_path_factory):
    """The command that runs a script in Pyodide, with wheels that match its version."""
    node, wheels = outside.node_with("pyodide"), tmp_path_factory.mktemp("wheels")
    lock = outside.NODE_PROJECT / "node_modules/pyodide/pyodide-lock.json"
    info = json.loads(lock.read_bytes())["info"]
    installs.run(
        *(sys.executable, "-m", "pip", "download", "--only-binary=:all:", "--dest", wheels),
        f"--python-version={info['python']}",
        f"--platform=pyemscripten_{info['abi_version']}_wasm32",
        *("lark", "msgspec", "networkx"),
    )
    shutil.copy(installs.wheel(tmp_path_factory), wheels)
    return node, outside.NODE_PROJECT / "pyodide.mjs", wheels


def test_pyodide_makes_a_save_that_plays_on_here(pyodide, usual, tmp_path):
    folder, seen = usual
    report = play(tmp_path, *pyodide, FEUD, "first.folk")
    assert report["bits"] == 32 and report["seen"] == seen[0]
    assert "Pyodide has no numba" in report["lacks"]
    back = play(tmp_path, sys.executable, FEUD, "second.folk", "first.folk", env=os.environ)
    assert back["seen"] == seen[1]
    assert (tmp_path / "second.folk").read_bytes() == (folder / "second.folk").read_bytes()


def test_pyodide_plays_on_from_a_save_made_here(pyodide, usual, tmp_path):
    folder, seen = usual
    shutil.copy(folder / "first.folk", tmp_path)
    assert play(tmp_path, *pyodide, FEUD, "second.folk", "first.folk")["seen"] == seen[1]
