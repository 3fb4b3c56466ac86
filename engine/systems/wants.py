"""What people do when left to themselves."""

from collections.abc import Hashable
from functools import partial
from typing import NamedTuple

from folkways.engine.days import Apply, Step
from folkways.engine.errors import InputError
from folkways.engine.parts import Parts
from folkways.engine.questions import Question
from folkways.engine.state.focus import Selection
from folkways.engine.streams import draw

_STRIDE = 2_147_483_647  # Prime, so stepping by it visits everyone once.

SavedSelection = tuple[tuple[int, ...], float] | None


class Saved(NamedTuple):
    turns: int
    first: int
    in_focus: int = 0
    in_force: SavedSelection = None
    chosen: SavedSelection = None


class Turns:
    """Gives a share of the living a turn each, in which they do one thing that they want.

    The day's first turns step through the focus. The others step through all of the living, and
    pass over anyone in focus. So no step costs more for the size of the town.
    """

    name = "wants"
    saved_as = Saved

    def __init__(self, parts: Parts) -> None:
        self._parts, self._state = parts, parts.state
        self._initiative = Question(parts.book, "daily_initiative")
        self._today = (0, 0, 0)
        """How many turns there are today, where the first falls, and how many are in focus."""

    def state(self) -> Saved:
        focus = self._state.focus
        return Saved(*self._today, _saved(focus.in_force), _saved(focus.chosen))

    def restore(self, state: Saved) -> None:
        members, focus = len(self._state.people.members), self._state.focus
        if not (0 <= state.in_focus <= members and 0 <= state.turns - state.in_focus <= members):
            raise InputError(f"there cannot be {state.turns} turns in a day")
        self._today = state[:3]
        focus.choose(_selection(state.in_force, members))
        focus.enforce()
        focus.choose(_selection(state.chosen, members))

    def chance(self, person: Hashable) -> float:
        """That someone gets a turn on any one day."""
        people = self._state.people
        if person not in people.numbers or person in people.gone or person in people.players:
            return 0
        return self._share() * self._state.focus.rate(person)

    def decide(self, _: object, step: Step) -> Apply | None:
        state, turn = self._state, step.index
        if turn == 0:
            step.more = True
            return partial(state.trail.assign, self, "_today", self._deal(step))
        turns, first, in_focus = self._today
        step.more = turn < turns
        people, focus, place = state.people, state.focus.in_force, first + turn * _STRIDE
        if turn > turns or not people.living:
            return None
        if focus and focus.numbers and turn <= in_focus:
            person = people.members[focus.numbers[place % len(focus.numbers)]]
            if person is None or person in people.gone:
                return None
        else:
            person = people.living[place % len(people.living)]
            if focus and people.numbers[person] in focus.holds:
                return None
        if person in people.players:
            return None
        plan = self._parts.wants.choose(person, draw(state.luck, -turn) / 2**32)
        return self._parts.enact(plan) if plan else None

    def _share(self) -> float:
        return min(self._initiative.largest(1), 1) * self._parts.book.defines("wants", 4)

    def _deal(self, step: Step) -> tuple[int, int, int]:
        """Today's turns. A fraction of one is rounded up by chance."""
        share, focus, random = self._share(), self._state.focus.in_force, step.random
        rest = focus.rest if focus else 1
        turns = int(len(self._state.people.living) * share * rest + random.random())
        first = random.randrange(_STRIDE)
        in_focus = int(len(focus.numbers) * share + random.random()) if focus else 0
        return turns + in_focus, first, in_focus


def _saved(selection: Selection | None) -> SavedSelection:
    return None if selection is None else (selection.numbers, selection.rest)


def _selection(saved: SavedSelection, members: int) -> Selection | None:
    if saved is None:
        return None
    numbers, rest = saved
    if not (0 <= rest <= 1 and all(0 <= each < members for each in numbers)):
        raise InputError("its focus has someone who is not in it, or an impossible rate")
    return Selection.of(numbers, rest)
