"""The part that each token plays in a statement, and the spaces that follow from that."""

from enum import Enum, auto

from folkways.engine.logic.lexer import CLOSING, OPENING, Kind
from folkways.tools.layout.pieces import BEFORE_A_COMMENT, Piece


class Role(Enum):
    VALUE = auto()
    """A name, a variable, a number or a string."""
    PREFIX = auto()
    """`not`, or the word that starts a directive or a step."""
    INFIX = auto()
    """A word between two parts, such as `or` or `gives`."""
    OPERATOR = auto()
    SIGN = auto()
    """A minus sign before a value, or a `#primitive`'s mark."""
    SLASH = auto()
    """That of `kin/2`."""
    NECK = auto()
    """`:-`"""
    COMMA = auto()
    COLON = auto()
    OPEN = auto()
    CLOSE = auto()
    STOP = auto()
    REMARK = auto()


_PUNCTUATION = {
    ",": Role.COMMA,
    ":": Role.COLON,
    ":-": Role.NECK,
    ".": Role.STOP,
    **dict.fromkeys(OPENING, Role.OPEN),
    **dict.fromkeys(CLOSING, Role.CLOSE),
}
_INFIXES = ("or", "with", "from", "for", "gives", "because", "saying", "according")
_WITH_SIGNATURES = ("#defined", "#replace", "#open", "#table")
_ENDS_A_VALUE = (Role.VALUE, Role.CLOSE)
_NO_SPACE_BEFORE = (Role.COMMA, Role.STOP, Role.SLASH)
_NO_SPACE_AFTER = (Role.SIGN, Role.SLASH)


def space_out(statement: list[Piece], is_step: bool) -> list[Role]:
    """Sets the space before each piece but the first, and gives their roles."""
    first = statement[0]
    roles = [Role.PREFIX if is_step or first.kind is Kind.DIRECTIVE else Role.VALUE]
    last, last_role = first, roles[0]
    for piece in statement[1:]:
        if piece.is_remark:
            roles.append(Role.REMARK)
            piece.space = BEFORE_A_COMMENT
            continue
        role = _role(piece, last, last_role in _ENDS_A_VALUE, first.text in _WITH_SIGNATURES)
        piece.space = not (
            role in _NO_SPACE_BEFORE
            or last_role in _NO_SPACE_AFTER
            or last.text == "("
            or piece.text == ")"
            or (piece.text == "(" and last_role is Role.VALUE)
        )
        roles.append(role)
        last, last_role = piece, role
    _keep_dates(statement)
    return roles


def _keep_dates(statement: list[Piece]) -> None:
    """`check` warns that `1990-05-12` is a subtraction, and would not once it had spaces."""
    runs: list[list[Piece]] = []
    for left, sign, right in zip(statement, statement[1:], statement[2:], strict=False):
        if sign.text in ("-", "/") and left.kind is right.kind is Kind.NUMBER:
            is_on_one_line = not (sign.breaks or right.breaks)
            if is_on_one_line and right.column == left.column + left.width + sign.width:
                if not runs or runs[-1][-1] is not left:
                    runs.append([left])
                runs[-1] += sign, right
    for run in runs:
        numbers = [each.text for each in run[::2]]
        if len(numbers) > 2 or any(each[0] == "0" and each[1:].isdigit() for each in numbers):
            for piece in run[1:]:
                piece.space = 0


def _role(piece: Piece, last: Piece, after_a_value: bool, has_signatures: bool) -> Role:
    if role := _PUNCTUATION.get(piece.text):
        return role
    if piece.kind is Kind.SYMBOL:
        if has_signatures:
            return Role.SLASH
        return Role.OPERATOR if after_a_value else Role.SIGN
    if after_a_value and piece.text in _INFIXES:
        return Role.INFIX
    is_prefix = piece.text == "not" or (last.text, piece.text) == ("according", "to")
    return Role.PREFIX if is_prefix else Role.VALUE
