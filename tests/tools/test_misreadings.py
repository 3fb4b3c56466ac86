"""Rules that load, but are read otherwise than they were meant."""

import json
import shutil
from pathlib import Path

import pytest

SIZES = "size(1). size(5). size(11). "
DEBTS = "debt(ann, 25). debt(ann, 5). "
ROADS = "road(1, 2). road(2, 3). "
CORE = "#include <core>. % allow unused\n"
SNUB = "\nreacts(E, W, A, pride, -5, 30) :- event(E, insult, A, W, _)."


@pytest.fixture
def warned(folkways, write):
    """Each warning's code, and the text that it points at."""

    def warned(text, *options):
        found = json.loads(folkways("check", write("a.dl", text), "--json", *options).out)
        lines = text.splitlines()
        return [
            (each["code"], lines[each["line"] - 1][each["column"] - 1 : each["end_column"] - 1])
            for each in found
            if each["severity"] == "warning"
        ]

    return warned


@pytest.mark.parametrize(
    ("text", "code", "place"),
    [
        (SIZES + "odd(X) :- size(X), X < 3 or X > 10.", "or-brackets", "X < 3 or X > 10"),
        (SIZES + "odd(X) :- X < 3 or X > 10, size(X).", "or-brackets", "X < 3 or X > 10"),
        (SIZES + "odd(X) :- size(X), X = 1 or X = 7.", "or-brackets", "X = 1 or X = 7"),
        ("odd(P) :- age(P, A), A < 3 or A > 90.", "or-brackets", "A < 3 or A > 90"),
        (
            "p(A, B) :- knows(A, B), person(A) or player(A).",
            "or-brackets",
            "person(A) or player(A)",
        ),
        ("p(A) :- person(A), born(A, 1) or born(A, 2).", "or-brackets", "born(A, 1) or born(A, 2)"),
        (SIZES + "n(#count { X : size(X), X < 3 or X > 9 }).", "or-brackets", "X < 3 or X > 9"),
        (SIZES + "der(2). big(X) :- size(X) order(X).", "missing-comma", "order"),
        (SIZES + "order(2). big(X) :- size(X) order(X).", "missing-comma", "order"),
        (SIZES + "n(#count { X : size(X) orX = 2 }).", "missing-comma", "orX"),
        (DEBTS + "owed(W, T) :- debt(W, C), T = #sum { C : debt(W, C) }.", "fixed-term", "C"),
        (DEBTS + "top(W) :- debt(W, C), C = #max { C : debt(_, C) }.", "fixed-term", "C"),
        (DEBTS + "n(W, #count { C : debt(W, C) }) :- debt(W, C).", "fixed-term", "C"),
        (DEBTS + "all(T) :- debt(_, C), T = #sum { 2 * C, W : debt(W, C) }.", "fixed-term", "C"),
        (ROADS + "leads(x, y) :- road(x, y).", "lower-case", "x"),
        (ROADS + "leads(from, to) :- road(from, to).", "lower-case", "from"),
        (ROADS + "two(X, Z) :- road(X, y), road(y, Z).", "lower-case", "y"),
        ("old(P) :- age(P, years), years > 60.", "lower-case", "years"),
        ("mother(m, c) :- parent(m, c), gender(m, female).", "lower-case", "m"),
        ("wed(ann, 1990-05-12).", "date", "1990-05-12"),
        ("wed(ann, 12/11/1990).", "date", "12/11/1990"),
        ("late(D) :- today(D), D > 1990-11-12 + 1.", "date", "1990-11-12"),
        (CORE + "%! {A} snubbed them\n%!say How dare you." + SNUB, "says", "%!say"),
        (CORE + "%! says: How dare you." + SNUB, "says", "%! says"),
        (CORE + "%!sayss How dare you." + SNUB, "says", "%!sayss"),
        (CORE + "%says How dare you." + SNUB, "says", "%says"),
        ('full(P, N + " Jr") :- name(P, N).', "text", "N"),
        ('cost(a, 5). cost(b, "7"). twice(G, 2 * C) :- cost(G, C).', "text", "C"),
        ("n(#sum { T : trait(_, T) }).", "text", "T"),
        ('old(P) :- age(P) > "60".', "text", "60"),
        ("old(P) :- age(P) > limit.", "text", "limit"),
        ("prevents(E) :- event(E, death, _, _, _).", "unpreventable", "death"),
        ("prevents(E) :- event(E, Act, _, _, _), Act = birth.", "unpreventable", "Act"),
    ],
)
def test_each_misreading_is_found_once(warned, text, code, place):
    assert [(each, at.strip('"')) for each, at in warned(text)] == [(code, place)]


