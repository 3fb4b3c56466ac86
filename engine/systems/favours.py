"""Favours, which build up between people who think well of each other."""

from collections.abc import Hashable
from contextlib import suppress

from folkways.engine.days import Apply, Step
from folkways.engine.logic import RuleError
from folkways.engine.parts import Parts
from folkways.engine.questions import Question
from folkways.engine.schema import QUESTIONS
from folkways.engine.views.unanswered import Unanswered

DEFAULT_FAVOUR_INTERVAL = 30
_BATCH = 100
"""A save that is paused here counts its steps in these."""


class Favours:
    """Reviews each person once an interval, and adds a favour where the rules say one is owed."""

    name = "favours"

    def __init__(self, parts: Parts) -> None:
        self._state, book = parts.state, parts.book
        self._interval = Question(book, "favour_interval")
        self._owes = Question(book, "owes")
        self._owe_nobody = Unanswered(parts.state, book, QUESTIONS["owes"])

    def warm_up(self) -> None:
        """Finds who owes nobody. A fault is left for the day of that person's review."""
        if self._owe_nobody.remembers:
            with suppress(RuleError):
                self._owed(range(len(self._state.people.members)))

    def decide(self, _: object, step: Step) -> Apply | None:
        state = self._state
        interval = max(1, int(self._interval.largest(DEFAULT_FAVOUR_INTERVAL)))
        first = step.day % interval + step.index * _BATCH * interval
        last, members = first + _BATCH * interval, len(state.people.members)
        step.more = last < members
        owed = self._owed(range(first, min(last, members), interval))

        def apply() -> None:
            for who, toward in owed:
                state.relationships.owe(who, toward, 1)

        return apply if owed else None

    def _owed(self, numbers: range) -> dict[tuple[Hashable, Hashable], None]:
        """The pairs in which one of these members is short of what they owe."""
        people, relationships = self._state.people, self._state.relationships
        owed: dict[tuple[Hashable, Hashable], None] = {}
        for number in self._owe_nobody.worth_asking(numbers):
            person = people.members[number]
            rows = () if person is None or person in people.gone else self._owes.ask(person)
            if not rows:
                self._owe_nobody.close(number)
            for row in rows:
                relationship = relationships.get(person, row[1])
                if relationship and relationship.favours < self._owes.number(row, 2):
                    owed[person, row[1]] = None
        return owed
