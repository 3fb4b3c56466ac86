import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from folkways.engine.errors import FolkwaysError
from folkways.engine.logic import Primitives
from folkways.tools.mutation.kinds import Kinds
from folkways.tools.mutation.operators import edits_of
from folkways.tools.mutation.targets import RuleFile, rule_files
from folkways.tools.testing.stage import Rig, run_test
from folkways.tools.testing.suite import Suite

WARY = "#include <core/standard>.\nwary(X, Y) :- valence(X, Y, V), V <= -20, not trait(X, brave).\n"
GRUDGE = """#test "a grudge" {
  given valence(ann, carl) = -20.  given valence(bob, carl) = -19.
  expect wary(X, carl) gives ann.
}
"""
BRAVE = """#test "the brave" {
  given valence(ann, carl) = -50.  given trait(ann, brave).  expect not wary(ann, carl).
}
"""
DROP = "drop `not trait(X, brave)`"


@pytest.fixture
def mutate(folkways):
    def run(*arguments):
        done = folkways("mutate", *arguments, "--json", "--workers", 1)
        assert done.code == 0, done.err
        return json.loads(done.out)

    return run


def outcomes(report):
    return {each["edit"]: each["outcome"] for each in report["survivors"] + report["other_edits"]}


def made(write, text):
    file = RuleFile.read(write("a.dl", text))
    edits = edits_of(file.path, file.statements, Kinds(file.loaded))
    return {(each.operator, "".join(each.text.split())) for each in edits}


def test_a_survivor_has_its_line_and_a_hint_and_a_test_for_it_raises_the_score(folkways, write):
    write("wary.dl", WARY)
    write("test_wary.dl", f'#include "wary.dl".\n{GRUDGE}')
    done = folkways("mutate", "wary.dl", "--min", "89%")
    assert f"wary.dl:2: {DROP}\n    Add a test in which only `not trait" in done.out
    assert "1 edit does not load" in done.out and "88.8%. 1 test caught 8 of 9" in done.out
    assert done.code == 1 and "under the 89% required" in done.err
    assert "`% equivalent: " in done.out.splitlines()[-1]
    assert folkways("mutate", "wary.dl", "--min", "most").code == 2
    write("tests/test_brave.dl", f'#include "../wary.dl".\n{BRAVE}')
    assert folkways("mutate", "wary.dl", "--min", 100).code == 0
    assert folkways("mutate", "wary.dl", "--min", 100, "--tests", "test_wary.dl").code == 1
    assert Path("wary.dl").read_text() == WARY


def test_hints_say_where_to_look_and_what_may_be_equivalent(folkways, write):
    rules = """#include <core>.
        rude(insult).  spare(wheel).
        reacts(E, Who, A, pride, -5, 9) :-
            event(E, Act, A, B, _), rude(Act), close_kin(Who, B), A != B, #chance(0.2, cares, E).
        rival(P, Q) :- resents(P, Q), P != Q."""
    file = RuleFile.read(write("a.dl", rules))
    hints = {
        e.description: e.hint for e in edits_of(file.path, file.statements, Kinds(file.loaded))
    }
    assert "`reacts` on line 3 reads it" in hints["delete `rude(insult)`"]
    assert "`expect spare(wheel).`" in hints["delete `spare(wheel)`"]
    assert "`given event(...)` and `expect not reacts(...)`" in hints["drop `A != B`"]
    assert "equivalent" in hints["drop `P != Q`"] and "event" not in hints["drop `P != Q`"]
    assert "both ways" in hints["swap `Who` and `B` in `close_kin(Who, B)`"]
    assert "both ways" not in hints["swap `A` and `B` in `event(E, Act, A, B, _)`"]
    heading = hints["change 0.2 to 0.3"].split('"')[1]
    manual = Path(__file__).parents[2] / "docs" / "mutation.md"
    assert f"## {heading}\n" in manual.read_text(encoding="utf-8")