@pytest.mark.parametrize(
    "text",
    [
        SIZES + "odd(X) :- size(X), (X < 3 or X > 10).",
        SIZES + "odd(X) :- (size(X), X < 3) or X > 10.",
        SIZES + "odd(X) :- size(X), X < 3 or size(X), X > 10.",
        SIZES + "odd(X) :- size(X), X < 3 or X = 7 + 1, size(1).",
        "odd(X) :- X < 3 or X > 10.",
        ROADS + "way(X, Y) :- road(X, Y) or road(X, Z), way(Z, Y).",
        "may(A, B) :- player(A) or knows(A, B), person(A).",
        "p(A) :-\n  person(A), born(A, 1)\n  or born(A, 2).",
        DEBTS + "owed(W, T) :- debt(W, _), T = #sum { C : debt(W, C) }.",
        DEBTS + "n(W, #count { W, C : debt(W, C) }) :- debt(W, _).",
        DEBTS + "fee(2). due(T) :- fee(F), T = #sum { F, C : debt(_, C) }.",
        DEBTS + "mid(#sum { C : debt(_, C) } / #count { C : debt(_, C) }).",
        DEBTS + "p(T) :- (debt(_, C), T = C) or T = #sum { C : debt(_, C) }.",
        "edge(a, b). back(b, a) :- edge(b, a).",
        "seen(ann, smoke). alert(P, fire) :- seen(P, fire).",
        "#primitive at(+, +, -). far(P, x) :- player(P), at(P, x, V), V > 3.",
        "enemy(ann, bob) :- knows(ann, bob).",
        'wed(ann, "1990-05-12"). left(1990 - 5 - 12). daily(1200/12/30). gap(10-2-3).',
        CORE + "%! says nothing to {A}\n%!says How dare you.\n% says Ann" + SNUB,
        CORE + "%!stays away from {A}\n%!SAYS: Go." + SNUB,
        "span(a, 5). span(b, forever). twice(K, 2 * D) :- span(K, D).",
        'early(P) :- name(P, N), N < "M".',
        "prevents(E) :- event(E, wedding, _, _, _).",
        "prevents(E) :- event(E, gift, A, _, _), event(_, death, A, _, _).",
        "prevents(E) :- event(E, _, A, _, _), player(A), not event(E, death, _, _, _).",
        "% allow date\nwed(ann,\n  1990-05-12).",
        CORE + "% allow says\n%!say no more" + SNUB,
    ],
)
def test_sound_rules_are_left_in_peace(warned, text):
    assert warned(text) == []


def test_a_name_near_a_hand_written_one(warned, tmp_path):
    village = Path(__file__).parents[2] / "rules/village"
    setting = shutil.copytree(village, tmp_path / "mine")
    with (setting / "setting.toml").open("a", encoding="utf-8") as file:
        file.write('\n[[characters]]\nname = "Rosa Marino"\n')
    rules = """goes_out(P) :- name(P, "Rosa Marinno") or name(P) = "Rosa" or name(P, "Rosa Marino").
        goes_out(P) :- name(P, "Rita Marino") or name(P, "Tom Reeve").
        host("rosa marino"). goes_out(P) :- host(N), name(P, N)."""
    found = [(code, at.strip('"')) for code, at in warned(rules, "--setting", setting)]
    assert found == [("unknown-word", name) for name in ("Rosa Marinno", "Rosa", "rosa marino")]


def test_a_query_warns_of_just_the_rules_that_its_answer_rests_on(folkways, write):
    write("a.dl", SIZES + "odd(X) :- size(X), X < 3 or X > 10.\ntop(X) :- odd(X).")
    assert "bracket it: `(X < 3 or X > 10)`" in folkways("query", "top(X)", "--rules", "a.dl").err
    assert folkways("query", "size(X)", "--rules", "a.dl").err == ""


@pytest.mark.parametrize(
    ("goal", "note"),
    [
        ("size(X), X < 3 or X > 10", "bracket it"),
        ("size(X), T = #sum { X : size(X) }", "`X` is fixed outside the braces"),
        ("size(1990-05-12)", "rules have no dates"),
        ('X = "a" + "b"', "`+` does not join text"),
        ("size(x)", "did you mean `X`?"),
        ("host(odo)", 'did you mean `"Odo"`?'),
        ("host(Odo)", 'did you mean `"Odo"`?'),
    ],
)
def test_the_same_slips_in_a_typed_goal(folkways, write, goal, note):
    write("a.dl", SIZES + 'host("Odo").')
    assert note in folkways("query", goal, "--rules", "a.dl").err
    assert note in folkways("repl", "--rules", "a.dl", stdin=goal).out


def test_a_letter_among_letters_is_no_variable(folkways, write):
    assert folkways("query", "edge(z, b)", "--rules", write("a.dl", "edge(a, b).")).err == ""


def test_a_capitalised_first_name_is_not_silently_a_variable(folkways, town):
    assert 'did you mean `"Ada"`?' in folkways("query", "age(Ada, N)", "--world", town).err
