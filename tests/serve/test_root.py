"""No call reads or writes outside the root, however the path is reached."""

import shutil

import pytest

from folkways.worldgen import create_society
from folkways.worldgen.setting import find_setting


@pytest.fixture
def outside(root):
    (folder := root.with_name("root-sibling")).mkdir()
    (folder / "x.dl").write_text("hidden(treasure).")
    (folder / "x.csv").write_text("thing\ntreasure\n")
    (folder / "x.ftl").write_text("date = treasure\n")
    create_society().save(folder / "x.folk")
    (root / "link").symlink_to(folder)
    (root / "loop").symlink_to("loop")
    return folder


@pytest.fixture(params=["../root-sibling", "link", "absolute"])
def way(request, outside):
    return str(outside) if request.param == "absolute" else request.param


def test_a_path_in_a_call_stays_inside(game, society, way, outside):
    rules = [f"{way}/x.dl"]
    failures = [
        game.fails("generate", setting=way),
        game.fails("generate", setting="village", mods=rules),
        game.fails("create_society", rules=rules),
        game.fails("load_society", path=f"{way}/x.folk"),
        game.fails("load_world", path=f"{way}/x.folk"),
        game.fails("load_society", data=society("dumps"), mods=rules),
        society.fails("reload", mods=rules),
        society.fails("fork", rules=rules),
        society.fails("use_language", files=[f"{way}/x.ftl"]),
        society.fails("save", path=f"{way}/new.folk"),
    ]
    assert {each.kind for each in failures} == {"path"}
    assert not (outside / "new.folk").exists()


def test_a_loop_of_links_hides_no_way_out(society, outside):
    society.fails("save", path="loop/../link/new.folk")
    society.fails("reload", mods=["loop/../link/x.dl"])
    assert not (outside / "new.folk").exists()


@pytest.mark.parametrize("line", ['#include "{}/x.dl".', '#table hidden/1 from "{}/x.csv".'])
def test_what_rules_name_stays_inside(society, root, way, line):
    (root / "mod.dl").write_text(text := "\n" + line.format(way))
    for sent in ({"mods": ["mod.dl"]}, {"texts": [{"name": "mod.dl", "text": text}]}):
        failure = society.fails("reload", **sent)
        assert (failure.kind, failure.data["file"], failure.data["line"]) == ("rule", "mod.dl", 2)
    assert society.fails("query", goal="hidden(X)").kind == "rule"


def test_a_file_that_becomes_a_link_is_not_read_again(society, root, outside):
    (root / "mod.dl").write_text("hidden(button).")
    society("reload", mods=["mod.dl"])
    (root / "mod.dl").unlink()
    (root / "mod.dl").symlink_to(outside / "x.dl")
    assert "outside the root" in str(society.fails("reload"))
    assert society("query", goal="hidden(X)") == [{"X": "button"}]


def test_a_loaded_save_does_not_reread_the_files_that_it_was_made_from(game, root, outside):
    create_society([outside / "x.dl"]).save(root / "made.folk")
    (outside / "x.dl").write_text("hidden(newer).")
    call = game.on(game("load_society", path="made.folk"))
    call("reload")
    assert call("query", goal="hidden(X)") == [{"X": "treasure"}]


@pytest.mark.parametrize("name", ["setting.toml", "economy.toml", "shops.toml", "norms.dl"])
def test_a_settings_files_stay_inside(game, root, outside, name):
    shutil.copytree(find_setting("village"), root / "mine")
    shutil.move(root / "mine" / name, outside / name)
    (root / "mine" / name).symlink_to(outside / name)
    assert "outside the root" in str(game.fails("generate", setting="mine", people=10))


def test_files_inside_and_shipped_ones_are_read(society, root):
    (root / "mods").mkdir()
    (root / "things.csv").write_text("thing\nbutton\n")
    (root / "base.dl").write_text('#table thing/1 from "things.csv".')
    (root / "mods/mod.dl").write_text('#include "../base.dl".\n#include <core/gossip>.')
    society("reload", mods=["mods/mod.dl", "<core/wants>"])
    assert society("query", goal="thing(X)") == [{"X": "button"}]
    assert society("use_language", files=["fr"]) == []
    assert society.fails("save", path="base.dl").kind == "input"


def test_a_fault_in_a_setting_has_its_place(game, root):
    shutil.copytree(find_setting("village"), root / "mine")
    (root / "mine/setting.toml").write_text("first_year = 1400\nfrends = 2\n")
    failure = game.fails("generate", setting="mine")
    assert (failure.kind, failure.data["line"]) == ("setting", 2)
    assert failure.data["file"].endswith("setting.toml")
