"""Turns the parser's complaints into messages that name the likely slip."""

import re
import unicodedata

from folkways.engine.errors import near_name
from folkways.engine.logic.errors import Mend, RuleError, nearest
from folkways.engine.logic.lexer import Kind, tokens, without_remarks
from folkways.engine.logic.source import Span
from folkways.engine.logic.words import masked

_DIRECTIVES = (
    *("#include", "#defined", "#primitive", "#replace", "#state", "#story", "#table", "#test"),
)
_WORD = re.compile(r"#?\w+")
# `%`, a number or a variable, and then what would follow them in a rule.
_REMAINDER = re.compile(
    r"(?<=[\w)]) *% *(?:[0-9]+|[A-Z]\w*|\([^()\n]*\)) *(?:[=!<>.,)}+*/-]|$)", re.M
)
_ONLY_A_REMAINDER = re.compile(r"(?<=\w) *% *[0-9]+ *(?:(?:[!<>]?=|[<>]) *\w+ *)?\.?\s*")
_FOREIGN_DIRECTIVES = {
    "#show": "delete it: a query says what to show",
    "#const": "write a fact, such as `limit(3).`",
    "#external": "write `#primitive` if the game supplies it, or else `#defined`",
    **dict.fromkeys(("#import", "#use", "#load"), 'write `#include "file.dl".`'),
}
_MEANT = {
    "==": "=",
    "is": "=",
    "<>": "!=",
    "\\=": "!=",
    "=<": "<=",
    "=>": ">=",
    "<-": ":-",
    "if": ":-",
    "\\+": "not ",
    "!": "not ",
    "~": "not ",
    "|": " or ",
    "OR": "or",
    ";": " or ",
    **dict.fromkeys(("&", "and", "AND"), ","),
    **dict.fromkeys("\u2212\u2013\u2014", "-"),
}
"""What to write in place of each slip that has one evident mend."""
_BORROWED = {
    "==": "write `=`",
    "<>": "write `!=`",
    "\\=": "write `!=`",
    "=<": "write `<=`",
    "=>": "write `>=`",
    "<-": "write `:-`",
    "\\+": "write `not`",
    "//": "a comment starts with `%`",
    "/*": "a comment starts with `%`",
    "?-": "leave it out: a goal is written as a rule's body is",
    "..": "there are no ranges; list the values, or compare with `<=`",
    "**": "there is no power operator; multiply, or use a function of the game's",
}
_HINTS = {
    ";": "write `or` between alternatives, and end a rule with a full stop",
    "|": "write `or`",
    "&": "write `,` between conditions",
    "and": "write `,` between conditions",
    "AND": "write `,` between conditions",
    "OR": "write `or` in lower case",
    "mod": "write `mod(A, B)`",
    "if": "write `:-`",
    "is": "write `=`",
    "!": "write `not`",
    "~": "write `not`",
    "?": "leave it out: a goal is written as a rule's body is",
    "[": "there are no lists; write a fact for each item",
    **dict.fromkeys("\u2212\u2013\u2014", "write a plain `-`"),
    "#": "a comment starts with `%`",
    **dict.fromkeys("'`\u2018\u2019\u201c\u201d", 'write a string in plain double quotes: "text"'),
}
# A zero byte marks the place where the parser stopped.
_IN_CONTEXT = (
    (r"\0\.[0-9]", "a number needs a digit before its point, as in 0.5"),
    (r"[<>]=?[^,()<>=]+\0[<>]", "compare two values at a time, as in `0 < X, X < 3`"),
    (
        r"(?<![#\w])(count|sum|min|max|mean|all|argmin|argmax)\s*\0\{",
        "an aggregate starts with `#`",
    ),
    (r"\{[^:{}]*\0\}", "an aggregate names its terms first, as in `#count { X : person(X) }`"),
    (r"^test\s*\0\"", 'write `#test "name" { ... }`'),
    (r"^#primitive\s+\w+\s*\0/", "mark each argument, as in `#primitive member(+, -).`"),
    (r"^#state\s+\w+\s*\0/", "name each argument's kind, as in `#state jailed(person).`"),
    (
        r"^#state[^>]*\0=",
        "a default follows a kind: `#state heat(person) -> number = 0.`",
    ),
    (r"^#table.*\0", 'write `#table harm/4 from "harms.csv".`'),
    (r"^\0:-", "a rule needs a head; there are no constraints"),
)


