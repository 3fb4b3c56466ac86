"""Events that come of a situation: one for each row of `triggers` that has begun to hold."""

from functools import partial
from typing import Any

from folkways.engine.acts.effects import Effect, Join, Schedule
from folkways.engine.days import Apply, Step
from folkways.engine.logic.program import Rule
from folkways.engine.logic.questions import asking
from folkways.engine.logic.rulebook import find_predicate
from folkways.engine.parts import Parts
from folkways.engine.questions import Question, Row
from folkways.engine.schema import NOBODY
from folkways.engine.state.events import Details, Plan
from folkways.engine.views.view import STEP_EFFORT, View


class Triggers:
    """The first step raises the events, and then forgets the rows that ran out this morning.

    A second looks again, so that a trigger that saw such a row can fire once more tomorrow.
    """

    name = "triggers of rules"

    def __init__(self, parts: Parts) -> None:
        self._parts, self._state, self._book = parts, parts.state, parts.book
        self._triggers = Question(parts.book, "triggers")
        self._worded = Question(parts.book, "triggers", (0, 1, 2), worded=True)
        self._views: tuple[object, list[View[None]]] = (None, [])
        """The rules in force, and a view of each that gives triggers."""

    def decide(self, _: object, step: Step) -> Apply | None:
        facts = self._state.facts
        if not self._triggers.defined:
            self._views = (None, [])
            return self.give_up if facts.have_run_out() else None
        rows, effort = set[Row](), STEP_EFFORT
        for view in self._current_views():
            view.look()
            if (effort := view.ask(effort)) <= 0:
                step.repeat = True
                return None
            rows.update(view.rows)
        if step.index:
            return partial(facts.see_triggers, facts.triggered & rows)
        step.more = facts.have_run_out()
        effects = self._events(list(rows - facts.triggered), step.day)
        seen = None if rows == facts.triggered else frozenset(rows)

        def apply() -> None:
            self._parts.apply(effects)
            if seen is not None:
                facts.see_triggers(seen)
            facts.forget_run_out()

        return apply

    def warm_up(self) -> None:
        for view in self._current_views() if self._triggers.defined else ():
            view.look()

    def give_up(self) -> None:
        self._state.facts.forget_run_out()

    def _current_views(self) -> list[View[None]]:
        """Each rule has its own, so that one which reads the day makes no other stale."""
        if self._views[0] is not (program := self._book.program):
            predicate = find_predicate(program, self._triggers.key, 3)
            assert predicate
            is_stored = predicate.facts or predicate.primitive
            rules = [asking(predicate, ())] if is_stored else predicate.rules
            self._views = program, [self._view_of(each) for each in rules]
        return self._views[1]

    def _view_of(self, rule: Rule) -> View[None]:
        return View(self._state, self._book, lambda: rule, lambda _: None, daily=True)

    def _events(self, rows: list[Row], day: int) -> list[Effect]:
        people, joining = self._state.people, dict[Any, None]()
        plans = []
        for row in sorted(rows, key=self._book.program.values.order):
            for place in (1, 2):
                if row[place] not in people.numbers and row[place] != NOBODY:
                    if self._parts.judge.closed or row[place] is None:
                        raise self._triggers.fault(row, place, "a person or `nobody`")
                    joining[row[place]] = None
            actor, target = (None if each == NOBODY else each for each in row[1:])
            if actor not in people.players:
                action, gone = self._triggers.word(row, 0), actor in people.gone
                details, grounds = self._particulars(row)
                plans.append(Plan(action, actor, target, details, posthumous=gone, grounds=grounds))
        return [*map(Join, joining), *[Schedule(day, plan) for plan in plans]]

    def _particulars(self, row: Row) -> tuple[Details, tuple[int, ...]]:
        """The details, and the entries behind the ways to derive the row that agree with them.

        Of several ways with details, the earliest rule's count, and then the lowest.
        """
        judge, order = self._parts.judge, self._book.program.values.order
        ways = [
            (origin, values[len(origin.names) :], judge.kinds.details(origin, values))
            for _, origin, values in self._worded.ask(*row)
        ]
        offered = [(origin.index, own) for origin, _, own in ways if own]
        details = min(offered, key=order)[1] if offered else ()
        if not judge.chronicler.at_work:
            return details, ()
        agreeing = [(origin, (*row, *more)) for origin, more, own in ways if own in ((), details)]
        return details, judge.chronicler.grounds(agreeing)
