"""The news of some days."""

from collections.abc import Sequence

from folkways.engine.amounts import LARGEST, whole
from folkways.engine.errors import InputError
from folkways.engine.prose.narrator import BLANK, Narrator, Passage, weightiest
from folkways.engine.state.entries import ChronicleEntry, Story
from folkways.engine.text import phrases

WEEK = 7
MOST_ENTRIES = 20
MOST_STORIES = 5


def period(since: int | None, until: int | None, today: int) -> tuple[int, int]:
    """The first and last day. With no `since`, it is a week; nothing later than today counts."""
    last = today if until is None else whole("until", until, least=-LARGEST)
    first = None if since is None else whole("since", since, least=-LARGEST)
    if first is not None and until is not None and first > last:
        raise InputError(f"since is day {first:,}, which is later than until, day {last:,}")
    last = min(last, today)
    first = min(max(last - WEEK + 1, 0), last) if first is None else first
    return first, max(first, last)


def news(
    narrator: Narrator,
    days: tuple[int, int],
    entries: Sequence[ChronicleEntry],
    stories: Sequence[Story],
    most: int = MOST_ENTRIES,
    most_stories: int = MOST_STORIES,
) -> list[Passage]:
    """The entries in order; of more than `most`, only the weightiest."""
    first, last = map(narrator.date, days)
    if days[0] == days[1]:
        lines = [narrator.heading(phrases.NEWS_OF_DAY, date=last), BLANK]
    else:
        lines = [narrator.heading(phrases.NEWS, first=first, last=last), BLANK]
    chosen = [[each] for each in entries]
    if len(entries) > most:
        chosen = sorted(weightiest(entries, most), key=lambda same: same[0].id)
    lines += [narrator.repeated(narrator.telling(phrases.DATED, same[0]), same) for same in chosen]
    lines += narrator.counting(phrases.LEFT_OUT, len(entries) - sum(map(len, chosen)))
    if stories:
        return [*lines, *[BLANK] * bool(entries), *talk(narrator, stories, most_stories)]
    return lines if entries else [*lines, Passage(narrator.sentence(phrases.NO_NEWS))]


def talk(narrator: Narrator, stories: Sequence[Story], most: int) -> list[Passage]:
    """The first `most` stories, each with the day on which it was found."""
    told = [narrator.telling(phrases.DATED, each) for each in stories[:most]]
    return [
        narrator.heading(phrases.STORIES),
        BLANK,
        *(told or [Passage(narrator.sentence(phrases.NO_NEWS))]),
        *narrator.counting(phrases.MORE_STORIES, len(stories) - len(told)),
    ]
