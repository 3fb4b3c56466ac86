"""Works out which cached answers of a predicate a set of changes could have touched."""

from collections.abc import Hashable
from dataclasses import dataclass

from folkways.engine.logic import Rulebook
from folkways.engine.schema import PRIMITIVES, QUESTIONS

Pattern = tuple[int, ...]
"""Which of the predicate's people are known. The empty pattern stands for every answer."""
Stale = dict[Pattern, dict[tuple[Hashable, ...], None]]

Changes = dict[str, dict[tuple[Hashable, ...], None]]


@dataclass(frozen=True, slots=True)
class Footprint:
    daily: bool
    """It reads the date."""
    volatile: bool
    """It reads something that can change at any moment unseen, such as the game's own objects."""
    reads: frozenset[tuple[str, Pattern, tuple[int, ...]]]
    """A topic, the head positions that its keys fix, and the parts of the key that fix them."""

    @classmethod
    def of(cls, book: Rulebook, name: str, people: int) -> "Footprint":
        """`people` is how many of the predicate's arguments, from the first, are people."""
        daily, volatile, reads = False, False, set()
        for use in book.footprint(name, arity=QUESTIONS[name].arity):
            followed = PRIMITIVES[use.name].changed_by if use.standard else None
            volatile = volatile or followed is None
            for each in followed or ():
                heads = [None if place is None else use.positions[place] for place in each.places]
                fixed = {h: part for part, h in enumerate(heads) if h is not None and h < people}
                pattern = tuple(sorted(fixed))
                reads.add((each.topic, pattern, tuple(fixed[head] for head in pattern)))
        return cls(daily, volatile, frozenset(reads))

    def mark(self, changes: Changes, stale: Stale, *, new_day: bool) -> None:
        if new_day and self.daily:
            stale[()] = {(): None}
        for topic, pattern, parts in self.reads:
            if keys := changes[topic]:
                keys = {tuple([key[part] for part in parts]): None for key in keys}
                stale.setdefault(pattern, {}).update(keys)
