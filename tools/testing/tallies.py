"""Counts what a rate is about as an invariant's towns live, and says when the rate is not met."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from folkways.tools.testing.expectations import Unmet
from folkways.tools.testing.rates import action_counted, allowed
from folkways.tools.testing.steps import Invariant, Rate
from folkways.tools.text import counted

if TYPE_CHECKING:
    from folkways.engine import Day, World

_DAYS_SHOWN = 12


class Tally:
    """The events of an action, or else the answers that a goal has and had not the day before."""

    def __init__(self, rate: Rate, invariant: Invariant) -> None:
        self._rate, self._invariant = rate, invariant
        self._towns: list[list[int]] = []
        """For each town so far, the day of each time."""
        self._action: str | None = None
        self._held: set[Any] = set()

    def begin(self, world: "World") -> None:
        """Call it for each town, on day 0. What holds already is not counted."""
        self._towns.append([])
        self._action = action_counted(self._rate, world.rules.program, world.actions)
        if self._action is None:
            self._held = set(world.rules.query(self._rate.subject))

    def add(self, world: "World", day: "Day") -> None:
        if self._action:
            times = sum(event.action == self._action for event in day.events)
        else:
            before, self._held = self._held, set(world.rules.query(self._rate.subject))
            times = len(self._held - before)
        self._towns[-1] += [world.day] * times

    def check(self) -> None:
        """Call it after each town's last day. Raises Unmet."""
        rate, invariant = self._rate, self._invariant
        if rate.pooled and len(self._towns) < len(invariant.seeds):
            return
        towns = list(zip(invariant.seeds, self._towns, strict=False))[0 if rate.pooled else -1 :]
        times, (least, most) = sum(len(days) for _, days in towns), allowed(rate, invariant)
        if times >= least and (most is None or times <= most):
            return
        span = counted(invariant.days, "day")
        span = f"{len(towns)} towns of {span} each" if len(towns) > 1 else span
        seeds = f"seed{'s' * (len(towns) > 1)} {', '.join(str(seed) for seed, _ in towns)}"
        message = (
            f"this happened too {'seldom' if times < least else 'often'}: "
            f"{counted(times, 'time')} in {span}, with {invariant.people} people, {seeds}"
        )
        lines = [self._verdict(times, len(towns), least, most)]
        lines += [f"seed {seed}: {_listing(days)}" for seed, days in towns]
        raise Unmet(rate.span, message, "\n".join(lines))

    def _verdict(self, times: int, towns: int, least: int, most: int | None) -> str:
        wanted = f"at least {least:,}" if most is None else f"{least:,} to {most:,}"
        wanted = f"The rate allows {least if least == most else wanted} in that time."
        if (period := self._rate.period) is None:
            return wanted
        found = round(times * period / (self._invariant.days * towns), 2)
        return f"That is {found:,g} {self._rate.per}. {wanted}"


def _listing(days: Sequence[int]) -> str:
    if not days:
        return "never"
    shown = ", ".join(map(str, days[:_DAYS_SHOWN])) + ", ..." * (len(days) > _DAYS_SHOWN)
    return f"{counted(len(days), 'time')}, on day{'s' * (len(days) > 1)} {shown}"
