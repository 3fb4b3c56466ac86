"""A file's tokens with a note of how the author placed each, and the lines that they are put on."""

from collections.abc import Iterator
from dataclasses import dataclass

from folkways.engine.logic.lexer import REMARKS, Kind, tokens
from folkways.engine.logic.words import columns

WIDTH = 120
"""The longest line of code. Comments may run past it."""
STEP_INDENT = 2
CONTINUATION = 4
BETWEEN_STATEMENTS = 2
BEFORE_A_COMMENT = 4
_TAB = 4


@dataclass(slots=True)
class Piece:
    """A token other than white space."""

    kind: Kind
    text: str
    width: int
    is_remark: bool
    breaks: int
    """How many line ends the author put before it."""
    column: int
    """Where the author put it on its line."""
    is_padded: bool
    """Whether the author put more than one space between it and the token before it."""
    continues: bool
    """Whether it is a comment that stands right under one at the end of a line, and goes on."""
    space: int = 0
    """The spaces to write before it. For the first piece of a line, that is the indent."""
    starts_statement: bool = False


Line = list[Piece]
"""A blank line is an empty list."""


def pieces_of(text: str) -> Iterator[Piece]:
    breaks, column, gap, comment_column = 1, 0, 0, None
    for kind, written, _, _ in tokens(text):
        if kind is Kind.SPACE:
            if "\n" in written:
                breaks, column = breaks + written.count("\n"), 0
            lead = " " * (column % _TAB)
            gap = columns((lead + written.rpartition("\n")[2]).expandtabs(_TAB)) - len(lead)
            column += gap
            continue
        written, is_remark = written.rstrip(), kind in REMARKS
        continues = kind is Kind.COMMENT and breaks == 1 and column == comment_column
        width, is_padded = columns(written), gap > 1 and not breaks
        yield Piece(kind, written, width, is_remark, breaks, column, is_padded, continues)
        comment_column = column if continues or (is_remark and not breaks) else None
        breaks, column, gap = 0, column + width, 0


def width_of(pieces: Line) -> int:
    return sum(each.space + each.width for each in pieces)


def code_width(line: Line) -> int:
    """The width of a line without its comment."""
    return width_of(line[:-1] if line[-1].is_remark else line)
