"""Cuts a step into its words and parts, keeping each part's place in the file."""

import re
from typing import Any

from folkways.engine.logic import RuleError
from folkways.engine.logic.parse import parse_given
from folkways.engine.logic.source import Source, Span
from folkways.engine.logic.words import masked

ACCORDING_TO = "according to"

_STRING_OR_COMMENT = re.compile(r'"(?>(?:[^"\\\n]|\\.)*)"?|%[^\n]*')
_FIRST_WORD = re.compile(r"\w+")
_END_OF_CONDITION = re.compile(r'(?:[)}"]|\w(?<!\bnot)(?<!\bor))\s*$')


def trimmed(span: Span, start: int = 0, end: int | None = None) -> Span:
    """A slice of a span, without the spaces and comments at either end."""
    part = blanked(span)[start:end]
    first = span.start + start + len(part) - len(part.lstrip())
    return Span(span.source, first, first + len(part.strip()))


def without_full_stop(span: Span) -> Span:
    span = trimmed(span)
    if not span.text.endswith("."):
        raise RuleError.at(span, "this step has no full stop", "end it with `.`")
    return trimmed(span, 0, -1)


def first_word(span: Span) -> tuple[str, Span]:
    """The word that a span starts with, if any, and the rest."""
    word = _FIRST_WORD.match(masked(span.text))
    return (span.text[: word.end()], trimmed(span, word.end())) if word else ("", span)


def cut_at(keyword: str, span: Span) -> tuple[Span, Span | None]:
    """What stands before and after a keyword. Where a name could stand, the word is a name."""
    text = blanked(span)
    last = 0
    for at in _outside_brackets(rf"\b{keyword}\b", text):
        before, last = text[last:at].rstrip(), at
        if _END_OF_CONDITION.search(before[-5:]):
            return trimmed(span, 0, at), trimmed(span, at + len(keyword))
    return span, None


def listed(span: Span) -> list[Span]:
    """The parts between commas."""
    parts, start, text = [], 0, blanked(span)
    for end in [*_outside_brackets(",", text), len(text)]:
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
    return _STRING_OR_COMMENT.sub(
        lambda found: ('"' if found[0][0] == '"' else " ") * len(found[0]), masked(span.text)
    )


def _outside_brackets(pattern: str, text: str) -> list[int]:
    places, depth = [], 0
    for found in re.finditer(rf"([({{])|([)}}])|{pattern}", text):
        depth += bool(found[1]) - bool(found[2])
        if depth == 0 and not found.lastindex:
            places.append(found.start())
    return places
