"""What people do when left to themselves."""

from collections.abc import Hashable
from fractions import Fraction
from functools import partial
from typing import Any

from folkways.engine.amounts import LARGEST
from folkways.engine.days import Apply, Step
from folkways.engine.errors import InputError
from folkways.engine.parts import Parts
from folkways.engine.questions import Question, Row
from folkways.engine.schema import IDLE, NOBODY
from folkways.engine.state.events import Plan
from folkways.engine.streams import draw

_NO_TARGET = -1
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
        """Adds up the wants by action and target, and draws among the sums that are above 0."""
        question, people = self._wants, self._state.people
        number_of, totals = people.numbers.get, dict[tuple[str, int], Any]()
        rows = question.ask(person)
        strangers: list[Hashable] = []
        for _, _, action, target, weight in rows:
            if type(action) is not str:
                action = question.word((person, action, target, weight), 1)
            if type(weight) is not int or not -LARGEST <= weight <= LARGEST:
                # Fractions add up exactly, whatever the order of the rows or the version of Python.
                weight = Fraction(question.number((person, action, target, weight), 3))
            if (number := number_of(target)) is None:
                if target == NOBODY:
                    number = _NO_TARGET
                else:
                    strangers = strangers or self._strangers(rows)
                    number = len(people.members) + strangers.index(target)
            want = (action, number)
            totals[want] = totals[want] + weight if want in totals else weight
        total = 0
        for weight in totals.values():
            if weight > 0:
                total += weight
        left = chance * total
        for (action, number), weight in sorted(totals.items()):
            if weight > 0 and (left := left - weight) < 0:
                if action == IDLE:
                    return None
                if number < len(people.members):
                    return Plan(
                        action, person, None if number == _NO_TARGET else people.members[number]
                    )
                return Plan(action, person, strangers[number - len(people.members)])
        return None

    def _strangers(self, rows: list[Row]) -> list[Hashable]:
        """The targets who are not members, in order. In a closed society, that is a fault."""
        numbers = self._state.people.numbers
        found = [row[1:] for row in rows if row[3] not in numbers and row[3] != NOBODY]
        for row in found if self._parts.judge.closed else ():
            if self._wants.number(row, 3) > 0:
                raise self._wants.fault(row, 2, "a person or `nobody`")
        return sorted({row[2] for row in found}, key=self._parts.book.program.values.order)
