"""Lays out the text of a rule file, and makes sure that nothing but white space has changed."""

import re
from collections import Counter

from folkways.engine.logic import RuleError
from folkways.engine.logic.errors import raise_any
from folkways.engine.logic.lexer import REMARKS, Kind, tokens
from folkways.engine.logic.parse import parse_file
from folkways.engine.logic.source import Source, whole
from folkways.engine.logic.syntax import Block
from folkways.tools.layout.page import arranged
from folkways.tools.testing.parse import block_name, parse_invariant, parse_steps

_MARK = "\ufeff"
_LINE_END = re.compile(r"\r\n?|\n")


def laid_out(text: str, name: str = "<text>") -> str:
    """The text in the standard layout, with the byte-order mark and line ends that it had.

    Of mixed line ends, the commonest is used. Raises RuleError for a syntax error, in a test too.
    """
    _refuse_syntax_errors(Source.of(name, text, shipped=True))
    ends = Counter(_LINE_END.findall(text))
    old = _LINE_END.sub("\n", text.removeprefix(_MARK))
    new = arranged(old)
    if new != old:
        _verify(name, old, new)
    end = max(ends, key=ends.__getitem__, default="\n")
    return _MARK * text.startswith(_MARK) + new.replace("\n", end)


def _refuse_syntax_errors(source: Source) -> None:
    statements, found = parse_file(source)
    problems = list(found)
    for block in statements:
        if isinstance(block, Block):
            try:
                block_name(block)
                (parse_invariant if block.word == "invariant" else parse_steps)(block)
            except RuleError as error:
                problems += error.problems
    raise_any(problems)


def _verify(name: str, old: str, new: str) -> None:
    """The same tokens, if they parse, are the same rules."""
    try:
        _refuse_syntax_errors(Source.of(name, new, shipped=True))
    except RuleError as error:
        reason = f"laid out, it would have an error: {error.message}"
    else:
        if _content(old) != _content(new):
            reason = "laying it out would change more than white space"
        elif arranged(new) != new:
            reason = "its layout does not settle"
        else:
            return
    raise RuleError.at(whole(name), f"this file was left alone, because {reason}")


def _content(text: str) -> list[tuple[str, bool]]:
    """Each token but white space, and for a comment, whether it has its line to itself."""
    content, starts_line = [], True
    for token in tokens(text):
        if token.kind is Kind.SPACE:
            starts_line = starts_line or "\n" in token.text
        else:
            content.append((token.text.rstrip(), starts_line and token.kind in REMARKS))
            starts_line = False
    return content
