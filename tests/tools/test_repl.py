import os
from dataclasses import dataclass

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from folkways.engine import Primitives, Rulebook
from folkways.tools import open_console
from folkways.tools.console.commands import Commands
from folkways.tools.console.entries import entries
from folkways.tools.console.prompt import Highlighter, Prompt, Suggestions
from folkways.tools.console.subject import Subject
from folkways.worldgen import create_society, load_world


@pytest.fixture
def repl(folkways, town):
    return lambda *lines: folkways("repl", "--world", town, stdin="\n".join(lines))


@pytest.fixture(scope="module")
def commands(town):
    return Commands(Subject(load_world(town)), live=True)


def test_a_person_and_an_opinion(repl):
    out = repl("show Ada Quill", "opinion ada_quill, ben quill").out
    assert ["parents", "Zoë", "Quill"] in [line.split() for line in out.splitlines()]
    assert ["Ben", "Quill", "sibling"] in [line.split()[:3] for line in out.splitlines()]
    assert "toward Ben Quill\n" in out
    assert "they are family" in out


def test_preview_changes_nothing_and_undo_takes_an_act_back(repl):
    deed, asked = "assault(player, ada_quill)", "retaliates(ben_quill, player)"
    result = repl(f"preview {deed}", asked, f"act {deed}", asked, "undo", asked)
    assert [each for each in result.out.splitlines() if each in ("yes", "no")] == [
        "no",
        "yes",
        "no",
    ]
    assert result.out.count("Ben Quill  The Traveller  -30") == 2


def test_undo_and_tick_again_gives_the_same_days(repl):
    result = repl("tick 3", "S = #sum { V, A, B : valence(A, B, V) }", "undo", "today(0)", "tick 3",
                  "S = #sum { V, A, B : valence(A, B, V) }")  # fmt: skip
    first, second = result.out.split("Undid tick 3.\nyes\n")
    assert first == second
    assert "It is day 3." in first


def test_details_of_an_act_name_people_and_numbers(repl):
    act = "act vouch(ada_quill, ben_quill) with on_behalf_of = zoe, amount = 5, mood = grumpy"
    asked = 'detail(E, on_behalf_of, "Zoë Quill"), detail(E, amount, 5), detail(E, mood, grumpy)'
    assert repl(act, asked).out.endswith("1 answer\n")


def test_why_and_why_not(repl):
    out = repl("why sibling(ada_quill, ben_quill)", "why not trusts(ada_quill, player)").out
    assert "parent(Zoë Quill, Ada Quill)" in out
    assert "needs >= 20" in out


def test_trial_rules_name_people_and_can_be_dropped(repl, tmp_path):
    result = repl(
        'add outlaw("Ada Quill")',
        "%! {X} is suspect",
        "suspect(X) :- outlaw(Y),",
        "   sibling(X, Y) or parent(X, ada_quill), outlaw(Y).",
        "suspect(X)",
        "drop 1",
        "save kept.folk",
        "drop all",
        "outlaw(X)",
        "undo",
        "outlaw(ada_quill)",
    )
    assert "Zoë Quill\nBen Quill\n2 answers" in result.out
    assert "nothing was dropped" in result.err
    assert "unknown predicate `outlaw/1`" in result.err
    assert result.out.endswith("yes\n")
    assert [row.X.name for row in load_world(tmp_path / "kept.folk").query("outlaw(X)")] == [
        "Ada Quill"
    ]


def test_long_answers_are_cut_with_a_count(repl, town):
    total = len(load_world(town).people) + 1
    lines = repl("limit 3", "person(P)", "more").out.splitlines()
    assert lines[5] == f"... 3 of {total} answers; `more` shows all"
    assert len(lines) == 6 + 2 + total + 1


def test_predicates_rules_and_profile(repl):
    out = repl("predicates runs into", "rules grandparent", "profile sibling(ada_quill, X)").out
    assert "encounter/2  (+-)        {A} runs into {B} today" in out
    assert "grandparent(A, B) :- parent(A, P), parent(P, B)." in out
    assert "sibling  <core/kinship>:" in out


