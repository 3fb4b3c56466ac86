"""Tells a reader whose answers to some questions the latest changes could have altered."""

from collections.abc import Hashable, Sequence

from folkways.engine.logic import Rulebook
from folkways.engine.logic.footprint import footprint
from folkways.engine.logic.questions import asking
from folkways.engine.logic.rulebook import find_predicate
from folkways.engine.schema import Signature
from folkways.engine.state.store import State
from folkways.engine.views.dependencies import Influence, influences
from folkways.engine.views.minds import reads_events
from folkways.engine.views.thresholds import thresholds

_MOST_CHANGES = 5000
"""More than these would take too long for one step, so everyone counts as affected."""


class Affected:
    """For questions that are given a person as their first argument."""

    def __init__(self, state: State, book: Rulebook, *questions: Signature) -> None:
        self._state, self._book, self._questions = state, book, questions
        self._rules: tuple[object, int] = (None, 0)
        self._influences: list[Influence] | None = None
        self._cursor = state.changes.cursor(())
        self._rules_changed = False

    @property
    def can_tell(self) -> bool:
        """False if the rules read something that can change unrecorded."""
        book = self._book
        if self._rules[0] is not book.loaded or self._rules[1] != len(book.primitives.followed):
            self._follow_rules()
        return self._influences is not None

    def take(self) -> Sequence[Hashable] | None:
        """Those affected since the last call, perhaps repeated. None if it could be anyone."""
        if not self.can_tell:
            return None
        changed = self._cursor.take()
        if self._rules_changed or changed is None:
            self._rules_changed = False
            return None
        if not changed:
            return ()
        if sum(map(len, changed.values())) > _MOST_CHANGES:
            return None
        touched = [*changed.get("person", ())]
        for influence in self._influences or ():
            keys = [*influence.keys(changed.get(influence.topic, ()))]
            if keys and influence.columns[:1] != (0,):
                return None
            touched += keys
        return [key[0] for key in touched]

    def _follow_rules(self) -> None:
        book, found = self._book, [*map(self._influences_on, self._questions)]
        known = [each for some in found for each in some or ()]
        self._influences = None if None in found else known
        topics = {each.topic for each in self._influences or ()}
        self._cursor = self._state.changes.cursor(topics | {"person"})
        self._rules, self._rules_changed = (book.loaded, len(book.primitives.followed)), True

    def _influences_on(self, question: Signature) -> list[Influence] | None:
        book, state = self._book, self._state
        if not (predicate := find_predicate(book.program, question.name, question.arity)):
            return []
        rule = asking(predicate, ())
        tested, uses = thresholds(book.program, rule), footprint(book.program, rule)
        if question.minds and reads_events(uses):
            return None
        state.relationships.add_thresholds(tested or ())
        return influences(uses, book.primitives, state, by_thresholds=bool(tested))
