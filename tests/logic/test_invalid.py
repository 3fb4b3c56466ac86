"""Each file in invalid/ has one fault. A comment points at the place and quotes the error."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkways.engine.logic import Rulebook, RuleError

FILES = sorted(Path(__file__).with_name("invalid").glob("*.dl"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_fault_is_named_at_its_place(path):
    text = path.read_text(encoding="utf-8")
    mark = re.search(r"^(% *\^) (.*)$", text, re.MULTILINE)
    with pytest.raises(RuleError) as caught:
        Rulebook.load(path)
    error = caught.value
    line = text.count("\n", 0, mark.start())
    assert (error.file, error.line, error.column) == (str(path), line, len(mark[1]))
    assert mark[2] in f"{error.message} {error.problems[0].hint}"
    assert len(error.problems) == 1


def test_an_error_shows_the_line_and_what_to_do():
    with pytest.raises(RuleError) as caught:
        Rulebook.from_text("knows(a, b).\nwary(X, Y) :- knos(X, Y).", name="norms.dl")
    assert str(caught.value).splitlines() == [
        "norms.dl:2:15: unknown predicate `knos/2`",
        "    2 | wary(X, Y) :- knos(X, Y).",
        "      |               ^^^^ did you mean `knows/2`?",
    ]


def test_all_faults_are_reported_and_none_that_only_follow_from_another():
    text = """broken(X) :- fine(X),.
        fine(1).
        user(X) :- broken(X).
        typo(X) :- fien(X).
        loose(X) :- fine(Y), Y > Z, X = 1.
        liar :- not liar.
        also broken.
    """
    with pytest.raises(RuleError) as caught:
        Rulebook.from_text(text)
    assert [problem.span.line for problem in caught.value.problems] == [1, 4, 5, 6, 7]


@pytest.mark.parametrize(
    "text",
    [
        "p :- " + "(" * 20_000 + "p" + ")" * 20_000 + ".",
        "p :- " + "not " * 5_000 + "q.",
        "p(" + "-" * 5_000 + "1).",
        "p(" + "1 + " * 5_000 + "1).",
        "q. p :- " + "q, " * 1_000 + "q.",
        "p(" + "1, " * 1_000 + "1).",
        "p(" + "a" * 100_000,
        " " * 20_000_001,
        "p0. " + "".join(f"p{n + 1} :- p{n}. " for n in range(2_001)),
    ],
    ids=[
        "brackets",
        "nots",
        "signs",
        "sums",
        "conditions",
        "arguments",
        "statement",
        "file",
        "chain",
    ],
)
def test_past_a_limit_is_refused(text):
    with pytest.raises(RuleError, match="limit"):
        Rulebook.from_text(text)


VALID = """#defined outlaw/1.
#primitive member(+, -).
age(ann, 31). age("B\\u00f6b", -2.5e1).
%! {X} is {N}
%!says Hello
old(X, N + 1) :- age(X, N), (N >= 3 or not (outlaw(X), age(X) != 2)).
old(X, 0) :- old(X, _), X = #argmax { P, A / 2 : age(P, A) }.
#test "t" { expect old(ann, _). }
"""
PIECES = re.findall(r"#?\w+|:-|%!|[<>!]=|\s+|.", VALID)
STRANGE = [
    "#include",
    "#replace",
    "<core>",
    "\0",
    "\ud800",
    "\u0663",
    "\u00b2",
    "9" * 400,
    "\r",
    "\f",
]
EDITS = st.lists(
    st.tuples(
        st.integers(0, len(PIECES) - 1),
        st.sampled_from(sorted(set(PIECES)) + STRANGE) | st.just("") | st.text(max_size=2),
    ),
    max_size=4,
)


def load_and_ask(text, goal):
    try:
        Rulebook.from_text(text, standalone=True, budget=10_000).query(goal)
    except RuleError as error:
        assert error.line >= 1 and error.column >= 1 and error.message in str(error)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=300)
@given(EDITS)
def test_damaged_rules_raise_nothing_but_rule_error(edits):
    pieces = list(PIECES)
    for place, piece in edits:
        pieces[place] = piece
    load_and_ask("".join(pieces), "old(X, N)")


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text() | st.lists(st.sampled_from(PIECES + STRANGE), max_size=12).map("".join))
def test_any_text_raises_nothing_but_rule_error(text):
    load_and_ask(text, "1 = 1")
    load_and_ask("age(ann, 31).", text)


def test_a_string_left_open_is_reported_on_its_line_however_many_quotes_it_escapes():
    with pytest.raises(RuleError, match=r":2:3: "):
        Rulebook.from_text('q(1).\np("' + '\\"' * 20_000 + "\n")