def test_each_operator_makes_the_edits_that_the_manual_says(folkways, write):
    found = made(write, "p(X) :- (a(X), b(X)) or c(X), not d(X), n(X) >= 2.5.\n#defined p/1.")
    start, end = "p(X):-(a(X),b(X))or", "n(X)>=2.5."
    assert found == {
        ("delete", ""),
        ("drop", "p(X)."),
        ("drop", f"p(X):-c(X),notd(X),{end}"),
        ("drop", "p(X):-(a(X),b(X))."),
        ("drop", f"p(X):-(b(X))orc(X),notd(X),{end}"),
        ("drop", f"p(X):-(a(X))orc(X),notd(X),{end}"),
        ("drop", f"{start}notd(X),{end}"),
        ("drop", f"{start}c(X),{end}"),
        ("drop", f"{start}c(X),notd(X)."),
        ("flip", f"{start}c(X),d(X),{end}"),
        ("flip", f"{start}c(X),notd(X),n(X)<2.5."),
        ("flip", f"{start}c(X),notd(X),n(X)>2.5."),
        ("nudge", f"{start}c(X),notd(X),n(X)>=2.4."),
    }


def test_only_like_arguments_that_differ_are_swapped(folkways, write):
    rule = "p(A) :- spouse(A, B), age(B, N), N > 1, link(A, A, friend), knows(_, _), parent(A, B)."
    swaps = [text for operator, text in made(write, rule) if operator == "swap"]
    assert swaps == ["".join(rule.replace("parent(A, B)", "parent(B, A)").split())]


def test_every_edit_to_the_shipped_rules_parses_and_has_its_own_description():
    from folkways.tools.mutation.edits import edited

    for file in rule_files(["<core/law>", "<core/kinship>"]):
        edits = edits_of(file.path, file.statements, Kinds(file.loaded))
        assert len({(each.start, each.description) for each in edits}) == len(edits) > 50
        statements = {each.span.start: each for each in file.statements}
        for edit in edits:
            edited(statements[edit.start], edit.text)
            assert edit.text != statements[edit.start].span.text


def test_a_rule_that_never_fires_is_reached(mutate, write):
    write("wary.dl", WARY + BRAVE)
    assert outcomes(mutate("wary.dl"))[DROP] == "caught"


def test_a_test_is_not_credited_for_a_name_that_an_edit_removes(mutate, write):
    test = '#test "t" { given old(ann). given rich(ann). expect wise(ann). }'
    write("a.dl", f"wise(P) :- old(P), rich(P).\n{test}")
    assert {each["edit"] for each in mutate("a.dl")["survivors"]} == {
        "drop `old(P)`",
        "drop `rich(P)`",
    }


@pytest.mark.slow
def test_an_edit_that_runs_away_is_caught(mutate, write):
    rules = "n(0).\nn(M) :- n(N), N < 3, M = N + 1.\n"
    write("a.dl", rules + '#test "t" { expect n(N) gives 0, 1, 2, 3. }')
    report = mutate("a.dl")
    assert outcomes(report)["drop `N < 3`"] == "runaway" and report["score"] == 100


def test_a_recursion_is_reached_only_by_the_tests_that_ask_it(mutate, write):
    rules = "above(A, B) :- boss(A, B).\nabove(A, C) :- boss(A, B), above(B, C).\nboss(a, b).\n"
    write("a.dl", rules + '#test "asks" { expect above(a, b). } #test "no" { expect boss(a, b). }')
    (survivor,) = (each for each in mutate("a.dl")["survivors"] if each["operator"] == "delete")
    assert (survivor["line"], [each["test"] for each in survivor["reached_by"]]) == (2, ["asks"])


def test_a_question_that_is_asked_in_an_undeclared_mode_reaches_nothing_else(mutate, write):
    rules = "#primitive poor(+).\nbegs(P) :- poor(P).\nspare(a).\n"
    write("a.dl", rules + '#test "t" { given poor(ann). expect begs(P) gives ann. }')
    assert [(e["line"], e["reached_by"]) for e in mutate("a.dl")["survivors"]] == [(3, [])]


