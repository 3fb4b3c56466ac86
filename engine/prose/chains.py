"""What led to an entry, told from how it began."""

from collections.abc import Sequence

from folkways.engine.prose.narrator import BLANK, Narrator, Passage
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
    """Past `most` causes, it tells of both ends of the main line, and counts the others."""
    lines, end = [narrator.heading(phrases.CHAIN), BLANK], web[-1]
    if len(web) == 1:
        alone = narrator.telling(phrases.ON_DAY, end)
        return [*lines, alone, Passage(narrator.sentence(phrases.NO_CAUSE))]
    told, skipped = (web, []) if len(web) <= most + 1 else _shortened(web, most)
    before = None
    for entry in told:
        if before and skipped and before.id < skipped[0].id < entry.id:
            lines += narrator.counting(phrases.STEPS_BETWEEN, len(skipped))
        lines.append(
            narrator.telling(phrases.AND_SO if entry is end else _link(before, entry), entry)
        )
        before = entry
    return lines + narrator.counting(phrases.OTHER_CAUSES, len(web) - len(told) - len(skipped))


def _link(before: ChronicleEntry | None, entry: ChronicleEntry) -> Phrase:
    if before is None:
        return phrases.BEGAN
    if before.id in entry.causes:
        return phrases.BECAUSE
    return phrases.THEN if entry.causes else phrases.BESIDES


def _shortened(
    web: Sequence[ChronicleEntry], most: int
) -> tuple[Sequence[ChronicleEntry], Sequence[ChronicleEntry]]:
    """What is told, and the stretch of the main line that is passed over.

    A line that is too long keeps its first third. One that leaves room is joined by the entry's
    own causes, and then the weightiest others.
    """
    line = _main_line(web)
    if (over := len(line) - 1 - most) > 0:
        start = max(most // 3, 1)
        return [*line[:start], *line[start + over :]], line[start : start + over]
    ids, nearest = {each.id for each in line}, web[-1].causes
    ranked = sorted(web, key=lambda e: (e.id in ids, e.id in nearest, e.weight, e.id))
    return sorted(ranked[-most - 1 :], key=lambda each: each.id), []


def _main_line(web: Sequence[ChronicleEntry]) -> list[ChronicleEntry]:
    """The weightiest way from the first entry to the last, each step a cause of the next."""
    weights = {web[0].id: web[0].weight}
    came_from: dict[int, int] = {}
    for entry in web[1:]:
        if reached := [each for each in entry.causes if each in weights]:
            came_from[entry.id] = max(reached, key=weights.__getitem__)
            weights[entry.id] = weights[came_from[entry.id]] + entry.weight
    ids = [web[-1].id]
    while ids[-1] in came_from:
        ids.append(came_from[ids[-1]])
    on_line = set(ids)
    return [each for each in web if each.id in on_line]
