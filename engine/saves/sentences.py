"""The wordings of a save's history and chronicle, and the values that fill them, each kept once."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from typing import Any

from folkways.engine.errors import SaveError
from folkways.engine.logic import Rulebook
from folkways.engine.logic.errors import Misuse
from folkways.engine.saves.faults import Damage
from folkways.engine.saves.records import SocialRecord, Value
from folkways.engine.saves.values import encode, encode_plainly, has_key
from folkways.engine.state.history import Wording
from folkways.engine.state.nested import SCALARS, plain, rebuilt
from folkways.engine.state.person import Person
from folkways.engine.text.forms import Name
from folkways.engine.text.templates import positions
from folkways.engine.text.voice import Quote, Voice

_OURS = (Person, Name, Quote)


class Sentences:
    """A value that could not be saved, or would read differently after, is saved as its name."""

    def __init__(self, book: Rulebook, numbers: Mapping[Hashable, int]) -> None:
        self.wordings: dict[Any, int] = {}
        """The number of each pair of templates."""
        self.values: list[list[Value]] = []
        self._book, self._numbers, self._key = book, numbers, book.primitives.key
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
            saved = [self._encode(value) for value in filling]
            number = self._by_bytes.setdefault(encode_plainly(saved), len(self.values))
            self._by_identity[identity] = number
            if number == len(self.values):
                self.values.append(saved)
        return number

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
    """The same two tables, read back. `value` decodes one value."""

    def __init__(self, record: SocialRecord, voice: Voice, value: Callable[[Any], Any]) -> None:
        self._wordings = [Wording(reason, says, voice) for reason, says in record.wordings]
        self._gaps = [max(positions(a + b), default=-1) + 1 for a, b in record.wordings]
        self._values = [tuple(map(value, each)) for each in record.sentence_values]

    def pair(self, wording: int, values: int) -> tuple[Wording, tuple[Hashable, ...]]:
        if len(filling := self._values[values]) < self._gaps[wording]:
            raise Damage("a sentence has more gaps than values")
        return self._wordings[wording], filling
