"""State, effects and the cast at the console and on the command line."""

import os
from pathlib import Path

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from sheets.test_cast import write_setting

from folkways.tools import open_console
from folkways.tools.console.commands import Commands
from folkways.tools.console.entries import entries
from folkways.tools.console.prompt import Suggestions
from folkways.tools.console.subject import Subject
from folkways.worldgen import create_society, generate_world

pytestmark = pytest.mark.slow
JAIL = """\
#state jailed(person).
%! {Officer} locked them up
starts(E, jailed(P), 30) :- event(E, arrest, Officer, P, _).
ends(E, jailed(P)) :- event(E, pardon, _, P, _).
"""
PLAIN = "reacts(E, T, A, fear, -1, 5) :- event(E, arrest, A, T, _).\n"
COURT = """\
#include <core/triggers>.
#state curfew.
starts(E, spouse(A, B), forever) :- event(E, elope, A, B, _).
ends(E, spouse(A, B)) :- event(E, divorce, A, B, _).
starts(E, role(P, regent), 3) :- event(E, appoint, _, P, _).
ends(E, person(P)) :- event(E, exile, _, P, _).
adds(E, stock(P, food), 4, forever) :- event(E, feed, _, P, _).
triggers(bells, nobody, nobody) :- today(1).
starts(E, curfew, 9) :- event(E, bells, _, _, _).
"""


@pytest.fixture(scope="module")
def court(tmp_path_factory):
    folder = write_setting(tmp_path_factory.mktemp("court"))
    (folder / "law.dl").write_text(JAIL + COURT)
    return generate_world(folder, people=12, seed=1, mods=[folder / "law.dl"])


@pytest.fixture
def console(court, capsys):
    def run(*lines):
        open_console(court.fork(), lines=lines)
        out, err = capsys.readouterr()
        return [" ".join(line.split()) for line in (out + err).splitlines()]

    return run


@pytest.fixture
def street(folkways, write, monkeypatch):
    """A console on `law.dl`. A function among the lines is called when its turn comes."""

    def run(*lines, rules=JAIL):
        write("law.dl", "#include <core>.\n" + rules)

        def typed():
            for line in lines:
                if callable(line):
                    line()
                else:
                    yield line

        monkeypatch.setattr("folkways.tools.console.session.entries", lambda _: entries(typed()))
        return folkways("repl", "--rules", "law.dl")

    return run


def editing(text):
    def edit():
        path = Path("law.dl")
        later = path.stat().st_mtime + 10
        path.write_text("#include <core>.\n" + text)
        os.utime(path, (later, later))

    return edit


def verdicts(result):
    return [line for line in result.out.splitlines() if line in ("yes", "no")]


def test_show_lists_state_and_who_has_left(console):
    out = console(
        "act arrest(@aldric, @edric)", "tick 2", "act exile(player, @edric)", "show @edric"
    )
    cause = (
        'started by arrest(Aldric Valmont, Edric) on day 0, 28 days left: "Aldric Valmont locked'
    )
    assert f'jailed(Edric) {cause} them up"' in out
    assert "liege(Edric, Aldric Valmont) a starting row, for good" in out
    assert {"id @edric", "left town on day 2", "Edric leaves town"} <= set(out)
    assert not any(line.startswith("house(Aldric") for line in out)


def test_acts_say_what_they_changed_and_left_out(console):
    out = console(
        "preview elope(@edric, @zoë)",
        "act divorce(@roderick, @zoë)",
        "act elope(@edric, @zoë)",
        "act appoint(player, @edric)",
        "act feed(player, @edric)",
        "act pardon(player, @edric)",
    )
    assert out[1].startswith("Left out: starts spouse(Edric, Zoë de Harrow): Zoë")
    assert "ends spouse(Roderick de Harrow, Zoë de Harrow)" in out
    assert sum(line.startswith("starts spouse(") for line in out) == 1
    assert [line for line in out if "regent" in line] == ["starts role(Edric, regent), for 3 days"]
    assert {"Edric gains 4 food", "finds no jailed(Edric) to end"} <= set(out)


def test_an_event_with_no_actor(console):
    out = console("tick 2", "why curfew", "did(A, bells, T)", "act bells(nobody)")
    assert any(line.startswith("started by bells on day 1, 8 days left") for line in out)
    assert "nobody nobody" in out
    assert "None" not in "".join(out)


def test_options_give_shares_details_and_reasons(street):
    rules = """#include <core/scaling>.
    %! they are hungry
    wants(ann, gift, bob, 6) with amount = 5.
    wants(ann, chat, bob, 2).
    %! they are shy
    scales_want(ann, chat, _, 0.5).
    """
    result = street("act chat(ann, bob)", "options ann", "options bob", rules=rules)
    out = [" ".join(line.split()) for line in result.out.splitlines()]
    assert f"gift bob with amount = 5 {600 / 7:.1f}% 6 +6: they are hungry" in out
    assert out[-3].startswith(f"chat bob {100 / 7:.1f}% 1 +2: law.dl:")
    assert out[-2:] == ["x0.5: they are shy", "bob wants to do nothing today."]


