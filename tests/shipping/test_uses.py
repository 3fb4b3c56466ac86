"""What the hook concludes from a game's source."""

import ast
from pathlib import Path
from types import SimpleNamespace

import pytest

from folkways.engine.libraries import (
    COMMAND_LINE,
    CONSOLE,
    MARKET,
    REFERENCE,
    RULES,
    SOCIETY,
    TRANSLATION,
    WORLD,
)
from folkways.tools.freezing.game import GameModule, files_left_out, named_files
from folkways.tools.freezing.uses import features_used


def modules_of(features):
    return {module for feature in features for module in feature.modules}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["from folkways.engine import Rulebook as Rules"], []),
        (["from folkways.worldgen import load_society"], [SOCIETY]),
        (["import folkways.engine\nfolkways.engine.Society"], [SOCIETY]),
        (["from folkways import engine\nimport ecs\necs.World(engine.Rulebook)"], []),
        (["from folkways.engine import Rulebook\nimport engine\nengine.World()"], []),
        (["from folkways.engine.market import Market"], [MARKET]),
        (["import folkways.engine.market as m", "import shared\nshared.m.Economy"], [MARKET]),
        (["from folkways.engine.vendors import Vendor"], []),
        (["def load():\n from folkways.worldgen import load_world"], [WORLD]),
        (["import folkways.worldgen as w\ngetattr(w, 'generate_world')"], [WORLD]),
        (["from folkways.worldgen import *"], [WORLD]),
        (["import folkways.engine", "def menu(s): s.use_language('fr')"], [TRANSLATION]),
        (["import folkways.engine\nBACKEND = 'pydatalog'"], [REFERENCE]),
        (["from folkways.tools import open_console"], [CONSOLE]),
        (["from folkways.tools.cli import main"], [COMMAND_LINE, WORLD, TRANSLATION]),
    ],
)
def test_a_game_gets_the_libraries_of_what_it_names(files, expected):
    used = features_used([ast.parse(each) for each in files])
    assert modules_of(used) == modules_of([RULES, *expected])


GAME_FILES = {
    "norms.dl": '#include <core>.\n#include "parts/more.dl".',
    "parts/more.dl": '#table harm/1 from "harms.csv".',
    "parts/harms.csv": "harm\nslap\n",
    "parts/unused.dl": "",
    "broken.dl": '#include "nowhere.dl".',
    "keys.toml": "",
    "test_norms.dl": "",
    "game/main.ftl": "",
    "data/fr.ftl": "",
    "data/keys.toml": "",
    "data/port/setting.toml": "",
    "data/port/names.txt": "",
    "data/port/test_port.dl": "",
    "game/près.DL": "",
}


@pytest.mark.parametrize(
    ("string", "expected"),
    [
        ("norms.dl", ["norms.dl", "parts/more.dl", "parts/harms.csv"]),
        ("/norms.dl", ["norms.dl", "parts/more.dl", "parts/harms.csv"]),  # As in an f-string.
        ("broken.dl", ["broken.dl"]),
        (".ftl", ["game/main.ftl"]),
        ("*s.dl", ["norms.dl", "parts/more.dl", "parts/harms.csv"]),
        ("**/*.ftl", ["data/fr.ftl", "game/main.ftl"]),
        *((each, []) for each in ("*", "*.toml", "../*.dl", "a**b/*.dl", ".dl")),
        ("près.DL", ["game/près.DL"]),
        ("data", ["data/fr.ftl", "data/port/setting.toml", "data/port/names.txt"]),
        ("data/port/setting.toml", ["data/port/setting.toml", "data/port/names.txt"]),
        *((each, []) for each in ("keys.toml", "", ".", "..", "../..", "a\0b", "long" * 2000)),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_game_gets_the_rule_files_that_it_names(string, expected, tmp_path):
    for name, text in GAME_FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    module = GameModule(ast.parse(f"load({string!r})"), [tmp_path / "game", tmp_path], "main")
    assert named_files([module]) == {(tmp_path / each, Path(each).parent) for each in expected}


@pytest.mark.parametrize(
    ("path", "by_hand", "lacking"),
    [
        ('HERE.parent / "assets" / "inn.dl"', [], ["inn.dl"]),
        ('HERE.parent / "assets" / "inn.dl"', ["assets/inn.dl"], []),
        ('"../assets/inn.dl"', [], ["../assets/inn.dl"]),
        ('HERE.parent.glob("assets/*.ftl")', [], ["assets/*.ftl"]),
        ('f"{name}.dl"', [], [".dl"]),
        ('f"{name}.dl"', ["assets/inn.dl"], []),
        ('HERE / "near.dl"', [], []),
        ('HERE / "reaching.dl"', [], ["{top}/assets/inn.dl"]),
        ('"<core>"', [], []),
    ],
)
def test_the_rule_files_that_a_game_will_lack_are_listed(path, by_hand, lacking, tmp_path):
    reaching = '#include "../assets/inn.dl".'
    for name, text in {"assets/inn.dl": "", "src/near.dl": "", "src/reaching.dl": reaching}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    game = [GameModule(ast.parse(f"load({path})"), [tmp_path / "src"], "inn")]
    found = [file for file, _ in named_files(game)]
    listed = files_left_out(game, found, [*map(Path, by_hand)])
    assert [*map(Path, listed)] == [Path(each.format(top=tmp_path)) for each in lacking]


@pytest.mark.parametrize("datas", [[], [("assets/inn.dl", "/game/assets/inn.dl", "DATA")]])
def test_the_build_warns_of_a_rule_file_unless_it_was_added_by_hand(datas, tmp_path, caplog):
    contents = pytest.importorskip("folkways.tools.freezing.contents")
    game = [GameModule(ast.parse('HERE.parent / "assets" / "inn.dl"'), [tmp_path], "inn")]
    contents.add_rules(SimpleNamespace(analysis=SimpleNamespace(datas=datas)), game)
    assert ("cannot add inn.dl" in caplog.text) == (not datas)
