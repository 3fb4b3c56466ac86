"""Keeps columns that the author lined up: of `:-`, of arguments, of facts, and of comments.

Nothing is lined up that was not, and a column that was is made as narrow as it can be.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from folkways.engine.logic.lexer import CLOSING, OPENING, Kind
from folkways.tools.layout.pieces import WIDTH, Line, code_width, width_of

_Stop = tuple[int, ...]
_Cell = tuple[Line, int]
_COMMENT: _Stop = (sys.maxsize,)


def align(lines: list[Line]) -> None:
    """Widens the spaces in each run of lines between blank ones."""
    for _, paragraph in groupby(lines, key=bool):
        cells: defaultdict[_Stop, list[_Cell]] = defaultdict(list)
        for line in paragraph:
            for stop, at in _stops(line):
                cells[stop].append((line, at))
        for stop in sorted(cells):
            for _, column in groupby(sorted(cells[stop], key=_place), key=_place):
                _line_up(list(column))
    for above, line in pairwise(lines):
        if line and line[0].continues:
            line[0].space = width_of(above) - above[-1].width


def _stops(line: Line) -> Iterator[tuple[_Stop, int]]:
    """Each column that the line has a piece in, with that piece's index. Columns sort in order."""
    if len(line) > 1 and line[-1].is_remark:
        yield _COMMENT, len(line) - 1
    texts = [each.text for each in line]
    # Padding would move a bracket that the next line is indented by.
    if not line or not line[0].starts_statement or _opens_a_bracket(texts):
        return
    statement = commas = 0
    for at in range(1, len(line)):
        if line[at].is_remark:
            return
        if texts[at] in (":-", "->"):
            yield (statement, sys.maxsize), at
            return
        if line[at - 1].kind is Kind.STOP and line[at].starts_statement:
            statement, commas = statement + 1, 0
            yield (statement, 0), at
        elif texts[at - 1] == ",":
            commas += 1
            yield (statement, commas), at


def _opens_a_bracket(texts: list[str]) -> bool:
    return sum(map(texts.count, OPENING)) > sum(map(texts.count, CLOSING))


def _place(cell: _Cell) -> tuple[int, str]:
    """Where the author put a piece. Arguments line up only with those of the same predicate."""
    line, at = cell
    is_argument = line[at - 1].text == "," and not line[at].is_remark
    return line[at].column, line[0].text if is_argument else ""


def _line_up(column: list[_Cell]) -> None:
    if len(column) < 2 or not any(line[at].is_padded for line, at in column):
        return
    starts = [width_of(line[:at]) + line[at].space for line, at in column]
    furthest = max(starts)
    moves = [
        (line, line[at], furthest - start) for (line, at), start in zip(column, starts, strict=True)
    ]
    if all(
        piece.is_remark or not by or code_width(line) + by <= WIDTH for line, piece, by in moves
    ):
        for _, piece, by in moves:
            piece.space += by
