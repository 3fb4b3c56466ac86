"""What led to an entry, told from how it began."""

from collections.abc import Sequence
from heapq import nlargest
from itertools import pairwise

from folkways.engine.prose.narrator import BLANK, Narrator, Passage
from folkways.engine.prose.threads import main_line, thread_of
from folkways.engine.state.entries import ChronicleEntry
from folkways.engine.text import phrases
from folkways.engine.text.phrases import Phrase

MOST_CAUSES = 12


def web_of(narrator: Narrator, number: int) -> list[ChronicleEntry]:
    """All that led to the entry with this id, the oldest first, and last the entry itself."""
    causes = narrator.source.causes_of(number, according_to=narrator.according_to)
    day = narrator.view.entries[number].day
    return [*causes, *[each for each in narrator.entries(None, day, day) if each.id == number]]


def chain(
    narrator: Narrator, web: Sequence[ChronicleEntry], most: int = MOST_CAUSES
) -> list[Passage]:
    """The story, and then its background, as far as there is room among `most` causes."""
    lines, thread = [narrator.heading(phrases.CHAIN), BLANK], thread_of(web, narrator.wrongs)
    told, skipped = (thread, []) if len(thread) <= most + 1 else _shortened(thread, most)
    lines += _steps(narrator, told, skipped)
    if len(web) == 1:
        return [*lines, Passage(narrator.sentence(phrases.NO_CAUSE))]
    in_thread = {each.id for each in thread}
    others = [each for each in web if each.id not in in_thread]
    background = nlargest(most + 1 - len(told), others, key=lambda each: (each.weight, each.id))
    background.sort(key=lambda each: each.id)
    lines += [narrator.telling(phrases.BACKGROUND, each) for each in background]
    untold = len(web) - len(told) - len(skipped) - len(background)
    return lines + narrator.counting(phrases.OTHER_CAUSES, untold)


def _steps(
    narrator: Narrator, told: Sequence[ChronicleEntry], skipped: Sequence[ChronicleEntry]
) -> list[Passage]:
    if len(told) == 1:
        return [narrator.telling(phrases.ON_DAY, told[0])]
    lines = [narrator.telling(phrases.BEGAN, told[0])]
    for before, entry in pairwise(told):
        if skipped and before.id < skipped[0].id < entry.id:
            lines += narrator.counting(phrases.STEPS_BETWEEN, len(skipped))
        link = phrases.AND_SO if entry is told[-1] else _link(before, entry)
        lines.append(narrator.telling(link, entry))
    return lines


def _link(before: ChronicleEntry, entry: ChronicleEntry) -> Phrase:
    if before.id in entry.causes:
        return phrases.BECAUSE
    return phrases.THEN if entry.causes else phrases.BESIDES


def _shortened(
    thread: Sequence[ChronicleEntry], most: int
) -> tuple[Sequence[ChronicleEntry], Sequence[ChronicleEntry]]:
    """What is told, and the stretch of the main line that is passed over.

    A line that is too long keeps its first third. One that leaves room is joined by the entry's
    own causes, and then the weightiest others.
    """
    line = main_line(thread)
    if (over := len(line) - 1 - most) > 0:
        start = max(most // 3, 1)
        return [*line[:start], *line[start + over :]], line[start : start + over]
    ids, nearest = {each.id for each in line}, thread[-1].causes
    ranked = sorted(thread, key=lambda e: (e.id in ids, e.id in nearest, e.weight, e.id))
    return sorted(ranked[-most - 1 :], key=lambda each: each.id), []
