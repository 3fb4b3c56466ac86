"""Finds all the rows of `triggers` that hold, in as many steps as that takes."""

from folkways.engine.logic import Rulebook
from folkways.engine.logic.footprint import footprint
from folkways.engine.logic.program import Predicate, Row, Rule
from folkways.engine.logic.questions import asking
from folkways.engine.state.store import State
from folkways.engine.views.dependencies import influences
from folkways.engine.views.sweep import Sweep
from folkways.engine.views.view import STEP_EFFORT, View

WORK_IN_A_STEP = 1_000
"""In steps of the budget: about a millisecond."""
DIVIDED_FROM = 2_000
"""In a smaller society, each rule is asked whole."""
_PEOPLE = (1, 2)


class Holding:
    """A cache for the rules now in force. Each has its own view, or else its own sweep."""

    def __init__(self, state: State, book: Rulebook, predicate: Predicate) -> None:
        self._state, self._book = state, book
        self._made_for = self._circumstances()
        self._views: list[View[None]] = []
        self._sweeps: list[Sweep] = []
        is_stored = predicate.facts or predicate.primitive
        for rule in [asking(predicate, ())] if is_stored else predicate.rules:
            self._add(rule)
        self._under_way: tuple[int, object] | None = None
        self._resumes: object = None
        """The same as `_under_way`, unless a rollback has undone the step that began the sweeps."""

    @property
    def is_current(self) -> bool:
        return self._made_for == self._circumstances()

    def warm_up(self) -> None:
        for view in self._views:
            view.look()

    def rows(self) -> set[Row] | None:
        """None if it needs another step."""
        book, effort = self._book, STEP_EFFORT
        for view in self._views:
            view.look()
            if (effort := view.ask(effort)) <= 0:
                return None
        under_way = self._under_way
        if not (under_way and under_way is self._resumes and under_way[0] == self._state.day):
            for sweep in self._sweeps:
                sweep.restart()
        # Only a step that stops in good order lets the next go on from there.
        self._under_way, limit = None, book.spent + WORK_IN_A_STEP
        divides = self._made_for[-1]
        for sweep in self._sweeps:
            if (divides and book.spent >= limit) or not sweep.ask(limit - book.spent):
                self._under_way = self._state.day, object()
                self._state.trail.assign(self, "_resumes", self._under_way)
                return None
        return set[Row]().union(*[v.rows for v in self._views], *[s.rows for s in self._sweeps])

    def _circumstances(self) -> tuple[object, int, bool]:
        book, large = self._book, len(self._state.people.members) >= DIVIDED_FROM
        return book.loaded, len(book.primitives.followed), large

    def _add(self, rule: Rule) -> None:
        state, book = self._state, self._book
        found = influences(
            footprint(book.program, rule), book.primitives, state, by_thresholds=False
        )
        if found is None or any(each.topic == "day" for each in found):
            self._sweeps.append(Sweep(book, rule, _PEOPLE, divides=self._made_for[-1]))
        else:
            self._views.append(View(state, book, lambda: rule, lambda _: None))