@pytest.mark.slow
@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("kin(X, Y", "<console>:1:"),
        ("kin(tom, X)", "could be any of"),
        ("show nobody", "nobody is called"),
        ("act asault(player, ada_quill)", "did you mean `assault`?"),
        ("act assault(player, Ada)", "expected a person's name"),
        ("act assault", "expected something like"),
        ("add p(X) :- knos(X).", "unknown predicate"),
        ("add reacts(E, W, A, n, 1, 1) :- event(E, kill, A, _, _), not knows(W, A).", "W"),
        ("tick soon", "whole number"),
        ("tik 3", "did you mean `tick`?"),
        ("why", "write it as `why GOAL`"),
        ("undo", "nothing to undo"),
        ("drop 4", "no trial rules"),
        ("load none.dl", "no such file"),
        ("save no/where.folk", "a folder that exists"),
        ("profile undo", "profile a goal"),
    ],
)
def test_no_error_ends_the_console(repl, entry, message):
    result = repl(entry, "", "person(player)")
    assert (result.code, result.out) == (1, "yes\n")
    assert message in result.err


def test_a_predicate_may_share_a_commands_name(folkways, write):
    write("a.dl", "tick. show(a).")
    result = folkways("repl", "--rules", "a.dl", stdin="?- tick\nshow(a)\n:quit\nshow(b)")
    assert result == (0, "yes\nyes\n", "")


def test_the_core_rules_alone_give_a_society_to_act_in(folkways):
    result = folkways(
        "repl", "--rules", "<core>", stdin="act assault(carl, bob)\nresents(bob, carl)"
    )
    assert result.out.endswith("yes\n")


def test_entries_may_span_lines():
    lines = [
        "\ufeffa(X) :-\r\n",
        "b(X)",
        "  or c(X).",
        "% note",
        "p(1,",
        "2)",
        "q :- r",
        "s",
        "t(",
        "",
        "u",
    ]
    expected = ["a(X) :-\nb(X)\n  or c(X).", "% note", "p(1,\n2)", "q :- r", "s", "t(", "u"]
    assert [each.text for each in entries(lines)] == expected


def test_edited_files_reload_and_a_broken_edit_keeps_the_old_rules(tmp_path, capsys):
    main, part = tmp_path / "main.dl", tmp_path / "part.dl"
    main.write_text('#include "part.dl".')
    part.write_text("p(1).")

    def lines():
        yield "q(X) :- p(X)."
        for moment, text in enumerate(["p(2).", "p(3", "p(4)."]):
            part.write_text(text)
            os.utime(part, (moment, moment))
            yield "q(X)"

    open_console(Rulebook.load(main), lines=lines())
    out, err = capsys.readouterr()
    assert [line for line in out.splitlines() if line.isdigit()] == ["2", "2", "4"]
    assert err.count("The rules stay as they were") == 1


def test_an_include_can_be_tried(repl):
    result = repl("#include <core/gossip>.", "action(rumour)", "drop", "action(rumour)")
    assert result.out.split("\n")[1::2] == ["yes", "no"]


def test_a_game_opens_it_on_its_own_objects(capsys):
    @dataclass(eq=False)
    class Knight:
        name: str
        gold: int

    ann, bob = Knight("Dame Ann", 5), Knight("Sir Bob", 0)
    game = Primitives(label=lambda knight: knight.name)
    game.function(lambda knight: 10 // knight.gold, name="share")
    book = Rulebook.from_text("fair(K) :- share(K) > 1.", primitives=game)
    typed = ["fair(sir_bob)", "fair(dame_ann)", "add extra(1)"]
    open_console(book, objects=[ann, bob], lines=typed)
    out, err = capsys.readouterr()
    assert "ZeroDivisionError" in err
    assert out.startswith("yes\n")
    assert not book.defines("extra")
    assert book.constants is None


def test_acts_in_a_live_society_are_real(capsys):
    society = create_society()
    open_console(society, lines=["act insult(ann, bob)", "undo"])
    assert society.opinion("bob", "ann").valence < 0
    assert "for good" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("prev", ["preview", "prevents("]),
        ("why grandp", ["grandparent("]),
        ("kin(X, quil", ['"Ada Quill"', '"Ben Quill"', '"Zoë Quill"']),
        ('kin("zoe q', ['"Zoë Quill"']),
        ("opinion player, Ben Q", ["Ben Quill"]),
        ("act assa", ["assault("]),
        ("role(X, woodc", ["woodcutter"]),
    ],
)
def test_completion(commands, text, expected):
    found = Suggestions(commands).get_completions(Document(text), CompleteEvent())
    assert [each.text for each in found] == expected


