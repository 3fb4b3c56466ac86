"""An original written in Fluent, for a translator to type over."""

import re

from folkways.engine.text.forms import Name, inflected
from folkways.engine.text.language import ENGLISH_FORMS, VARIANT
from folkways.engine.text.templates import Piece, Template, variants_of
from folkways.tools.translation.originals import Original

_INDENT = "    "
# Braces; what an editor or Fluent could take for the end of a line; and spaces that would be lost.
_NOT_TEXT = re.compile(r"[{}\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]+")
_ENDS = re.compile(r"^ +| +$")


def draft(original: Original) -> str:
    """The whole message, from its id on."""
    first, *others = (_pattern(each, original) for each in variants_of(original.template))
    if original.one is not None:
        first = _select(original.names[0], "one", _pattern(original.one, original), "other", first)
    attributes = [f"\n{_INDENT}.{VARIANT}-{n} = {text}" for n, text in enumerate(others, 2)]
    return "".join([f"{original.id} = {first}", *attributes])


def _pattern(template: Template, original: Original) -> str:
    return _kept_whole("".join(_piece(piece, original.names) for piece in template))


def _piece(piece: Piece, names: tuple[str, ...]) -> str:
    if isinstance(piece, int):
        return f"{{ ${names[piece]} }}"
    if not isinstance(piece, tuple):
        return _NOT_TEXT.sub(_literal, piece or "")
    name, form = names[piece[0]], piece[1]
    if form in ENGLISH_FORMS:
        return f"{{ ${name}-{form} }}"
    they, she = (
        _kept_whole(_piece(inflected(Name("", "", pronouns), form), names))
        for pronouns in ("they", "she")
    )
    return _select(f"{name}-gender", "other", they, "one", she)


def _select(variable: str, key: str, text: str, default: str, otherwise: str) -> str:
    lines = (f"{_INDENT * 2}[{key}] {text}", f"{_INDENT * 2}*[{default}] {otherwise}"[1:])
    return "\n".join([f"{{ ${variable} ->", *lines, f"{_INDENT}}}"])


def _kept_whole(pattern: str) -> str:
    return _ENDS.sub(_literal, pattern) or '{""}'


def _literal(match: re.Match[str]) -> str:
    escaped = (char if char in "{} " else f"\\u{ord(char):04X}" for char in match[0])
    return f'{{"{"".join(escaped)}"}}'
