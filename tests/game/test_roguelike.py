"""The example on tcod-ecs: what it shows, and how little glue it takes."""

import ast
import json
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

SCRIPT = Path(__file__).parents[2] / "examples" / "roguelike.py"
ROGUE, MISER, MAID, PEDLAR, GUARD = range(5)


@pytest.fixture(scope="module")
def example():
    pytest.importorskip("tcod.ecs")
    return SimpleNamespace(**runpy.run_path(str(SCRIPT)))


def knowers(game):
    return {row.P.uid for row in game.town.query("#held(believes(P, _, _), _, _)")}


def test_each_line_that_touches_folkways_is_marked_and_there_are_under_15():
    source = SCRIPT.read_text()
    names = {"Primitives", "Society", "create_society", "load_society", "hooks", "town", "reaction"}
    touching = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("folkways"):
            assert {each.name for each in node.names} <= names
            touching.add(node.lineno)
        elif names & {getattr(node, "id", None), getattr(node, "attr", None)}:
            touching.add(node.lineno)
    marked = {n for n, line in enumerate(source.splitlines(), 1) if line.endswith("# glue")}
    assert marked == touching and len(marked) < 15


def test_a_wall_keeps_the_secret_until_a_witness_tells(example):
    game = example.Game()
    game.play("ll")
    assert knowers(game) == {ROGUE, MAID, PEDLAR}
    rogue, guard = game.registry[ROGUE], game.registry[GUARD]
    assert game.town.opinion(guard, rogue).valence == 0
    game.play("." * 20)
    assert knowers(game) == {ROGUE, MAID, GUARD}  # The pedlar has gone.
    assert game.town.opinion(guard, rogue).valence == -40
    assert game.town.query("jailed(P)") == [(rogue,)]


def test_with_no_witness_nobody_comes(example):
    game = example.Game()
    game.play("...")
    game.registry[MAID].components[example.Place] = (1, 12)
    game.play("ll" + "." * 20)
    assert knowers(game) == {ROGUE} and not game.town.query("jailed(P)")


@pytest.mark.parametrize("turn", [0, 2, 5, 12])
def test_it_goes_on_the_same_from_a_save(example, turn):
    keys, game = "llhh" + "." * 16, example.Game()
    game.play(keys[:turn])
    loaded = example.Game(game.save())
    for each in (game, loaded):
        each.log.clear()
        each.play(keys[turn:])
    assert (loaded.save(), loaded.log) == (game.save(), game.log)
    assert PEDLAR not in [each[0] for each in json.loads(loaded.save())["entities"]]
