"""What all the prose is made of: sentences, dates and names, and a choice among many entries."""

import re
from collections.abc import Hashable, Iterable, Sequence
from heapq import nlargest
from typing import Any, NamedTuple, Protocol

from folkways.engine.logic import Rulebook
from folkways.engine.state.entries import ChronicleEntry, Story
from folkways.engine.state.events import Event
from folkways.engine.state.read_only import StateView
from folkways.engine.text import phrases
from folkways.engine.text.forms import Name, capitalised
from folkways.engine.text.phrases import Phrase

_ENDED = re.compile("[.!?\u2026\u3002\uff01\uff1f][\\s\"'\u2019\u201d\u00bb\u300d]*$")
_OPENING_MARKS = "\"'\u2018\u201c\u00ab\u00bf\u00a1( \u00a0"


class Passage(NamedTuple):
    """A line of prose, and the ids of the entries that it tells of."""

    text: str
    ids: tuple[int, ...] = ()
    is_story: bool = False


BLANK = Passage("")
Repeats = list[ChronicleEntry]
"""Entries that say the same, the oldest first."""


class Chronicled(Protocol):
    def chronicle(
        self,
        person: Hashable = None,
        since: int | None = None,
        until: int | None = None,
        *,
        according_to: Hashable = None,
    ) -> list[ChronicleEntry]: ...

    def causes_of(
        self, entry: ChronicleEntry | Event | int, *, according_to: Hashable = None
    ) -> list[ChronicleEntry]: ...


class Narrator:
    """Reads a chronicle as `according_to` believes it, and words it in the language in use."""

    def __init__(
        self, source: Chronicled, view: StateView, book: Rulebook, according_to: Hashable = None
    ) -> None:
        self.source, self.view, self.according_to = source, view, according_to
        self._book, self._voice = book, book.voice

    @property
    def wrongs(self) -> set[str]:
        """The actions that the rules call violent or spiteful."""
        kinds = [each for each in ("violent", "spiteful") if self._book.defines(each, 1)]
        return {row[0] for each in kinds for row in self._book.relation(each, arity=1)()}

    def entries(
        self, person: Hashable = None, since: int | None = None, until: int | None = None
    ) -> list[ChronicleEntry]:
        return self.source.chronicle(person, since, until, according_to=self.according_to)

    def clause(self, phrase: Phrase, **values: Any) -> Name:
        """Text that is put into another phrase is a `Name`, so it is never taken for a word."""
        return Name(self._voice.say(phrase, **values))

    def heading(self, phrase: Phrase, **values: Any) -> Passage:
        return Passage(_with_capital(self.clause(phrase, **values)))

    def sentence(self, phrase: Phrase, **values: Any) -> str:
        """It keeps any full stop, question mark or the like that a rule's sentence ends with."""
        words = self._voice.say(phrase, **values).strip()
        if not _ENDED.search(words):
            words = self._voice.say(phrases.SENTENCE, words=Name(words))
        return _with_capital(words)

    def telling(
        self, phrase: Phrase, told: ChronicleEntry | Story, event: Name | None = None, **values: Any
    ) -> Passage:
        """A sentence whose `date`, and by default whose `event`, are an entry's or a story's."""
        ids = tuple([each.id for each in told.events]) if isinstance(told, Story) else (told.id,)
        date, event = self.date(told.day), event or Name(told.text.strip())
        text = self.sentence(phrase, date=date, event=event, **values)
        return Passage(text, ids, isinstance(told, Story))

    def repeated(self, first: Passage, repeats: Repeats) -> Passage:
        """Adds how often the same happened again, if it did."""
        if len(repeats) == 1:
            return first
        last = self.date(repeats[-1].day)
        again = self.sentence(phrases.AGAIN, count=len(repeats) - 1, date=last)
        return first._replace(text=f"{first.text} {again}")

    def counting(self, phrase: Phrase, count: int) -> list[Passage]:
        """A line about so many things, unless there are none."""
        return [Passage(self.sentence(phrase, count=count))] if count else []

    def date(self, day: int) -> Name:
        return self.clause(phrases.DATE, day=day)

    def name(self, person: Hashable) -> Name:
        return self._voice.name(person, self._book.label(person, person=True))

    def names(self, people: Sequence[Hashable]) -> Name:
        text, *others = map(self.name, people)
        for place, name in enumerate(others, 1):
            joining = phrases.LIST_LAST if place == len(others) else phrases.LIST_MORE
            text = self.clause(joining, names=text, name=name)
        return text


def weightiest(entries: Iterable[ChronicleEntry], most: int) -> list[Repeats]:
    """The heaviest first, and among equals the most repeated and then the latest."""
    alike: dict[Hashable, Repeats] = {}
    for each in entries:
        wording, values = each.line  # A template is far quicker to hash than its wording.
        key = each.action, each.actor, each.target, wording.reason, values
        alike.setdefault(key, []).append(each)
    return nlargest(most, alike.values(), key=lambda same: (same[0].weight, len(same), same[0].id))


def as_text(passages: Iterable[Passage]) -> str:
    return "\n".join([each.text for each in passages])


def _with_capital(text: str) -> str:
    rest = text.lstrip(_OPENING_MARKS)
    return text[: len(text) - len(rest)] + capitalised(rest)
