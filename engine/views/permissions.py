"""Who may trade what with whom: views of `barred`, `refuses` and `deals_with`, for the market."""

from collections.abc import Collection, Hashable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from folkways.engine.errors import unknown
from folkways.engine.logic import Rulebook
from folkways.engine.logic.program import Atom, Row, Rule
from folkways.engine.logic.questions import asking
from folkways.engine.logic.rulebook import find_predicate
from folkways.engine.market import Eligibility
from folkways.engine.questions import Question
from folkways.engine.state.holdings import Holdings
from folkways.engine.state.store import State
from folkways.engine.views.minds import slicer_for
from folkways.engine.views.view import STEP_EFFORT, View

_SHIFT = 32
_NO_SLOT = -1


class Permissions:
    """Each row is kept as two numbers packed in one, so that a round's arrays are quick to make."""

    def __init__(self, state: State, holdings: Holdings, book: Rulebook) -> None:
        self._state, self._holdings, self._book = state, holdings, book
        self._program: object = None
        self._cursor = state.changes.cursor(["person"])
        self._slots: Any = np.zeros(0, np.int64)
        """Each member's slot in the market, by their number plus one. Place 0 is for strangers."""

    def catch_up(self) -> bool:
        """Does a step's worth of asking. Call it until it returns True, before each round."""
        if self._program is not self._book.program:
            self._start_afresh()
        self._follow_slots()
        self._follow_sellers()
        effort = STEP_EFFORT
        for view in self._views():
            if not view.volatile:
                view.look()
                effort = view.ask(effort)
        return effort > STEP_EFFORT // 2

    def eligibility(self) -> Eligibility:
        """The rules' answers now. Call it in the same step as a `catch_up` that returned True."""
        for view in self._views():
            if view.volatile:
                view.look()
                view.ask()
        people, goods = _unpacked(self._barred)
        allowed = [np.zeros((0, 3), np.int64)]
        for good, (dealers, _) in self._dealers.items():
            pairs = self._living_pairs(dealers)
            allowed.append(np.column_stack((pairs, np.full(len(pairs), good))))
        return Eligibility(
            barred=np.column_stack((self._slots[people], goods)),
            refusing=self._living_pairs(self._refuses),
            restricted=list(self._dealers),
            allowed=np.concatenate(allowed),
            staying=self._staying(),
        )

    def is_for_regulars(self, good: str) -> bool:
        """By the rules in force. Call it only after a `catch_up`."""
        return (good,) in self._questions["for_regulars"].ask()

    def _staying(self) -> list[int]:
        """The slots of players, who choose their own trade, and of those given one by a rule."""
        slots, held = self._holdings.slots, self._state.facts.roles.rows.values
        return [slots[each] for each in (*self._state.people.players, *held) if each in slots]

    def _start_afresh(self) -> None:
        state, book, living = self._state, self._book, self._holdings.slots
        # Holding these makes a reload refuse rules that could not answer them.
        names = ("barred", "refuses", "restricted", "for_regulars", "deals_with")
        self._questions = {name: Question(book, name) for name in names}
        self._barred, self._refuses = (
            View(
                state,
                book,
                partial(self._rule, name),
                keep,
                (),
                living,
                slicer_for(name, state, book),
            )
            if book.defines(name, 2)
            else None
            for name, keep in (("barred", self._person_and_good), ("refuses", self._two_people))
        )
        self._dealers: dict[int, tuple[View[int] | None, set[Hashable]]] = {}
        """For each restricted good, who deals with whom both ways, among its possible sellers."""
        self._selling: dict[int, list[int]] = {}
        self._program = book.program

    def _views(self) -> list[View[int]]:
        views = [self._barred, self._refuses, *(view for view, _ in self._dealers.values())]
        return [view for view in views if view]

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

    def _follow_slots(self) -> None:
        members, changed = self._state.people.members, self._cursor.take()
        numbers, slots = self._state.people.numbers, self._holdings.slots
        people: Collection[Any] = [key[0] for key in (changed or {}).get("person", ())]
        if changed is None or len(self._slots) <= len(members):
            self._slots, people = np.full(2 * len(members) + 1, _NO_SLOT), slots
        for person in people:
            if person.id < len(self._slots) - 1 and person not in numbers:
                self._slots[person.id + 1] = _NO_SLOT
        for person in people:
            if person in numbers:
                self._slots[person.id + 1] = slots.get(person, _NO_SLOT)
        if people:
            self._selling.clear()

    def _follow_sellers(self) -> None:
        """Keeps to the goods that are restricted now, and those who could sell them."""
        market, known, restricted = self._holdings.market, self._dealers, {}
        names = ("restricted", "for_regulars")
        listed = {row: name for name in names for row in self._questions[name].ask()}
        for row, name in listed.items():
            good = self._good_index(name, row, 0)
            restricted[good] = view, sellers = known.get(good) or self._new_dealers(row[0])
            selling = market.possible_sellers(row[0]).tolist()
            if view and (good not in known or selling != self._selling.get(good)):
                changed = sellers ^ {self._holdings.holders[slot] for slot in selling}
                view.mark_people_stale(changed)
                sellers ^= changed
                self._selling[good] = selling
        self._dealers = dict(sorted(restricted.items()))

    def _new_dealers(self, good: str) -> tuple[View[int] | None, set[Hashable]]:
        state, book, sellers = self._state, self._book, set[Hashable]()
        if not book.defines("deals_with", 3):
            return None, sellers
        slicer = slicer_for("deals_with", state, book)
        view = View(
            state, book, self._dealing_both_ways, self._two_people, (good,), sellers, slicer
        )
        return view, sellers

    def _two_people(self, row: Row) -> int:
        numbers = self._state.people.numbers
        return numbers[row[0]] + 1 << _SHIFT | numbers.get(row[1], -1) + 1

    def _person_and_good(self, row: Row) -> int:
        return self._state.people.numbers[row[0]] + 1 << _SHIFT | self._good_index("barred", row, 1)

    def _good_index(self, name: str, row: Row, position: int) -> int:
        goods = self._holdings.market.economy.goods
        if row[position] not in goods:
            hint = unknown("good", row[position], goods).partition("; ")[2]
            raise self._questions[name].fault(row, position, f"a good of this economy ({hint})")
        return goods.index(row[position])

    def _living_pairs(self, view: View[int] | None) -> Any:
        pairs = self._slots[np.column_stack(_unpacked(view))]
        return pairs[pairs[:, 1] != _NO_SLOT]


def _unpacked(view: View[int] | None) -> tuple[Any, Any]:
    codes = view.rows.values() if view else ()
    packed = np.fromiter(codes, np.int64, len(codes))
    return packed >> _SHIFT, packed & (1 << _SHIFT) - 1
