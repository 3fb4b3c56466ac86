"""Saves: the same future anywhere, whole or not at all, and clear about what they lack."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import zlib
from dataclasses import dataclass
from importlib.resources import files

import pytest
from world.towns import mod, small_town, snapshot

from folkways.engine import Primitives, SaveError
from folkways.worldgen import create_society, generate_world, load_society, load_world


def python(script, **environment):
    command = [sys.executable, "-c", f"from folkways.worldgen import *\n{script}"]
    return subprocess.run(command, env={**os.environ, **environment}, capture_output=True)


@pytest.mark.slow
@pytest.mark.parametrize("setting", ["village", "prohibition", "court"])
def test_the_future_is_the_same_in_another_process(setting, tmp_path):
    world = small_town(setting, mods=["<core/gossip>"])
    world.advance(100)
    world.act("kill", world.player, world.people[5])
    world.act(
        "assault", world.player, world.people[9], weapon=("bat", 2**70), witness=world.people[1]
    )
    world.context(world.people[9], world.player)["owed"] = [1, {"by": world.player}]
    world.bid(world.player, world.market.economy.goods[0], 900, 3, standing=True)
    world.save(tmp_path / "now.folk")
    world.advance(300)
    script = (
        f"w = load_world('{tmp_path}/now.folk'); w.advance(300); w.save('{tmp_path}/then.folk')"
    )
    assert python(script, PYTHONHASHSEED="12345").stderr == b""
    assert (tmp_path / "then.folk").read_bytes() == snapshot(world)


def test_answers_come_in_the_same_order_after_a_load(tmp_path):
    world = small_town()
    world.advance(130)
    world.save(tmp_path / "w.folk")
    loaded = load_world(tmp_path / "w.folk")
    for goal in ("person(B), history(A, B, N, D, E)", "person(B), did(A, X, B)", "kin(A, B)"):
        assert repr(loaded.query(goal)) == repr(world.query(goal))


def test_a_save_needs_no_other_file_and_takes_newer_rules(tmp_path):
    folder = shutil.copytree(str(files("folkways.rules") / "village"), tmp_path / "mine")
    world = generate_world(folder, people=30, mods=mod(folder, "motto(old)."))
    world.save(tmp_path / "w.folk")
    shutil.rmtree(folder)
    assert str(tmp_path).encode() not in zlib.decompress((tmp_path / "w.folk").read_bytes()[12:])
    loaded = load_world(tmp_path / "w.folk")
    loaded.advance(3)
    assert loaded.query("motto(M)") == [("old",)]
    newer = load_world(tmp_path / "w.folk", rules=["<core>", *mod(tmp_path, "motto(new).")])
    assert newer.query("motto(M)") == [("new",)]


def test_an_edited_mod_takes_the_place_of_its_old_copy(tmp_path):
    world = small_town(people=10, mods=mod(tmp_path, "motto(old)."))
    world.save(tmp_path / "w.folk")
    edited = mod(tmp_path, "motto(new).")
    world.reload(mods=edited)
    for each in (world, load_world(tmp_path / "w.folk", mods=edited)):
        assert each.query("motto(M)") == [("new",)]


def test_missing_code_is_listed(tmp_path):
    class Weather:
        name = "weather"

        def decide(self, world, step):
            return None

    game = Primitives()
    game.function(lambda person: 1, name="luck")
    small_town(people=10, primitives=game, systems=[Weather()]).save(tmp_path / "w.folk")
    with pytest.raises(SaveError, match="primitives= lacks luck/2; systems= lacks weather"):
        load_world(tmp_path / "w.folk")


@dataclass(eq=False)
class Knight:
    id: str


def test_a_society_saves_through_the_games_ids(tmp_path):
    game = Primitives(key=lambda knight: knight.id, label=lambda knight: f"Sir {knight.id}")
    society = create_society(primitives=game)
    kay, bors, lot = map(Knight, ("Kay", "Bors", "Lot"))
    society.link(kay, bors, "sibling")
    society.act("assault", lot, bors)
    society.advance(10)
    society.save(tmp_path / "s.folk")

    again = [Knight(name) for name in ("Kay", "Bors", "Lot")]
    loaded = load_society(tmp_path / "s.folk", primitives=game, objects=again)
    assert str(loaded.opinion(again[0], again[2])) == str(society.opinion(kay, lot))
    loaded.advance(80)
    assert loaded.opinion(again[0], again[2]).valence == 0
    with pytest.raises(SaveError, match="the key 'Lot'"):
        load_society(tmp_path / "s.folk", primitives=game, objects=again[:2])
    with pytest.raises(SaveError, match="open it with load_society"):
        load_world(tmp_path / "s.folk")


def test_objects_with_no_id_or_one_id_are_refused(tmp_path):
    for game, complaint in ((None, "stable id"), (Primitives(key=lambda _: 1), "same key")):
        society = create_society(primitives=game)
        society.link(Knight("a"), Knight("b"))
        with pytest.raises(SaveError, match=complaint):
            society.save(tmp_path / "s.folk")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda data: b"", "not a Folkways save"),
        (lambda data: b"PK\3\4" + data, "not a Folkways save"),
        (lambda data: data[:10], "truncated"),
        (lambda data: data[: len(data) // 2], "truncated"),
        (lambda data: data[:-1], "truncated"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "damaged"),
        (lambda data: data[:12] + zlib.compress(b"\x90"), "damaged"),
        (lambda data: data[:11] + b"\x63" + data[12:], "newer Folkways, in format 99"),
    ],
)
def test_a_bad_file_gets_a_clear_error(spoil, complaint, tmp_path):
    (tmp_path / "bad.folk").write_bytes(spoil(snapshot(small_town(people=10))))
    with pytest.raises(SaveError, match=complaint):
        load_world(tmp_path / "bad.folk")


def test_a_full_disk_leaves_the_old_save_whole(tmp_path):
    world, path = small_town(), tmp_path / "w.folk"
    world.save(path)
    old = path.read_bytes()
    world.tick()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(old) // 2, limits[1]))
    try:
        with pytest.raises(SaveError, match="cannot be written"):
            world.save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [old]


def test_a_kill_in_mid_save_leaves_the_old_save_whole(tmp_path):
    path = tmp_path / "s.folk"
    create_society().save(path)
    old = path.read_bytes()
    done = python(
        "import os; os.fsync = lambda _: os.kill(os.getpid(), 9)\n"
        f"s = create_society(); s.link('a', 'b'); s.save('{path}')"
    )
    assert done.returncode == -signal.SIGKILL
    assert path.read_bytes() == old
