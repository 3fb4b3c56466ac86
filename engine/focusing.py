"""The part of a society's interface that says who lives in full detail."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic

from folkways.engine import arguments
from folkways.engine.amounts import number
from folkways.engine.generics import P
from folkways.engine.locking import all_locked
from folkways.engine.parts import Parts
from folkways.engine.state.focus import Selection
from folkways.engine.systems.wants import Turns


@all_locked
class Focusing(Generic[P]):
    def __init__(self, parts: Parts, check_people: Callable[..., None]) -> None:
        self._parts, self._lock, self._check_focus = parts, parts.state.lock, check_people
        self._turns = next(each for each in parts.clock.systems if isinstance(each, Turns))

    def focus(self, people: Iterable[P] | None, *, rest: float = 0.01) -> None:
        """Says who lives in full detail. The others take turns at `rest` times the usual rate.

        None is everyone. During a paused day it takes effect when that day ends.
        """
        rest, focus = number("rest", rest, 0, 1), self._parts.state.focus
        focus.choose(None if people is None else Selection.of(self._numbers_of(people), rest))
        if self._parts.clock.position is None:
            focus.enforce()

    @property
    def in_focus(self) -> list[P] | None:
        """Those last given to `focus` who are alive and in town; None if that was everyone."""
        return self._parts.state.focus.living()

    def turn_chance(self, person: P) -> float:
        """The chance that someone gets a turn on a day, by `daily_initiative` and the focus."""
        self._check_focus(person=person)
        with self._parts.limited("this chance"):
            return self._turns.chance(person)

    def _numbers_of(self, people: Iterable[Hashable]) -> list[int]:
        """Where anyone who is named becomes a member, they join in the order of values."""
        state, listed = self._parts.state, arguments.several("people", people)
        numbers = state.people.numbers
        try:
            return [numbers[each] for each in listed]
        except (KeyError, TypeError):
            pass
        for each in listed:
            self._check_focus(people=each)
        strangers = dict.fromkeys(each for each in listed if each not in numbers)
        for each in sorted(strangers, key=self._parts.book.program.values.order):
            state.join(each)
        return [numbers[each] for each in listed]