def test_highlighting_keeps_the_text_and_tells_the_parts_apart():
    text = 'why kin(X, "a % b"), not 12 % note'
    parts = Highlighter().lex_document(Document(text))(0)
    styles = {piece: style for style, piece in parts}
    assert "".join(piece for _, piece in parts) == text
    assert (
        len({styles[each] for each in ("why", "kin", "X", '"a % b"', "not", "12", "% note")}) == 7
    )


def test_the_prompt_takes_several_lines_and_remembers_them(commands, tmp_path, monkeypatch):
    monkeypatch.setattr("typer.get_app_dir", lambda _: tmp_path)
    with create_pipe_input() as keys, create_app_session(input=keys, output=DummyOutput()):
        keys.send_text("given up\x03p(X) :-\rq(X).\r\x04")
        typed = [each.text for each in Prompt(commands, lambda: None).entries()]
    assert typed == ["p(X) :-\nq(X)."]
    assert "q(X)." in (tmp_path / "history").read_text()


def console_output(capsys, society, *lines):
    open_console(society, lines=lines)
    printed = capsys.readouterr()
    assert not printed.err
    return printed.out.splitlines()


def test_a_word_names_the_same_member_in_an_act_a_goal_and_a_trial(capsys):
    society = create_society(people=["Odo", "Petra"])
    lines = ["act assault(odo, petra)", "sore(P) :- resents(P, odo).", "sore(P)"]
    out = console_output(capsys, society, *lines, "valence(petra, odo, V)")
    assert 'Added trial 1, as: sore(P) :- resents(P, "Odo").' in out
    assert out[-6:] == ["Petra", "1 answer", "V", "---", "-40", "1 answer"]


def test_members_who_differ_only_in_case_stand_for_themselves(capsys):
    society = create_society(people=["Odo", "odo", "Petra"])
    lines = ['act assault("Odo", petra)', "resents(petra, odo)", 'resents(petra, "Odo")']
    assert console_output(capsys, society, *lines)[-2:] == ["no", "yes"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Lê Thị Hà", "Lê Thị Hà"),
        ("lê_thị_hạ", "Lê Thị Hạ"),
        ("hạ", "Lê Thị Hạ"),
        ("lukasz", "Łukasz Wrona"),
        ("soren_kjaer", "Søren Kjær"),
        ("isik", "I\u015f\u0131k Ak"),
        ("علیرضا", "علی\u200cرضا کریمی"),  # noqa: RUF001
    ],
)
def test_names_are_found_as_typed_and_shown_as_spelt(capsys, town, typed, name):
    world = load_world(town)
    for each in dict.fromkeys(["Lê Thị Hà", "Lê Thị Hạ", name]):
        world.add_person(each)
    assert console_output(capsys, world, f'person(P), P = "{typed}"')[2] == name


def test_a_name_without_its_accents_lists_those_it_could_be(capsys, town):
    world = load_world(town)
    world.add_person("Lê Thị Hà"), world.add_person("Lê Thị Hạ")
    open_console(world, lines=["person(le_thi_ha)"])
    assert 'any of 2 people: "Lê Thị Hà", "Lê Thị Hạ"' in capsys.readouterr().err