def test_marks(mutate, write):
    marks = [
        "drop not  trait(X,brave), because nobody is brave",
        "change -20 to -19 in `V <= -20`, because it is near enough",
        "drop `knows(X, Y)`, because it has gone",
    ]
    heading, rule = WARY.splitlines()
    lines = [heading, *(f"% Equivalent: {each}" for each in marks), "%! {X} is wary", rule]
    write("wary.dl", "\n".join([*lines, GRUDGE]))
    report = mutate("wary.dl", "--min", 100)
    assert (report["score"], report["score_without_marks"]) == (100, pytest.approx(800 / 9))
    assert outcomes(report)[DROP] == "equivalent"
    whys = {each["line"]: each["why"] for each in report["stale_marks"]}
    assert [*whys] == [3, 4] and "caught by" in whys[3] and "no such edit" in whys[4]
    write("wary.dl", f"{heading}\n{rule} % equivalent: {DROP}\n{GRUDGE}")
    report = mutate("wary.dl")
    assert report["survived"] == 1 and "no reason" in report["stale_marks"][0]["why"]


def test_a_file_as_people_save_it(mutate, write):
    text = (WARY + GRUDGE).replace("wary", "me\u0301fiant")
    write("a.dl", text)
    clean = mutate("a.dl")
    Path("a.dl").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert mutate("a.dl") == clean and clean["caught"] == 8


def test_a_folder_with_a_file_that_no_test_loads(mutate, write):
    write("mod/wary.dl", WARY + GRUDGE + BRAVE)
    write("mod/deep/other.dl", "small(X) :- size(X, 1).\n#defined size/2.")
    report = mutate("mod")
    assert report["untested_files"] == ["mod/deep/other.dl"]
    assert [(f["caught"], f["survived"], f["invalid"]) for f in report["files"]] == [
        (0, 2, 1),
        (9, 0, 1),
    ]


def test_what_a_path_means():
    assert {each.path.stem for each in rule_files(["<core>"])} >= {"kinship", "retaliation"}
    assert [each.path.stem for each in rule_files(["<core/law>"])] == ["law"]
    assert {each.path.parent.name for each in rule_files(["Village"])} == {"village"}


def test_a_games_primitives(mutate, write):
    code = "from folkways.engine import Primitives\ngame = Primitives()\n"
    write("game.py", code + "game.function(name='size')(lambda word: len(word))")
    test = '#test "t" { given word(ab). given word(abc). expect long(W) gives abc. }'
    write("a.dl", f"long(W) :- word(W), size(W) > 2.\n{test}")
    assert mutate("a.dl", "--primitives", "game:game")["score"] == 100


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (WARY, [], "no test loads a.dl"),
        (WARY + GRUDGE.replace("gives ann", "gives bob"), [], "With no edit made, 1 test fails"),
        ("p(X) :- .", [], "a.dl:1:"),
        ("% nothing", [], "no rules or facts"),
        (WARY + GRUDGE, ["--min", "nan"], "from 0 to 100"),
        (WARY + GRUDGE, ["--tests", "absent.dl"], "no such file"),
    ],
)
def test_refusals(folkways, write, text, options, message):
    done = folkways("mutate", write("a.dl", text), *options)
    assert done.code and message in done.err and not done.out


