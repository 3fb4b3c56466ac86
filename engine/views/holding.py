"""Finds all the rows of `triggers` that hold, in as many steps as that takes."""

from collections.abc import Hashable
from itertools import islice
from typing import Any

from folkways.engine.logic import Rulebook
from folkways.engine.logic.footprint import footprint
from folkways.engine.logic.program import Predicate, Row, Rule
from folkways.engine.logic.questions import asking
from folkways.engine.state.changes import Cursor
from folkways.engine.state.store import State
from folkways.engine.views.dependencies import every_change, influences
from folkways.engine.views.sweep import Sweep
from folkways.engine.views.view import STEP_EFFORT, UNLIMITED, View

WORK_IN_A_STEP = 1_000
"""In steps of the budget: about a millisecond."""
DIVIDED_FROM = 2_000
"""In a smaller society, each rule is asked whole."""
MOST_RESTARTS = 3
"""The sweeps then run in one step, so that a game which writes in each frame gets past them."""
_RANKED_IN_A_STEP = 100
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
        self._pause: Hashable = None
        """The moment at which the sweeps stopped short, if they did."""
        self._writes: Cursor | None = None
        """Every change since then."""
        self._steps = object()
        """Replaced at each such stop, through the trail, so that a rollback shows."""
        self._restarts = 0
        self._ranks: dict[Row, Any] = {}
        """The keys by which new rows are sorted, which take longer to make than the sort does."""

    @property
    def is_current(self) -> bool:
        return self._made_for == self._circumstances()

    def warm_up(self) -> None:
        for view in self._views:
            view.look()

    def rows(self) -> set[Row] | None:
        """None if it needs another step. A write between two steps makes the sweeps begin again."""
        book, effort = self._book, STEP_EFFORT
        for view in self._views:
            view.look()
            if (effort := view.ask(effort)) <= 0:
                return None
        # Only a step that stops in good order lets the next go on from there.
        pause, writes, self._pause, self._writes = self._pause, self._writes, None, None
        if not (writes and pause == self._moment() and writes.take() == {}):
            self._restarts = self._restarts + 1 if writes else 0
            self._ranks = {}
            for sweep in self._sweeps:
                sweep.restart()
        divides = self._made_for[-1] and self._restarts < MOST_RESTARTS
        limit = book.spent + (WORK_IN_A_STEP if divides else UNLIMITED)
        for sweep in self._sweeps:
            if book.spent >= limit or not sweep.ask(limit - book.spent):
                self._stop_short()
                return None
        rows = set[Row]().union(*[v.rows for v in self._views], *[s.rows for s in self._sweeps])
        if divides and not self._rank(rows - self._state.facts.triggered):
            self._stop_short()
            return None
        return rows

    def in_order(self, rows: set[Row]) -> list[Row]:
        """Sorts rows. It is quick for those of the latest `rows` that have only begun to hold."""
        known, order = self._ranks.get, self._book.program.values.order
        return sorted(rows, key=lambda row: known(row) or order(row))

    def _rank(self, rows: set[Row]) -> bool:
        """Makes the sort keys of some more rows. Returns whether that was all of them."""
        left, order = rows.difference(self._ranks), self._book.program.values.order
        self._ranks |= {row: order(row) for row in islice(left, _RANKED_IN_A_STEP)}
        return len(left) <= _RANKED_IN_A_STEP

    def _stop_short(self) -> None:
        self._state.trail.assign(self, "_steps", object())
        self._pause, self._writes = self._moment(), every_change(self._state)

    def _moment(self) -> Hashable:
        """What tells two moments apart, besides the recorded changes between them."""
        holdings = self._state.holdings
        return self._steps, self._state.day, holdings and holdings.market.edition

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
