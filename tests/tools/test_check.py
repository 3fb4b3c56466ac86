import json
import shutil
from pathlib import Path

import pytest

from folkways.engine import Rulebook
from folkways.engine.domains import standard_kinds
from folkways.engine.state.store import State
from folkways.predicates.standard import standard_primitives

ROOT = Path(__file__).parents[2]
REACTS = "reacts(E, W, A, norm, -5, 9) :- "


def findings(folkways, *arguments):
    result = folkways("check", *arguments, "--json")
    found = json.loads(result.out)
    assert result.code == any(each["severity"] == "error" for each in found)
    return found


def marked(folkways, text, *options):
    """Each finding's code, and the text that it points at."""
    Path("mod.dl").write_text(text, encoding="utf-8")
    lines = text.splitlines()
    return [
        (each["code"], lines[each["line"] - 1][each["column"] - 1 : each["end_column"] - 1])
        for each in findings(folkways, "mod.dl", *options)
    ]


@pytest.fixture
def setting(tmp_path):
    ignored = shutil.ignore_patterns("test_*")
    return shutil.copytree(ROOT / "rules/village", tmp_path / "mine", ignore=ignored)


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


@pytest.mark.slow
def test_all_that_is_shipped_is_clean(folkways):
    assert findings(folkways, ROOT / "rules", ROOT / "examples", "village") == []


def test_every_standard_primitive_has_its_kinds():
    book = Rulebook.from_text("", standard=standard_primitives(State(0)))
    for predicate in book.program.predicates.values():
        assert len(standard_kinds(predicate)) == predicate.arity, predicate.name


def test_all_errors_come_at_once_and_warnings_with_them(folkways):
    text = "q(a).\np(X) :- q(X), knos(X).\nr(X) :- q(X, X).\ns(X :- q(X).\nt(X) :- q(X), q(Other)."
    found = marked(folkways, text)
    assert found == [
        ("rules", "knos"),
        ("rules", "q(X, X)"),
        ("rules", ":-"),
        ("used-once", "Other"),
    ]


def test_a_capitalised_trait_is_told_its_spelling(folkways, write):
    write("mod.dl", REACTS + "event(E, kill, A, W, _), trait(W, Greedy).")
    assert [each["hint"] for each in findings(folkways, "mod.dl")] == ["did you mean `greedy`?"]


@pytest.mark.parametrize("name", ["tavern.toml.txt", "taverns.toml"])
def test_a_misnamed_file_is_not_left_out_in_silence(folkways, setting, name):
    (setting / "tavern.toml").rename(setting / name)
    found = [(Path(each["file"]).name, each["hint"]) for each in findings(folkways, setting)]
    assert (name, "did you mean `tavern.toml`?") in found


def test_a_toml_file_is_known_in_any_letter_case(folkways):
    shutil.copy(ROOT / "rules/village/economy.toml", "MINE.TOML")
    assert findings(folkways, "MINE.TOML") == []


