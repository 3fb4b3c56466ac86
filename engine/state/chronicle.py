"""The lasting record of notable events, their causes, and the stories that have been found."""

from bisect import bisect_left, insort
from collections.abc import Hashable, Iterable, Mapping
from heapq import heapify, heappop, heappush
from typing import Any

from folkways.engine.schema import NOBODY
from folkways.engine.state.changes import ChangeRecord
from folkways.engine.state.entries import ChronicleEntry, Match, Story
from folkways.engine.state.events import EventLog
from folkways.engine.state.trail import Trail

MOST_CAUSES = 8
"""Of one event: first those that it rests on directly, then the weightiest, then the latest."""
ENTRIES_A_STORY = 10
"""A chronicle keeps one story for this many entries of its size, and always a few."""
_FEWEST_STORIES = 10
_STALE_PAIRS = 100

Index = dict[Any, list[int]]
"""Sorted lists of numbers, none of them empty. Undoing a write so needs no care for order."""


class Chronicle:
    """`entries` and `stories` are in no fixed order."""

    def __init__(self, trail: Trail, changes: ChangeRecord, events: EventLog) -> None:
        self.entries: dict[int, ChronicleEntry] = {}
        self.ids: list[int] = []
        self.by_actor: Index = {}
        self.by_target: Index = {}
        self.by_action: Index = {}
        self.by_person: Index = {}
        self.by_cause: Index = {}
        self.secrets: set[int] = set()
        self.stories: dict[int, Match] = {}
        """By serial."""
        self.stories_by_kind: Index = {}
        self.stories_by_entry: Index = {}
        self.told: dict[str, int] = {}
        """How many stories of each kind have been found, kept or not."""
        self.paused_at: int | None = 1
        """While the rules have no chronicle: the first event that it has not looked at."""
        self.version = 0
        """Rises at each change to the entries, and at each undoing of one."""
        self._spare: list[tuple[float, int]] = []
        """A heap with the weight and id of each entry that no story needs, among stale pairs."""
        self._trail, self._events, self._changed = trail, events, changes.log("chronicle")

    def enter(self, entry: ChronicleEntry) -> None:
        """Adds an entry, or puts it in the place of the one with its id."""
        self._trail.on_undo(self._swap, entry.id, self.entries.get(entry.id))
        self._swap(entry.id, entry)

    def tell(self, match: Match) -> None:
        """Adds a story that has just been found."""
        self._trail.put(self.told, match.kind, self.told.get(match.kind, 0) + 1)
        self.put_story(match.serial, match)

    def put_story(self, serial: int, match: Match | None) -> None:
        self._trail.on_undo(self._swap_story, serial, self.stories.get(serial))
        self._swap_story(serial, match)

    def story(self, match: Match) -> Story:
        events = tuple([self.entries[number] for number in sorted({*match.ids})])
        return Story(match.kind, match.day, events, self.told[match.kind], match.line)

    def nearest(self, events: Iterable[int], known: Iterable[int] = ()) -> tuple[int, ...]:
        """The entries among some events, those behind the others, and some that are `known`."""
        entries, behind = self.entries, self._events.causes
        found: dict[int, bool] = {}
        for number in events:
            if number in entries:
                found[number] = True
            else:
                for each in behind.get(number, ()):
                    if each in entries:
                        found.setdefault(each, False)
        for number in known:
            if number in entries:
                found[number] = True
        if len(found) <= MOST_CAUSES:
            return tuple(sorted(found))
        ranked = sorted(found, key=lambda each: (found[each], entries[each].weight, each))
        return tuple(sorted(ranked[-MOST_CAUSES:]))

    def trim(self, size: int) -> None:
        """Drops the least notable entries that no story needs, the oldest first among equals."""
        if self._trail.trials:
            return
        while len(self.stories) > max(size // ENTRIES_A_STORY, _FEWEST_STORIES):
            self._drop_a_story()
        if len(self._spare) > 2 * len(self.entries) + _STALE_PAIRS:
            self._spare = [(each.weight, each.id) for each in self.entries.values()]
            heapify(self._spare)
        while len(self.entries) > size:
            if not self._spare:
                self._drop_a_story()
                continue
            weight, number = heappop(self._spare)
            entry = self.entries.get(number)
            if entry and entry.weight == weight and number not in self.stories_by_entry:
                self._drop(entry)

    def fill(
        self, entries: Iterable[ChronicleEntry], stories: Iterable[Match], told: Mapping[str, int]
    ) -> None:
        """Sets up that of a society which is being loaded or forked."""
        for entry in entries:
            self._swap(entry.id, entry)
        for match in stories:
            self._swap_story(match.serial, match)
        self.told.update(told)

    def _drop(self, entry: ChronicleEntry) -> None:
        """Whatever it led to takes over its causes."""
        number = entry.id
        later = [self.entries[each] for each in self.by_cause.get(number, ())]
        self._trail.on_undo(self._swap, number, entry)
        self._swap(number, None)
        for each in later:
            self.enter(each._replace(causes=self.nearest((*each.causes, *entry.causes))))
        if entry.causes and number in self._events.events:
            self._trail.put(self._events.causes, number, entry.causes)

    def _drop_a_story(self) -> None:
        """The oldest of the kind of which most are kept."""
        serials = max(self.stories_by_kind.values(), key=lambda each: (len(each), -each[0]))
        self.put_story(serials[0], None)

    def _swap(self, number: int, new: ChronicleEntry | None) -> None:
        self.version += 1
        if old := self.entries.pop(number, None):
            del self.ids[bisect_left(self.ids, number)]
            self.secrets.discard(number)
            for index, key in self._places(old):
                _take_out(index, key, number)
            self._note(old)
        if new:
            self.entries[number] = new
            insort(self.ids, number)
            if new.secret:
                self.secrets.add(number)
            for index, key in self._places(new):
                insort(index.setdefault(key, []), number)
            self._note(new)

    def _swap_story(self, serial: int, new: Match | None) -> None:
        if old := self.stories.pop(serial, None):
            _take_out(self.stories_by_kind, old.kind, serial)
            for number in {*old.ids}:
                _take_out(self.stories_by_entry, number, serial)
                self._note(self.entries[number])
        if new:
            self.stories[serial] = new
            insort(self.stories_by_kind.setdefault(new.kind, []), serial)
            for number in {*new.ids}:
                insort(self.stories_by_entry.setdefault(number, []), serial)
                self._note(self.entries[number])

    def _places(self, entry: ChronicleEntry) -> list[tuple[Index, Hashable]]:
        return [
            (self.by_actor, party(entry.actor)),
            (self.by_target, party(entry.target)),
            (self.by_action, entry.action),
            *[(self.by_person, each) for each in entry.people],
            *[(self.by_cause, each) for each in entry.causes],
        ]

    def _note(self, entry: ChronicleEntry) -> None:
        """After any change that concerns an entry, which may have left it free to be dropped."""
        if not self._trail.trials:
            heappush(self._spare, (entry.weight, entry.id))
            self._changed.add((entry.id, entry.action, party(entry.actor), party(entry.target)))


def party(person: Any) -> Any:
    """An actor or a target as rules see them."""
    return NOBODY if person is None else person


def _take_out(index: Index, key: Hashable, number: int) -> None:
    numbers = index[key]
    del numbers[bisect_left(numbers, number)]
    if not numbers:
        del index[key]
