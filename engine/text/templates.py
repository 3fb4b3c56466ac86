"""A sentence as data: its text, its gaps and its variants."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from folkways.engine.text.forms import advice, is_form

Piece = str | int | tuple[int, str] | None
Template = tuple[Piece, ...]
"""Text, and gaps: the position of a value, alone or with a form. None separates two variants."""

_BRACES = re.compile(r"\{\{|\}\}|\{\s*(?:(\|)|(\w+)\s*(?::([^{}]*))?)\s*\}|[{}]")


class BadSentence(ValueError):
    """The fault lies between `start` and `end` of the text."""

    def __init__(self, start: int, end: int, message: str, hint: str) -> None:
        super().__init__(message)
        self.start, self.end, self.message, self.hint = start, end, message, hint


def parse(text: str, mask: str | None = None) -> tuple[Template, tuple[str, ...]]:
    """A template, and the variables that its positions stand for, in order of first mention.

    `mask` is the same text, with each name made of characters that `\\w` matches.
    """
    variants: list[list[Piece]] = [[""]]
    names: dict[str, int] = {}
    at, bars = 0, []
    for match in _BRACES.finditer(mask or text):
        pieces = variants[-1]
        pieces[-1] = f"{pieces[-1]}{text[at : match.start()]}"
        at = match.end()
        if match[1]:
            variants.append([""])
            bars.append(match.span())
        elif match[2]:
            name = text[slice(*match.span(2))]
            place = names.setdefault(name, len(names))
            form = None if match[3] is None else text[slice(*match.span(3))].strip()
            if form is not None and not is_form(form):
                message = f"unknown form `{form}`" if form else "a form must follow the colon"
                raise BadSentence(*match.span(), message, advice(name, form))
            pieces += [place if form in (None, "name") else (place, form or ""), ""]
        elif len(match[0]) == 2:
            pieces[-1] = f"{pieces[-1]}{match[0][0]}"
        else:
            raise BadSentence(
                *match.span(),
                "braces in a sentence hold one variable's name, as in `{X}`",
                f"write `{match[0] * 2}` for a brace itself",
            )
    variants[-1][-1] = f"{variants[-1][-1]}{text[at:]}"
    template: list[Piece] = []
    for number, pieces in enumerate(variants):
        if bars:
            pieces[0] = str(pieces[0]).lstrip()
            pieces[-1] = str(pieces[-1]).rstrip()
            if pieces == [""]:
                hint = "`{|}` goes between two ways of saying the same thing"
                raise BadSentence(*bars[min(number, len(bars) - 1)], "a variant is empty", hint)
        template += [None, *pieces] if number else pieces
    return tuple(template), tuple(names)


def variants_of(template: Template) -> list[Template]:
    ends = [place for place, piece in enumerate(template) if piece is None]
    bounds = zip([-1, *ends], [*ends, len(template)], strict=True)
    return [template[start + 1 : end] for start, end in bounds]


def positions(template: Template) -> list[int]:
    """Those of the values that it mentions, in order of first mention."""
    gaps = (piece[0] if isinstance(piece, tuple) else piece for piece in template)
    return list(dict.fromkeys(gap for gap in gaps if isinstance(gap, int)))


def renumbered(template: Template, places: Sequence[int]) -> Template:
    """The same sentence, with `places[n]` for each position `n`."""
    return tuple(
        places[piece]
        if isinstance(piece, int)
        else (places[piece[0]], piece[1])
        if isinstance(piece, tuple)
        else piece
        for piece in template
    )


def written(template: Template, names: Mapping[int, str] | Sequence[str]) -> str:
    """The text that `parse` would make this template of."""

    def text(piece: Piece) -> str:
        if isinstance(piece, str):
            return piece.replace("{", "{{").replace("}", "}}")
        if isinstance(piece, int):
            return f"{{{names[piece]}}}"
        return " {|} " if piece is None else f"{{{names[piece[0]]}:{piece[1]}}}"

    return "".join(map(text, template))


@lru_cache(1024)
def numbered(sentence: str, arity: int) -> Template:
    """A primitive's sentence, in which `{0}` is its first argument. Other braces are text."""
    gaps = {f"{{{place}}}": place for place in range(arity)}
    return tuple([gaps.get(piece, piece) for piece in re.split(r"(\{\d+\})", sentence)])
