"""Turns templates and values into what a player reads. It changes nothing, and rolls no dice."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, cast

from folkways.engine.streams import stream_seed
from folkways.engine.text.forms import Name, inflected, pronouns_in
from folkways.engine.text.phrases import Phrase
from folkways.engine.text.templates import Template, positions, variants_of

Key = int | str | tuple[int | str | None, ...] | None
"""Tells one telling of a sentence from another, such as an event's id. It must outlast a save."""

Outline = tuple[str | int, ...]


class Voice:
    """A rulebook has one. `label` names a value, and `seed` chooses among variants."""

    def __init__(self, label: Callable[[Any], str], seed: int = 0) -> None:
        self.label = label
        self.seed = seed
        self.members: Mapping[Hashable, int] = {}
        """The people of the society, if there is one, each with a number that never changes."""

    def fill(self, template: Template, values: Sequence[Any], key: Key = None) -> str:
        """A sentence. With no `key`, the values choose its variant."""
        if None in template:
            variants = variants_of(template)
            template = variants[self._draw(template, values, key) % len(variants)]
        return "".join([self._piece(piece, values) for piece in template])

    def outline(self, template: Template, values: Sequence[Any], key: Key = None) -> Outline:
        """The same sentence, with a position in place of each full name, for a page to link."""
        if all(isinstance(piece, str | int) for piece in template):
            return cast(Outline, template)
        text = self.fill(template, values, key)
        people = [place for place in positions(template) if self._number(values[place]) is not None]
        places = {self.label(values[place]): place for place in people}
        names = "|".join(map(re.escape, sorted(filter(None, places), key=len, reverse=True)))
        pieces = re.split(rf"\b({names})(?!\w)", text) if names else [text]
        return tuple([places[each] if at % 2 else each for at, each in enumerate(pieces)])

    def say(self, phrase: Phrase, **values: Any) -> str:
        """One of the engine's own phrases."""
        filling = [values[name] for name in phrase.names]
        return self.fill(phrase.one if phrase.one and filling[0] == 1 else phrase.template, filling)

    def term(self, value: Any) -> str:
        """A value on its own, as it would read in a sentence: a name, a number or a word."""
        return self.label(value)

    def name(self, value: Any) -> Name:
        """How someone is spoken of now."""
        if type(value) is Name:
            return value
        given = getattr(value, "given", None)
        pronouns = pronouns_in(getattr(value, "pronouns", None))
        pronouns = pronouns or pronouns_in(getattr(value, "gender", None))
        return Name(self.label(value), given if isinstance(given, str) else "", pronouns or "they")

    def _piece(self, piece: Any, values: Sequence[Any]) -> str:
        if isinstance(piece, str):
            return piece
        if isinstance(piece, int):
            return self.term(values[piece])
        return inflected(self.name(values[piece[0]]), piece[1])

    def _draw(self, template: Template, values: Sequence[Any], key: Key) -> int:
        if key is None:
            key = tuple([self._identity(values[place]) for place in positions(template)])
        text = "".join([piece for piece in template if isinstance(piece, str)])
        return stream_seed(self.seed, "variant", text, repr(key))

    def _identity(self, value: Any) -> int | str:
        """A person's name can change, so their number stands for them."""
        number = self._number(value)
        return self.label(value) if number is None else number

    def _number(self, value: Any) -> int | None:
        return self.members.get(value) if isinstance(value, Hashable) else None
