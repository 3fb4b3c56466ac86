"""What people do when left to themselves."""

from collections.abc import Hashable
from functools import partial
from math import inf
from operator import itemgetter

from folkways.engine.days import Apply, Step
from folkways.engine.parts import Parts
from folkways.engine.questions import Question, Row
from folkways.engine.schema import IDLE, NOBODY
from folkways.engine.state.events import Plan
from folkways.engine.streams import draw

_ALL_BUT_THE_TARGET = itemgetter(0, 1, 2, 3)
_STRIDE = 2_147_483_647  # Prime, so stepping by it visits everyone once.


class Turns:
    """Gives a share of the living a turn each, in which they do one thing that they want."""

    name = "wants"
    saved_as = tuple[int, int]

    def __init__(self, parts: Parts) -> None:
        self._parts, self._state = parts, parts.state
        self._initiative = Question(parts.book, "daily_initiative")
        self._wants = Question(parts.book, "wants")
        self._today = (0, 0)
        """How many turns there are today, and where among the living the first falls."""

    def state(self) -> tuple[int, int]:
        return self._today

    def restore(self, state: tuple[int, int]) -> None:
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
        question, place = self._wants, self._state.people.numbers.get
        options = []
        for row in question.ask(person):
            _, action, target, weight = row
            if type(weight) is not int:
                weight = question.number(row, 3)
            if type(action) is not str:
                action = question.word(row, 1)
            number = place(target)
            if weight <= 0:
                continue
            if number is None and target != NOBODY:
                options.append((action, inf, weight, self._newcomer(row), target))
            else:
                options.append((action, -1 if number is None else number, weight, (), target))
        options.sort(key=_ALL_BUT_THE_TARGET)
        left = chance * sum([option[2] for option in options])
        for action, _, weight, _, target in options:
            left -= weight
            if left < 0:
                target = None if target == NOBODY else target
                return None if action == IDLE else Plan(action, person, target)
        return None

    def _newcomer(self, row: Row) -> tuple[object, ...]:
        """Where a target who is not yet a member comes among others like them."""
        if self._parts.judge.closed:
            raise self._wants.fault(row, 2, "a person or `nobody`")
        return self._parts.book.program.values.order(row[2])
