"""The social part of a day: forgetting, scheduled events, people's turns, favours, held acts."""

from collections.abc import Hashable
from functools import partial
from math import inf
from operator import itemgetter

from folkways.engine.days import Apply, Step
from folkways.engine.schema import IDLE, NOBODY
from folkways.engine.social.events import Plan
from folkways.engine.social.parts import Social
from folkways.engine.social.questions import Question, Row
from folkways.engine.streams import draw

DEFAULT_EVENT_MEMORY = 90
DEFAULT_FAVOUR_INTERVAL = 30

_ALL_BUT_THE_TARGET = itemgetter(0, 1, 2, 3)
_BATCH = 100
_STRIDE = 2_147_483_647  # Prime, so stepping by it visits everyone once.


class Fading:
    """Expires history and passing links, and forgets old events."""

    name = "fading"

    def __init__(self, social: Social) -> None:
        self._state, book = social.state, social.book
        self._memory = Question(book, "event_memory")

    def decide(self, _: object, step: Step) -> Apply | None:
        events = self._state.events
        if self._state.relationships.fading.due(step.day):
            step.more = True
            return self._fade
        count = events.due(step.day + 1 - int(self._memory.largest(DEFAULT_EVENT_MEMORY)), _BATCH)
        step.more = count == _BATCH
        return partial(events.let_go, count)

    def _fade(self) -> None:
        relationships, today = self._state.relationships, self._state.day
        due = relationships.fading.due(today)
        assert due
        for _ in range(min(len(due), _BATCH)):
            relationships.fade(*due.popleft(), today)


class Agenda:
    """Carries out planned events, one a step: the rules' own, or the game's held acts."""

    def __init__(self, social: Social, *, held: bool) -> None:
        self.name = "acts" if held else "agenda"
        self._social, self._state, self._held = social, social.state, held

    def decide(self, _: object, step: Step) -> Apply | None:
        state = self._state
        due = state.deferred if self._held else state.agenda.due(step.day)
        if not due:
            return None
        step.more = True
        if self._held and due[0].actor in state.died:
            return self.drop
        happen = self._social.enact(due[0])

        def apply() -> None:
            happen()
            self.drop()

        return apply

    def drop(self) -> None:
        """Takes the next plan off the list."""
        state = self._state
        if due := state.deferred if self._held else state.agenda.due(state.day):
            state.events.release(due.popleft().cause)


class Turns:
    """Gives a share of the living a turn each, in which they do one thing that they want."""

    name = "wants"

    def __init__(self, social: Social) -> None:
        self._social, self._state = social, social.state
        self._initiative = Question(social.book, "daily_initiative")
        self._wants = Question(social.book, "wants", (0,))
        self._turns, self._first = 0, 0

    def state(self) -> tuple[int, int]:
        return self._turns, self._first

    def restore(self, state: tuple[int, int]) -> None:
        self._turns, self._first = map(int, state)

    def decide(self, _: object, step: Step) -> Apply | None:
        state, turn = self._state, step.index
        living = state.living
        step.more = turn == 0 or turn < self._turns
        if turn == 0:
            share = min(self._initiative.largest(1), 1) * self._social.book.defines("wants", 4)
            turns = int(len(living) * share + step.random.random())
            return partial(self.restore, (turns, step.random.randrange(_STRIDE)))
        if turn > self._turns or not living:
            return None
        person = living[(self._first + turn * _STRIDE) % len(living)]
        if person in state.players:
            return None
        plan = self._choose(person, draw(state.luck, -turn) / 2**32)
        return self._social.enact(plan) if plan else None

    def _choose(self, person: Hashable, chance: float) -> Plan | None:
        question, place = self._wants, self._state.numbers.get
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
        if self._social.norms.closed:
            raise self._wants.fault(row, 2, "a person or `nobody`")
        return self._social.book.program.values.order(row[2])


class Favours:
    """Reviews each person once an interval, and adds a favour where the rules say one is owed."""

    name = "favours"

    def __init__(self, social: Social) -> None:
        self._state, book = social.state, social.book
        self._interval = Question(book, "favour_interval")
        self._owes = Question(book, "owes", (0,))

    def decide(self, _: object, step: Step) -> Apply | None:
        state = self._state
        interval = max(1, int(self._interval.largest(DEFAULT_FAVOUR_INTERVAL)))
        first = step.day % interval + step.index * _BATCH * interval
        last = first + _BATCH * interval
        step.more = last < len(state.members)
        owed: dict[tuple[Hashable, Hashable], None] = {}
        for person in state.members[first:last:interval]:
            for row in () if person in state.died else self._owes.ask(person):
                relationship = state.relationships.get(person, row[1])
                if relationship and relationship.favours < self._owes.number(row, 2):
                    owed[person, row[1]] = None

        def apply() -> None:
            for who, toward in owed:
                state.relationships.owe(who, toward, 1)

        return apply if owed else None
