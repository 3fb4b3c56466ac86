"""Cuts a file into statements, so that one mistake costs one statement and limits apply early."""

import re
from collections.abc import Iterator

from folkways.engine.logic import limits
from folkways.engine.logic.errors import RuleError
from folkways.engine.logic.lexer import (
    CLOSING,
    OPENING,
    REMARKS,
    STOP,
    WORD,
    Kind,
    Token,
    after_gap,
    braces,
    code_tokens,
    statement_end,
    tokens,
)
from folkways.engine.logic.source import Source, Span
from folkways.engine.logic.syntax import Block, Fact

_DECLARING = frozenset(
    ("#include", "#defined", "#replace", "#primitive", "#open", "#state", "#story", "#table")
)
_OPERATORS = frozenset(("+", "-", "*", "/", "not", ":-", "->"))

# Long lists of plain facts bypass the tokens and the grammar, which are ten times slower. Any other
# number or string is left to them.
_SYMBOL = rf"(?!(?:not|or)\b|[A-Z_]){WORD}"
_CONSTANT = rf'{_SYMBOL}|-?[0-9]{{1,18}}(?:\.[0-9]{{1,18}})?|"[^"\\\n]*"'
_FACT = re.compile(
    rf"({_SYMBOL})\(\s*((?:(?:{_CONSTANT})\s*,\s*){{0,15}}(?:{_CONSTANT}))\s*\)\s*{STOP}"
)
_ARGUMENT = re.compile(rf'"([^"]*)"|({WORD})|(-?[0-9]+\.[0-9]+)|(-?[0-9]+)')


def scan(source: Source) -> Iterator[tuple[list[Span], Span | Fact | Block | None]]:
    """Each statement, with the `%!` lines above it. Lines left over at the end come with None."""
    text = source.text
    notes: list[Span] = []
    at = after_gap(text, 0)
    while at < len(text):
        found: Span | Fact | Block
        if not notes and (fact := _FACT.match(text, at)) and not _has_variable(fact[0]):
            found = Fact(fact[1], _row(fact[2]), span := Span(source, at, fact.end()))
        elif (first := next(tokens(text, at))).kind is Kind.SENTENCE:
            notes.append(Span(source, at, first.end))
            at = after_gap(text, first.end)
            continue
        elif block := _block(source, first):
            found, span = block, block.span
        else:
            found = span = Span(source, at, statement_end(text, at, len(text)))
        yield notes, found
        notes = []
        at = after_gap(text, span.end)
    if notes:
        yield notes, None


def statement_spans(span: Span) -> Iterator[Span]:
    """The statements inside a block, each with its full stop if it has one."""
    text, at = span.source.text, span.start
    while first := next(code_tokens(text, at, span.end), None):
        at = statement_end(text, first.start, span.end)
        yield Span(span.source, first.start, at)


def bounded_tokens(span: Span) -> list[Token]:
    """A statement's code. Raises if it is too long or too deeply nested for the later stages."""
    if span.end - span.start > limits.STATEMENT_CHARACTERS:
        raise RuleError.at(
            span,
            f"this statement is over the limit of {limits.STATEMENT_CHARACTERS:,} characters",
            "is a full stop missing?",
        )
    code = list(code_tokens(span.source.text, span.start, span.end))
    depth = 0
    for token in code:
        depth += (token.text in OPENING) - (token.text in CLOSING)
        if depth > limits.NESTING:
            raise RuleError.at(
                Span(span.source, token.start, token.end),
                f"brackets nest deeper than the limit of {limits.NESTING}",
                "give the inner part a rule of its own",
            )
    if sum(token.text in _OPERATORS for token in code) > limits.OPERATORS:
        raise RuleError.at(
            span,
            f"this statement has more than the limit of {limits.OPERATORS} operators",
            "split it into several rules",
        )
    return code


def _has_variable(fact: str) -> bool:
    """The pattern for facts keeps out only the capitals of ASCII."""
    return not fact.isascii() and any(each[1][:1].isupper() for each in _ARGUMENT.findall(fact))


def _row(arguments: str) -> tuple[object, ...]:
    return tuple(
        [
            int(integer) if integer else float(decimal) if decimal else symbol or string
            for string, symbol, decimal, integer in _ARGUMENT.findall(arguments)
        ]
    )


def _block(source: Source, word: Token) -> Block | None:
    """The `#word header { inside }` that starts with this token, if one does."""
    if word.kind is not Kind.DIRECTIVE or word.text in _DECLARING:
        return None
    text = source.text
    brace = next(braces(text, word.end, statement_end(text, word.end, len(text))), None)
    if not brace or brace.text != "{" or not (header := _header(source, word.end, brace.start)):
        return None
    depth = 1
    for mark in braces(text, brace.end, len(text)):
        # A string that is left open does not hide a brace, so the string is what gets reported.
        depth += mark.text.count("{") - mark.text.count("}")
        if depth <= 0:
            closing = mark.start + mark.text.rindex("}")
            end = closing + 1 + text.startswith(".", closing + 1)
            inside = Span(source, brace.end, closing)
            return Block(word.text[1:], header, inside, Span(source, word.start, end))
    place = Span(source, brace.start, brace.end)
    raise RuleError.at(place, f"this `{word.text}` block is never closed", "add a `}`")


def _header(source: Source, start: int, brace: int) -> Span | None:
    """What stands between a block's word and its brace. A comment may only come after it."""
    if brace - start > limits.STATEMENT_CHARACTERS:
        return None
    written = [each for each in tokens(source.text, start, brace) if each.kind is not Kind.SPACE]
    code = [each for each in written if each.kind not in REMARKS]
    has_point = any("." in each.text for each in code if each.kind is not Kind.STRING)
    if has_point or code != written[: len(code)]:
        return None
    first = written[0].start if written else brace
    return Span(source, first, code[-1].end if code else first)