def test_rows_by_hand_are_undone(street):
    asked = "jailed(bob)"
    result = street(
        *("start jailed(bob) for 2 days", "#held(jailed(bob), _, 2)", "end jailed(bob)", asked),
        *("start jailed(bob, 1)", "undo", asked, "tick 2", asked, "undo", "undo", asked, "undo"),
    )
    assert verdicts(result) == ["yes", "no", "yes", "no", "no"]
    assert "nothing to undo" in result.err


def test_trial_state_is_dropped_only_by_force_and_comes_back(street):
    result = street(
        *("#state wanted(person)", "starts(E, wanted(P), 4) :- event(E, insult, P, _, _)."),
        *("act insult(ann, bob)", "drop all", "wanted(ann)", "force drop all", "undo"),
        *("#held(wanted(ann), _, 4)", "add wanted(bob).", "undo", "wanted(ann)"),
    )
    assert verdicts(result) == ["yes", "yes", "no"]
    assert "1 row of `wanted`" in result.err
    assert "`force drop all`" in result.err
    assert "`start wanted(...)`" in result.err


def test_a_reload_that_loses_rows_needs_force_and_can_be_undone(street):
    asked = "jailed(bob)"
    result = street(
        *("act arrest(ann, bob)", editing(PLAIN), asked, "force reload", asked),
        *("undo", asked, "act pardon(ann, bob)", asked),
    )
    assert verdicts(result) == ["yes", "yes", "no"]
    assert "would lose 1 row of `jailed`" in result.err
    assert "`force reload`" in result.err
    assert "lose_state" not in result.err
    assert result.err.count("unknown predicate `jailed/1`") == 1


def test_undo_keeps_state_that_a_later_edit_declared(street):
    more = JAIL + "#state seen(person).\nstarts(E, seen(P), 3) :- event(E, arrest, P, _, _).\n"
    result = street(
        *("act arrest(ann, bob)", editing(more), "undo", "jailed(bob)"),
        *("act arrest(cy, bob)", "seen(cy)", "jailed(bob)", "tick 3", "seen(cy)"),
    )
    assert (verdicts(result), result.err) == (["no", "yes", "yes", "no"], "")


def test_leaving_a_live_console_drops_trial_state(capsys):
    society = create_society()
    open_console(society, lines=["#state wanted(person).", "start wanted(ann)"])
    assert capsys.readouterr().err == ""
    assert not society.rules.defines("wanted")


def test_new_commands_give_way_to_predicates(street):
    result = street("start", "end :- start.", "end", "options(X)", rules="start. options(a).")
    assert (verdicts(result), result.err) == (["yes", "yes"], "")


def test_the_catalogue_has_state_and_no_internal_predicates(console):
    out = console("predicates", "limit all", "rules jailed", "rules #held jailed", "start_s(E)")
    assert "renown/2 (--) #state renown(person) -> number = 0" in out
    assert [line.split()[1] for line in out if line.startswith("#held")] == ["built"]
    assert not any(line.startswith(("starts/", "ends/", "starts ")) for line in out)
    assert set(JAIL.splitlines()) <= set(out)
    assert "KeyError" not in "".join(out)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("show @ed", ["@edric"]),
        ("opinion player, @a", ["@aldric"]),
        ("act gift(player, @is", ["@isolde"]),
        ("why #he", ["#held("]),
        ("#sta", ["#state "]),
        ("start jai", ["jailed("]),
        ("X = conc", ["concat("]),
        ("force r", ["reload"]),
    ],
)
def test_completion(court, text, expected):
    suggestions = Suggestions(Commands(Subject(court), live=True))
    found = suggestions.get_completions(Document(text), CompleteEvent())
    assert [each.text for each in found] == expected


@pytest.mark.parametrize(
    "command",
    [("query", "today(D)", "--world"), ("repl", "--world"), ("run", "-o", "next.folk")],
)
def test_a_save_loses_state_only_with_the_flag(folkways, write, command):
    society = create_society([write("law.dl", JAIL)])
    society.act("arrest", "ann", "bob")
    society.save("town.folk")
    arguments = (*command, "town.folk", "--rules", write("law.dl", PLAIN))
    refused = folkways(*arguments)
    assert refused.code == 1
    assert "1 row of `jailed`" in refused.err
    assert "--lose-state" in refused.err
    assert folkways(*arguments, "--lose-state").code == 0


def test_an_edit_to_starting_rows_gets_a_notice(street):
    result = street("act arrest(ann, bob)", editing(JAIL + "jailed(cy).\n"), "jailed(cy)")
    assert "`jailed` has had its starting rows" in result.out
