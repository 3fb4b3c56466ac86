"""The demo plays a poisoning, a lie, a feud and the truth, wherever the rules offer them."""

import re

import pytest
from rich.console import Console

from folkways.engine import InputError
from folkways.tools.commands.demo import demo
from folkways.tools.commands.new import new
from folkways.tools.intrigue import play_intrigue
from folkways.worldgen import generate_world

pytestmark = pytest.mark.slow


def told(capsys, **options):
    demo(people=100, **options)
    return " ".join(capsys.readouterr().out.split())


def edit(file, old, replacement):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, replacement), encoding="utf-8")


@pytest.mark.parametrize("seed", [0, -5])
def test_a_lie_stops_the_trade_between_the_houses_until_the_truth_is_out(capsys, seed):
    story = told(capsys, setting="court", seed=seed)
    assert "Edric Valmont is dead" in story
    minds = re.findall(
        r"Aldric Valmont (does not know|\w+ (?:de )?\w+) ([+-][\d.]+) ([+-][\d.]+)", story
    )
    assert [each[0] for each in minds] == ["does not know", "Gareth de Harrow", "Corwin Valmont"]
    (_, _), (for_corwin, for_gareth), (corwin_after, gareth_after) = (
        map(float, each[1:]) for each in minds
    )
    assert for_corwin > 0 > for_gareth
    assert corwin_after < 0
    assert gareth_after > for_gareth
    before, during, after = map(int, re.findall(r"(?:lie|feud|truth) \d+ to \d+ (\d+)", story))
    assert min(before, after) > during == 0


def test_a_copy_of_the_setting_plays_it_with_its_own_cast(capsys, tmp_path):
    new(tmp_path / "mine", "court")
    edit(tmp_path / "mine" / "cast.csv", "Corwin Valmont", "Mordred Valmont")
    story = told(capsys, setting=str(tmp_path / "mine"))
    assert "now blames Mordred Valmont" in story
    assert "Corwin" not in story


def test_a_cast_with_no_motive_is_an_error():
    world = generate_world("court", people=100)
    world.remove(world.person("@corwin"))
    with pytest.raises(InputError, match="nobody in this town fits the story"):
        play_intrigue(Console(quiet=True), world, 0)


def test_a_setting_with_no_story_is_an_error(capsys):
    with pytest.raises(InputError, match="village has no story"):
        told(capsys, setting="village")
