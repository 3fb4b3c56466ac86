"""The rows of one rule, kept up to date by asking again only where changes could have reached.

A view is a cache. It is never saved, and how it was filled cannot affect what it holds.
"""

from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import replace
from functools import partial
from itertools import filterfalse, islice
from operator import itemgetter
from typing import Any, Generic, TypeVar

from folkways.engine.logic import Rulebook
from folkways.engine.logic.backend import Loaded
from folkways.engine.logic.estimates import SCAN_ROWS
from folkways.engine.logic.program import Row, Rule
from folkways.engine.state.changes import Key
from folkways.engine.state.store import State
from folkways.engine.views.dependencies import Pattern
from folkways.engine.views.reads import Reads
from folkways.engine.views.strategy import Strategy, choose, narrowed, work

T = TypeVar("T")
Slicer = Callable[[Loaded], Callable[..., Iterable[Row]]]

SLICE_EFFORT = 10
"""Effort is counted in questions about one whole row. Any wider question counts as this many."""
STEP_EFFORT = 500
"""About a millisecond of asking."""
UNLIMITED = 2**62

# Reads that are no longer made pile up, so their record is begun again once it has grown so much.
_READS_GROWTH, _READS_SPARED = 4, 10_000


class View(Generic[T]):
    """`rule()` gives the rule under the rules now in force. Its head starts with `given`.

    `rows` maps each row to what `keep` makes of it. With `among`, the rule is asked only with its
    first column given, and only for those in that collection; pass those who enter or leave it
    to `mark_people_stale`. `slicer` then can stand in for the rule: from some rules, it makes the
    function that takes `given` and one person, and returns that person's rows.
    """

    indexed: tuple[Pattern, ...] = ()
    """Further columns by which a subclass finds its rows, with `rows_with`."""

    def __init__(
        self,
        state: State,
        book: Rulebook,
        rule: Callable[[], Rule],
        keep: Callable[[Row], T],
        given: Row = (),
        among: Collection[Hashable] | None = None,
        slicer: Slicer | None = None,
    ) -> None:
        self.rows: dict[Row, T] = {}
        self._state, self._book, self._rule_now = state, book, rule
        self._keep, self._given, self._among, self._slicer = keep, given, among, slicer
        self._loaded: Loaded | None = None
        self._followed = 0
        self._reads_when_whole: int | None = None
        """How many reads were on record when every slice had been asked once."""
        self._unasked: list[Hashable] = []
        """Those whose slices are stale too. Marking a whole city's at once would take a frame."""

    @property
    def volatile(self) -> bool:
        """Whether it reads something unrecorded, so that `look` marks every row stale each time."""
        self._follow_rules()
        return self._strategy.influences is None

    def look(self) -> None:
        """Finds which rows the changes since the last look may have touched. Then call `ask`."""
        self._follow_rules()
        changed, influences, reads = self._cursor.take(), self._strategy.influences, self._reads
        if changed == {} and influences is not None:
            return
        if changed is None or influences is None or self._reads_have_piled_up():
            self._mark_all_stale()
            return
        self.mark_people_stale(person for (person,) in changed.get("person", ()))
        if reads is not None:
            for topic, keys in changed.items():
                self._mark_stale(self._strategy.slices, reads.take_readers(topic, keys))
            return
        for influence in influences:
            if influence.topic in changed:
                self._mark_stale(influence.columns, influence.keys(changed[influence.topic]))
        if self._stale.get(()) or (self._among is None and self._quicker_whole()):
            self._mark_all_stale()

    def mark_people_stale(self, people: Iterable[Hashable]) -> None:
        """Has these people's slices asked again, if the rows are divided by person."""
        self._follow_rules()
        if self._strategy.slices:
            self._mark_stale(self._strategy.slices, zip(people))

    def ask(self, effort: int = UNLIMITED) -> int:
        """Asks about stale rows until none is left or `effort` is used, and returns the rest.

        If a rule raises, what was being asked about stays stale.
        """
        if self._unasked and len(keys := self._stale[self._strategy.slices]) < effort:
            # Enough to use up the effort, so that some is left only when all have been asked.
            keys.update(dict.fromkeys(zip(self._unasked[-effort:])))
            del self._unasked[-effort:]
        for pattern, keys in self._stale.items():
            if keys and effort > 0:
                cost = 1 if len(pattern) == self._width else SLICE_EFFORT
                batch = list(islice(reversed(keys), min(len(keys), max(1, effort // cost))))
                self._refresh(pattern, batch)
                for _ in batch:
                    keys.popitem()
                effort -= cost * len(batch)
        if self._reads is not None and self._reads_when_whole is None and effort > 0:
            self._reads_when_whole = len(self._reads)
        return effort

    def rows_with(self, pattern: Pattern, key: Key) -> Iterable[Row]:
        """Those with these values in some columns, which are `indexed` or divide it in slices."""
        return self._indexes[pattern].get(key, ())

    def stop_following(self) -> None:
        """From now until the rules change, asks for all the rows at once on every look."""
        self._adopt(Strategy(None))
        self._loaded, self._followed = self._book.loaded, len(self._book.primitives.followed)

    def add(self, row: Row) -> None:
        """Takes in a new row. A subclass can extend this and `drop` to hear of each change."""
        self.rows[row] = self._keep(row)
        for pattern, index in self._indexes.items():
            index.setdefault(tuple([row[n] for n in pattern]), {})[row] = None

    def drop(self, row: Row) -> None:
        del self.rows[row]
        for pattern, index in self._indexes.items():
            key = tuple([row[n] for n in pattern])
            del index[key][row]
            if not index[key]:
                del index[key]

    def _follow_rules(self) -> None:
        book, followed = self._book, len(self._book.primitives.followed)
        if self._loaded is book.loaded and self._followed == followed:
            return
        if self._loaded and self._loaded.program is book.program and self._followed == followed:
            self._prepare()
        else:
            self._rule = rule = self._rule_now()
            self._width = len(rule.head) - len(self._given)
            sliced = self._among is not None
            strategy = choose(book, rule, self._given, self._state, by_first_column=sliced)
            self._adopt(replace(strategy, records_reads=True) if self._slicer else strategy)
        self._loaded, self._followed = book.loaded, followed

    def _adopt(self, strategy: Strategy) -> None:
        self._strategy, influences = strategy, strategy.influences or ()
        topics = {each.topic for each in influences} | {"person"}
        self._cursor = self._state.changes.cursor(topics)
        self._reads = (
            Reads(self._book.primitives, self._state, by_thresholds=strategy.by_thresholds)
            if strategy.records_reads
            else None
        )
        narrow = [] if strategy.records_reads else [each.columns for each in influences]
        self._stale: dict[Pattern, dict[Key, None]] = {
            pattern: {} for pattern in sorted({strategy.slices, *narrow})
        }
        self._indexes: dict[Pattern, dict[Key, dict[Row, None]]] = {
            pattern: {}
            for pattern in (*self._stale, *self.indexed)
            if 0 < len(pattern) < self._width
        }
        for pattern, index in self._indexes.items():
            for row in self.rows:
                index.setdefault(tuple([row[n] for n in pattern]), {})[row] = None
        self._prepare()
        self._mark_all_stale()

    def _prepare(self) -> None:
        book, rule, count = self._book, self._rule, len(self._given)
        loaded = book.loaded if self._reads is None else book.with_primitives(self._reads.recording)
        self._questions, self._work = {}, {}
        for pattern in self._stale:
            if pattern or not self._strategy.slices:
                rules = [narrowed(rule, count, pattern)]
                run = (
                    self._slicer(loaded)
                    if self._slicer
                    else loaded.backend.prepare(rules, count + len(pattern))
                )
                self._questions[pattern] = partial(run, *self._given) if count else run
                self._work[pattern] = work(book, rule, count, pattern)

    def _mark_stale(self, pattern: Pattern, keys: Iterable[Key]) -> None:
        among = self._among
        few = among is not None and 2 * len(among) < len(self._state.people.living)
        if among is not None and few and pattern[:1] == (0,) and pattern != self._strategy.slices:
            keys = [key for key in keys if key[0] in among]
        self._stale[pattern].update(dict.fromkeys(keys))

    def _mark_all_stale(self) -> None:
        for keys in self._stale.values():
            keys.clear()
        if self._reads is not None:
            self._reads.clear()
        self._reads_when_whole, self._unasked = None, []
        if slices := self._strategy.slices:
            everyone = self._state.people.numbers if self._among is None else self._among
            self._mark_stale(slices, zip(self._strategy.also))
            listed = map(itemgetter(0), self._indexes.get(slices, self.rows))
            self._mark_stale(slices, zip(filterfalse(everyone.__contains__, listed)))
            self._unasked = [*everyone]
        else:
            self._mark_stale((), [()])

    def _reads_have_piled_up(self) -> bool:
        if self._reads is None or self._reads_when_whole is None:
            return False
        return len(self._reads) > _READS_GROWTH * self._reads_when_whole + _READS_SPARED

    def _quicker_whole(self) -> bool:
        """The planner takes every town to have the same size, so its guess is scaled to this."""
        whole = self._work[()]
        if whole >= SCAN_ROWS:
            whole *= max(1, len(self._state.people.living) / SCAN_ROWS)
        return sum(self._work[each] * len(keys) for each, keys in self._stale.items()) > whole

    def _refresh(self, pattern: Pattern, keys: list[Key]) -> None:
        ask, rows, among, reads = self._questions[pattern], self.rows, self._among, self._reads
        index, whole_rows = self._indexes.get(pattern), len(pattern) == self._width
        for key in keys:
            if reads is not None:
                reads.slice = key
            found: Any = ask(*key) if among is None or pattern[0] or key[0] in among else ()
            if whole_rows:
                if bool(found) != (key in rows):
                    self.add(key) if found else self.drop(key)
                continue
            fresh = dict.fromkeys([row for row in found if among is None or row[0] in among])
            for row in [
                r for r in (rows if index is None else index.get(key, ())) if r not in fresh
            ]:
                self.drop(row)
            for row in fresh:
                if row not in rows:
                    self.add(row)