def test_the_text_shows_the_place_and_warnings_alone_exit_0(folkways, write):
    write("a.dl", "q(a, b).\np(Xs) :- q(Xs, Ys).")
    assert folkways("check", "a.dl") == (
        0,
        "a.dl:2:16: warning: the variable `Ys` is used only once [used-once]\n"
        "    2 | p(Xs) :- q(Xs, Ys).\n"
        "      |                ^^ write `_` or `_Ys` for anything\n"
        "Checked 1 file: 1 warning.\n",
        "",
    )
    assert folkways("check", "a.dl", "--strict").code == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (REACTS + "event(E, insult, A, W, Day).", ("used-once", "Day")),
        ("reacs(E, W, A, norm, -5, 9) :- event(E, insult, A, W, _).", ("unused", "reacs")),
        ("reacts(E, W, A, -5, 9) :- event(E, insult, A, W, _).", ("unused", "reacts")),
        ("top(X) :- helper(X). helper(X) :- person(X).", ("unused", "top")),
        ("action(dance).", ("no-consequence", "dance")),
        ("action(dance). wants(P, dance, nobody, 1) :- person(P).", ("no-consequence", "dance")),
        (REACTS + "event(E, asault, A, W, _).", ("unknown-word", "asault")),
        (REACTS + "event(E, X, A, W, _), X = asault.", ("unknown-word", "asault")),
        (REACTS + "event(E, kill, A, W, _), not trait(W, zany).", ("unknown-word", "zany")),
        (REACTS + "event(E, kill, A, W, _), role(W) = baron.", ("unknown-word", "baron")),
        (REACTS + "event(E, kill, A, W, _), knows(W, player).", ("unknown-word", "player")),
        (REACTS + "event(E, kill, A, W, _), t(T), trait(W, T). t(zany).", ("unknown-word", "zany")),
        ("restricted(liquor).", ("unknown-word", "liquor")),
        ("wants(P, caht, nobody, 1) :- person(P).", ("unknown-word", "caht")),
        (REACTS + "event(E, kill, _, _, _), person(A), person(W).", ("scan", "person(W)")),
        ("wants(P, chat, Q, 1) :- person(P), person(Q).", ("scan", "person(Q)")),
        ("wants(P, chat, Q, 1) :- person(P), adult(Q).", ("scan", "adult(Q)")),
        (REACTS + "event(E, kill, A, _, _), not knows(W, A).", ("question", "W")),
        ("reacts(E, W, A, n, -5, for_ever) :- event(E, kill, A, W, _).", ("question", "for_ever")),
        ("reacts(E, W, A, n, much, 9) :- event(E, kill, A, W, _).", ("question", "much")),
        ("reacts(E, W, A, 7, -5, 9) :- event(E, kill, A, W, _).", ("question", "7")),
        ("reacts(E, W, A, n, 5, -9) :- event(E, kill, A, W, _).", ("question", "-9")),
        ("wants(P, chat, Q, often) :- encounter(P, Q).", ("question", "often")),
        ("spends(E, W, A, lots) :- event(E, insult, A, W, _).", ("question", "lots")),
        ("spends(E, W, A, N) :- event(E, insult, A, W, _), N = lots.", ("question", "N")),
        ("pays(E, W, A, -1) :- event(E, insult, A, W, _).", ("question", "-1")),
        ("follows(E, chat, W, A, 1e8) :- event(E, insult, A, W, _).", ("question", "1e8")),
        ("harm(chat, 5, ages, bored).", ("answer", "ages")),
        ("event_memory(forever).", ("question", "forever")),
        ('daily_initiative("0.5").', ("question", "0.5")),
        ("owes(A, B, many) :- kin(A, B).", ("question", "many")),
        ("relative(A, B, 2) :- kin(A, B).", ("question", "2")),
        ("greed(K, 0.5) :- person(K).", ("question", "0.5")),
        ("discount(K, C, _, 101) :- kin(K, C).", ("question", "101")),
    ],
)
def test_each_slip_is_found_once(folkways, text, expected):
    assert marked(folkways, text, "--setting", "village") == [expected]


@pytest.mark.parametrize(
    "text",
    [
        REACTS + "event(E, insult, A, W, _Day).",
        "%! on day {Day}\n" + REACTS + "event(E, insult, A, W, Day).",
        "violent(arson).",
        "face_to_face(wave).",
        "greed(K, 1) :- person(K). discount(K, C, _, 100) :- kin(K, C).",
        "n(9). n(none). event_memory(N) :- n(N), N != none.",
        "dial(days, 9). dial(mood, sour). event_memory(N) :- dial(days, N).",
        "action(dance). " + REACTS + "event(E, dance, A, W, _).",
        "action(dance). fun(dance). " + REACTS + "event(E, X, A, W, _), fun(X).",
        "action(dance). " + REACTS + "event(E, _, A, W, _).",
        "tag(P, T) :- trait(P, T). tag(P, rich) :- cash(P) > 9. barred(P, ore) :- tag(P, rich).",
        REACTS + "event(E, kill, A, _, _), person(W).",
        "apart(A, B) :- person(A), person(B), not knows(A, B). never_marries(A, B) :- apart(A, B).",
        "% allow unused, scan\npair(A, B) :-\n person(A), person(B).",
        "mine(P) :- person(P).  % allow unused",
        "#primitive member(+, -). barred(P, ore) :- member(P, guild).",
        "#replace trusts/2. trusts(A, B) :- kin(A, B).",
    ],
)
def test_sound_mods_are_left_in_peace(folkways, text):
    assert marked(folkways, text) == []


