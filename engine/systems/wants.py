"""What people do when left to themselves."""

from functools import partial

from folkways.engine.days import Apply, Step
from folkways.engine.errors import InputError
from folkways.engine.parts import Parts
from folkways.engine.questions import Question
from folkways.engine.streams import draw

_STRIDE = 2_147_483_647  # Prime, so stepping by it visits everyone once.


class Turns:
    """Gives a share of the living a turn each, in which they do one thing that they want."""

    name = "wants"
    saved_as = tuple[int, int]

    def __init__(self, parts: Parts) -> None:
        self._parts, self._state = parts, parts.state
        self._initiative = Question(parts.book, "daily_initiative")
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
        plan = self._parts.wants.choose(person, draw(state.luck, -turn) / 2**32)
        return self._parts.enact(plan) if plan else None
