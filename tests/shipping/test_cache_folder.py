"""Where compiled code is kept, outside a frozen game."""

import sys

import pytest

from folkways.engine import InputError
from folkways.engine.market import cache_folder, set_cache_folder
from folkways.engine.market.kernels.compiler import entry_point

ROUNDS = "folkways.engine.market.kernels.rounds"


@pytest.fixture(autouse=True)
def new_process(monkeypatch, tmp_path):
    monkeypatch.setattr(cache_folder, "_chosen", [])
    monkeypatch.delitem(sys.modules, ROUNDS, raising=False)
    monkeypatch.setenv("FOLKWAYS_CACHE_DIR", str(tmp_path / "named"))


def compiles(factor=3):
    @entry_point
    def scale(number):
        return factor * number

    assert scale(14) == factor * 14
    return not scale.stats.cache_hits


def used(folder):
    return {file.parent.name for file in folder.rglob("*.nbc")}


def test_the_game_comes_before_the_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    set_cache_folder("chosen")
    monkeypatch.chdir(tmp_path.parent)
    assert [compiles(), compiles()] == [True, False]
    assert used(tmp_path) == {"chosen"}


def test_a_folder_that_cannot_be_made_is_passed_over(tmp_path):
    (tmp_path / "file").touch()
    set_cache_folder(tmp_path / "file/chosen")
    assert compiles() and used(tmp_path) == {"named"}


def test_two_editions_share_a_folder():
    assert [compiles(factor) for factor in (3, 4, 3, 4)] == [True, True, False, False]


def test_choosing_too_late_warns(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, ROUNDS, object())
    with pytest.warns(UserWarning, match="before warm_up"):
        set_cache_folder(tmp_path)


@pytest.mark.parametrize("folder", [None, "", 3, "a\0b"])
def test_what_is_no_path_is_refused(folder):
    with pytest.raises(InputError, match="path of a folder"):
        set_cache_folder(folder)
