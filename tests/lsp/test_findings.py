"""Findings as one types: they are `check`'s, they clear, and their quick fixes mend them."""

import random

import pytest
from lsprotocol import types

from folkways.engine.disk import editing
from folkways.tools.lint.checker import Checker

CORE = "#include <core>.\n"
BARRED = "prevents(E) :- event(E, gift, P, _, _), bars(_, T), trait(P, T)."


def as_shown(findings, file):
    return {
        (f.line - 1, f.severity, f.code, f"{f.message}\n{f.hint}".strip())
        for f in findings
        if file.samefile(f.file)
    }


def summary(diagnostics):
    return {(d.range.start.line, d.severity.name.lower(), d.code, d.message) for d in diagnostics}


def test_a_finding_is_shown_in_unsaved_text_and_clears(editor, folder):
    file = folder / "never_saved.dl"
    (found,) = editor.findings(file, "road(a, b).\nnear(X) :- raod(X, _).\n")
    assert editor.covered(file, found.range) == "raod"
    assert found.message == "unknown predicate `raod/2`\ndid you mean `road/2`?"
    assert editor.findings(file, "road(a, b).\nnear(X) :- road(X, _).\n") == []


def test_an_unsaved_include_breaks_and_mends_the_file_that_includes_it(editor, folder):
    main, part = folder / "main.dl", folder / "part.dl"
    main.write_text('#include "part.dl".\ntown(a).\nfar(X) :- near(X).\n')
    editor.type(main, main.read_text())
    # The part is checked as a part of the whole, which has `town`.
    assert editor.findings(part, "near(X) :- town(X).\n") == []
    editor.type(part, "close(X) :- town(X).\n")
    editor.until(lambda: any("`near/1`" in each.message for each in editor.shown(main)))
    editor.type(part, "near(X) :- town(X).\n")
    editor.until(lambda: not editor.shown(main))
    editor.close(part)
    editor.until(lambda: any("cannot read" in each.message for each in editor.shown(main)))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("norms.dl", "trait(P, pious)", "trait(P, pius)"),
        ("plots.dl", "#include", "wary(P, Q) :- knows(P, Q), trait(Z, proud).\n#include"),
        ("test_crimes.dl", "expect died(bob, 0)", "expect dide(bob, 0)"),
        ("setting.toml", "friends = 2", "freinds = 2"),
        ("economy.toml", "needs = { grain = 2 }", "needs = { grian = 2 }"),
        ("cast.csv", "proud;vengeful", "proud;vengefull"),
    ],
)
def test_findings_equal_those_of_check_on_the_saved_file(editor, court, name, old, new):
    file = court / name
    text = file.read_text().replace(old, new, 1)
    shown = summary(editor.findings(file, text))
    assert editor.findings(file, file.read_text()) == []
    file.write_text(text)
    asked = court / "setting.toml" if name == "cast.csv" else file
    assert shown == as_shown(Checker({}).check([str(asked)]), file) != set()


def test_an_unsaved_trait_is_known_to_the_rules(editor, court):
    rules, traits = court / "norms.dl", court / "traits.toml"
    assert editor.findings(rules, rules.read_text().replace("pious", "zealous"))
    editor.type(traits, traits.read_text() + "\n[traits.zealous]\n")
    editor.until(lambda: not editor.shown(rules))


@pytest.mark.slow
def test_what_is_reused_between_edits_changes_no_finding(court):
    dice, memory, unsaved, found = random.Random(1), {}, {}, 0
    files = sorted(each for each in court.glob("*.dl") if not each.name.startswith("test_"))
    slips = [
        ("", ""),
        ("person(", "player("),
        (", _)", ", Day)"),
        ("not ", ""),
        ("poison", "posion"),
    ]
    slips += [("(E, ", "(_, "), ("adult(P)", "adult(P), person(Other), age(Other) > age(P)")]
    for turn in range(14):
        old, new = dice.choice(slips)
        file = dice.choice([each for each in files if old in each.read_text()])
        unsaved = dict(list(unsaved.items())[-1:] * dice.randrange(2)) | {
            file: "\n" * turn + file.read_text().replace(old, new)
        }
        with editing(unsaved, memory):
            again = Checker({}, trials=False).check([str(court / "norms.dl")])
        with editing(unsaved):
            assert again == Checker({}, trials=False).check([str(court / "norms.dl")])
        found += bool(again)
    assert 3 < found < 14


