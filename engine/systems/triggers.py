"""Events that come of a situation: one for each row of `triggers` that has begun to hold."""

import sys
from functools import partial

from folkways.engine.acts.effects import Join, Schedule
from folkways.engine.days import Apply, Step
from folkways.engine.errors import InputError
from folkways.engine.logic.rulebook import find_predicate
from folkways.engine.parts import Parts
from folkways.engine.questions import Question, Row
from folkways.engine.schema import NOBODY
from folkways.engine.state.events import Plan
from folkways.engine.views.holding import Holding

_RAISED_IN_A_STEP = 4
_FORGOTTEN_IN_A_STEP = 100
_FEW_ROWS = 30
_NO_ONE = -1

Begun = tuple[str, int, int]
"""An action, with the numbers of its actor and its target."""


class Triggers:
    """The first step finds the rows that have begun to hold, and the next ones raise their events.

    Then the rows of state that ran out this morning are forgotten. A last step looks again, so that
    a trigger that saw such a row can fire once more tomorrow.
    """

    name = "triggers of rules"
    saved_as = tuple[Begun, ...] | None

    def __init__(self, parts: Parts) -> None:
        self._parts, self._state, self._book = parts, parts.state, parts.book
        self._triggers = Question(parts.book, "triggers")
        self._worded = Question(parts.book, "triggers", (0, 1, 2), worded=True)
        self._kept: Holding | None = None
        self._waiting: tuple[Begun, ...] = ()

    def state(self) -> tuple[Begun, ...] | None:
        return self._waiting or None

    def restore(self, state: tuple[Begun, ...] | None) -> None:
        members = len(self._state.people.members)
        if not all(_NO_ONE <= number < members for each in state or () for number in each[1:]):
            raise InputError("a trigger names someone who is not in the society")
        self._waiting = state or ()

    def decide(self, _: object, step: Step) -> Apply | None:
        facts = self._state.facts
        if not self._triggers.defined:
            self._kept = None
            step.more = facts.have_run_out()
            return self._drop_waiting if self._waiting or step.more else None
        if step.index and self._waiting:
            step.more = len(self._waiting) > _RAISED_IN_A_STEP or facts.have_run_out()
            due = map(self._row, self._waiting[:_RAISED_IN_A_STEP])
            return partial(self._raise, step.day, [(row, self._plan(row)) for row in due])
        if step.index and facts.have_run_out():
            step.more = True
            return partial(facts.forget_run_out, _FORGOTTEN_IN_A_STEP)
        if step.index and len(facts.triggered) <= _FEW_ROWS:
            return partial(facts.see_triggers, [r for r in facts.triggered if self._worded.ask(*r)])
        if (rows := self._holding().rows()) is None:
            step.repeat = True
            return None
        if step.index:
            return partial(facts.see_triggers, facts.triggered & rows)
        begun, joining = self._checked(rows - facts.triggered)
        step.more = bool(begun) or facts.have_run_out()
        return partial(self._see, rows, begun, joining)

    def warm_up(self) -> None:
        if self._triggers.defined:
            self._holding().warm_up()

    def give_up(self) -> None:
        self._drop_waiting()
        self._state.facts.forget_run_out(sys.maxsize)

    def _drop_waiting(self) -> None:
        """What was still to be raised is seen afresh tomorrow."""
        facts = self._state.facts
        if self._waiting:
            facts.see_triggers(facts.triggered.difference(map(self._row, self._waiting)))
        self._wait_with(())

    def _holding(self) -> Holding:
        if self._kept is None or not self._kept.is_current:
            predicate = find_predicate(self._book.program, self._triggers.key, 3)
            assert predicate
            self._kept = Holding(self._state, self._book, predicate)
        return self._kept

    def _checked(self, rows: set[Row]) -> tuple[list[Row], list[Join]]:
        """Those that raise an event, in order, and the strangers whom the rows name."""
        people, begun, joining = self._state.people, [], {}
        for row in self._holding().in_order(rows):
            for place in (1, 2):
                if row[place] not in people.numbers and row[place] != NOBODY:
                    if self._parts.judge.closed or row[place] is None:
                        raise self._triggers.fault(row, place, "a person or `nobody`")
                    joining[row[place]] = Join(row[place])
            if row[1] not in people.players:
                begun.append((self._triggers.word(row, 0), *row[1:]))
        return begun, list(joining.values())

    def _see(self, rows: set[Row], begun: list[Row], joining: list[Join]) -> None:
        if joining:
            self._parts.apply(joining)
        if rows != self._state.facts.triggered:
            self._state.facts.see_triggers(rows)
        number = self._state.people.numbers.get
        self._wait_with(tuple([(a, number(b, _NO_ONE), number(c, _NO_ONE)) for a, b, c in begun]))

    def _raise(self, day: int, plans: list[tuple[Row, Plan | None]]) -> None:
        """A row with no plan counts as unseen, so that it fires if it comes to hold again."""
        self._parts.apply([Schedule(day, plan) for _, plan in plans if plan])
        if lapsed := [row for row, plan in plans if not plan]:
            self._state.facts.see_triggers(self._state.facts.triggered.difference(lapsed))
        self._wait_with(self._waiting[_RAISED_IN_A_STEP:])

    def _wait_with(self, waiting: tuple[Begun, ...]) -> None:
        self._state.trail.assign(self, "_waiting", waiting)
        if not waiting:
            self._state.facts.forget_run_out(_FORGOTTEN_IN_A_STEP)

    def _row(self, begun: Begun) -> Row:
        members = self._state.people.members
        return begun[0], *[NOBODY if each == _NO_ONE else members[each] for each in begun[1:]]

    def _plan(self, row: Row) -> Plan | None:
        """None if the game has made the row cease to hold, while the day was paused.

        Of several ways to derive it with details, the earliest rule's count, and then the lowest.
        Its grounds are the entries behind the ways that agree with those.
        """
        judge = self._parts.judge
        ways = [
            (origin, values[len(origin.names) :], judge.kinds.details(origin, values))
            for _, origin, values in (() if None in row else self._worded.ask(*row))
        ]
        if not ways:
            return None
        offered = [(origin.index, own) for origin, _, own in ways if own]
        details = min(offered, key=self._book.program.values.order)[1] if offered else ()
        agreeing = [(origin, (*row, *more)) for origin, more, own in ways if own in ((), details)]
        grounds = judge.chronicler.grounds(agreeing) if judge.chronicler.at_work else ()
        actor, target = (None if each == NOBODY else each for each in row[1:])
        gone = actor in self._state.people.gone
        return Plan(row[0], actor, target, details, posthumous=gone, grounds=grounds)
