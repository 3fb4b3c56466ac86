import sys
from importlib import import_module

import pytest
from report.pages import command, page_of

from folkways.worldgen import create_society, generate_world


@pytest.fixture
def save(tmp_path):
    create_society(people=["ann", "bob"]).save(tmp_path / "two.folk")
    return tmp_path / "two.folk"


@pytest.mark.slow
def test_one_save_gives_one_page(tmp_path):
    world = generate_world("village", people=30, seed=1)
    world.advance(3)
    first = page_of(world, tmp_path).read_bytes()
    assert page_of(world, tmp_path).read_bytes() == first


@pytest.mark.parametrize("module", ["jinja2", "matplotlib"])
def test_without_the_extra_it_says_how_to_install_it(module, save, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, module, None)
    assert command(save, "-o", save.with_suffix(".html")) == 1
    message = capsys.readouterr().err
    assert module in message
    assert 'pip install ".[report]"' in message


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("two.folk", "must end in .html"), ("no/page.html", "a folder that exists"), ("", "a file")],
)
def test_a_bad_destination_is_refused(name, complaint, save, capsys):
    before = save.read_bytes()
    assert command(save, "-o", save.parent / name) == 1
    assert complaint in capsys.readouterr().err
    assert save.read_bytes() == before


def test_a_save_is_never_overwritten_by_its_page(save, capsys):
    save = save.rename(save.with_suffix(".html"))
    assert command(save, "-o", save) == 1
    assert "would overwrite the save" in capsys.readouterr().err


def test_a_bad_save_leaves_the_old_page(save, capsys):
    page = save.with_suffix(".html")
    page.write_text("old")
    save.write_bytes(save.read_bytes()[:50])
    assert command(save, "-o", page) == 1
    assert "truncated" in capsys.readouterr().err
    assert page.read_text() == "old"


GUILDS = """
from folkways.engine import Primitives

class Guild:
    def __init__(self, name):
        self.name = name

guilds = [Guild("The Dyers"), Guild("The Masons")]
game = Primitives(label=lambda guild: guild.name, key=lambda guild: guild.name)
game.function(name="luck")(lambda guild: 7)
code = {"primitives": game, "objects": guilds}
"""


def test_a_games_own_code_and_characters_are_asked_for_and_taken(tmp_path, monkeypatch, capsys):
    (tmp_path / "guild_game.py").write_text(GUILDS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    own = import_module("guild_game")
    society = create_society(people=own.guilds, primitives=own.game)
    society.act("assault", *own.guilds)
    society.save("own.folk")
    assert command("own.folk", "-o", "own.html") == 1
    assert "luck" in capsys.readouterr().err
    assert command("own.folk", "-o", "own.html", "--primitives", "guild_game:code") == 0
    assert '"name":"The Masons"' in (tmp_path / "own.html").read_text(encoding="utf-8")
