"""The formatter's three promises, on random programs and on the shipped files, all scrambled.

It is `arranged` that is tested, so that the checks in `laid_out` cannot hide a fault.
"""

import dataclasses
import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkways.engine.logic.lexer import code_tokens
from folkways.engine.logic.parse import parse_file, parse_goal
from folkways.engine.logic.source import Source, Span
from folkways.engine.logic.syntax import Block
from folkways.tools.layout.page import arranged
from folkways.tools.testing.parse import block_name, parse_invariant, parse_steps

ROOT = Path(__file__).parents[2]
SHIPPED = sorted([*ROOT.glob("rules/**/*.dl"), *ROOT.glob("examples/**/*.dl")])
# The first choice of each ends the recursion.
GRAMMAR = {
    "STATEMENT": [
        "FACT .",
        "FACT . FACT .",
        "CALL :- BODY .",
        "CALL :- BODY .",
        "CALL with a = TERM , b = TERM :- BODY .",
        "#story tale ( X , Y ) :- BODY .",
        "#include <core/law> .",
        "#defined a / 1 , b / 2 .",
        "#primitive m ( + , - ) .",
        "#state heat ( person ) -> number = - 1 .",
        '#table t / 2 from "t.csv" .',
        "#setup { }",
        "#setup { STEP }",
        '#test "a{.%" { STEP STEP STEP }',
        '#invariant "i" { seeds 1 , 2 . expect CALL . }',
    ],
    "STEP": [
        "wait 2 days .",
        "given FACT for 3 days .",
        "act gift ( ann , bob ) with amount = - 5 .",
        'expect prevented kill ( ann , bob ) because "no" .',
        "expect CALL , BODY .",
        "expect CALL gives ( CONSTANT , CONSTANT ) , ( 1 , 2 ) according to ann .",
    ],
    "BODY": ["CONDITION", "CONDITION , BODY", "CONDITION , CONDITION , BODY", "CONDITION or BODY"],
    "CONDITION": ["CALL", "CALL", "not CALL", "not ( BODY )", "( BODY )", "X >= TERM", "1 != TERM"],
    "CALL": ["NAME ( X )", "NAME ( TERM , TERM )", "NAME ( )", "NAME"],
    "FACT": ["NAME ( CONSTANT )", "NAME ( CONSTANT , CONSTANT )"],
    "TERM": [
        *["X", "_", "CONSTANT", "- TERM", "X - TERM", "( TERM * 2 ) / TERM"],
        *["#count { X : BODY }", "#pick ( draw , X ) { X , TERM : BODY }"],
    ],
    "NAME": ["p", "a_predicate_with_quite_a_long_name", "from", "with", "दोस्त", "名前"],
    "CONSTANT": ["ann", "or", "- 3", "1.5e-3", '"a,b.%c"', r'"\""', f'"{"long" * 12}"'],
}
GAPS = [" "] * 12 + ["", "", "", "", "   ", "\t", "\n", "\n      ", "\n\n\n"]


def expanded(symbol, chance, depth=0):
    if symbol not in GRAMMAR:
        return [symbol]
    choice = chance.choice(GRAMMAR[symbol]) if depth < 6 else GRAMMAR[symbol][0]
    return [word for each in choice.split() for word in expanded(each, chance, depth + 1)]


def scrambled(words, chance, wildness):
    """The words with any white space between them, and numbered comments."""
    text = words[0]
    for word in words[1:]:
        gap = chance.choice(GAPS) if chance.random() < wildness else " "
        is_heading = text.endswith(("#test", "#setup", "#invariant"))
        if chance.random() < wildness / 12 and not is_heading:
            gap += f'% remark {len(text)} "}}. \n' + chance.choice(GAPS)
        text += (gap or " " * bool(re.fullmatch(r"[^(){},][^(){},.]", text[-1] + word[0]))) + word
    return text


def program(seed):
    chance = random.Random(seed)
    wildness, text = chance.choice([0, 0.1, 0.5, 1]), ""
    for number in range(chance.randint(1, 6)):
        words = expanded("STATEMENT", chance)
        if words[0][0] != "#" and chance.random() < 0.3:
            text += f"\n  %! remark {number}\n%!says remark {number} \n"
        if chance.random() < 0.3:
            text += f"% remark {number}\n"
        text += chance.choice(GAPS) + scrambled(words, chance, wildness) + chance.choice(GAPS)
    return text


def meaning(value):
    """The syntax trees, with their sentences and the steps of their tests, but no places."""
    if isinstance(value, Block):
        read = parse_invariant if value.word == "invariant" else parse_steps
        return value.word, block_name(value), meaning(read(value))
    if dataclasses.is_dataclass(value):
        fields = {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
        if isinstance(fields.get("goal"), Span):
            fields["goal"] = parse_goal(fields["goal"])
        return type(value), [meaning(each) for each in fields.values() if type(each) is not Span]
    return [*map(meaning, value)] if isinstance(value, tuple | list) else repr(value)


def read(text):
    statements, problems = parse_file(Source.of("a.dl", text, shipped=True))
    assert not problems, text
    return meaning(statements)


def places_of_comments(text):
    """Each comment, with all the code before it, and whether any is on its line."""
    places, code = [], ""
    for line in text.splitlines():
        before, comment = re.fullmatch(r'((?:"(?:[^"\\]|\\.)*"|[^%])*)(.*)', line).groups()
        code += "".join(before.split())
        if comment:
            places.append((comment.rstrip(), code, bool(before.strip())))
    return places


def assert_promises_kept(text):
    tidy = arranged(text)
    assert places_of_comments(tidy) == places_of_comments(text)
    assert read(tidy) == read(text)
    assert arranged(tidy) == tidy
    assert not re.search(r"[ \t]\n|\t|\n\n\n|\A\s", tidy)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(0, 2**32).map(program))
def test_random_programs(text):
    assert_promises_kept(text)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 2**32))
def test_spaces_within_a_line_make_no_difference(seed):
    words = expanded("STATEMENT", random.Random(seed))
    spaced = " ".join(words)
    cramped = re.sub(r" ?([(){},]) ?", r"\1", spaced)
    assert arranged(cramped) == arranged(spaced)


@pytest.mark.slow
def test_the_shipped_files():
    assert len(SHIPPED) > 100
    chance = random.Random(1)
    for file in SHIPPED:
        text = file.read_text(encoding="utf-8")
        assert arranged(text) == text, file
        lines = [
            scrambled([each.text for each in code_tokens(line)], chance, 0.5)
            if line.strip() and "%" not in line
            else line
            for line in text.splitlines()
        ]
        messy = "\n".join(lines)
        assert read(messy) == read(text)
        assert_promises_kept(messy)
