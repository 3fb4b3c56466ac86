"""Feeds the lexer's tokens to the grammar in grammar.lark."""

from collections.abc import Container
from functools import cache
from pathlib import Path
from typing import Any

import lark

from folkways.engine.logic.lexer import Kind, code_tokens
from folkways.engine.logic.scan import bounded_tokens
from folkways.engine.logic.slips import syntax_error
from folkways.engine.logic.source import Span

Node = lark.Tree[Any]

_TERMINALS = {
    Kind.NAME: "NAME",
    Kind.VARIABLE: "NAME",
    Kind.NUMBER: "NUMBER",
    Kind.STRING: "STRING",
    Kind.MODULE: "SHIPPED",
    Kind.DIRECTIVE: "AGGREGATE",
    Kind.CAST: "CAST_ID",
}


def parse_tree(span: Span, start: str) -> Node:
    """The tree of a `statement` or a `goal`, whose tokens have their places in the source."""
    pending = bounded_tokens(span)[::-1]
    grammar, literals = _grammar()
    parser = grammar.parse_interactive("", start=start)
    at = None
    cut: tuple[int, set[str]] | None = None
    try:
        while pending:
            kind, text, at, end = pending.pop()
            allowed = parser.choices()  # type: ignore[no-untyped-call]
            # A word such as `or` is a keyword only where the grammar has a place for that keyword.
            if (terminal := literals.get(text, "")) not in allowed:
                terminal = _TERMINALS.get(kind, "UNEXPECTED")
            if terminal not in allowed and (first := _leading(text, allowed)):
                if kind is Kind.NAME and cut is None:
                    cut = at, parser.accepts()  # type: ignore[no-untyped-call]
                terminal, text = literals[first], first
                pending += [*code_tokens(span.source.text, at + len(first), end)][::-1]
                end = at + len(first)
            parser.feed_token(lark.Token(terminal, text, at, None, None, None, None, end))
        at = None
        tree: Node = parser.feed_token(lark.Token("$END", ""))
    except lark.UnexpectedToken:
        # If a name such as `order` was taken for a keyword, that is the likelier place of the slip.
        place, expected = cut or (at, parser.accepts())  # type: ignore[no-untyped-call]
        raise syntax_error(span, place, expected) from None
    return tree


def _leading(text: str, allowed: Container[str]) -> str:
    """An allowed keyword that a token starts with: released rules may say `a(X) orb(X)`."""
    fitting = (each for each, terminal in _grammar()[1].items() if terminal in allowed)
    return max(filter(text.startswith, fitting), key=len, default="")


@cache
def _grammar() -> tuple[lark.Lark, dict[str, str]]:
    """The parser, and the terminal that it has for each keyword and symbol."""
    grammar = lark.Lark(
        Path(__file__).with_suffix(".lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        start=["statement", "goal"],
        keep_all_tokens=True,
        maybe_placeholders=False,
    )
    return grammar, {each.pattern.value: each.name for each in grammar.terminals}
