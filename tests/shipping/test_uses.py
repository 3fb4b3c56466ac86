"""What the hook concludes from a game's source."""

import ast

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