TOWN = """#include <core/standard>.
#include <core/triggers>.
#include <core/scaling>.
#state heat(person) -> number = 0.
#state jailed(person).
action(rob).  action(nab).  action(beg).
fine(rob, 3).
bad(Act) :- fine(Act, N), N > 0.
adds(E, heat(P), N, 4) :- event(E, Act, P, _, _), bad(Act), fine(Act, N).
triggers(nab, nobody, P) :- person(P), heat(P) >= 6, not jailed(P).
starts(E, jailed(P), 2) :- event(E, nab, _, P, _).
%! {Thief} robbed them
reacts(E, Who, Thief, theft, -10, 3) :- event(E, rob, Thief, V, _), (Who = V or above(Who, V)).
above(A, B) :- link(A, B, employer).
above(A, C) :- link(A, B, employer), above(B, C).
owes(A, B, 1) :- valence(A, B) >= 30.
favour_interval(2).
wants(P, beg, Q, 2) with amount = 1 :- knows(P, Q), trait(P, poor).
scales_want(P, beg, _, 0) :- jailed(P).
"""
TOWN_TESTS = """#include "town.dl".
#test "bosses" {
  link employer(a, b).  link employer(b, c).  act rob(t, c).
  expect valence(X, t, -10) gives a, b, c.
}
#test "jail" { act rob(t, c).  act rob(t, c).  wait 2.  expect jailed(t). }
#test "one offence" { act rob(t, c).  wait 2.  expect not jailed(_). }
#test "favours" { given valence(a, b) = 29.  wait 3.  expect favours(a, b) = 0. }
#test "begging" { given trait(a, poor).  link friend(a, b).  expect option(a, beg, b, 2). }
"""


@pytest.mark.slow
def test_the_verdicts_are_those_of_every_test_on_really_edited_files(mutate, write):
    write("town.dl", TOWN)
    write("test_town.dl", TOWN_TESTS)
    report, file = mutate("town.dl"), RuleFile.read("town.dl")
    told = {
        (e["line"], e["edit"]): e["outcome"] for e in report["survivors"] + report["other_edits"]
    }
    assert min(report["survived"], report["caught"], report["invalid"]) > 5
    for edit in edits_of(file.path, file.statements, Kinds(file.loaded)):
        write("town.dl", edit.applied(TOWN))
        suite, survived = Suite(Path("test_town.dl")), True
        try:
            for test in suite.cases.values():
                run_test(suite, test, Rig("compiled", Primitives(), {}, lambda _: None, False))
        except FolkwaysError:
            survived = False
        assert survived == (told[edit.line, edit.description] == "survived"), edit


@pytest.mark.slow
def test_the_report_is_the_same_whatever_the_jobs(folkways, write):
    write("town.dl", TOWN)
    write("test_town.dl", TOWN_TESTS)
    one, two = (folkways("mutate", "town.dl", "--json", "--jobs", jobs) for jobs in (1, 2))
    assert one == two and one.code == 0


@pytest.mark.slow
def test_invariants_are_run_when_asked_for(mutate, write):
    invariant = '#invariant "i" { setting "village". people 8. seeds 1. days 0. expect odd(1). }'
    write("a.dl", f'odd(1).\neven(2).\n#test "t" {{ expect even(2). }}\n{invariant}')
    assert (mutate("a.dl")["score"], mutate("a.dl", "--invariants")["score"]) == (50, 100)


@pytest.mark.slow
def test_an_invariant_is_not_credited_for_an_edit_that_does_not_load(mutate, write):
    invariant = '#invariant "i" { setting "village". people 8. seeds 1. days 0. expect grown(_). }'
    write("a.dl", f"grown(P) :- adult(P).\n{invariant}")  # It loads only as a mod.
    assert sorted(outcomes(mutate("a.dl")).values()) == ["caught", "invalid"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it signals a process group")
def test_ctrl_c_stops_the_workers_quietly(write, tmp_path):
    code = """import os, time
from folkways.engine import Primitives
game = Primitives()
@game.predicate("+")
def slow(_):
    os.write(1, b"begun\\n")
    time.sleep(600)
"""
    write("game.py", code)
    write("a.dl", "".join(f"n({n}).\n" for n in range(40)) + '#test "t" { expect slow(1). }')
    command = [sys.executable, "-c", "from folkways.tools.cli import main; main()", "mutate"]
    command += ["a.dl", "--jobs", "2", "--primitives", "game:game"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as process:
        assert process.stdout.readline() == "begun\n"
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert process.returncode and "Traceback" not in errors
