"""The demand schedule, and the straight line through it."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import Struct

from folkways.engine.amounts import LARGEST, Extent, Finite, number


@dataclass(frozen=True, slots=True)
class Observation:
    """`units` changed hands during `duration` spent at `margin`."""

    margin: float
    units: float
    duration: float = 1.0


@dataclass(frozen=True, slots=True)
class DemandLine:
    """Units per unit of time = slope * margin + intercept."""

    slope: float
    intercept: float

    @property
    def best_margin(self) -> float:
        return -self.intercept / (2 * self.slope)


@dataclass(frozen=True, slots=True)
class Demand:
    """What a vendor has seen on one side of its trade in an item. No line means the backup."""

    schedule: tuple[Observation, ...]
    line: DemandLine | None


class Tally(Struct, frozen=True, array_like=True):
    """The sums that least squares needs, so that any number of trades takes the same room."""

    time: Extent = 0.0
    time_margin: Finite = 0.0
    time_margin_squared: Extent = 0.0
    units: Extent = 0.0
    units_margin: Finite = 0.0

    def adding(self, margin: float, duration: float, units: float) -> "Tally":
        return Tally(
            self.time + duration,
            self.time_margin + duration * margin,
            self.time_margin_squared + duration * margin * margin,
            self.units + units,
            self.units_margin + units * margin,
        )


def fit_demand(schedule: Iterable[Observation]) -> DemandLine | None:
    """The line through the rates of trade, each weighted by its duration.

    None unless there are two or more margins, and demand is positive and falls as they rise.
    """
    tally = Tally()
    for seen in schedule:
        tally = tally.adding(
            number("margin", seen.margin, least=-LARGEST),
            number("duration", seen.duration),
            number("units", seen.units),
        )
    return fit_tallies([tally])


def fit_tallies(tallies: Iterable[Tally]) -> DemandLine | None:
    time = time_margin = squares = units = units_margin = 0.0
    for tally in tallies:
        time += tally.time
        time_margin += tally.time_margin
        squares += tally.time_margin_squared
        units += tally.units
        units_margin += tally.units_margin
    if time <= 0:
        return None
    mean = time_margin / time
    variation = squares - mean * time_margin
    covariation = units_margin - mean * units
    # The tolerances tell one margin, or level demand, from rounding error.
    if variation <= 1e-9 * squares or covariation >= -1e-9 * abs(units_margin):
        return None
    slope = covariation / variation
    intercept = units / time - slope * mean
    return DemandLine(slope, intercept) if intercept > 0 else None
