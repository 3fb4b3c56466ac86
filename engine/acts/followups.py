"""Turns the rows of `follows` into planned events."""

from collections.abc import Collection, Hashable
from typing import Any

from folkways.engine.acts.effects import Schedule
from folkways.engine.acts.kinds import Kinds
from folkways.engine.acts.membership import Membership
from folkways.engine.logic import Rulebook
from folkways.engine.questions import Question
from folkways.engine.schema import NOBODY
from folkways.engine.state.events import Event, Plan
from folkways.engine.state.store import State

MAX_HOPS = 100


class Followups:
    def __init__(self, state: State, book: Rulebook, membership: Membership, kinds: Kinds) -> None:
        self._state, self._book, self._membership, self._kinds = state, book, membership, kinds
        self.question = Question(book, "follows", worded=True)

    def admit(self, found: list[Any]) -> None:
        self._membership.admit_named(self.question, [each[0] for each in found], (2, 3))

    def schedule(
        self, found: list[Any], event: Event, allowance: int, going: Collection[Hashable]
    ) -> list[Schedule]:
        """Counted from today. `going` are those who are about to die or leave town."""
        question, numbers = self.question, self._state.people.numbers
        hop = 1 if event.cause is None else event.detail("hop", 0) + 1
        if hop > MAX_HOPS:
            return []
        first = event.id if hop == 1 else event.detail("origin")
        details = (("cause", event.id), ("origin", first), ("hop", hop))
        distinct = {
            (row, self._kinds.details(origin, values) if origin.details else ()): None
            for row, origin, values in found
        }
        due = [
            (days, question.word(row, 1), row[2], None if row[3] == NOBODY else row[3], own)
            for row, own in distinct
            if (days := question.days(row, 4)) is not None
            if row[2] in numbers and (row[3] in numbers or row[3] == NOBODY)
        ]
        order = self._book.program.values.order
        due.sort(key=lambda e: (*e[:2], numbers[e[2]], numbers.get(e[3], -1), order(e[4])))
        del due[allowance:]
        share = allowance // max(len(due), 1) - 1
        schedules = []
        for days, action, actor, target, own in due:
            gone = actor in going or actor in self._state.people.gone
            new = Plan(
                action, actor, target, details + own, event.id, allowance=share, posthumous=gone
            )
            schedules.append(Schedule(self._state.day + days, new))
        return schedules
