"""Which of an entry's causes make its story, and which are only background.

The chronicle keeps every cause: a culprit's engagement is one, if it gave them the relative whom
they avenged. Nobody would begin the story there.
"""

from collections.abc import Collection, Sequence

from folkways.engine.state.entries import ChronicleEntry


def thread_of(web: Sequence[ChronicleEntry], wrongs: Collection[str]) -> list[ChronicleEntry]:
    """The story of the last entry of `web`, the oldest first, each with only its telling causes.

    It begins where the main line does. `wrongs` are the actions that have a victim.
    """
    by_id, wanted, thread = {each.id: each for each in web}, {web[-1].id}, []
    for entry in reversed(web):
        if entry.id in wanted:
            causes = [by_id[each] for each in entry.causes if each in by_id]
            telling = tuple([each.id for each in _telling(causes, entry, wrongs)])
            wanted.update(telling)
            thread.append(entry._replace(causes=telling))
    thread.reverse()
    start = main_line(thread)[0].id
    return [each for each in thread if each.id >= start]


def main_line(thread: Sequence[ChronicleEntry]) -> list[ChronicleEntry]:
    """The weightiest way to the last entry, from cause to cause. The oldest wins ties."""
    weights: dict[int, float] = {}
    came_from: dict[int, int] = {}
    for entry in thread:
        weights[entry.id] = entry.weight
        if reached := [each for each in entry.causes if each in weights]:
            came_from[entry.id] = max(reached, key=weights.__getitem__)
            weights[entry.id] += weights[came_from[entry.id]]
    ids = [thread[-1].id]
    while ids[-1] in came_from:
        ids.append(came_from[ids[-1]])
    on_line = set(ids)
    return [each for each in thread if each.id in on_line]


def _telling(
    causes: Sequence[ChronicleEntry], entry: ChronicleEntry, wrongs: Collection[str]
) -> list[ChronicleEntry]:
    """An entry whose details name a cause, as a trial's do, is about that and what came after."""
    people, named = set(entry.people), [value for _, value in entry.details]
    if subjects := [each for each in causes if each.id in named]:
        later = [e for e in causes if e.id > subjects[0].id and people.intersection(e.people)]
        return [each for each in causes if each in subjects or each in later]

    def is_close(cause: ChronicleEntry) -> bool:
        """Anyone at all may be blamed for a secret, or be moved by a death."""
        enough = 0 if cause.secret or cause.action == "death" else 2 - (cause.action in wrongs)
        return len(people.intersection(cause.people)) >= enough

    return list(filter(is_close, causes)) or [e for e in causes if entry.target in e.people]
