"""How a primitive tells an explanation what lies behind a row, or behind the lack of one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple


class Mention(NamedTuple):
    """A value among some words, for the reader to name. `is_id` asks for the game's label."""

    value: Any
    is_id: bool = False


Words = tuple[str | Mention, ...]


def spell(words: Words, name: Callable[[Mention], str]) -> str:
    return "".join(each if isinstance(each, str) else name(each) for each in words)


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of an account.

    A `cause` makes the row hold, and its sentence is fit for a tooltip. `history` is one term of a
    sum. `past` is what no longer counts, such as a row that ended or a value that is covered.
    """

    kind: Literal["cause", "history", "past"]
    words: Words
    place: str = ""
    """The file and line of the rule responsible, as `law.dl:12`."""
    sentence: str = ""
    amount: float | None = None
    """What it contributes to a number."""
    event: int | None = None
    days_left: int | None = None
    about: tuple[Any, ...] | None = None
    """The row that it concerns, where that is not the one asked about."""


class Account(NamedTuple):
    """`of_row` takes a row that holds. `of_absence` takes values, by position, that no row has."""

    of_row: Callable[[tuple[Any, ...]], Iterable[Entry]] = lambda _: ()
    of_absence: Callable[[Mapping[int, Any]], Iterable[Entry]] = lambda _: ()
    events: Callable[[tuple[Any, ...]], Iterable[int]] | None = None
    """The numbers of the events that a row rests on."""
    by_effects: bool = False
    """Whether there are such events only where some rule has an effect on its rows."""
