"""Who may trade what with whom: views of `barred`, `refuses` and `deals_with`, for the market."""

from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from folkways.engine.errors import unknown
from folkways.engine.logic import Rulebook
from folkways.engine.logic.program import Atom, Row, Rule
from folkways.engine.logic.questions import asking
from folkways.engine.logic.rulebook import find_predicate
from folkways.engine.market.eligibility import Permits, key_of
from folkways.engine.market.pieces import Pieces
from folkways.engine.market.sorted_keys import SortedKeys
from folkways.engine.questions import Question
from folkways.engine.state.changes import Cursor
from folkways.engine.state.holdings import Holdings
from folkways.engine.state.store import State
from folkways.engine.views.dependencies import every_change
from folkways.engine.views.minds import slicer_for
from folkways.engine.views.view import STEP_EFFORT, View

EFFORT = STEP_EFFORT // 2
"""For one step. All of a seller's dealings take longer to find than most slices of a view."""
_STEP_MICROSECONDS = 1000


class _Keyed(View[int | None]):
    """Keeps each row's key in one of the market's tables. A row about the dead has none."""

    indexed = ((1,),)

    def __init__(self, table: SortedKeys, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._table = table

    def add(self, row: Row) -> None:
        super().add(row)
        if (key := self.rows[row]) is not None:
            self._table.count(key, 1)

    def drop(self, row: Row) -> None:
        if (key := self.rows[row]) is not None:
            self._table.count(key, -1)
        super().drop(row)

    def reseat(self, people: Iterable[Hashable]) -> None:
        """Gives new keys to the rows about these people, whose slots may have changed."""
        for person in people if self.rows else ():
            for row in (*self.rows_with((0,), (person,)), *self.rows_with((1,), (person,))):
                if self.rows[row] != self._keep(row):
                    self.drop(row)
                    self.add(row)


class Permissions:
    def __init__(self, state: State, holdings: Holdings, book: Rulebook) -> None:
        self._state, self._holdings, self._book = state, holdings, book
        self._program: object = None
        self._comings = state.changes.cursor(["person"])
        self._anything: Cursor | None = None
        """Follows every topic, from when a volatile view begins to be asked until the round."""
        self._upsets = 0

    def catch_up(self, effort: int) -> int:
        """Follows the changes, asking the rules with at most this effort. Returns what is left.

        If any is, all but the volatile views are up to date.
        """
        comings = self._comings.take()
        if self._program is not self._book.program or comings is None:
            self._start_afresh()
        moved = {person for (person,) in (comings or {}).get("person", ())}
        for view in self._views() if moved else ():
            view.reseat(moved)
        self._follow_sellers(moved)
        self._follow_restrictions()
        if self._anything and self._anything.take() != {}:
            self._upsets += 1
        for view in self._views():
            if not view.volatile:
                view.look()
                effort = view.ask(effort)
        return effort

    def edition(self) -> Hashable:
        """After a `catch_up`: equal to an earlier one only if `permits` would give the same."""
        counts = [table.changes for table in self._tables]
        return self._tables, self._upsets, *counts, *self._dealers, *self._staying()

    def permits(self) -> Pieces[Permits]:
        """The rules' answers. Go on with it only after a `catch_up` that leaves `edition` alone.

        Call `rest` once they have been used.
        """
        if volatile := [view for view in self._views() if view.volatile]:
            self._anything = every_change(self._state)
        for view in volatile:
            view.look()
            while (left := view.ask(EFFORT)) <= 0:
                yield _STEP_MICROSECONDS
            yield _STEP_MICROSECONDS * (EFFORT - left) // EFFORT
        return (yield from self.permits_kept())

    def permits_kept(self) -> Pieces[Permits]:
        """As `permits`, with the volatile views as they were when last asked."""
        barred, refusing, allowed = self._tables
        return Permits(
            (yield from barred.read()),
            (yield from refusing.read()),
            (yield from allowed.read()),
            np.array([*self._dealers], np.int64),
            np.array(self._staying(), np.int64),
        )

    def rest(self) -> None:
        """Stops following the changes that matter only while a round is under way."""
        self._anything = None

    def is_for_regulars(self, good: str) -> bool:
        """By the rules in force. Call it only after a `catch_up`."""
        return (good,) in self._questions["for_regulars"].ask()

    def _staying(self) -> list[int]:
        """The slots of players, who choose their own trade, and of those given one by a rule."""
        slots, held = self._holdings.slots, self._state.facts.roles.rows.values
        return [slots[each] for each in (*self._state.people.players, *held) if each in slots]

    def _start_afresh(self) -> None:
        book, living = self._book, self._holdings.slots
        self._program = None
        # Holding these makes a reload refuse rules that could not answer them.
        names = ("barred", "refuses", "restricted", "for_regulars", "deals_with")
        self._questions = {name: Question(book, name) for name in names}
        self._tables = barred, refusing, _ = SortedKeys(), SortedKeys(), SortedKeys()
        self._general = [
            self._view(name, table, partial(self._rule, name), key, (), living)
            for name, table, key in (
                ("barred", barred, self._barred_key),
                ("refuses", refusing, partial(self._pair_key, 0)),
            )
            if book.defines(name, 2)
        ]
        self._dealers: dict[int, tuple[_Keyed | None, set[Hashable]]] = {}
        """For each restricted good, who deals with whom both ways, among its possible sellers."""
        self._listed: object = None
        self._seen: tuple[Hashable, Any, set[tuple[int, int]]] | None = None
        """The market's edition, its roles and its asks, when the sellers were last followed."""
        self._program = book.program

    def _views(self) -> list[_Keyed]:
        return self._general + [view for view, _ in self._dealers.values() if view]

    def _view(
        self,
        name: str,
        table: SortedKeys,
        rule: Callable[[], Rule],
        key: Callable[[Row], int | None],
        given: Row,
        among: Collection[Any],
    ) -> _Keyed:
        state, book = self._state, self._book
        return _Keyed(table, state, book, rule, key, given, among, slicer_for(name, state, book))

    def _rule(self, name: str) -> Rule:
        predicate = find_predicate(self._book.program, name, 2)
        assert predicate
        return asking(predicate, ())

    def _dealing_both_ways(self) -> Rule:
        """`(Good, A, B) :- deals_with(A, B, Good), deals_with(B, A, Good)`."""
        predicate = find_predicate(self._book.program, "deals_with", 3)
        assert predicate
        rule = asking(predicate, ())
        (one, other, good), atom = rule.head, rule.body[0]
        assert isinstance(atom, Atom)
        back = replace(atom, args=(other, one, good))
        return replace(rule, head=(good, one, other), body=(atom, back))

    def _follow_restrictions(self) -> None:
        """Keeps to the goods that are restricted now."""
        names = ("restricted", "for_regulars")
        listed = {row: name for name in names for row in self._questions[name].ask()}
        if listed == self._listed:
            return
        known, goods = self._dealers, [self._good_index(listed[row], row, 0) for row in listed]
        self._dealers = {good: known.get(good) or self._new_dealers(good) for good in sorted(goods)}
        self._listed = listed
        for good, (view, _) in known.items():
            if view and good not in goods:
                for row in list(view.rows):
                    view.drop(row)
        self._follow_sellers(set())  # It starts from the market as it is now.

    def _new_dealers(self, good: int) -> tuple[_Keyed | None, set[Hashable]]:
        if not self._book.defines("deals_with", 3):
            return None, set()
        holdings, key = self._holdings, partial(self._pair_key, good)
        name = holdings.goods[good]
        slots = holdings.market.possible_sellers(name).tolist()
        sellers: set[Hashable] = {holdings.holders[slot] for slot in slots}
        rule = self._dealing_both_ways
        return self._view("deals_with", self._tables[2], rule, key, (name,), sellers), sellers

    def _follow_sellers(self, moved: set[Any]) -> None:
        """Keeps to those who could sell each restricted good, by their trade or by an order."""
        market, holders, slots = self._holdings.market, self._holdings.holders, self._holdings.slots
        seen = self._seen
        if not self._dealers or (seen and seen[0] == market.edition and not moved):
            self._seen = seen if self._dealers else None
            return
        _, roles, asks = self._seen = market.edition, market.role_indices.copy(), market.asking()
        if seen is None:
            return
        both = min(len(roles), len(seen[1]))
        changed = (roles[:both] != seen[1][:both]).nonzero()[0].tolist()
        changed += [slot for slot, _ in asks ^ seen[2]]
        people = moved.union([holders[slot] for slot in changed if slot in holders])
        seated = [(each, slots[each], roles.item(slots[each])) for each in people if each in slots]
        for good, (view, sellers) in self._dealers.items() if people else ():
            makers = market.roles_selling(good)
            able = {each for each, slot, role in seated if makers[role] or (slot, good) in asks}
            if view and (turned := able ^ (people & sellers)):
                sellers ^= turned
                view.mark_people_stale(turned)

    def _pair_key(self, good: int, row: Row) -> int | None:
        slots = self._holdings.slots
        one, other = slots.get(row[0]), slots.get(row[1])
        return None if one is None or other is None else key_of(good, one, other)

    def _barred_key(self, row: Row) -> int | None:
        good, slot = self._good_index("barred", row, 1), self._holdings.slots.get(row[0])
        return None if slot is None else key_of(good, 0, slot)

    def _good_index(self, name: str, row: Row, position: int) -> int:
        goods = self._holdings.goods
        if row[position] not in goods:
            hint = unknown("good", row[position], goods).partition("; ")[2]
            raise self._questions[name].fault(row, position, f"a good of this economy ({hint})")
        return goods.index(row[position])
