"""Favours, which build up between people who think well of each other."""

from collections.abc import Hashable

from folkways.engine.days import Apply, Step
from folkways.engine.parts import Parts
from folkways.engine.questions import Question

DEFAULT_FAVOUR_INTERVAL = 30
_BATCH = 100


class Favours:
    """Reviews each person once an interval, and adds a favour where the rules say one is owed."""

    name = "favours"

    def __init__(self, parts: Parts) -> None:
        self._state, book = parts.state, parts.book
        self._interval = Question(book, "favour_interval")
        self._owes = Question(book, "owes")

    def decide(self, _: object, step: Step) -> Apply | None:
        state = self._state
        interval = max(1, int(self._interval.largest(DEFAULT_FAVOUR_INTERVAL)))
        first = step.day % interval + step.index * _BATCH * interval
        last = first + _BATCH * interval
        step.more = last < len(state.people.members)
        owed: dict[tuple[Hashable, Hashable], None] = {}
        for person in state.people.members[first:last:interval]:
            alive = person is not None and person not in state.people.gone
            for row in self._owes.ask(person) if alive else ():
                relationship = state.relationships.get(person, row[1])
                if relationship and relationship.favours < self._owes.number(row, 2):
                    owed[person, row[1]] = None

        def apply() -> None:
            for who, toward in owed:
                state.relationships.owe(who, toward, 1)

        return apply if owed else None
