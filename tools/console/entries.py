"""Where one entry ends: a goal or a rule may take several lines."""

import re
from collections.abc import Iterable, Iterator

from folkways.engine.logic.lexer import CLOSING, OPENING, bare_code, code_tokens
from folkways.engine.logic.source import Source, Span

_HANGING = (",", "=", "!=", "<", "<=", ">", ">=", "+", "*", ":-", "->", "or", "not", "with")
_LOAD_MODULE = re.compile(r":?(?:force\s+)?load\s+<[\w/]+>")


def code_of(text: str) -> str:
    """The text with its strings emptied and its comments gone."""
    return bare_code(text).strip()


def is_whole(text: str) -> bool:
    """A rule runs to its full stop, and anything else until its brackets close."""
    code = code_of(text)
    if not code:
        return "%!" not in text
    return not _hangs(code) and (":-" not in code or code.endswith("."))


def entries(lines: Iterable[str]) -> Iterator[Span]:
    """A blank line always ends an entry, and so does an unindented one unless the last hangs."""
    pending = ""
    for line in lines:
        line = line.removeprefix("\ufeff").rstrip("\r\n")
        code = code_of(pending)
        if pending and (not line.strip() or (code and not line[0].isspace() and not _hangs(code))):
            yield typed(pending)
            pending = ""
        pending = f"{pending}\n{line}" if pending else line
        if pending and is_whole(pending):
            yield typed(pending)
            pending = ""
    if pending:
        yield typed(pending)


def typed(text: str, name: str = "<console>") -> Span:
    source = Source.of(name, text.strip())
    return Span(source, 0, len(source.text))


def as_goal(span: Span) -> Span:
    """A question may be typed with `?-` before it, or a question mark after it."""
    text = span.text
    is_asked = text.endswith("?") and code_of(text).endswith("?")
    return Span(span.source, span.start + 2 * text.startswith("?-"), span.end - is_asked)


def _hangs(code: str) -> bool:
    if code.endswith(".") or code == "why not" or _LOAD_MODULE.fullmatch(code):
        return False
    # What follows a quote that is left open still counts, since the next line is no part of it.
    pieces = [each.text for each in code_tokens(code.replace('"', "'"))]
    unclosed = sum(map(pieces.count, OPENING)) > sum(map(pieces.count, CLOSING))
    return unclosed or pieces[-1] in _HANGING
