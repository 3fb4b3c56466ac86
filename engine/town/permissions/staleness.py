"""Works out which cached answers of a predicate a set of changes could have touched."""

from collections.abc import Hashable
from dataclasses import dataclass
from operator import itemgetter

from folkways.engine.logic import Rulebook
from folkways.engine.schema import QUESTIONS
from folkways.engine.state.changes import Changes, Topic

Pattern = tuple[int, ...]
"""Which of the predicate's people are known. The empty pattern stands for every answer."""
Stale = dict[Pattern, dict[tuple[Hashable, ...], None]]

# For each standard primitive that the journal follows: its topic, and the arguments in its keys.
_FOLLOWED: dict[str, tuple[Topic, tuple[int, ...]]] = {
    **dict.fromkeys(("knows", "link", "valence", "history", "favours"), ("relationship", (0, 1))),
    **dict.fromkeys(("parent", "spouse"), ("family", (0, 1))),
    **dict.fromkeys(
        ("person", "player", "died", "born", "trait", "gender", "background"), ("person", (0,))
    ),
    **dict.fromkeys(("role", "sells"), ("role", (0,))),
    "did": ("deed", (0, 2)),
    "event": ("deed", (2, 3)),
}
_CONSTANT = frozenset({"good"})
_DAILY = frozenset({"today", "age"})
_PARTS = {
    (): itemgetter(slice(0)),
    (0,): itemgetter(slice(1)),
    (1,): itemgetter(slice(1, 2)),
    (1, 0): itemgetter(1, 0),
}


@dataclass(frozen=True, slots=True)
class Footprint:
    daily: bool
    """It reads the date."""
    volatile: bool
    """It reads something that can change at any moment unseen, such as the game's own objects."""
    reads: frozenset[tuple[Topic, Pattern, tuple[int, ...]]]
    """A topic, the head positions that its keys fix, and the parts of the key that fix them."""

    @classmethod
    def of(cls, book: Rulebook, name: str, people: int) -> "Footprint":
        """`people` is how many of the predicate's arguments, from the first, are people."""
        daily, volatile, reads = False, False, set()
        for use in book.footprint(name, arity=QUESTIONS[name].arity):
            if use.standard and use.name in _FOLLOWED:
                topic, arguments = _FOLLOWED[use.name]
                fixed = {
                    head: part
                    for part, head in enumerate(use.positions[each] for each in arguments)
                    if head is not None and head < people
                }
                pattern = tuple(sorted(fixed))
                reads.add((topic, pattern, tuple(fixed[head] for head in pattern)))
            elif use.standard and use.name in _DAILY:
                daily = True
            elif not (use.standard and use.name in _CONSTANT):
                volatile = True
        return cls(daily, volatile, frozenset(reads))

    def mark(self, changes: Changes, stale: Stale, *, new_day: bool) -> None:
        if new_day and self.daily:
            stale[()] = {(): None}
        for topic, pattern, parts in self.reads:
            if keys := changes[topic]:
                if parts != (0, 1):
                    keys = dict.fromkeys(map(_PARTS[parts], keys))
                stale.setdefault(pattern, {}).update(keys)
