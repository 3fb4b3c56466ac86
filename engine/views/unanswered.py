"""Remembers the people about whom a question has no answer, until a change could give it one.

Unlike a view it never asks by itself, so it cannot cost much more than asking every time would.
"""

from itertools import compress

from folkways.engine.logic import Rulebook
from folkways.engine.logic.footprint import footprint
from folkways.engine.logic.questions import asking
from folkways.engine.logic.rulebook import find_predicate
from folkways.engine.schema import Signature
from folkways.engine.state.changes import Key
from folkways.engine.state.store import State
from folkways.engine.views.dependencies import Influence, influences
from folkways.engine.views.thresholds import thresholds

_MOST_CHANGES = 5000
"""More than these would take too long for one step, so everyone is asked about again."""


class Unanswered:
    """For a question that is given a person as its first argument, and is no matter of belief."""

    def __init__(self, state: State, book: Rulebook, question: Signature) -> None:
        self._state, self._book, self._question = state, book, question
        self._rules: tuple[object, int] = (None, 0)
        self._influences: list[Influence] | None = None
        self._cursor = state.changes.cursor(())
        self._open = bytearray()
        """By a member's number: 0 if the question is known to have no answer."""

    @property
    def remembers(self) -> bool:
        """False if the rules read something that can change unrecorded."""
        self._follow_rules()
        return self._influences is not None

    def worth_asking(self, numbers: range) -> list[int]:
        """Those of these members' numbers that may have an answer now."""
        if not self.remembers:
            return [*numbers]
        if (changed := self._cursor.take()) != {}:
            self._reopen(changed)
        self._open += b"\1" * (len(self._state.people.members) - len(self._open))
        return [*compress(numbers, self._open[numbers.start : numbers.stop : numbers.step])]

    def close(self, number: int) -> None:
        """Says that someone whom `worth_asking` has just listed has no answer, or is gone."""
        if self._influences is not None:
            self._open[number] = 0

    def _reopen(self, changed: dict[str, list[Key]] | None) -> None:
        if changed is None or sum(map(len, changed.values())) > _MOST_CHANGES:
            return self._open.clear()
        touched = [*changed.get("person", ())]
        for influence in self._influences or ():
            keys = [*influence.keys(changed.get(influence.topic, ()))]
            if keys and influence.columns[:1] != (0,):
                return self._open.clear()
            touched += keys
        numbers, known = self._state.people.numbers, len(self._open)
        for key in touched:
            if (number := numbers.get(key[0], known)) < known:
                self._open[number] = 1
        return None

    def _follow_rules(self) -> None:
        book, state = self._book, self._state
        if self._rules[0] is book.loaded and self._rules[1] == len(book.primitives.followed):
            return
        self._influences = []
        if predicate := find_predicate(book.program, self._question.name, self._question.arity):
            rule = asking(predicate, ())
            tested, uses = thresholds(book.program, rule), footprint(book.program, rule)
            state.relationships.add_thresholds(tested or ())
            self._influences = influences(uses, book.primitives, state, by_thresholds=bool(tested))
        topics = {each.topic for each in self._influences or ()}
        self._cursor = state.changes.cursor(topics | {"person"})
        self._rules = (book.loaded, len(book.primitives.followed))
        self._open.clear()
