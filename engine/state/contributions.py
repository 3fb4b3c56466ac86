"""What a `#state` remembers about each key: who gave it which value, until when, and why."""

from collections.abc import Sequence
from math import fsum
from typing import Any, NamedTuple

from folkways.engine.logic.syntax import Shape

Row = tuple[Any, ...]

ADDITIONS_KEPT_APART = 12
"""Older additions to one key are merged where they run out on the same day."""


class Source(NamedTuple):
    """Where a change came from: an `event`, a `rule` for starting rows, or else the game."""

    day: int
    event: int | None = None
    action: str = ""
    rule: str = ""
    """Its file and line, as `law.dl:12`."""
    reason: str = ""
    """Its rule's sentence."""


class Contribution(NamedTuple):
    """A value that was started, or an amount that was added. In a set of rows, it is True."""

    value: Any
    expires: int | None
    """The first day on which it no longer counts; None if it always will."""
    source: Source


Contributions = tuple[Contribution, ...]


class Cell(NamedTuple):
    """One key. Each of the `layers` covers those before it, and runs out sooner than they do."""

    row: Row
    serial: int
    """Fixes the order of answers, and of the rows in a save."""
    layers: Contributions
    additions: Contributions


class Ending(NamedTuple):
    """A row that stopped holding on `day`. With nothing that `ended` it, it ran out."""

    row: Row
    serial: int
    day: int
    started: Contribution
    ended: Source | None


class Contents(NamedTuple):
    """All of one table, apart from it, as a save, a fork or a reload passes it on."""

    shape: Shape
    latest_serial: int
    cells: Sequence[Cell]
    endings: Sequence[Ending]
    run_out: Sequence[Ending]


def outlasts(one: int | None, other: int | None) -> bool:
    """Whether the first expiry is later than the second."""
    return other is not None and (one is None or one > other)


def total(numbers: list[Any]) -> Any:
    """The same in any order, and an integer if it is whole."""
    result = sum(numbers)
    if type(result) is int:
        return result
    result = fsum(numbers)
    return int(result) if result.is_integer() else result


def with_addition(
    additions: Contributions, new: Contribution
) -> tuple[Contributions, Contributions]:
    """The additions with one more, and the two that were merged to make room, if any were."""
    additions += (new,)
    place = len(additions) - ADDITIONS_KEPT_APART - 1
    for earlier in range(place - 1, -1, -1):
        one, other = pair = additions[earlier], additions[place]
        if one.expires == other.expires:
            source = Source(other.source.day, reason="several earlier additions")
            merged = Contribution(total([one.value, other.value]), one.expires, source)
            between = additions[earlier + 1 : place]
            return (*additions[:earlier], merged, *between, *additions[place + 1 :]), pair
    return additions, ()
