"""The slips that a newcomer makes, and what each is told."""

import json
import sys
import unicodedata
from pathlib import Path

import msgspec
import pytest

from folkways.engine.errors import SettingError
from folkways.engine.settings import SettingFile
from folkways.tools.text import table

pytestmark = pytest.mark.slow
STREET = "hit(dexter, bobby). hit(ann, cleo)."


@pytest.mark.parametrize("edited", ["outer.dl", "inner.dl"])
def test_an_edited_mod_replaces_the_copy_in_the_save(folkways, write, town, edited):
    texts = {"outer.dl": '#include "inner.dl". level(outer, 1).', "inner.dl": "level(inner, 1)."}
    for name, text in texts.items():
        write(name, text)
    step = ("--days", 0, "--rules", "outer.dl", "-o", "a.folk")
    assert folkways("run", town, *step).err == ""
    assert folkways("run", "a.folk", *step).err == ""
    goal = f"level({Path(edited).stem}, N)"
    for number in (2, 3):
        write(edited, texts[edited].replace("1", str(number)))
        assert f"edited {edited}" in folkways("run", "a.folk", *step).err
        found = folkways("query", goal, "--world", "a.folk", "--json").out
        assert json.loads(found) == [{"N": number}]
    write(edited, texts[edited].replace("1", "4"))
    console = folkways("repl", "--world", "a.folk", stdin=f"load outer.dl\n{goal}")
    assert console.out.endswith("4\n1 answer\n")


def test_a_file_edited_in_place_is_compared_with_the_copy_in_the_save(folkways, write, town):
    folkways("run", town, "--days", 0, "--rules", write("mod.dl", "level(1)."), "-o", "a.folk")
    compare = ("diff", "mod.dl", "mod.dl", "--world", "a.folk")
    assert "The rules say the same." in folkways(*compare).out
    write("mod.dl", "level(2).")
    assert {"  - level(1)", "  + level(2)"} <= set(folkways(*compare).out.splitlines())


def test_a_namesake_in_another_folder_is_added_beside_the_saved_mod(folkways, write, town):
    folkways("run", town, "--days", 0, "--rules", write("a/mod.dl", "level(1)."), "-o", "a.folk")
    other = write("b/mod.dl", "level(2).")
    found = folkways("query", "level(N)", "--world", "a.folk", "--rules", other, "--json").out
    assert json.loads(found) == [{"N": 1}, {"N": 2}]


@pytest.mark.parametrize(
    ("goal", "meant"),
    [
        ("person(P), trait(P, gredy)", "greedy"),
        ("role(P, farmr)", "farmer"),
        ("did(A, asault, B)", "assault"),
        ("trait(P, Greedy)", "greedy"),
        ("knows(Player, X)", "player"),
        ("role(Farmer, farmer)", None),
        ("player(Player)", None),
        ("did(A, assault, B)", None),
        ("parent(ada, zoe)", None),
    ],
)
def test_a_goal_is_told_of_misspelt_and_capitalised_words(folkways, town, goal, meant):
    asked = folkways("query", goal, "--world", town)
    assert asked.code == 0
    assert asked.err.endswith(f"did you mean `{meant}`?\n") if meant else not asked.err
    assert folkways("repl", "--world", town, stdin=goal).out.endswith(asked.err)


def test_a_part_of_a_name_will_do_in_the_engines_questions(folkways, town):
    lines = "act assault(player, ada)\nevent(E, _, player, _, _), reacts(E, ben, _, _, D, _)"
    answers = folkways("repl", "--world", town, stdin=lines).out.rpartition("D\n")[2]
    assert "-30" in answers.split()


@pytest.mark.parametrize(
    ("goal", "advice"),
    [
        ("assault(A, B)", "it is an action"),
        ("zzz(A)", "`predicates` lists them"),
        ("knos(A, B)", "did you mean `knows/2`?"),
    ],
)
def test_an_unknown_predicate_gets_advice_that_suits_a_question(folkways, town, goal, advice):
    assert advice in folkways("query", goal, "--world", town).err


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["hit(ann, cleo)?"], "yes"),
        (["?- hit(ann, cleo)."], "yes"),
        (["why hit(ann, cleo)"], "street.dl:1"),
        (["why not hit(cleo, ann)?"], "does not hold"),
        (["hit(cleo, ann)", "--why-not"], "does not hold"),
    ],
)
def test_a_question_can_be_put_as_people_put_it(folkways, write, arguments, shown):
    result = folkways("query", *arguments, "--rules", write("street.dl", STREET))
    assert (result.code, result.err) == (0, "")
    assert shown in result.out


def test_a_query_can_make_its_own_town(folkways):
    goal = "N = #count { P : person(P), not player(P) }"
    result = folkways("query", goal, "--setting", "village", "--people", 12, "--json")
    assert json.loads(result.out) == [{"N": 12}]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["query", "hit(A, B)"], 1, "no rules are loaded"),
        (["query", "p", "--rules", "mine"], 1, "give it as --setting"),
        (["query", "p", "--world", "village"], 1, "`folkways generate` makes one"),
        (["query", "p", "--world", "a.folk", "--setting", "village"], 2, "not both"),
        (["run", "a", "-o", "b.folk"], 1, "did you mean `a.folk`?"),
        (["demo", "--backend", "fast"], 2, "--backend"),
        (["help", "query"], 0, "--why"),
    ],
)
def test_the_wrong_kind_of_argument_is_named(folkways, write, arguments, code, message):
    write("mine/setting.toml", "")
    write("a.folk", "")
    result = folkways(*arguments)
    assert result.code == code
    assert message in result.out + result.err


def test_console_habits(folkways):
    result = folkways("repl", stdin="help undo\nwhy not\nquit()\nhelp")
    assert result.out.split()[:3] == ["undo", "take", "back"]
    assert len(result.out.splitlines()) == 1
    assert result.err == "write it as `why not GOAL`\n"


def test_a_table_wraps_its_last_column_only_on_a_terminal(monkeypatch):
    rows = [("ann", "one two three four five six seven")]
    monkeypatch.setenv("COLUMNS", "25")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: False)
    assert list(table((), rows)) == ["ann  one two three four five six seven"]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert list(table((), rows)) == ["ann  one two three four", "     five six seven"]


class Inn(msgspec.Struct):
    name: str = ""
    price: float = 0
    beds: int | None = None
    open: bool = True


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("name = \u201cThe Swan\u201d", "plain double quotes"),
        ("name = The Swan", "write text in double quotes"),
        ("name: 3", "write `=`"),
        ("% a comment", "starts with `#`"),
        ("price = 2,5", "with a point"),
        ("open = True", "in lower case"),
        ("```toml", "code fence"),
        ('price = "2"', "expected a number, but found text in quotes"),
        ("beds = 2.5", "expected a whole number, but found a number with a point"),
    ],
)
def test_a_slip_in_toml_is_named(line, message):
    with pytest.raises(SettingError, match=r"^inn\.toml:2:") as raised:
        SettingFile("inn.toml", f"# An inn\n{line}\n").decode(Inn)
    assert message in str(raised.value)


def test_pasted_toml_reads_as_typed_toml():
    pasted = unicodedata.normalize("NFD", 'name = "Café Noël"').replace(" ", "\N{NO-BREAK SPACE}")
    assert SettingFile("inn.toml", pasted).decode(Inn).name == "Café Noël"
