"""The part of a society's interface that reads its chronicle."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable
from math import log
from typing import Any, Generic

from folkways.engine.amounts import LARGEST, whole
from folkways.engine.errors import InputError, unknown
from folkways.engine.generics import P
from folkways.engine.locking import all_locked
from folkways.engine.logic.cases import story_rules
from folkways.engine.parts import Parts
from folkways.engine.prose import news
from folkways.engine.prose.chains import chain, web_of
from folkways.engine.prose.lives import Life
from folkways.engine.prose.narrator import Narrator, as_text
from folkways.engine.state.causation import Causation
from folkways.engine.state.entries import ChronicleEntry, Match, Story
from folkways.engine.state.events import Event
from folkways.engine.state.perception import Perception
from folkways.engine.state.read_only import StateView


@all_locked
class Chronicling(Generic[P]):
    """With `according_to`, each call gives only what that person knows, as they believe it."""

    def __init__(self, parts: Parts, check_people: Callable[..., None]) -> None:
        self._parts, self._lock = parts, parts.state.lock
        self._chronicle, self._check_readers = parts.state.chronicle, check_people
        self._causation, self._perception = Causation(parts.state), Perception(parts.state)
        self._ask_as = parts.state.viewpoint.ask_as

    def chronicle(
        self,
        person: P | None = None,
        since: int | None = None,
        until: int | None = None,
        *,
        according_to: P | None = None,
    ) -> list[ChronicleEntry[P]]:
        """The entries from day `since` to day `until` that name `person`, the oldest first."""
        self._check_reading(person=person, according_to=according_to)
        kept = self._chronicle
        ids = kept.ids if person is None else kept.by_person.get(person, [])
        limited = person is not None and according_to is not None
        if limited and (blamed := self._blamed_on(person, according_to)):
            ids = sorted({*ids, *blamed})

        def day(number: int) -> int:
            return kept.entries[number].day

        first = 0 if since is None else bisect_left(ids, _day("since", since), key=day)
        end = None if until is None else bisect_right(ids, _day("until", until), key=day)
        return self._entries(ids[first:end], according_to, person)

    def causes_of(
        self, entry: ChronicleEntry[P] | Event[P] | int, *, according_to: P | None = None
    ) -> list[ChronicleEntry[P]]:
        """The entries that led to this one, at any remove, the oldest first."""
        return self._reached(self._causation.causes, entry, according_to)

    def consequences_of(
        self, entry: ChronicleEntry[P] | Event[P] | int, *, according_to: P | None = None
    ) -> list[ChronicleEntry[P]]:
        """The entries that this one led to, at any remove, the oldest first."""
        return self._reached(self._causation.consequences, entry, according_to)

    def stories(
        self,
        kind: str | None = None,
        person: P | None = None,
        since: int | None = None,
        until: int | None = None,
        *,
        according_to: P | None = None,
    ) -> list[Story[P]]:
        """Those of the kinds that the town has had fewest of come first.

        Among equals, it is those whose actions are rarest in the chronicle, and then the latest.
        `since` and `until` go by the day on which a story was found.
        Someone knows a story if they know the truth of all its events, and of any secret behind it.
        """
        self._check_reading(person=person, according_to=according_to)
        kept = self._chronicle
        kinds = {*kept.told, *[rule.name for rule in story_rules(self._parts.book.loaded)]}
        if kind is not None and (not isinstance(kind, str) or kind not in kinds):
            raise InputError(unknown("kind of story", str(kind), sorted(kinds)))
        serials = kept.stories if kind is None else kept.stories_by_kind.get(kind, [])
        first = -LARGEST if since is None else _day("since", since)
        last = LARGEST if until is None else _day("until", until)
        found = [match for each in serials if first <= (match := kept.stories[each]).day <= last]
        matches = sorted(found, key=self._usualness)
        stories = [story for each in matches if (story := self._known(each, according_to))]
        return [s for s in stories if person is None or any(person in e.people for e in s.events)]

    def news(
        self, since: int | None = None, until: int | None = None, *, according_to: P | None = None
    ) -> str:
        """What happened from day `since` to day `until`, as prose; by default, in the last week."""
        days = news.period(since, until, self._parts.state.day)
        entries = self.chronicle(None, *days, according_to=according_to)
        stories = self.stories(None, None, *days, according_to=according_to)
        return as_text(news.news(self._narrator(according_to), days, entries, stories))

    def life_of(self, person: P, *, according_to: P | None = None) -> str:
        """Someone's life as prose, from their birth to the cause of their death."""
        self._check_readers(person=person)
        return as_text(Life(self._narrator(according_to), person).told())

    def what_led_to(
        self, entry: ChronicleEntry[P] | Event[P] | int, *, according_to: P | None = None
    ) -> str:
        """The causes of an entry as prose, from how it began."""
        narrator = self._narrator(according_to)
        return as_text(chain(narrator, web_of(narrator, self._entry(entry, according_to).id)))

    def _narrator(self: "Chronicling[Any]", according_to: Hashable) -> Narrator:
        return Narrator(self, StateView(self._parts.state), self._parts.book, according_to)

    def _check_reading(self, **people: Hashable) -> None:
        self._check_readers(**{name: each for name, each in people.items() if each is not None})
        if self._chronicle.paused_at is not None and not self._chronicle.entries:
            raise InputError(
                "these rules keep no chronicle: add `#include <core/chronicle>.` to them, "
                "or give `<core/chronicle>` as a mod"
            )

    def _entry(self, entry: ChronicleEntry | Event | int, according_to: Hashable) -> ChronicleEntry:
        self._check_reading(according_to=according_to)
        number = whole("entry", entry.id if isinstance(entry, ChronicleEntry | Event) else entry)
        found = self._entries([number], according_to) if number in self._chronicle.entries else []
        if not found:
            known = " that they know of" * (according_to is not None)
            raise InputError(f"the chronicle has no entry {number}{known}")
        return found[0]

    def _entries(
        self, ids: Iterable[int], according_to: Hashable, naming: Hashable = None
    ) -> list[ChronicleEntry]:
        """An entry that reads otherwise to `according_to` is left out if it loses `naming`."""
        entries = map(self._chronicle.entries.__getitem__, ids)
        if according_to is None:
            return list(entries)
        known = []
        for true in entries:
            entry: ChronicleEntry | None = true
            if true.public_line is not true.line:
                entry = self._believed(true.id, according_to)
                if entry and naming is not None and naming not in entry.people:
                    continue
            if entry:
                known.append(
                    self._with_known_causes(entry, according_to) if entry.causes else entry
                )
        return known

    def _with_known_causes(self, entry: ChronicleEntry, person: Hashable) -> ChronicleEntry:
        seen = self._ask_as(person, self._causation.seen, entry.id)
        known = tuple([each for each in seen if self._believed(each, person)])
        return entry if known == entry.causes else entry._replace(causes=known)

    def _believed(self, number: int, person: Hashable) -> ChronicleEntry | None:
        headlines = self._parts.judge.chronicler.headlines
        return headlines.as_believed(self._chronicle.entries[number], person)

    def _blamed_on(self, person: Hashable, believer: Hashable) -> list[int]:
        beliefs = self._parts.state.facts.beliefs
        rows = beliefs.rows.matching((0, 2), (believer, person)) if beliefs else ()
        return [row[1] for row in rows if row[1] in self._chronicle.entries]

    def _reached(
        self,
        search: Callable[[int], list[int]],
        entry: ChronicleEntry | Event | int,
        according_to: Hashable,
    ) -> list[ChronicleEntry]:
        number = self._entry(entry, according_to).id
        return self._entries(self._ask_as(according_to, search, number), according_to)

    def _usualness(self, match: Match) -> tuple[int, float, int]:
        kept = self._chronicle
        counts = sorted([len(kept.by_action[kept.entries[each].action]) for each in match.ids])
        return kept.told[match.kind], sum(map(log, counts)) / len(counts), -match.serial

    def _known(self, match: Match, person: Hashable) -> Story | None:
        story = self._chronicle.story(match)
        if person is None:
            return story
        if not self._ask_as(person, self._perception.knows_the_truth, match.rests_on):
            return None
        events = self._entries([each.id for each in story.events], person)
        return story._replace(events=(*events,)) if len(events) == len(story.events) else None


def _day(name: str, day: int) -> int:
    return whole(name, day, least=-LARGEST)
