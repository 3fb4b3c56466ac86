"""A day as a sequence of small steps, each decided first and applied after.

Between two steps the state is whole, and the clock's position is two numbers. That is why a day
can pause for a frame, be saved, or survive an exception at any step and still end the same way.
"""

from collections.abc import Callable
from copy import copy
from random import Random
from time import perf_counter
from typing import Any, Protocol

from folkways.engine.errors import InputError
from folkways.engine.logic.meter import SharedBudget
from folkways.engine.news import Aside, News
from folkways.engine.streams import stream

Apply = Callable[[], object]

_FORGETTING = 0.7


class Step:
    """One turn of one system. `index` counts that system's steps today, from 0."""

    __slots__ = ("_key", "_random", "day", "index", "more", "repeat")

    def __init__(self, seed: int, day: int, system: str, index: int) -> None:
        self.day = day
        self.index = index
        self.more = False
        """Set it to be given another step today."""
        self.repeat = False
        """Set it to be given this step again, with the same index and the same draws."""
        self._key = (seed, day, system, index)
        self._random: Random | None = None

    @property
    def random(self) -> Random:
        """A generator that depends only on the seed, the day, the system and the step."""
        if self._random is None:
            self._random = stream(*self._key)
        return self._random


class System(Protocol):
    """A part of the day.

    One with state of its own also has `state()`, giving plain data for a save, and
    `restore(state)`; a built-in one names that data's type as `saved_as`, and writes through the
    trail. One with something to compile or import has `warm_up()`. One that would
    meet the same fault tomorrow has `give_up()`, to drop that work when its step is skipped.
    """

    @property
    def name(self) -> str: ...

    def decide(self, world: Any, step: Step, /) -> Apply | None:
        """Works out the step, changing nothing, and returns the function that applies it."""


class Clock:
    """Runs the systems in order, and knows how far today has got."""

    def __init__(self, seed: int, news: News, aside: Aside) -> None:
        self.systems: list[System] = []
        self.added: list[System] = []
        """Those among them that are the game's own."""
        self.position: tuple[int, int] | None = None
        """The system and the step that come next; None between days."""
        self.seconds: dict[str, float] = {}
        """Time spent today, by system."""
        self.stepping = False
        self.budget: SharedBudget | None = None
        """For the work of today's steps. It is not saved."""
        self.steps = 0
        """How many steps it has begun."""
        self._slowest: dict[str, float] = {}
        """Each system's slowest recent step. It only chooses where to pause, so it is not saved."""
        self._seed = seed
        self._news, self._aside = news, aside

    def add(self, system: System) -> None:
        """Puts a game's own system before the last one, which closes the day."""
        name = getattr(system, "name", None)
        if not isinstance(name, str) or not callable(getattr(system, "decide", None)):
            raise InputError("a system needs a `name` and a method `decide(world, step)`")
        if any(each.name == name for each in self.systems):
            raise InputError(f"there is already a system named `{name}`")
        last = len(self.systems) - 1
        self.systems.insert(last, system)
        self.added.append(system)
        if self.position is not None and self.position[0] == last:
            self.position = (last + 1, self.position[1])

    @property
    def place(self) -> tuple[str, int] | None:
        """The position as a save holds it, with the system by name."""
        return self.position and (self.systems[self.position[0]].name, self.position[1])

    def resume(self, place: tuple[str, int] | None) -> None:
        if place is not None:
            self.position = ([each.name for each in self.systems].index(place[0]), place[1])
            self._news.open_day()

    def snapshot(self) -> Callable[[], None]:
        """Returns the function that puts back the position, and drops systems added since."""
        before = list(self.systems), list(self.added), self.position
        budget = copy(self.budget)

        def restore() -> None:
            self.systems[:], self.added[:], self.position = before
            if not self.stepping:
                self.budget = copy(budget)

        return restore

    def begin(self) -> None:
        self.position = (0, 0)
        self.seconds = {}
        self._news.open_day()

    def run(self, world: object, day: int, budget_ms: float | None) -> None:
        """Takes at least one step, then goes on while the next is likely to fit the budget."""
        seconds, slowest = self.seconds, self._slowest
        first_added = len(self.systems) - 1 - len(self.added)
        started = perf_counter()
        deadline = float("inf") if budget_ms is None else started + budget_ms / 1000
        self.stepping = True
        try:
            while self.position is not None:
                place, index = self.position
                if first_added <= place < first_added + len(self.added):
                    with self._aside():
                        name = self._step(world, day, place, index)
                else:
                    name = self._step(world, day, place, index)
                now = perf_counter()
                seconds[name] = seconds.get(name, 0.0) + now - started
                if budget_ms is not None and self.position is not None:
                    slowest[name] = max(now - started, _FORGETTING * slowest.get(name, 0.0))
                    if now + slowest.get(self.systems[self.position[0]].name, 0.0) >= deadline:
                        return
                started = now
        finally:
            self.stepping = False

    def skip(self) -> None:
        """Gives up the rest of today for the system that is next."""
        assert self.position is not None
        self._move_to(self.position[0] + 1)

    def _step(self, world: object, day: int, place: int, index: int) -> str:
        system = self.systems[place]
        self.steps += 1
        step = Step(self._seed, day, system.name, index)
        apply = system.decide(world, step)
        if apply is not None and not callable(apply):
            raise InputError(
                f"system `{system.name}`: decide must return a function that applies the step, "
                f"or None, not {type(apply).__name__}"
            )
        # The position moves first, so that a step is never applied twice.
        if step.more:
            self.position = (place, index + 1)
        elif not step.repeat:
            self._move_to(place + 1)
        if apply is not None:
            apply()
            self._news.deliver()
        return system.name

    def _move_to(self, place: int) -> None:
        self.position = (place, 0) if place < len(self.systems) else None
