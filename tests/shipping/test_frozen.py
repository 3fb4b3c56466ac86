"""Games built by plain `pyinstaller`, and run where a player would run them.

Each must play as its script does under Python. The builds also cover each way to install Folkways.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import installs
import pytest

from folkways.worldgen import generate_world

pytestmark = pytest.mark.slow

GAMES = Path(__file__).parent / "games"
NOBODY = 65534


class Player:
    """A machine with no Python, on which games are installed where their player cannot write."""

    def __init__(self, root):
        self.root, self.home = root, root / "home"
        self.home.mkdir()
        self.user = {}
        if os.name == "posix" and os.getuid() == 0:  # Modes mean nothing to root.
            self.user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
            os.chown(self.home, NOBODY, NOBODY)
        root.chmod(0o755)

    def install(self, program, name="Jeux vidéo"):
        folder = shutil.copytree(program.parent, self.root / name, symlinks=True)
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o555)
        return folder / program.name

    def options(self, cwd=None, **variables):
        places = dict.fromkeys(("HOME", "TMPDIR"), str(self.home))
        return {"cwd": cwd or self.home, "env": {"PATH": "", **places, **variables}, **self.user}

    def play(self, *command, **options):
        return json.loads(installs.run(*command, **self.options(**options)))

    def cached(self):
        """The folders that hold a compiled market."""
        return {path.parent for path in self.root.rglob("*.nbc")}


@pytest.fixture
def player():
    # Not `tmp_path`, which no other user can enter.
    with tempfile.TemporaryDirectory() as root:
        yield Player(Path(root))


def unfrozen(*command):
    return json.loads(installs.run(sys.executable, *command, env=os.environ))["played"]


@pytest.fixture(scope="module")
def street(tmp_path_factory):
    return installs.frozen(tmp_path_factory, GAMES / "street.py")


def test_a_society_plays_from_any_folder(street, player):
    game, expected = player.install(street), unfrozen(GAMES / "street.py")
    assert expected["friends"] == ["di", "ed"] and "carl whistled" in expected["opinion"]
    for folder in (game.parent, player.home, Path("/")):
        assert player.play(game, cwd=folder)["played"] == expected
    assert list(player.home.iterdir()) == []


def test_a_society_comes_to_under_50_mb(street):
    assert sum(path.lstat().st_size for path in street.parent.rglob("*")) < 50_000_000


def test_what_a_society_does_not_use_is_left_out(street, player):
    unused = ["pytest", "pyDatalog", "prompt_toolkit", "typer", "rich", "folkways.tools:console"]
    unused += ["numpy", "numba", "llvmlite", "clingo", "scipy", "matplotlib", "babel", "yaml"]
    report = player.play(player.install(street), "networkx", *unused)
    assert report["networkx"] == "works"
    assert [name for name in unused if report[name] != "absent"] == []


def test_reaching_for_what_was_left_out_says_how_to_build(street, player):
    wanted = {
        "folkways.worldgen:generate_world": ["numpy", "numba", "llvmlite", "clingo"],
        "folkways.engine.market:Market": ["numpy", "numba", "llvmlite"],
        "backend=pydatalog": ["pyDatalog"],
        "method=use_language": ["fluent.runtime", "babel"],
    }
    report = player.play(player.install(street), *wanted)
    for attempt, modules in wanted.items():
        flags = " ".join(f"--hidden-import {each}" for each in modules)
        assert report[attempt].endswith(f"add {flags} to pyinstaller")


def test_one_file_from_an_editable_install_holds_what_was_asked_for(tmp_path_factory, player):
    flags = ("--onefile", "--hidden-import", "pyDatalog")
    built = installs.frozen(tmp_path_factory, GAMES / "street.py", *flags, mode="editable")
    report = player.play(player.install(built), "backend=pydatalog", "numpy")
    expected = {"backend=pydatalog": "works", "numpy": "absent"}
    assert report == {"played": unfrozen(GAMES / "street.py"), **expected}


def test_the_market_compiles_once_into_the_chosen_folder(tmp_path_factory, player):
    """One file is the hard case, since it unpacks into a new folder at each start."""
    built = installs.frozen(tmp_path_factory, GAMES / "town.py", "--onefile", mode="strict")
    game, save, cache = player.install(built), player.root / "town.folk", player.home / "my/cache"
    generate_world("village", people=40, seed=2).save(save)
    save.chmod(0o444)

    first = player.play(game, save, cache)
    assert first["compiled"] and player.cached() == {cache}
    assert first["played"] == unfrozen(GAMES / "town.py", save)
    assert first["holds"] == []

    moved = player.install(built, "elsewhere")
    again = player.play(moved, save, cwd="/", FOLKWAYS_CACHE_DIR=str(cache))
    assert not again["compiled"] and again["played"] == first["played"]

    # A folder that cannot be written to gives way to the player's own.
    usual = shutil.move(cache, player.home / "folkways")
    last = player.play(game, save, game.parent, XDG_CACHE_HOME=str(player.home))
    assert not last["compiled"] and player.cached() == {usual}


def test_the_server_needs_no_python(frozen_server, player):
    server = player.install(frozen_server)
    assert "serve" in installs.run(server, "--help", **player.options())
    assert installs.run(server, "--version", **player.options()).startswith("folkways ")

    world = {"world": "w1"}
    calls = [
        ("generate", {"setting": "village", "people": 40, "seed": 2}),
        ("advance", {**world, "days": 2}),
        ("query", {**world, "goal": "role(P, farmer)"}),
    ]
    lines = "".join(
        json.dumps({"jsonrpc": "2.0", "id": id, "method": method, "params": params}) + "\n"
        for id, (method, params) in enumerate(calls)
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([server, "serve"], **pipes, **player.options()) as process:
        process.stdin.write(lines)
        process.stdin.flush()
        farmers = next(each for each in map(json.loads, process.stdout) if each.get("id") == 2)
    here = generate_world("village", people=40, seed=2)
    here.advance(2)
    expected = {row.P.name for row in here.query("role(P, farmer)")}
    assert {row["P"]["name"] for row in farmers["result"]} == expected != set()
    assert player.cached() == {player.home / ".cache/folkways"}

    command = [server, "report", "town.folk", "-o", "town.html"]
    refused = subprocess.run(command, capture_output=True, text=True, **player.options())
    assert refused.returncode == 1 and "--hidden-import matplotlib" in refused.stderr
