"""Cuts rule text into tokens, for the parser and for every tool that reads rules as text.

Any text can be cut, however broken, in time that is linear in its length. The tokens, joined, are
the text again. No word is a keyword here: `not`, `or` and `expect` are names until a parser finds
them where a keyword can stand.
"""

import re
from collections.abc import Container, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from folkways.engine.logic.words import is_variable, word_end


class Kind(StrEnum):
    SPACE = auto()
    """A run of white space, line ends included."""
    SENTENCE = auto()
    """From `%!` to the end of the line."""
    COMMENT = auto()
    """From any other `%` to the end of the line."""
    NAME = auto()
    VARIABLE = auto()
    NUMBER = auto()
    """Without its sign, which is a symbol."""
    STRING = auto()
    OPEN_STRING = auto()
    """From a quote that is never closed to the end of the line."""
    DIRECTIVE = auto()
    """Any word after `#`, such as `#include`, `#test` or `#count`."""
    CAST = auto()
    """`@aldric`"""
    MODULE = auto()
    """The `<core/law>` after `#include`."""
    STOP = auto()
    """A full stop that ends a statement. One before a digit, as in `.5` or `1..3`, is a symbol."""
    SYMBOL = auto()
    """A bracket, a comma or an operator."""
    UNKNOWN = auto()
    """One character that has no place in the language."""


class Token(NamedTuple):
    """The characters `start:end` of a text."""

    kind: Kind
    text: str
    start: int
    end: int


REMARKS = (Kind.COMMENT, Kind.SENTENCE)
WORDS = (Kind.NAME, Kind.VARIABLE)
QUOTED = (Kind.STRING, Kind.OPEN_STRING)
OPENING, CLOSING = ("(", "{"), (")", "}")

# Atomic groups, because `(?:...)*+` matches wrongly on early releases of Python 3.11.
WORD = r"[^\W\d]\w*+"
REMARK = r"%[^\n]*+"
STOP = r"\.(?!\.?[0-9])"
_STRING = r'"(?>(?:[^"\\\n]|\\.)*)"'
_OPEN_STRING = r'"[^\n]*'
_BEFORE_MODULE = rf"(?>(?:\s+|{REMARK})*)"
_MODULE = r"<[^<>\n]*>"
_PATTERNS = {
    Kind.SPACE: r"\s+",
    Kind.NAME: WORD,
    Kind.STOP: STOP,
    Kind.SYMBOL: r":-|->|[!<>]=|[-+*/=<>(){},:.]",
    Kind.NUMBER: r"[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?",
    Kind.SENTENCE: rf"(?=%!){REMARK}",
    Kind.COMMENT: REMARK,
    Kind.STRING: _STRING,
    Kind.OPEN_STRING: _OPEN_STRING,
    Kind.DIRECTIVE: r"#\w+",
    Kind.CAST: r"@\w+",
    Kind.UNKNOWN: r".",
}
_TOKEN = re.compile("|".join(f"({pattern})" for pattern in _PATTERNS.values()))
_KINDS = (Kind.UNKNOWN, *_PATTERNS)
_INCLUDED = re.compile(rf"{_BEFORE_MODULE}({_MODULE})")
_GAP = re.compile(rf"(?>(?:\s+|(?!%!){REMARK})*)")
_NOT_CODE = frozenset((Kind.SPACE, *REMARKS))
_MAY_HOLD_MARKS = (Kind.NAME, Kind.DIRECTIVE, Kind.CAST)

# These skim a text for a few kinds of token, and pass over whatever could hide one.
_PASSED_OVER = rf"{_STRING}|{REMARK}|#(?:include{_BEFORE_MODULE}{_MODULE})?"
_STATEMENT = re.compile(rf'(?>(?:[^."%#]+|{_PASSED_OVER}|(?!{STOP})\.)*)(?:{STOP}|{_OPEN_STRING})?')
_TO_A_BRACE = re.compile(rf'(?>(?:[^{{}}"%#]+|{_PASSED_OVER})*)(?=[{{}}"])')
_TO_A_REMARK = re.compile(rf'(?>(?:[^"%#]+|{_STRING}|{_OPEN_STRING}|(?!#include)#)*)(?=[%#])')


def tokens(text: str, start: int = 0, end: int | None = None) -> Iterator[Token]:
    """Every token of `text[start:end]`, with its place in the whole text. Lines end at `\\n`."""
    return _cut(text, start, len(text) if end is None else end, ())


def code_tokens(text: str, start: int = 0, end: int | None = None) -> Iterator[Token]:
    """The tokens other than white space, comments and sentences."""
    return _cut(text, start, len(text) if end is None else end, _NOT_CODE)


def statement_end(text: str, start: int, end: int) -> int:
    """Where the next full stop or open string ends, or else `end`. Far quicker than `tokens`."""
    statement = _STATEMENT.match(text, start, end)
    assert statement is not None
    return statement.end()


def braces(text: str, start: int, end: int) -> Iterator[Token]:
    """Only the braces and the open strings. Far quicker than `tokens`."""
    while found := _TO_A_BRACE.match(text, start, end):
        token = next(tokens(text, found.end(), end))
        yield token
        start = token.end


def remarks(text: str) -> Iterator[Token]:
    """Only the comments and sentences. Far quicker than `tokens`."""
    at = 0
    while found := _TO_A_REMARK.match(text, at):
        # A module's name may hold any character, so the tokens are read up to it.
        for token in tokens(text, found.end()):
            at = token.end
            if token.kind in REMARKS:
                yield token
            elif token.kind is not Kind.SPACE and token.text != "#include":
                break


def after_gap(text: str, start: int) -> int:
    """Where the next token starts that is neither white space nor a plain comment."""
    gap = _GAP.match(text, start)
    assert gap is not None
    return gap.end()


def without_remarks(text: str) -> str:
    """The text with spaces in place of its comments and sentences, so that no place moves."""
    parts: list[str] = []
    at = 0
    for remark in remarks(text):
        parts += text[at : remark.start], " " * len(remark.text)
        at = remark.end
    return "".join(parts) + text[at:]


def bare_code(text: str) -> str:
    """The text with its comments and sentences gone, and each closed string emptied to `""`."""
    return "".join(
        '""' if each.kind is Kind.STRING else each.text
        for each in tokens(text)
        if each.kind not in REMARKS
    )


def _cut(text: str, start: int, end: int, left_out: Container[Kind]) -> Iterator[Token]:
    # `tuple.__new__` makes a token in half the time that `Token(...)` takes.
    name, variable, next_token, new = Kind.NAME, Kind.VARIABLE, _TOKEN.match, tuple.__new__
    while found := next_token(text, start, end):
        kind, first, start = _KINDS[found.lastindex or 0], start, found.end()
        if kind in left_out:
            continue
        if start < end and text[start] > "\x7f" and kind in _MAY_HOLD_MARKS:
            start = word_end(text, start, end)
        piece = text[first:start]
        if kind is name and is_variable(piece):
            kind = variable
        yield new(Token, (kind, piece, first, start))
        if piece == "#include" and (module := _INCLUDED.match(text, start, end)):
            yield from _cut(text, start, module.start(1), left_out)
            yield Token(Kind.MODULE, module[1], *module.span(1))
            start = module.end()
