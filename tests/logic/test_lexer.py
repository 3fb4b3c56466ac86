"""The one lexer: what it makes of any text, and that its shortcuts agree with it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkways.engine.logic import Rulebook, RuleError
from folkways.engine.logic.lexer import (
    REMARKS,
    WORDS,
    Kind,
    bare_code,
    braces,
    code_tokens,
    remarks,
    statement_end,
    tokens,
    without_remarks,
)
from folkways.engine.logic.parse import parse_clause, parse_file, parse_goal
from folkways.engine.logic.source import Source, whole
from folkways.engine.logic.syntax import Fact
from folkways.engine.logic.words import masked

FRAGMENTS = [*'.,(){}"%!:-<>=#@\\ \n1eX_é€\u0301\u200d', "#include", "<a.%b>", "1.5", "दोस्त", '"a"']
TEXTS = st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join) | st.text(max_size=20)
QUICK = settings(max_examples=200, derandomize=True, deadline=None)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("not", Kind.NAME),
        ("दोस्त", Kind.NAME),
        ("Émile", Kind.VARIABLE),
        ("_", Kind.VARIABLE),
        ("1.5e-3", Kind.NUMBER),
        (r'"50% of \"it\"."', Kind.STRING),
        (r'"half. \" % typed', Kind.OPEN_STRING),
        ("#count", Kind.DIRECTIVE),
        ("@aldric", Kind.CAST),
        ('% a "quote', Kind.COMMENT),
        ("%!says Hello.", Kind.SENTENCE),
        (".", Kind.STOP),
        (":-", Kind.SYMBOL),
        ("<=", Kind.SYMBOL),
        ("€", Kind.UNKNOWN),
        (" \n\t", Kind.SPACE),
    ],
)
def test_each_kind(text, kind):
    assert list(tokens(text)) == [(kind, text, 0, len(text))]


def test_angle_brackets_are_a_module_only_after_include():
    found = [each.text for each in code_tokens("#include % why\n <a/b>. 1 <a> 2")]
    assert found == ["#include", "<a/b>", ".", "1", "<", "a", ">", "2"]


@QUICK
@given(TEXTS, st.integers(0, 5), st.integers(0, 5))
def test_the_tokens_are_the_text(text, left, right):
    start = min(left, len(text))
    at, end = start, max(start, len(text) - right)
    for token in tokens(text, start, end):
        assert (token.start, token.text) == (at, text[at : token.end]) and token.text
        at = token.end
    assert at == end


@QUICK
@given(st.text("aX é€\u0301\u200d\u00b7दो", max_size=12))
def test_a_word_keeps_its_marks(text):
    words = [(each.start, each.end) for each in tokens(text) if each.kind in WORDS]
    assert words == [each.span() for each in re.finditer(r"\w+", masked(text))]


@QUICK
@given(TEXTS)
def test_skimming_finds_what_the_tokens_hold(text):
    every = list(tokens(text))
    ends = [each.end for each in every if each.kind in (Kind.STOP, Kind.OPEN_STRING)]
    assert statement_end(text, 0, len(text)) == [*ends, len(text)][0]
    assert list(remarks(text)) == [each for each in every if each.kind in REMARKS]
    assert list(braces(text, 0, len(text))) == [
        each for each in every if each.text in ("{", "}") or each.kind is Kind.OPEN_STRING
    ]


def test_text_without_its_remarks():
    assert without_remarks('a("%"). % b\nc.') == 'a("%").    \nc.'
    assert bare_code('a("%"). % b\nc.') == 'a(""). \nc.'


NAMES = ["a", "not", "or", "order", "é", "É", "X", "_", "दोस्त"]
CONSTANTS = [*NAMES, "-0", "007", "1.50", "-2.5", "1e3", "9" * 19, '""', '"a, 1"', r'"\n"', "@a"]


@QUICK
@given(
    st.sampled_from(NAMES),
    st.lists(st.sampled_from(CONSTANTS), min_size=1, max_size=3),
    st.sampled_from([",", ", ", " ,\n"]),
)
def test_the_fast_path_for_facts_agrees_with_the_grammar(name, arguments, comma):
    text = f"{name}({comma.join(arguments)})."
    statements, problems = parse_file(Source("a.dl", text))
    try:
        expected = parse_clause(whole("a.dl", text))
    except RuleError as error:
        assert [each.message for each in problems] == [error.message]
        return
    assert [type(each) for each in statements] == [type(expected)]
    if isinstance(expected, Fact):
        assert (statements[0].name, repr(statements[0].row)) == (name, repr(expected.row))


def test_a_keyword_is_a_name_wherever_the_keyword_cannot_stand():
    (call,) = parse_goal(whole("goal", "from(not, or, with)"))
    assert (call.name, [each.value for each in call.args]) == ("from", ["not", "or", "with"])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a(1). order(1). b(X) :- a(X) order(X).", "`order` is read as `or der`: is a comma"),
        ("b(X) :- a(X)\norder(X) :- a(X).", ":1:12: a full stop or a comma is missing"),
        ("b(X) within(X).", "unexpected `within`"),
    ],
)
def test_a_name_that_was_taken_for_a_keyword_gets_the_blame(text, said):
    with pytest.raises(RuleError, match=said):
        Rulebook.from_text(text)


def test_a_keyword_needs_no_space_after_it_where_no_name_can_stand():
    (either,) = parse_goal(whole("goal", "a(X) orb(X)"))
    assert [call.name for (call,) in either.branches] == ["a", "b"]
