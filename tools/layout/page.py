"""Arranges a file's statements, blocks and comments, and the blank lines between them."""

from collections.abc import Iterator
from itertools import takewhile

from folkways.engine.logic.lexer import Kind
from folkways.engine.logic.parse import BLOCKS
from folkways.tools.layout.pieces import (
    BEFORE_A_COMMENT,
    BETWEEN_STATEMENTS,
    STEP_INDENT,
    WIDTH,
    Line,
    Piece,
    pieces_of,
    width_of,
)
from folkways.tools.layout.tables import align
from folkways.tools.layout.wrapping import wrap

_Part = list[Piece]
"""A statement, a step, a comment between those, a block's heading with its `{`, or its `}`."""


def arranged(text: str) -> str:
    """The text in the standard layout. It must have no syntax error, and `\\n` for line ends."""
    page, parts = _Page(0), _parts(text)
    for part in parts:
        if part[0].text in BLOCKS:
            page.add_block(_block(part, parts))
        else:
            page.add(part)
    align(page.lines)
    return "".join(
        "".join(" " * piece.space + piece.text for piece in line) + "\n" for line in page.lines
    )


class _Page:
    """The lines of a file, or with an indent, those inside a block."""

    def __init__(self, indent: int) -> None:
        self.lines: list[Line] = []
        self._indent = indent
        self._has_room = False
        """Whether a fact or a step may join the last line."""
        self._is_after_block = False

    def add(self, part: _Part) -> None:
        first = part[0]
        if first.is_remark and not first.breaks:
            first.space = BEFORE_A_COMMENT
            self.lines[-1].append(first)
            return
        lines = wrap(part, self._indent, is_step=bool(self._indent))
        may_share = len(lines) == 1 and not first.is_remark and first.kind is not Kind.DIRECTIVE
        may_share = may_share and all(each.text != ":-" for each in part)
        if may_share and self._has_room and not first.breaks and self._fits(part):
            first.space = BETWEEN_STATEMENTS
            self.lines[-1] += part
        else:
            self._start_line(first)
            self.lines += lines
        self._has_room = may_share

    def add_block(self, lines: list[Line]) -> None:
        """One of several lines is set off by blank ones, together with the comments above it."""
        self._start_line(lines[0][0])
        if len(lines) > 1:
            at = len(self.lines) - len(list(takewhile(_is_a_comment, reversed(self.lines))))
            if at and self.lines[at - 1]:
                self.lines.insert(at, [])
        self.lines += lines
        self._has_room, self._is_after_block = False, len(lines) > 1

    def _fits(self, part: _Part) -> bool:
        return (
            width_of(self.lines[-1]) + BETWEEN_STATEMENTS + width_of(part) - self._indent <= WIDTH
        )

    def _start_line(self, first: Piece) -> None:
        if first.continues or not self.lines:
            return
        above = self.lines[-1][-1]
        is_tied = above.kind is Kind.SENTENCE and not self._indent
        if (first.breaks > 1 or self._is_after_block) and not is_tied and above.text != "{":
            self.lines.append([])
        self._is_after_block = False


def _block(heading: _Part, parts: Iterator[_Part]) -> list[Line]:
    """Takes a block's steps and its `}` from the parts. It stays on one line if it was and fits."""
    inside = []
    while (part := next(parts))[0].text != "}":
        inside.append(part)
    is_one_line = not any(piece.breaks for each in (heading[1:], *inside, part) for piece in each)
    page = _Page(STEP_INDENT)
    page.lines += wrap(heading, 0, is_step=False)
    for step in inside:
        page.add(step)
    if is_one_line and len(page.lines) <= 2:
        joined = [piece for line in (*page.lines, part) for piece in line]
        if width_of(joined) + (not inside) <= WIDTH:
            joined[len(heading)].space = part[0].space = 1
            return [joined]
    return [*page.lines, part]


def _parts(text: str) -> Iterator[_Part]:
    part: _Part = []
    for piece in pieces_of(text):
        # A block's `}` may have a full stop after it, so it waits for the next piece.
        if part and part[0].text == "}" and piece.kind is not Kind.STOP:
            yield part
            part = []
        piece.starts_statement = not part and not piece.is_remark and piece.text != "}"
        part.append(piece)
        first = part[0]
        if first.is_remark or piece.text == ("{" if first.text in BLOCKS else "."):
            yield part
            part = []
    if part:
        yield part


def _is_a_comment(line: Line) -> bool:
    return bool(line) and line[0].is_remark and not line[0].continues
