"""The chronicle at a terminal, for `folkways chronicle` and the console: prose, with ids."""

import shutil
import sys
import textwrap
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from folkways.engine.errors import InputError, unknown
from folkways.engine.prose import chains, lives, news
from folkways.engine.prose.narrator import Narrator, Passage
from folkways.engine.state.entries import ChronicleEntry, Story
from folkways.tools.text import printable

if TYPE_CHECKING:
    from folkways.engine import Society

EVERYTHING = sys.maxsize
_NARROWEST_WRAPPED = 20


@dataclass(frozen=True, slots=True)
class Reading:
    """All that was asked for, and the prose, which may leave some of it out."""

    entries: Sequence[ChronicleEntry]
    stories: Sequence[Story]
    passages: Sequence[Passage]

    @property
    def is_whole(self) -> bool:
        return sum(bool(each.ids) for each in self.passages) == len(self.entries) + len(
            self.stories
        )

    def lines(self) -> Iterator[str]:
        """An entry's id stands in the margin, and a story's ids follow it. A terminal's wrap."""
        margin = max(
            [len(str(each.ids[0])) + 2 for each in self.passages if _is_entry(each)] or [0]
        )
        room = shutil.get_terminal_size().columns - margin if sys.stdout.isatty() else 0
        for each in self.passages:
            text, id = printable(each.text), str(each.ids[0]) if _is_entry(each) else ""
            if each.is_story:
                text += f" [{', '.join(map(str, each.ids))}]"
            parts = textwrap.wrap(text, room) if room >= _NARROWEST_WRAPPED else []
            for place, part in enumerate(parts or [text]):
                yield f"{'' if place else id + '  ':>{margin}}{part}".rstrip() if margin else part


class Reader:
    """`most` is how many entries or stories are told; None leaves that to the engine."""

    def __init__(
        self, society: "Society", according_to: Hashable = None, most: int | None = None
    ) -> None:
        self._society, self._according_to, self._most = society, according_to, most
        self._narrator = Narrator(society, society.view, society.rules, according_to)

    def news(
        self,
        since: int | None = None,
        until: int | None = None,
        person: Hashable = None,
        action: str | None = None,
    ) -> Reading:
        days = news.period(since, until, self._society.day)
        entries, stories = self._narrator.entries(person, *days), []
        if action is None:
            stories = self._society.stories(None, person, *days, according_to=self._according_to)
        else:
            known = {
                *self._society.actions,
                *[e.action for e in self._society.view.entries.values()],
            }
            if action not in known:
                raise InputError(unknown("action", action, sorted(known)))
            entries = [each for each in entries if each.action == action]
        most = (self._most or news.MOST_ENTRIES, self._most or news.MOST_STORIES)
        return Reading(entries, stories, news.news(self._narrator, days, entries, stories, *most))

    def life(self, person: Hashable) -> Reading:
        life = lives.Life(self._narrator, person)
        return Reading(life.entries, (), life.told(self._most or lives.MOST_ENTRIES))

    def stories(
        self,
        kind: str | None = None,
        person: Hashable = None,
        since: int | None = None,
        until: int | None = None,
    ) -> Reading:
        news.period(since, until, self._society.day)
        found = self._society.stories(kind, person, since, until, according_to=self._according_to)
        return Reading((), found, news.talk(self._narrator, found, self._most or news.MOST_ENTRIES))

    def causes(self, number: int) -> Reading:
        web = chains.web_of(self._narrator, number)
        return Reading(web, (), chains.chain(self._narrator, web, self._most or chains.MOST_CAUSES))

    def cause_of_death(self, person: Hashable) -> ChronicleEntry | None:
        """The entry that killed them, or else that of the death."""
        return lives.Life(self._narrator, person).manner_of_death


def _is_entry(passage: Passage) -> bool:
    return bool(passage.ids) and not passage.is_story
