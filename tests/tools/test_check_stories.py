"""What `check` makes of `#story` and `notable`."""

import json

import pytest

MODULE = "#include <core/chronicle>.\n"
PAIR = "chronicle(A, assault, P, Q, _), chronicle(B, ambush, Q, P, _)"


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (f"{MODULE}#story tit(A, B) :- {PAIR}.", []),
        (f"{MODULE}hit(A, B) :- {PAIR}.\n#story tit(A, B) :- hit(A, B), led_to(A, B).", []),
        (f"{MODULE}#story tit(A, B, P) :- {PAIR}, P != Q.", [("kind", "P")]),
        (
            f"{MODULE}#story tit(A, Act) :- chronicle(A, Act, _, _, _).",
            [("kind", "Act"), ("scan", "chronicle(A, Act, _, _, _)")],
        ),
        (
            f"{MODULE}#story tit(A, B) :- chronicle(A, kill, _, _, D),"
            " chronicle(B, birth, _, _, D), A < B.",
            [("scan", "chronicle(A, kill, _, _, D)")],
        ),
        (
            "#include <core>.\nnotable(E, 1) :- event(E, gift, _, _, _).",
            [("include", "notable")],
        ),
        (
            "#include <core>.\n#story tit(E) :- event(E, gift, _, _, _).",
            [("include", "#story tit(E) :- event(E, gift, _, _, _).")],
        ),
    ],
)
def test_the_warnings_and_their_places(folkways, write, rules, expected):
    lines = rules.splitlines()
    found = json.loads(folkways("check", write("a.dl", rules), "--json").out)
    assert expected == [
        (each["code"], lines[each["line"] - 1][each["column"] - 1 : each["end_column"] - 1])
        for each in found
    ]


def test_a_test_that_expects_an_unknown_story_is_an_error(folkways, write):
    test = write("test_a.dl", '#include <core/stories>.\n#test "a" { expect not story paybak. }')
    (found,) = json.loads(folkways("check", test, "--json").out)
    assert (found["severity"], found["line"]) == ("error", 2) and "payback" in found["message"]
