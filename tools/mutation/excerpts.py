"""Cuts parts out of a statement's text, with the brackets and commas that go with them."""

from bisect import bisect_left

from folkways.engine.logic.lexer import Token, code_tokens
from folkways.engine.logic.source import Span

_WIDTH = 70


class Excerpts:
    def __init__(self, statement: Span) -> None:
        self._statement = statement
        self._tokens = [*code_tokens(statement.source.text, statement.start, statement.end)]
        self._starts = [each.start for each in self._tokens]

    def tokens(self, span: Span) -> list[Token]:
        return self._tokens[slice(*self._range(span))]

    def between(self, left: Span, right: Span) -> list[Token]:
        return self._tokens[self._range(left)[1] : self._range(right)[0]]

    def replaced(self, *changes: tuple[Span | Token, str]) -> str:
        """The statement, with new text in these places, which come in written order."""
        text, at, parts = self._statement.source.text, self._statement.start, []
        for place, new in changes:
            parts += [text[at : place.start], new]
            at = place.end
        return "".join([*parts, text[at : self._statement.end]])

    def without(self, span: Span, separator: str) -> str:
        """The statement without one of several parts, which the `separator` stands between."""
        first, end = self._balanced(span)
        while (self._tokens[first - 1].text, self._tokens[end].text) == ("(", ")"):
            first, end = first - 1, end + 1
        if self._tokens[end].text == separator:
            end += 1
        else:
            first -= 1
        return self.replaced((self._span(first, end), " "))

    def quoted(self, span: Span) -> str:
        """In backticks, on one line with no comments, and cut short if it is long."""
        text, last = "", None
        for token in self._tokens[slice(*self._balanced(span))]:
            text += " " * (last is not None and last < token.start) + token.text
            last = token.end
        return f"`{text if len(text) <= _WIDTH else text[: _WIDTH - 3].rstrip() + '...'}`"

    def _range(self, span: Span) -> tuple[int, int]:
        return bisect_left(self._starts, span.start), bisect_left(self._starts, span.end)

    def _span(self, first: int, end: int) -> Span:
        return Span(self._statement.source, self._starts[first], self._tokens[end - 1].end)

    def _balanced(self, span: Span) -> tuple[int, int]:
        """The parser's spans leave out a group's brackets, so one may start or end inside some."""
        (first, end), depth, lowest = self._range(span), 0, 0
        for token in self._tokens[first:end]:
            depth += (token.text == "(") - (token.text == ")")
            lowest = min(lowest, depth)
        return first + lowest, end + depth - lowest
