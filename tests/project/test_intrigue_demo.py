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


def check_the_arc(story):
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
    trades = re.findall(r"(?:lie|feud|truth) \d+ to \d+ ([\d.]+)", story)
    before, during, after = map(float, trades)
    assert min(before, after) > during == 0
    headed = re.findall(r"Day (\d+): the feud between", story)
    assert headed == re.findall(r"(\d+) Aldric Valmont declare feud", story)
    assert re.search(r"Corwin Valmont (is in jail|is at large|is dead|has left)", fate(story))


def fate(story):
    return story[story.index("what has become of") : story.index("what the feud cost")]


def copy_with(tmp_path, rules):
    new(tmp_path / "mine", "court")
    with (tmp_path / "mine" / "story.dl").open("a", encoding="utf-8") as file:
        file.write(f"#include <core/secrets>. #include <core/triggers>.\n{rules}\n")
    return str(tmp_path / "mine")


@pytest.mark.parametrize("seed", [0, -5, 1, 9])
def test_a_lie_stops_the_trade_between_the_houses_until_the_truth_is_out(capsys, seed):
    story = told(capsys, setting="court", seed=seed)
    check_the_arc(story)
    until_the_truth = story[story.index("the feud between") : story.index("the truth comes out")]
    assert not re.search("Valmont (confess|end feud)", until_the_truth)


@pytest.mark.parametrize("hearer", ["@aldric", "@isolde"])
def test_the_story_follows_a_town_that_finds_the_truth_by_itself(capsys, tmp_path, hearer):
    remorse = f"""
        triggers(confess, P, {hearer}) with about = Deed :-
            lied(P, {hearer}, Deed, _), event(Deed, poison, P, _, _), days_ago(Deed) >= 10.
    """
    story = told(capsys, setting=copy_with(tmp_path, remorse))
    check_the_arc(story)
    until_the_truth, _, the_rest = story.partition("the truth comes out")
    assert "confess" not in until_the_truth
    assert re.match(r" The lie comes apart by itself: [^.]* Corwin Valmont confess ", the_rest)
    if hearer == "@aldric":
        assert "questions" not in the_rest


def test_anyone_else_who_is_blamed_is_explained_or_spoils_the_take(capsys, tmp_path):
    rumours = """
        rumour(@aldric, Deed) :- event(Deed, poison, _, _, _), event(_, plot, _, _, 0).
        rumour(@isolde, Deed) :- event(Deed, poison, _, _, _).
        triggers(tell, @rosalind, P) with about = Deed, blaming = @anselm :- rumour(P, Deed).
    """
    story = told(capsys, setting=copy_with(tmp_path, rumours))
    check_the_arc(story)
    assert "Aldric Valmont blames Anselm Grey before the lie" in story
    assert re.search(
        r"Why does Isolde Valmont blame Anselm Grey\? [^?]*? started by tell\(Rosalind", story
    )


def test_the_story_waits_for_the_murderers_trial(capsys, tmp_path):
    slow_justice = """
        #include <core/law>. #include <core/trials>.
        #replace crime/3.
        starts(E, awaiting_trial(P, Deed), 30) :- event(E, expel, _, P, _), murder(P, Deed).
        starts(E, jailed(P), 100) :- event(E, trial, _, P, _), murder(P, _).
        murder(P, Deed) :- event(Deed, poison, P, _, _).
    """
    story = fate(told(capsys, setting=copy_with(tmp_path, slow_justice)))
    assert "Corwin Valmont trial Corwin Valmont" in story
    assert "Corwin Valmont is in jail, with 100 days to serve" in story


def test_the_story_waits_for_an_earlier_feud_to_end(capsys, tmp_path):
    brawl = "triggers(assault, @gareth, @rosalind) :- today(1)."
    story = told(capsys, setting=copy_with(tmp_path, brawl), seed=2)
    assert "the houses are at feud already" in story
    check_the_arc(story)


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