@pytest.mark.parametrize(
    ("faulty", "mended"),
    [
        ("road(a).\nnear(X) :- raod(X).", "road(a).\nnear(X) :- road(X)."),
        ("road(a, b).\nnear(X) :- road(X, Y).", "road(a, b).\nnear(X) :- road(X, _)."),
        ("road(a).\nnear(Town) :- road(Twon).", "road(a).\nnear(Twon) :- road(Twon)."),
        ("road(a)\nroad(b).", "road(a).\nroad(b)."),
        ("n(1).\none(X) :- n(X), X == 1.", "n(1).\none(X) :- n(X), X = 1."),
        ("n(1).\none(X) :- n(X) && X = 1.", "n(1).\none(X) :- n(X) , X = 1."),
        ("n(1).  // one", "n(1).  % one"),
        ("order(1).\nm(X) :- order(X) order(X).", "order(1).\nm(X) :- order(X), order(X)."),
        ("#includ <core>.", "#include <core>."),
        ("#include <core/lwa>.", "#include <core/law>."),
        ("n(1).\nm(N) :- N = #cuont { X : n(X) }.", "n(1).\nm(N) :- N = #count { X : n(X) }."),
        ("n(1).\nm(X) :- n(X), #chance(60, a, X).", "n(1).\nm(X) :- n(X), #chance(0.6, a, X)."),
        ("n(1).\nm(X) :- n(X), X < 3 or X > 9.", "n(1).\nm(X) :- n(X), (X < 3 or X > 9)."),
        ("built(1990-05-12).", 'built("1990-05-12").'),
        ("road(a, b).\nto(x, y) :- road(x, y).", "road(a, b).\nto(X, Y) :- road(X, Y)."),
        ("n(1).\n%! {Whom} is\nm(Who) :- n(Who).", "n(1).\n%! {Who} is\nm(Who) :- n(Who)."),
        ("n(1).\n%!say Hi\nm(X) :- n(X).", "n(1).\n%!says Hi\nm(X) :- n(X)."),
        (
            f"{CORE}prevents(E) :- event(E, gift, P, _, _), trait(P, grumpi).",
            f"{CORE}prevents(E) :- event(E, gift, P, _, _), trait(P, grumpy).",
        ),
        (
            f'{CORE}bars("a, grumpi, b", grumpi).\n{BARRED}',
            f'{CORE}bars("a, grumpi, b", grumpy).\n{BARRED}',
        ),
        (
            f"{CORE}notable(E, 8) :- event(E, gift, _, _, _).",
            f"{CORE}#include <core/chronicle>.\nnotable(E, 8) :- event(E, gift, _, _, _).",
        ),
    ],
)
def test_the_first_quick_fix_mends_the_fault(editor, folder, faulty, mended):
    file = folder / "mod.dl"
    editor.type(file, faulty)
    fix = editor.fixes(file)[0]
    assert editor.edited(file, fix.edit.changes[file.as_uri()]) == mended
    assert editor.findings(file, mended) == []


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("setting.toml", "friends =", "freinds ="),
        ("economy.toml", "{ grain = 2 }", "{ grian = 2 }"),
        ("cast.csv", ";vengeful", ";vengefull"),
        ("test_crimes.dl", "  expect died", "  expcet died"),
        ("titles.dl", "#include <core/factions>", "#include <core/faction>"),
    ],
)
def test_a_spelling_is_mended_in_any_file_of_a_setting(editor, court, name, right, wrong):
    file = court / name
    editor.type(file, file.read_text().replace(right, wrong, 1))
    fix = editor.fixes(file)[0]
    assert editor.edited(file, fix.edit.changes[file.as_uri()]) == file.read_text()


@pytest.mark.parametrize(("goal", "module"), [("jailed(ann)", "law"), ("goes_out(ann)", "tavern")])
def test_an_unknown_predicate_is_offered_its_include(editor, folder, goal, module):
    file, test = folder / "test_mod.dl", f'#test "t" {{ expect {goal}. }}'
    editor.type(file, CORE + test)
    mended = editor.edited(file, editor.fixes(file)[0].edit.changes[file.as_uri()])
    assert mended == f"{CORE}#include <core/{module}>.\n{test}"
    assert editor.findings(file, mended) == []


def test_a_division_is_not_mended_into_a_comment(editor, folder):
    assert editor.findings(folder / "a.dl", "n(4).\nhalf(H) :- n(N), H = N // 2.")
    assert not editor.fixes(folder / "a.dl")


def test_a_warning_can_be_allowed(editor, folder):
    file = folder / "a.dl"
    editor.type(file, "road(a, b).\n%! {X} is near\nnear(X) :- road(X, Y).")
    fix = editor.fixes(file)[-1]
    assert "% allow used-once" in fix.title
    assert editor.findings(file, editor.edited(file, fix.edit.changes[file.as_uri()])) == []


def test_a_burst_of_typing_is_not_checked_key_by_key(editor, court):
    file, versions = court / "crimes.dl", []
    editor.findings(file)
    for count in range(40):
        editor.type(file, f"{file.read_text()}\nx(A) :- typo{count}(A).")

    def is_last_shown():
        versions.extend(each.message for each in editor.shown(file))
        return any("typo39" in each for each in versions)

    editor.until(is_last_shown)
    assert len(set(versions)) < 10


@pytest.mark.slow
def test_a_fault_that_only_a_trial_town_shows_follows(start_editor, court):
    file = court / "setting.toml"
    with start_editor(court, dryRun=True) as editor:
        text = file.read_text() + '\n[[characters]]\nname = "Wat Tyler"\nrole = "astronaut"\n'
        assert editor.findings(file, text) == []
        editor.until(lambda: editor.shown(file))
        assert "astronaut" in editor.shown(file)[0].message


@pytest.mark.slow
def test_settings_name_a_games_code_and_a_setting(start_editor, folder):
    (folder / "game.py").write_text(
        "import sys\nprint('hello')\nsys.stdin.read()\n"
        "from folkways.engine import Primitives\ngame = Primitives()\n"
        "game.predicate('+', name='armed')(lambda person: True)\n"
    )
    file = folder / "mod.dl"
    with start_editor(folder, primitives="game:game") as editor:
        text = f"{CORE}prevents(E) :- event(E, gift, Q, _, _), armed(Q), role(Q, wizard)."
        assert editor.findings(file, text) == []
        changed = types.DidChangeConfigurationParams({"folkways": {"setting": "village"}})
        editor.notify("workspace_did_change_configuration", changed)
        editor.until(lambda: editor.shown(file))
        assert "`village` has no role `wizard`" in editor.shown(file)[0].message


def test_a_game_that_exits_when_imported_does_not_end_the_server(editor, tmp_path):
    (tmp_path / "exits.py").write_text("raise SystemExit")
    for primitives in (f"{tmp_path / 'exits.py'}:game", ""):
        changed = types.DidChangeConfigurationParams({"folkways": {"primitives": primitives}})
        editor.notify("workspace_did_change_configuration", changed)
    assert editor.findings(tmp_path / "a.dl", "half(")
    assert "it exits when imported" in editor.client.messages[-1].message
