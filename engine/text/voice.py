"""Turns templates and values into what a player reads. It changes nothing, and rolls no dice."""

import re
import warnings
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any, cast

from folkways.engine.streams import stream_seed
from folkways.engine.text.forms import Name, inflected, pronouns_in
from folkways.engine.text.messages import sentence_id
from folkways.engine.text.phrases import SCALED, SOMEONE, Phrase
from folkways.engine.text.templates import Template, positions, variants_of

if TYPE_CHECKING:
    from folkways.engine.text.language import Language

Key = int | str | tuple[int | str | None, ...] | None
"""Tells one telling of a sentence from another, such as an event's id. It must outlast a save."""
Outline = tuple[str | int, ...]
Ask = Callable[[Any], Any] | None

ASIDE = "aside"
"""The form of a last gap that is no part of the sentence, and follows it in brackets."""
_FAULTS_SHOWN = 5
_LARGEST = 10**15  # that is offered to a translator as a number


class Worded:
    """What can put itself into words. As a string it is in English."""

    __slots__ = ()

    def worded(self, voice: "Voice") -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.worded(ENGLISH)


@dataclass(frozen=True, slots=True)
class Quote(Worded):
    """A sentence with its values as they then read. It holds no person, so it can be kept as is."""

    template: Template
    values: tuple[Any, ...] = ()

    def worded(self, voice: "Voice") -> str:
        if self.template == SCALED.template:
            return voice.say(SCALED, factor=self.values[0], reason=self.values[1])
        return voice.fill(self.template, self.values)


