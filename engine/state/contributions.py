"""What a `#state` remembers about each key: who gave it which value, until when, and why."""

from bisect import bisect_left
from collections.abc import Sequence
from math import fsum, inf
from typing import Any, NamedTuple

from folkways.engine.logic.syntax import Shape
from folkways.engine.text.voice import Quote

Row = tuple[Any, ...]

ADDITIONS_KEPT_APART = 12
"""Older additions to one key are merged where they run out on the same day."""


class Source(NamedTuple):
    """Where a change came from: an `event`, a `rule` for starting rows, or else the game.

    With no event, an `action` names the part of the town that wrote the row, as "the market".
    """

    day: int
    event: int | None = None
    action: str = ""
    rule: str = ""
    """Its file and line, as `law.dl:12`."""
    reason: Quote | str = ""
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
    """The same in any order. It is an integer only if they all are."""
    result = sum(numbers)
    return result if type(result) is int else fsum(numbers)


def has_expiry(additions: Contributions, expires: float) -> bool:
    older = max(0, len(additions) - ADDITIONS_KEPT_APART)
    place = bisect_left(additions, expires, hi=older, key=_last_day)
    return any(
        each.expires == expires for each in (*additions[place : place + 1], *additions[older:])
    )


def with_addition(
    additions: Contributions, new: Contribution
) -> tuple[Contributions, Contributions]:
    """The additions with one more, and the two that were merged to make room, if any were.

    The latest are in the order of their making, and those before them in order of expiry.
    """
    older = len(additions) - ADDITIONS_KEPT_APART
    if older < 0:
        return (*additions, new), ()
    aged, latest = additions[older], (*additions[older + 1 :], new)
    place = bisect_left(additions, _last_day(aged), hi=older, key=_last_day)
    if place == older or (twin := additions[place]).expires != aged.expires:
        return (*additions[:place], aged, *additions[place:older], *latest), ()
    source = Source(aged.source.day, reason="several earlier additions")
    merged = Contribution(total([twin.value, aged.value]), aged.expires, source)
    return (*additions[:place], merged, *additions[place + 1 : older], *latest), (twin, aged)


def _last_day(contribution: Contribution) -> float:
    return inf if contribution.expires is None else contribution.expires
