"""What people do when left to themselves."""

from collections.abc import Hashable
from fractions import Fraction
from functools import partial
from math import inf
from operator import itemgetter
from typing import Any

from folkways.engine.amounts import LARGEST
from folkways.engine.days import Apply, Step
from folkways.engine.errors import InputError
from folkways.engine.parts import Parts
from folkways.engine.questions import Question
from folkways.engine.schema import IDLE, NOBODY
from folkways.engine.state.events import Plan
from folkways.engine.streams import draw

_ORDER = itemgetter(0, 1, 2)
_STRIDE = 2_147_483_647  # Prime, so stepping by it visits everyone once.


class Turns:
    """Gives a share of the living a turn each, in which they do one thing that they want."""

    name = "wants"
    saved_as = tuple[int, int]

    def __init__(self, parts: Parts) -> None:
        self._parts, self._state = parts, parts.state
        self._initiative = Question(parts.book, "daily_initiative")
        self._wants = Question(parts.book, "wants", by_rule=True)
        self._today = (0, 0)
        """How many turns there are today, and where among the living the first falls."""

    def state(self) -> tuple[int, int]:
        return self._today

    def restore(self, state: tuple[int, int]) -> None:
        if not 0 <= state[0] <= len(self._state.people.members):
            raise InputError(f"there cannot be {state[0]} turns in a day")
        self._state.trail.assign(self, "_today", state)

    def decide(self, _: object, step: Step) -> Apply | None:
        state, turn = self._state, step.index
        living = state.people.living
        turns, first = self._today
        step.more = turn == 0 or turn < turns
        if turn == 0:
            share = min(self._initiative.largest(1), 1) * self._parts.book.defines("wants", 4)
            turns = int(len(living) * share + step.random.random())
            return partial(self.restore, (turns, step.random.randrange(_STRIDE)))
        if turn > turns or not living:
            return None
        person = living[(first + turn * _STRIDE) % len(living)]
        if person in state.people.players:
            return None
        plan = self._choose(person, draw(state.luck, -turn) / 2**32)
        return self._parts.enact(plan) if plan else None

    def _choose(self, person: Hashable, chance: float) -> Plan | None:
        options = self._options(person)
        left = chance * sum([option[4] for option in options])  # Exact: no weight is a float.
        for action, _, _, target, weight in options:
            left -= weight
            if left < 0:
                target = None if target == NOBODY else target
                return None if action == IDLE else Plan(action, person, target)
        return None

    def _options(self, person: Hashable) -> list[tuple[str, Any, Any, Hashable, Any]]:
        """Each action, two keys for the order, target and summed weight, where that is above 0."""
        question, totals = self._wants, dict[tuple[str, Hashable], Any]()
        for _, _, action, target, weight in question.ask(person):
            if type(action) is not str or not action.isascii():
                action = question.word((person, action, target, weight), 1)
            if type(weight) is not int or not -LARGEST <= weight <= LARGEST:
                # Fractions add up exactly, whatever the order of the rows or the version of Python.
                weight = Fraction(question.number((person, action, target, weight), 3))
            want = (action, target)
            totals[want] = totals[want] + weight if want in totals else weight
        number_of, options = self._state.people.numbers.get, []
        for (action, target), weight in totals.items():
            if weight > 0:
                number = -1 if target == NOBODY else number_of(target, inf)
                order = self._newcomer(person, action, target) if number is inf else ()
                options.append((action, number, order, target, weight))
        options.sort(key=_ORDER)
        return options

    def _newcomer(self, person: Hashable, action: str, target: Hashable) -> tuple[object, ...]:
        """Where a target who is not yet a member comes among others like them."""
        if self._parts.judge.closed:
            rows = [row[1:] for row in self._wants.ask(person) if row[2:4] == (action, target)]
            raise self._wants.fault(rows[0], 2, "a person or `nobody`")
        return self._parts.book.program.values.order(target)