def test_without_a_setting_only_near_misses_are_called_unknown(folkways):
    text = "barred(P, silk) :- trait(P, zany), not trait(P, forgivng)."
    assert marked(folkways, text) == [("unknown-word", "forgivng")]


def test_rules_for_a_games_own_queries_are_not_unused(folkways):
    assert marked(folkways, "edge(a, b). path(X, Y) :- edge(X, Y).") == []
    own = "#primitive person(-). pair(X, Y) :- person(X), person(Y), X != Y."
    assert marked(folkways, own) == [("scan", "person(Y)")]


def test_a_rule_that_a_test_asks_is_in_use(folkways, write):
    write("norms.dl", "#include <core>. wary(A, B) :- resents(A, B).")
    assert [each["code"] for each in findings(folkways, "norms.dl")] == ["unused"]
    write("test_norms.dl", '#include "norms.dl". #test "t" { expect not wary(ann, _). }')
    assert findings(folkways, ".") == []


def test_faults_in_rule_tests(folkways, write):
    write("test_a.dl", 'p(a).\n#test "t" { expect pp(a). }\n#test "u" { given p(b). }')
    assert [each["line"] for each in findings(folkways, "test_a.dl")] == [2, 3]


def test_in_a_folder_a_part_is_checked_within_its_whole(folkways, write):
    write("r/part.dl", "p(X) :- q(X).")
    write("r/whole.dl", '#include "part.dl". q(a).')
    assert findings(folkways, "r") == []


def test_a_fault_in_one_file_of_a_setting_hides_none_in_another(folkways, setting):
    edit(setting / "setting.toml", "friends =", "frends =")
    edit(setting / "traits.toml", "fewest", "fewst")
    edit(setting / "people.toml", "[life]", "[life")
    edit(setting / "norms.dl", "link(", "lnk(")
    found = findings(folkways, "mine")
    names = ["norms.dl", "people.toml", "setting.toml", "traits.toml"]
    assert [each["file"] for each in found] == [f"mine/{name}" for name in names]
    assert all(each["line"] for each in found)


def test_a_setting_is_checked_against_its_own_words_and_characters(folkways, setting, write):
    with (setting / "setting.toml").open("a") as file:
        file.write('\n[[characters]]\nname = "Ann"\ntraits = ["zany"]\n')
    write("mine/extra.dl", "restricted(liquor).")
    result = folkways("check", "mine")
    assert result.code == 1
    assert "`mine` has no good `liquor`" in result.out
    assert "characters[1]: unknown trait `zany`" in result.out
    assert "mine/extra.dl: checked as a mod, since its setting does not load it" in result.out


def test_lone_toml_files_get_their_warnings(folkways, write):
    write("e.toml", 'goods = ["food", "gold"]\nroles.farmer.recipes = [{ makes = { food = 1 } }]')
    write("t.toml", 'fewest = 1\n[traits]\na = {}\nb = { entails = ["a"], excludes = ["a"] }')
    found = findings(folkways, "e.toml", "t.toml")
    assert {each["severity"] for each in found} == {"warning"}
    assert "no role makes `gold`" in str(found)
    assert (found[-1]["file"], found[-1]["line"]) == ("t.toml", 4)


def test_paths_that_are_nothing_to_check(folkways, write):
    write("empty/notes.txt", ""), write("odd.toml", "a = 1")
    found = findings(folkways, "empty", "empty/notes.txt", "none.dl", "vilage", "odd.toml")
    assert [each["severity"] for each in found] == ["error"] * 5
    assert "did you mean `village`?" in found[-1]["message"]


def test_test_files_are_known_as_pytest_knows_them(folkways, write):
    write("Test_a.dl", '#test "t" { expect missing(a). }')
    write("b_test.dl", '#test "t" { expect today(0). }')
    out = folkways("check", ".").out
    assert "unknown predicate `missing/1`" in out
    assert "b_test.dl: pytest passes over the tests in this file: keep them in `test_b.dl`" in out


def test_a_tested_predicate_is_known_in_any_script(folkways, write):
    write("norms.dl", "#include <core>. वैरी(A, B) :- resents(A, B).")
    write("test_norms.dl", '#include "norms.dl". #test "t" { expect not वैरी(ann, _). }')
    assert findings(folkways, ".") == []
