"""The example game, built with the real SDK, plays as the same game does in Python."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import installs
import pytest

from folkways.worldgen import generate_world

pytestmark = pytest.mark.slow

KEYS = "gbnpaodsidls"


@pytest.fixture(scope="module")
def example(build):
    return build("Example")


@pytest.fixture(scope="module")
def expected():
    """The save, and some of the lines, that `KEYS` give. Loading takes back the insult."""
    world = generate_world("village", people=120, seed=1)
    me, trades = world.player, []
    world.subscribe("trade", trades.append)
    first, second, *_ = (row.P for row in world.query("role(P, farmer)"))
    world.act("gift", me, first, amount=5)
    shop = next(each for each in world.shops if "food" in each.goods)
    lines = [f"{shop.keeper.name} sells you food for {shop.sell('food'):.2f}."]
    world.act("assault", me, second)
    enemies = [row.Who.name for row in world.query("resents(Who, Me)", Me=me)]
    assert second.name in enemies
    lines += [f"If you attacked {second.name}, {len(enemies)} would resent you."]
    lines += [f"  {name} now resents you." for name in enemies]
    day = world.tick()
    return world.dumps(), [*lines, f"Day {day.day} ends, after {len(trades)} trades.", "Loaded."]


def assert_plays(command, folder, environment, expected):
    environment = {**environment, "LC_ALL": "C.UTF-8"}
    printed = installs.run(*command, input=KEYS, cwd=folder, env=environment).splitlines()
    save, lines = expected
    assert [line for line in lines if line not in printed] == [], printed
    assert (folder / "visit.folk").read_bytes() == save


def test_it_plays_with_folkways_on_path(example, expected, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    assert_plays(example, tmp_path, {**os.environ, "PATH": path}, expected)


def test_it_plays_with_a_frozen_server_and_no_python(example, expected, frozen_server, tmp_path):
    shutil.copytree(frozen_server.parent, tmp_path / "Jeux vidéo", symlinks=True)
    environment = {"PATH": "", "HOME": str(tmp_path)}
    assert_plays([*example, f"Jeux vidéo/{frozen_server.name}"], tmp_path, environment, expected)


def test_without_a_server_it_says_what_to_do(example, tmp_path):
    options = {"input": "", "capture_output": True, "text": True, "timeout": 100}
    done = subprocess.run(example, cwd=tmp_path, env={"PATH": ""}, **options)
    assert done.returncode == 1
    assert done.stderr.startswith("could not start the server `folkways`")
