"""What `check` makes of draws and built-in functions."""

import json

import pytest

FACTS = "w(ann, 1). w(bob, 60). "


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (
            "a(P) :- w(P, _), #chance(0.5, fate, P).\nb(X) :- X = #pick(fate) { Y : w(Y, _) }.",
            [("shared-draw", "fate")],
        ),
        ("a(P) :- w(P, _), #chance(0.5, fate, P), not #chance(0.2, fate, P).", []),
        ("a :- #chance(0.5, fate).\n% allow shared-draw\nb :- not #chance(0.5, fate).", []),
        (
            "event(1, x, a, b, 0). a(E) :- event(E, _, _, _, _), #chance(0.5, fate).",
            [("one-roll", "#chance(0.5, fate)")],
        ),
        ("a(P) :- w(P, Odds), #chance(Odds, fate, P).", [("probability", "Odds")]),
        ("a(P) :- w(P, Odds), #chance(Odds / 100, fate, P).", []),
        ("a(N) :- w(P, N), #chance(P, fate, N).", [("text", "P")]),
        ("a(X) :- X = #pick(fate) { N, Y : w(Y, N) }.", [("text", "Y")]),
        ("a(X) :- w(P, _), X = #pick(fate, P) { Y, N : w(Y, N) }.", []),
        ("a(X) :- w(Y, _), X = #pick(fate) { Y, N : w(Y, N) }.", [("fixed-term", "Y")]),
        ("a(X) :- w(P, N), X = concat(P, round(N)).", []),
        ("a(X) :- w(P, N), X = max(N, P).", [("text", "P")]),
        ("a(X) :- w(P, N), X = concat(P, N) + 1.", [("text", "concat(P, N)")]),
    ],
)
def test_the_warnings_and_their_places(folkways, write, rules, expected):
    lines = (FACTS + rules).splitlines()
    found = json.loads(folkways("check", write("a.dl", FACTS + rules), "--json").out)
    assert expected == [
        (each["code"], lines[each["line"] - 1][each["column"] - 1 : each["end_column"] - 1])
        for each in found
    ]
