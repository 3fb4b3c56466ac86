"""Cuts a step into its words and parts, keeping each part's place in the file."""

from collections.abc import Iterator
from typing import Any

from folkways.engine.logic import RuleError
from folkways.engine.logic.lexer import (
    CLOSING,
    OPENING,
    QUOTED,
    WORDS,
    Kind,
    Token,
    code_tokens,
    tokens,
    without_remarks,
)
from folkways.engine.logic.parse import parse_given
from folkways.engine.logic.source import Source, Span
from folkways.engine.logic.words import masked

ACCORDING_TO = "according to"

_VALUES = (*WORDS, *QUOTED, Kind.NUMBER, Kind.CAST, Kind.DIRECTIVE)


def trimmed(span: Span, start: int = 0, end: int | None = None) -> Span:
    """A slice of a span, without the spaces and comments at either end."""
    part = without_remarks(span.text)[start:end]
    first = span.start + start + len(part) - len(part.lstrip())
    return Span(span.source, first, first + len(part.strip()))


def without_full_stop(span: Span) -> Span:
    span = trimmed(span)
    if not span.text.endswith("."):
        raise RuleError.at(span, "this step has no full stop", "end it with `.`")
    return trimmed(span, 0, -1)


def first_word(span: Span) -> tuple[str, Span]:
    """The word that a span starts with, if any, and the rest."""
    word = next(tokens(span.source.text, span.start, span.end), None)
    if word and word.kind in (*WORDS, Kind.NUMBER):
        return word.text, trimmed(span, len(word.text))
    return "", span


def cut_at(keyword: str, span: Span) -> tuple[Span, Span | None]:
    """What stands before and after a keyword. Where a name could stand, the word is a name."""
    words = keyword.split()
    if words[0] not in span.text:
        return span, None
    code = list(code_tokens(span.text))
    for at in _outside_brackets(words[0], code):
        found = code[at : at + len(words)]
        if at and _ends_a_condition(code[at - 1]) and [each.text for each in found] == words:
            return trimmed(span, 0, found[0].start), trimmed(span, found[-1].end)
    return span, None


def listed(span: Span) -> list[Span]:
    """The parts between commas."""
    parts, start, code = [], 0, list(code_tokens(span.text))
    for end in [*(code[at].start for at in _outside_brackets(",", code)), span.end - span.start]:
        parts.append(trimmed(Span(span.source, span.start + start, span.start + end)))
        start = end + 1
    return parts


def values(span: Span) -> tuple[Any, ...]:
    """One constant, or several in brackets."""
    text = span.text if span.text.startswith("(") else f"({span.text})"
    source = Source(span.file, f"row{text}")
    try:
        row = parse_given(Span(source, 0, len(source.text))).row
    except RuleError:
        row = ()
    if not row:
        raise RuleError.at(span, "expected a name, a number or a string")
    return row


def blanked(span: Span) -> str:
    """The text with comments blanked, marks in words masked, and only quotes in its strings."""
    return "".join(
        '"' * len(each.text) if each.kind in QUOTED else masked(each.text)
        for each in tokens(without_remarks(span.text))
    )


def _ends_a_condition(token: Token) -> bool:
    return token.text in CLOSING or (token.kind in _VALUES and token.text not in ("not", "or"))


def _outside_brackets(text: str, code: list[Token]) -> Iterator[int]:
    """The index of each token with this text that no bracket encloses."""
    depth = 0
    for at, token in enumerate(code):
        depth += (token.text in OPENING) - (token.text in CLOSING)
        if depth == 0 and token.text == text:
            yield at
