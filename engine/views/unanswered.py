"""Remembers the people about whom a question has no answer, until a change could give it one.

Unlike a view it never asks by itself, so it cannot cost much more than asking every time would.
"""

from itertools import compress

from folkways.engine.logic import Rulebook
from folkways.engine.schema import Signature
from folkways.engine.state.store import State
from folkways.engine.views.affected import Affected


class Unanswered:
    """For a question that is given a person as its first argument."""

    def __init__(self, state: State, book: Rulebook, question: Signature) -> None:
        self._people, self._affected = state.people, Affected(state, book, question)
        self._open = bytearray()
        """By a member's number: 0 if the question is known to have no answer."""

    @property
    def remembers(self) -> bool:
        """False if the rules read something that can change unrecorded."""
        return self._affected.can_tell

    def worth_asking(self, numbers: range) -> list[int]:
        """Those of these members' numbers that may have an answer now."""
        if not self.remembers:
            return [*numbers]
        if (people := self._affected.take()) is None:
            self._open.clear()
        self._open += b"\1" * (len(self._people.members) - len(self._open))
        for person in people or ():
            if (number := self._people.numbers.get(person)) is not None:
                self._open[number] = 1
        return [*compress(numbers, self._open[numbers.start : numbers.stop : numbers.step])]

    def close(self, number: int) -> None:
        """Says that someone whom `worth_asking` has just listed has no answer, or is gone."""
        if number < len(self._open):
            self._open[number] = 0
