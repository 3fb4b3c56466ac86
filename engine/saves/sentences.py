"""The wordings of a save's history and chronicle, and the values that fill them, each kept once."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from operator import ge
from typing import Any

from folkways.engine.errors import SaveError
from folkways.engine.logic import Rulebook
from folkways.engine.logic.errors import Misuse
from folkways.engine.saves.columns import looked_up
from folkways.engine.saves.faults import require
from folkways.engine.saves.records import SocialRecord, Value
from folkways.engine.saves.values import (
    TOO_MANY_GAPS,
    Decoder,
    Encoder,
    encode,
    encode_plainly,
    has_key,
)
from folkways.engine.state.columns import flattened, grouped
from folkways.engine.state.history import Wording
from folkways.engine.state.nested import SCALARS, plain, rebuilt
from folkways.engine.state.person import Person
from folkways.engine.text.forms import Name
from folkways.engine.text.templates import positions
from folkways.engine.text.voice import Quote, Voice

_OURS = (Person, Name, Quote)
_SIMPLE = SCALARS | {Person}


def name_for_records(book: Rulebook, person: Any) -> str:
    """A game's `label=` may no longer know someone whom the game has despawned."""
    try:
        return book.label(person, person=True).encode(errors="backslashreplace").decode()
    except Misuse:
        return "someone"


class Sentences:
    """A value that could not be saved, or would read differently after, is saved as its name."""

    def __init__(self, book: Rulebook, encoder: Encoder) -> None:
        self.wordings: dict[Any, int] = {}
        """The number of each pair of templates."""
        self.values: list[list[Value]] = []
        self._book, self._numbers, self._key = book, encoder.numbers, book.primitives.key
        self._encoder = encoder
        # Equality will not do for either table: True equals 1, and reads differently.
        self._by_identity: dict[tuple[int, ...], int] = {}
        self._by_bytes: dict[bytes, int] = {}

    def number_of_wording(self, wording: Wording) -> int:
        return self.wordings.setdefault((wording.reason, wording.says), len(self.wordings))

    def number_of(self, filling: tuple[Hashable, ...]) -> int:
        """The place in `values` of a sentence's values, which must outlive this table."""
        identity = tuple(map(id, filling))
        number = self._by_identity.get(identity)
        if number is None:
            saved = self._encode_all(filling)
            number = self._by_bytes.setdefault(encode_plainly(saved), len(self.values))
            self._by_identity[identity] = number
            if number == len(self.values):
                self.values.append(saved)
        return number

    def _encode_all(self, filling: tuple[Hashable, ...]) -> list[Value]:
        if _SIMPLE.issuperset(map(type, filling)):
            try:
                return self._encoder.all(filling)
            except SaveError:  # One is no longer a member.
                pass
        return [self._encode(value) for value in filling]

    def _encode(self, value: Any) -> Value:
        with suppress(SaveError):
            if type(value) in SCALARS or type(value) in _OURS or self._reads_the_same(value):
                return encode(value, self._numbers, self._key)
        return encode(self._book.voice.name(value, self._book.label(value)), {}, None)

    def _reads_the_same(self, value: Any) -> bool:
        loaded = rebuilt(value, self._as_loaded)
        with suppress(Misuse):
            return loaded is value or self._book.label(loaded) == self._book.label(value)
        return True

    def _as_loaded(self, value: Any) -> Any:
        simple = plain(value)
        if simple is value or (value in self._numbers and has_key(value, self._key)):
            return value
        return rebuilt(simple, self._as_loaded)


class SavedSentences:
    """The same two tables, read back."""

    def __init__(self, record: SocialRecord, voice: Voice, decoder: Decoder) -> None:
        self._wordings = [Wording(reason, says, voice) for reason, says in record.wordings]
        self._gaps = [max(positions(a + b), default=-1) + 1 for a, b in record.wordings]
        saved = record.sentence_values
        self._values = grouped(decoder.all(flattened(saved)), map(len, saved))

    def pair(self, wording: int, values: int) -> tuple[Wording, tuple[Hashable, ...]]:
        require(len(self._values[values]) >= self._gaps[wording], TOO_MANY_GAPS)
        return self._wordings[wording], self._values[values]

    def columns(self, wordings: Sequence[int], values: Sequence[int]) -> tuple[list[Any], ...]:
        """As `pair`, for many."""
        fillings = looked_up(self._values, values)
        require(all(map(ge, map(len, fillings), looked_up(self._gaps, wordings))), TOO_MANY_GAPS)
        return looked_up(self._wordings, wordings), fillings

    def without_values(self, wording: int) -> Wording:
        require(not self._gaps[wording], TOO_MANY_GAPS)
        return self._wordings[wording]