def syntax_error(statement: Span, at: int | None, expected: set[str]) -> RuleError:
    """The error for a statement that stopped making sense at offset `at`, or None for its end."""
    source, text = statement.source, statement.source.text
    before = text[statement.start : statement.end if at is None else at]
    before = without_remarks(before)
    last = statement.start + len(before.rstrip())
    if last > statement.start and _REMAINDER.match(
        masked(text[statement.start : last + 80]), last - statement.start
    ):
        return _no_remainder(Span(source, last - 1, last))
    stop = Mend(".", Span(source, last, last))
    if at is None:
        place = Span(source, max(statement.start, last - 1), last)
        return RuleError.at(
            place, "this ends too soon", _wanted(expected), *[stop] * ("DOT" in expected)
        )
    piece = _piece(text, at, statement.end)
    place = Span(source, at, at + len(piece))
    if piece == '"':
        return RuleError.at(place, "this string is never closed", 'add a `"` on the same line')
    if piece.startswith("#") and len(piece) > 1 and at == statement.start:
        if piece in _FOREIGN_DIRECTIVES:
            return RuleError.at(place, f"there is no `{piece}`", _FOREIGN_DIRECTIVES[piece])
        near = near_name(piece, _DIRECTIVES)
        if near == "#test":
            return RuleError.at(place, "a test needs its braces", 'write `#test "name" { ... }`')
        hint = f"did you mean `{near}`?" if near else ""
        choices = f"there are {', '.join(_DIRECTIVES)}; a comment starts with `%`"
        return RuleError.at(
            place, f"unknown directive `{piece}`", hint or choices, *nearest(place, _DIRECTIVES)
        )
    if advice := _in_context(before, text[at : at + 2]):
        return RuleError.at(place, f"unexpected `{piece}`", advice)
    for start in (at - 1, at):
        if start >= statement.start and (pair := text[start : start + 2]) in _BORROWED:
            place = Span(source, start, start + 2)
            return RuleError.at(place, f"unexpected `{pair}`", _BORROWED[pair], *_meant(place))
    if piece in _HINTS:
        return RuleError.at(place, f"unexpected `{piece}`", _HINTS[piece], *_meant(place))
    if not masked(piece).isprintable():
        name = unicodedata.name(piece[0], f"U+{ord(piece[0]):04X}")
        return RuleError.at(
            place, f"unexpected invisible character {name}", "delete it", Mend("", place)
        )
    if before.split()[-1:] in (["NOT"], ["Not"]):
        return RuleError.at(
            place,
            f"unexpected `{piece}`",
            "write `not` in lower case",
            Mend("not", Span(source, last - 3, last)),
        )
    if "DOT" in expected and "\n" in text[last:at] and (piece[0].isalpha() or piece[0] == "#"):
        return RuleError.at(
            Span(source, last - 1, last),
            "a full stop or a comma is missing after this",
            "a statement ends with `.`, and conditions are joined by `,`",
            stop,
            Mend(",", stop.span),
        )
    return RuleError.at(place, f"unexpected `{piece}`", _wanted(expected))


def refuse_remainder(goal: Span) -> None:
    """Raise if a goal ends as `0 = Day % 7` does. Having no full stop to lose, it would parse."""
    end = len(without_remarks(goal.text).rstrip())
    if _ONLY_A_REMAINDER.fullmatch(masked(goal.text), end):
        raise _no_remainder(Span(goal.source, goal.start + end - 1, goal.start + end))


def is_joined_to_or(condition: Span) -> bool:
    """Whether it is the rest of a word that began with `or`, as in `a(X) order(X)`."""
    text, at = condition.source.text, condition.start
    return text.endswith("or", 0, at) and next(tokens(text, at - 2)).end > at


def _meant(place: Span) -> list[Mend]:
    slip, text = place.text, place.source.text
    if slip in ("&", "|") and text.startswith(slip, place.end):
        place = Span(place.source, place.start, place.end + 1)
    # After a value, `//` may well be a division.
    if slip == "//" and text[: place.start].rstrip(" \t")[-1:] in ("", "\n", ".", ","):
        return [Mend("%", place)]
    return [Mend(_MEANT[slip], place)] if slip in _MEANT else []


def _no_remainder(place: Span) -> RuleError:
    return RuleError.at(
        place,
        "the `%` after this starts a comment",
        "there is no remainder operator; write `mod(A, B)`",
    )


def _piece(text: str, at: int, end: int) -> str:
    """What a message quotes of the text at a place: a string, a word, `:-` or one character."""
    token = next(tokens(text, at, end))
    if token.kind is Kind.STRING or token.text == ":-":
        return token.text
    word = _WORD.match(masked(text[at:end]))
    return text[at : at + (word.end() if word else 1)]


def _in_context(before: str, rest: str) -> str | None:
    """Slips that are known by what stands just before the place, and the characters at it."""
    text = f"{before[-200:]}\0{rest}"
    return next((hint for pattern, hint in _IN_CONTEXT if re.search(pattern, text)), None)


def _wanted(expected: set[str]) -> str:
    if "NAME" in expected:
        wanted = (
            "a condition" if "NOT" in expected else "a value" if "NUMBER" in expected else "a name"
        )
        return f"expected {wanted}"
    if "SHIPPED" in expected:
        return 'expected "file.dl" or <core>'
    words = {"COMMA": "`,`", "RPAR": "`)`", "RBRACE": "`}`", "COLON": "`:`", "LBRACE": "`{`"}
    words |= {"DOT": "a full stop", "NUMBER": "a number"}
    options = [word for kind, word in words.items() if kind in expected]
    if not options:
        options = ["`/` and the number of arguments"] if "SLASH" in expected else ["`+` or `-`"]
    return f"expected {' or '.join(options)}"