class Voice:
    """A rulebook has one. `label` names a value, and `seed` chooses among variants.

    `pronouns` and `given_name` are the game's functions, if it has them.
    """

    def __init__(
        self,
        label: Callable[[Any], str],
        seed: int = 0,
        pronouns: Ask = None,
        given_name: Ask = None,
    ) -> None:
        self.label, self.seed = label, seed
        self.members: Mapping[Hashable, int] = {}
        """The people of the society, if there is one, each with a number that never changes."""
        self.genders: Mapping[Any, Any] = {}
        """Those that a rule test has given to its people, who are mere words."""
        self.language: Language | None = None
        self.asks_the_game = bool(pronouns or given_name)
        self._pronouns, self._given_name = pronouns, given_name

    def use(self, files: Sequence[str | PathLike[str]], stacklevel: int) -> None:
        """Takes up a translation, or with no files gives it up. Fluent is imported only now."""
        if not files:
            self.language = None
            return
        from folkways.engine.text.language import Language

        language = Language.read(files)
        if faults := [str(each) for each in language.faults]:
            if len(faults) > _FAULTS_SHOWN:
                faults[_FAULTS_SHOWN:] = ["and more, which `folkways check` lists"]
            lines = ["These stay as in the original:", *faults]
            warnings.warn("\n  ".join(lines), stacklevel=stacklevel + 1)
        self.language = language

    def fill(
        self,
        template: Template,
        values: Sequence[Any],
        key: Key = None,
        between: tuple[Any, Any] = (None, None),
    ) -> str:
        """A sentence. With no `key`, the values choose its variant.

        For one in history, `between` is whose feeling it is, and about whom.
        """
        if template and isinstance(last := template[-1], tuple) and last[1] == ASIDE:
            sentence = self.fill(template[:-1], values, key, between)
            return f"{sentence} ({self.term(values[last[0]])})"
        if self.language:
            places = positions(template)
            own = [*[values[place] for place in places], *between]
            text = self.language.sentence(
                sentence_id(template), own, self._speak, lambda: self._draw(template, values, key)
            )
            if text is not None:
                return text
        return self._original(template, values, key)

    def outline(
        self,
        template: Template,
        values: Sequence[Any],
        key: Key = None,
        between: tuple[Any, Any] = (None, None),
    ) -> Outline:
        """The same sentence, with a position in place of each full name, for a page to link."""
        if not self.language and all(isinstance(piece, str | int) for piece in template):
            return cast(Outline, template)
        text = self.fill(template, values, key, between)
        people = [place for place in positions(template) if self._number(values[place]) is not None]
        places = {self.term(values[place]): place for place in people}
        names = "|".join(map(re.escape, sorted(filter(None, places), key=len, reverse=True)))
        pieces = re.split(rf"\b({names})(?!\w)", text) if names else [text]
        return tuple([places[each] if at % 2 else each for at, each in enumerate(pieces)])

    def say(self, phrase: Phrase, **values: Any) -> str:
        """One of the engine's own phrases."""
        own = [values[name] for name in phrase.names]
        if self.language:
            text = self.language.sentence(
                phrase.id, own, self._speak, lambda: self._draw(phrase.template, own, None)
            )
            if text is not None:
                return text
        return self._original(phrase.one if phrase.one and own[0] == 1 else phrase.template, own)

    def term(self, value: Any) -> str:
        """A value on its own, as it would read in a sentence: a name, a number or a word."""
        if isinstance(value, Worded):
            return value.worded(self)
        if self.language is None:
            return self.label(value)
        if (plain := self._plain(value)) is None:
            return self.language.name(self.label(value))
        return self.language.term(plain) or self.label(value)

    def name(self, value: Any, label: str | None = None) -> Name:
        """How someone is spoken of now. `label` is theirs, if the value is only an id."""
        if type(value) is Name:
            return value
        if type(kept := getattr(value, "name", None)) is Name:
            return kept
        given, pronouns = getattr(value, "given", None), getattr(value, "pronouns", None)
        if self.asks_the_game:
            given = _asked(self._given_name, value) or given
            pronouns = _asked(self._pronouns, value) or pronouns
        if self.genders:
            pronouns = pronouns or _asked(self.genders.get, value)
        pronouns = pronouns_in(pronouns or getattr(value, "gender", None)) or "they"
        return Name(label or self.term(value), given if isinstance(given, str) else "", pronouns)

    def quote(self, template: Template, values: Sequence[Any]) -> Quote:
        """It is the same whatever language is in use."""
        return Quote(template, tuple([self.kept(value) for value in values]))

    def telling(self, quote: Quote | str, key: Key) -> str:
        """A quote, with the variant that `key` chooses."""
        return quote if isinstance(quote, str) else self.fill(quote.template, quote.values, key)

    def kept(self, value: Any) -> Any:
        """A number or a word as it is, and anything else as its `Name`."""
        if (plain := self._plain(value)) is not None:
            return plain
        return value if type(value) is Quote else self.name(value, self.label(value))

    def _original(self, template: Template, values: Sequence[Any], key: Key = None) -> str:
        if None in template:
            variants = variants_of(template)
            template = variants[self._draw(template, values, key) % len(variants)]
        return "".join([self._piece(piece, values) for piece in template])

    def _piece(self, piece: Any, values: Sequence[Any]) -> str:
        if isinstance(piece, str):
            return piece
        if isinstance(piece, int):
            return self.term(values[piece])
        return inflected(self.name(values[piece[0]]), piece[1])

    def _speak(self, value: Any) -> Any:
        if value is None:
            return Name(self._original(SOMEONE.template, ()))
        plain = self._plain(value)
        if plain is None:
            return self.name(value, None if isinstance(value, Worded) else self.label(value))
        return plain

    def _plain(self, value: Any) -> str | float | None:
        """A word or a number. A number may be someone's id, but is more often an amount."""
        kind = type(value)
        if isinstance(value, str):
            return None if kind is Name or value in self.members else str(value)
        return value if (kind is int or kind is float) and -_LARGEST < value < _LARGEST else None

    def _draw(self, template: Template, values: Sequence[Any], key: Key) -> int:
        if key is None:
            key = tuple([self._identity(values[place]) for place in positions(template)])
        text = "".join([piece for piece in template if isinstance(piece, str)])
        return stream_seed(self.seed, "variant", text, repr(key))

    def _identity(self, value: Any) -> int | str:
        """A person's name can change, so their number stands for them."""
        number = self._number(value)
        return str(self.label(value)) if number is None else number

    def _number(self, value: Any) -> int | None:
        try:
            return self.members.get(value)
        except TypeError:
            return None


def _asked(ask: Ask, value: Any) -> Any:
    try:
        return ask(value) if ask else None
    except (AttributeError, TypeError, LookupError):  # It may be written for people alone.
        return None


ENGLISH = Voice(str)
"""For what has no rulebook at hand."""
