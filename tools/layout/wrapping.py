"""Puts one statement on its lines.

The author's line breaks stay wherever a break reads well, and a line that is too long gets more.
Every break that is added is of a kind that stays, which is why a second run changes nothing.
"""

from dataclasses import dataclass

from folkways.tools.layout.pieces import CONTINUATION, WIDTH, Line, Piece, width_of
from folkways.tools.layout.spacing import Role, space_out

_FURTHEST_ALIGNMENT = WIDTH * 2 // 3
_END_A_LINE = (Role.COMMA, Role.NECK, Role.COLON)
_MAY_END_A_LINE = (*_END_A_LINE, Role.OPEN, Role.OPERATOR, Role.INFIX)
_MAY_START_A_LINE = (Role.OPERATOR, Role.INFIX)


@dataclass(slots=True)
class _Bracket:
    """The indent of the line that opens a bracket, and that of the lines inside it."""

    outer: int
    inner: int


def wrap(statement: list[Piece], indent: int, is_step: bool) -> list[Line]:
    """The lines of a statement, a step or a block's heading, with the comments inside it."""
    roles = space_out(statement, is_step)
    statement[0].space = indent
    starts = _kept_breaks(statement, roles)
    if not starts and width_of(statement) <= WIDTH:
        return [statement]
    if Role.NECK in roles:
        starts.add(_next_code(roles, roles.index(Role.NECK)))
    lines: list[Line] = []
    brackets: list[_Bracket] = []
    start = 0
    while start < len(statement):
        if start and roles[start] is Role.CLOSE:
            statement[start].space = brackets[-1].outer
        elif start:
            statement[start].space = brackets[-1].inner if brackets else indent + CONTINUATION
        end = _line_end(statement, roles, starts, start)
        lines.append(statement[start:end])
        _follow_brackets(lines[-1], roles[start:end], brackets)
        start = end
    return lines


def _kept_breaks(statement: list[Piece], roles: list[Role]) -> set[int]:
    """The index of each piece that starts a line because of what the author wrote."""
    starts: set[int] = set()
    opened: list[int] = []
    for at in range(1, len(statement)):
        role, before = roles[at], roles[at - 1]
        if role is Role.OPEN:
            opened.append(at)
        elif role is Role.CLOSE and _next_code(roles, opened.pop()) in starts:
            starts.add(at)
        if not statement[at].breaks:
            continue
        if Role.REMARK in (role, before):
            starts.add(at)
        elif role in _END_A_LINE:
            starts.add(_next_code(roles, at))
        elif before is Role.INFIX and statement[at - 1].text == "or":
            starts.add(at - 1)
        elif role is not Role.CLOSE and (before in _MAY_END_A_LINE or role in _MAY_START_A_LINE):
            starts.add(at)
    return starts


def _next_code(roles: list[Role], at: int) -> int:
    return next(each for each in range(at + 1, len(roles)) if roles[each] is not Role.REMARK)


def _line_end(statement: list[Piece], roles: list[Role], starts: set[int], start: int) -> int:
    """A line that is too long ends at the last of its outermost, loosest joints."""
    column = depth = 0
    best: tuple[int, int, int] | None = None
    for at in range(start, len(statement)):
        piece, role = statement[at], roles[at]
        if at > start and at in starts:
            return at
        if role is Role.REMARK:
            continue
        if at > start and (tightness := _joint(statement, roles, at)) is not None:
            best = min(best or (depth, tightness, -at), (depth, tightness, -at))
        column += piece.space + piece.width
        if column > WIDTH and best:
            return -best[2]
        depth += (role is Role.OPEN) - (role is Role.CLOSE)
    return len(statement)


def _joint(statement: list[Piece], roles: list[Role], at: int) -> int | None:
    """How tightly a piece is bound to the one before it, or None if no break is added there."""
    if roles[at] is Role.INFIX and statement[at].text != "gives":
        return 0
    before = roles[at - 1]
    if before is Role.COLON or (before is Role.INFIX and statement[at - 1].text == "gives"):
        return 0
    return 1 if before is Role.COMMA else None


def _follow_brackets(line: Line, roles: list[Role], brackets: list[_Bracket]) -> None:
    """Lines inside a bracket start under the first thing in it, or after an aggregate's colon."""
    indent, column = line[0].space, 0
    for at, (piece, role) in enumerate(zip(line, roles, strict=True)):
        column += piece.space + piece.width
        if role is Role.CLOSE:
            brackets.pop()
        elif role is Role.OPEN:
            brackets.append(_Bracket(indent, indent + CONTINUATION))
        is_followed = at + 1 < len(line) and not line[at + 1].is_remark
        if role in (Role.OPEN, Role.COLON) and is_followed and column < _FURTHEST_ALIGNMENT:
            brackets[-1].inner = column + line[at + 1].space
