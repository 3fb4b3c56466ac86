"""A day as a sequence of small steps, each decided first and applied after.

Between two steps the state is whole, and the clock's position is two numbers. That is why a day
can pause for a frame, be saved, or survive an exception at any step and still end the same way.
"""

from collections.abc import Callable
from copy import copy
from random import Random
from time import perf_counter
from typing import Any, Protocol

from msgspec import Struct

from folkways.engine.errors import InputError
from folkways.engine.logic.meter import SharedBudget
from folkways.engine.news import Aside, News
from folkways.engine.streams import stream

Apply = Callable[[], object]

_FORGETTING = 0.9


class Step(Struct, eq=False):
    """One turn of one system. `index` counts that system's steps today, from 0."""

    seed: int
    day: int
    system: str
    index: int
    more: bool = False
    """Set it to be given another step today."""
    repeat: bool = False
    """Set it to be given this step again, with the same index and the same draws."""
    _random: Random | None = None

    @property
    def random(self) -> Random:
        """A generator that depends only on the seed, the day, the system and the step."""
        if self._random is None:
            self._random = stream(self.seed, self.day, self.system, self.index)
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
        self.may_pause = False
        """Whether the steps now being run have a budget of time. If not, they need not be short."""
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
        first_added = len(self.systems) - 1 - len(self.added)
        started = perf_counter()
        deadline = None if budget_ms is None else started + budget_ms / 1000
        self.stepping, self.may_pause = True, deadline is not None
        try:
            while self.position is not None:
                place = self.position[0]
                name = self.systems[place].name
                try:
                    if first_added <= place < first_added + len(self.added):
                        with self._aside():
                            self._run_system(world, day, place, started, deadline)
                    else:
                        self._run_system(world, day, place, started, deadline)
                finally:
                    now = perf_counter()
                    self.seconds[name] = self.seconds.get(name, 0.0) + now - started
                if deadline is not None and self.position is not None:
                    coming = self.systems[self.position[0]].name
                    if now + self._slowest.get(coming, 0.0) >= deadline:
                        return
                started = now
        finally:
            self.stepping = False

    def skip(self) -> None:
        """Gives up the rest of today for the system that is next."""
        assert self.position is not None
        self._move_to(self.position[0] + 1)

    def _run_system(
        self, world: object, day: int, place: int, started: float, deadline: float | None
    ) -> None:
        """Gives one system its steps, until it has finished or the next is unlikely to fit."""
        system, seed, news = self.systems[place], self._seed, self._news
        name, decide = system.name, system.decide
        while (position := self.position) is not None and position[0] == place:
            self.steps += 1
            step = Step(seed, day, name, position[1])
            apply = decide(world, step)
            if apply is not None and not callable(apply):
                raise InputError(
                    f"system `{name}`: decide must return a function that applies the step, "
                    f"or None, not {type(apply).__name__}"
                )
            # The position moves first, so that a step is never applied twice.
            if step.more:
                self.position = (place, position[1] + 1)
            elif not step.repeat:
                self._move_to(place + 1)
            if apply is not None:
                apply()
                if news.undelivered:
                    news.deliver()
            if deadline is not None:
                now = perf_counter()
                slowest = max(now - started, _FORGETTING * self._slowest.get(name, 0.0))
                self._slowest[name], started = slowest, now
                if now + slowest >= deadline:
                    return

    def _move_to(self, place: int) -> None:
        self.position = (place, 0) if place < len(self.systems) else None
