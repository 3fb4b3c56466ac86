"""Cuts a file into statements, so that one mistake costs one statement and limits apply early."""

import re
from collections.abc import Iterator

from folkways.engine.logic import limits
from folkways.engine.logic.errors import RuleError
from folkways.engine.logic.source import Source, Span
from folkways.engine.logic.syntax import Block, Fact

# Atomic groups, because `(?:...)*+` matches wrongly on early releases of Python 3.11.
_STRING = r'"(?>(?:[^"\\\n]|\\.)*)"'
_GAP = re.compile(r"(?>(?:\s+|%(?!!)[^\n]*)*)")
_NOTE = re.compile(r"%![^\n]*")
# Ends at the full stop, or with the line on which a string is left open.
_STATEMENT = re.compile(
    rf'(?:#include\s*<[^<>\n]*>)?(?>(?:[^."%]+|{_STRING}|%[^\n]*|\.\.?(?=[0-9]))*)(?:\.|"[^\n]*)?'
)
_BLOCK_START = re.compile(
    rf'#(?!(?:include|defined|replace|primitive|open|state|story|table)\b)(\w+)\s*((?>(?:{_STRING}|[^{{}}."%])*))'
    r"(?>(?:%[^\n]*\s*)*)\{"
)
# Escapes too, or each `\"` of an open string would start another search for its end.
_PASSED_OVER = rf'{_STRING}|\\["\\]|%[^\n]*'
_BRACKET = re.compile(rf"{_PASSED_OVER}|[(){{}}]")
_OPERATOR = re.compile(rf"{_PASSED_OVER}|([-+*/]|\bnot\b)")

# Long lists of plain facts bypass the grammar, which is ten times slower.
_SYMBOL = r"(?!(?:not|or)\b)[^\W\dA-Z_]\w*+"
_CONSTANT = rf'{_SYMBOL}|-?[0-9]{{1,18}}(?:\.[0-9]{{1,18}})?|"[^"\\\n]*"'
_FACT = re.compile(
    rf"({_SYMBOL})\(\s*((?:(?:{_CONSTANT})\s*,\s*){{0,15}}(?:{_CONSTANT}))\s*\)\s*\."
)
_ARGUMENT = re.compile(r'"([^"]*)"|([^\W\d]\w*)|(-?[0-9]+\.[0-9]+)|(-?[0-9]+)')


def scan(source: Source) -> Iterator[tuple[list[Span], Span | Fact | Block | None]]:
    """Each statement, with the `%!` lines above it. Lines left over at the end come with None."""
    text = source.text
    notes: list[Span] = []
    at = _skip(text, 0)
    while at < len(text):
        if note := _NOTE.match(text, at):
            notes.append(Span(source, at, note.end()))
            at = _skip(text, note.end())
            continue
        found: Span | Fact | Block
        if not notes and (fact := _FACT.match(text, at)) and not _has_variable(fact[0]):
            found = Fact(fact[1], _row(fact[2]), span := Span(source, at, fact.end()))
        elif block := _BLOCK_START.match(text, at):
            found = _block(source, block)
            span = found.span
        else:
            found = span = Span(source, at, _statement_end(text, at, len(text)))
        yield notes, found
        notes = []
        at = _skip(text, span.end)
    if notes:
        yield notes, None


def statement_spans(span: Span) -> Iterator[Span]:
    """The statements inside a block, each with its full stop if it has one."""
    text = span.source.text
    at = span.start
    while (at := _skip(text, at)) < span.end:
        if note := _NOTE.match(text, at):
            at = note.end()
            continue
        end = _statement_end(text, at, span.end)
        yield Span(span.source, at, end)
        at = end


def refuse_oversize(span: Span) -> None:
    """Raise if a statement is too long or too deeply nested for the later stages."""
    if span.end - span.start > limits.STATEMENT_CHARACTERS:
        raise RuleError.at(
            span,
            f"this statement is over the limit of {limits.STATEMENT_CHARACTERS:,} characters",
            "is a full stop missing?",
        )
    depth = 0
    for match in _BRACKET.finditer(span.source.text, span.start, span.end):
        depth += (match[0] in "({") - (match[0] in ")}")
        if depth > limits.NESTING:
            raise RuleError.at(
                Span(span.source, *match.span()),
                f"brackets nest deeper than the limit of {limits.NESTING}",
                "give the inner part a rule of its own",
            )
    if sum(map(bool, _OPERATOR.findall(span.text))) > limits.OPERATORS:
        raise RuleError.at(
            span,
            f"this statement has more than the limit of {limits.OPERATORS} operators",
            "split it into several rules",
        )


def _skip(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    assert gap is not None
    return gap.end()


def _statement_end(text: str, start: int, stop: int) -> int:
    statement = _STATEMENT.match(text, start, stop)
    assert statement is not None
    return statement.end()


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


def _block(source: Source, start: re.Match[str]) -> Block:
    depth = 1
    for match in _BRACKET.finditer(source.text, start.end()):
        depth += (match[0] == "{") - (match[0] == "}")
        if depth == 0:
            header = Span(source, start.start(2), start.start(2) + len(start[2].rstrip()))
            inside = Span(source, start.end(), match.start())
            end = match.end() + source.text.startswith(".", match.end())
            return Block(start[1], header, inside, Span(source, start.start(), end))
    brace = Span(source, start.end() - 1, start.end())
    raise RuleError.at(brace, f"this `#{start[1]}` block is never closed", "add a `}`")
