"""Says what each word in rule text stands for, from its neighbours alone.

It needs no statement to be complete, so it serves while one is being typed.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache

from folkways.engine.logic.lexer import CLOSING, OPENING, QUOTED, WORDS, Kind, Token, code_tokens
from folkways.engine.logic.parse import BLOCKS
from folkways.tools.lsp.statements import Statement, statements
from folkways.tools.testing.rates import amount_start

_OPERATORS = ("=", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "->")
_VALUES = (*WORDS, Kind.NUMBER, Kind.STRING, Kind.CAST, Kind.MODULE)
_LONG_TEXT = 20_000
_BEFORE_A_GOAL = ("given", "expect")


class Role(Enum):
    PREDICATE = auto()
    VARIABLE = auto()
    CONSTANT = auto()
    CAST = auto()
    TEXT = auto()
    FILE = auto()
    SETUP = auto()
    DIRECTIVE = auto()
    KEYWORD = auto()


@dataclass(frozen=True, slots=True)
class Word:
    """`name` is the characters `start:end`, which leave out any quotes or `@`."""

    role: Role
    name: str
    start: int
    end: int
    statement: Statement = field(repr=False)
    inside: "tuple[Word, int] | None" = field(default=None, repr=False)
    """The call that it is an argument of, and which argument."""
    after: str = ""
    """The token before it."""
    is_head: bool = False


@dataclass(slots=True)
class _Bracket:
    """An open bracket. `of_terms` is false where conditions stand."""

    of_terms: bool
    call: Word | None = None
    place: int = 0


class Reading:
    """The statements and words of one text, in order."""

    def __init__(self, text: str) -> None:
        self.statements = list(statements(text))
        self.words = [word for each in self.statements for word in _words(each)]

    def at(self, offset: int) -> Word | None:
        """The word that a cursor here touches."""
        place = bisect_right(self.words, offset + 1, key=lambda word: word.start)
        near = self.words[max(0, place - 2) : place]
        touched = [each for each in near if each.start <= offset <= each.end]
        marked = (Role.CAST, Role.FILE, Role.SETUP, Role.TEXT)
        touched += [each for each in near if each.role in marked and offset == each.start - 1]
        return touched[0] if touched else None


_read_short, _read_long = lru_cache(maxsize=256)(Reading), lru_cache(maxsize=2)(Reading)


def read(text: str) -> Reading:
    """Few versions of a long text are remembered, since each keystroke makes another."""
    return _read_short(text) if len(text) < _LONG_TEXT else _read_long(text)


def _words(statement: Statement) -> Iterator[Word]:
    yield from (word for each in statement.sentences for word in _gaps(each, statement))
    found, first = statement.tokens, statement.first
    brackets = [_Bracket(statement.block is not None and first not in _BEFORE_A_GOAL)]
    word: Word | None = None
    is_after_value, has_head = False, statement.block is not None or first in BLOCKS
    amount = amount_start(found) if statement.is_in_an_invariant else None
    for place, token in enumerate(found):
        here, called = brackets[-1], word
        before = found[place - 1].text if place else ""
        word = None
        role = _role(statement, place, here, is_after_value)
        if amount and token.kind is Kind.NAME and (place >= amount or (place, amount) == (1, 2)):
            # In `expect ambush at most 2 times a year`, only the action is a name.
            role = Role.KEYWORD if place >= amount else Role.CONSTANT
        if role:
            marked = token.kind in (*QUOTED, Kind.CAST, Kind.MODULE)
            start, end = (
                token.start + marked,
                token.end - (token.kind in (Kind.STRING, Kind.MODULE)),
            )
            name = token.text[start - token.start : end - token.start]
            inside = next(((b.call, b.place) for b in brackets[:-4:-1] if b.call), None)
            is_head = role is Role.PREDICATE and not has_head
            has_head = has_head or (is_head and first not in ("#defined", "#replace", "#open"))
            yield (word := Word(role, name, start, end, statement, inside, before, is_head))
        if role is Role.KEYWORD and (is_after_value or token.text in ("prevented", "entry")):
            here.of_terms = token.text != "or"
        is_after_value = token.text in CLOSING or (
            token.kind in _VALUES and role is not Role.KEYWORD
        )
        if token.text == "(" and called and called.role is not Role.KEYWORD:
            brackets.append(_Bracket(True, called))
        elif token.text in OPENING:
            brackets.append(_Bracket(token.text == "{" or here.of_terms or before in _OPERATORS))
        elif token.text in CLOSING and len(brackets) > 1:
            brackets.pop()
        elif token.text == ",":
            here.place += 1
        elif token.text in (":", ":-"):
            here.of_terms = False


def _role(statement: Statement, place: int, here: _Bracket, is_after_value: bool) -> Role | None:
    found, first = statement.tokens, statement.first
    token, before = found[place], found[place - 1].text if place else ""
    following = found[place + 1].text if place + 1 < len(found) else ""
    if token.kind in (*QUOTED, Kind.MODULE):
        if first in ("#include", "#table"):
            return Role.FILE
        names_a_setup = first == "#setup" or (statement.block and first == "use")
        return Role.SETUP if names_a_setup else Role.TEXT
    if token.kind is not Kind.NAME:
        others = {Kind.VARIABLE: Role.VARIABLE, Kind.CAST: Role.CAST}
        return Role.DIRECTIVE if token.kind is Kind.DIRECTIVE else others.get(token.kind)
    if statement.block and (not place or _opens_an_expectation(statement, place)):
        return Role.KEYWORD
    if token.text in ("not", "or") or (before, token.text) == ("according", "to"):
        return Role.KEYWORD
    if is_after_value and (following != "(" or token.text == "gives"):
        return Role.KEYWORD
    if first == "#state" and place > 1:
        return Role.CONSTANT if before == "=" else Role.KEYWORD
    if first in ("#defined", "#replace", "#open", "#table"):
        return Role.PREDICATE
    if following == "(":
        is_deed = statement.block and here.of_terms and not here.call
        return Role.CONSTANT if is_deed and before not in _OPERATORS else Role.PREDICATE
    is_term = here.of_terms or before in _OPERATORS or following in _OPERATORS[:-1]
    return Role.CONSTANT if is_term else Role.PREDICATE


def _opens_an_expectation(step: Statement, place: int) -> bool:
    """As `prevented` does in `expect prevented kill(a, b)`. A predicate may have that name too."""
    texts = [each.text for each in step.tokens[: place + 2]]
    if texts[:place] not in (["expect"], ["expect", "not"]) or len(texts) < place + 2:
        return False
    is_followed = step.tokens[place + 1].kind is Kind.NAME and texts[-1] not in ("or", "gives")
    return texts[place] in ("prevented", "story", "entry") and is_followed


def _gaps(sentence: Token, statement: Statement) -> Iterator[Word]:
    """The variables in a sentence's braces. `{{` is a brace itself."""
    text, at = sentence.text, 0
    while at := text.find("{", at) + 1:
        if text.startswith("{", at):
            at += 1
        elif (token := next(code_tokens(text, at), None)) and token.kind in WORDS:
            start, end = sentence.start + token.start, sentence.start + token.end
            yield Word(Role.VARIABLE, token.text, start, end, statement, after="{")
