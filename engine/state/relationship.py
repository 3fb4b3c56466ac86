"""How one person stands toward another, as a value that many pairs can share."""

from collections.abc import Container, Sequence
from functools import lru_cache
from typing import Self

from msgspec import Struct

from folkways.engine.state.history import Reaction


class Relationship(Struct, frozen=True, eq=False):
    """The data of one edge. A write replaces it, so any number of pairs can share one.

    That is why a buff in `history` may name nobody: see `for_anyone`.
    """

    links: tuple[str, ...]
    history: tuple[Reaction, ...]
    valence: float
    """The sum of the history."""
    favours: int
    lapses: dict[str, int] | None
    """The last days of the links that do not last, if there are any. It is never edited."""

    @classmethod
    def of(
        cls,
        links: tuple[str, ...],
        history: Sequence[Reaction],
        favours: int = 0,
        lapses: dict[str, int] | None = None,
    ) -> Self:
        valence: float = 0
        for element in history:
            valence += element.delta
        return cls(links, tuple(history), valence, favours, lapses or None)


def for_anyone(element: Reaction) -> Reaction:
    """A buff without its pair, if it lasts and has no values or context. Otherwise the element."""
    _, _, norm, delta, expires, event, wording, values, context = element
    if event is None and expires is None and not values and context is None:
        return Reaction(None, None, norm, delta, None, None, wording, ())
    return element


@lru_cache(maxsize=1024)
def shared_links(links: tuple[str, ...]) -> tuple[str, ...]:
    """One tuple for all equal ones, so that a scan of someone's links stays in the cache."""
    return links


@lru_cache(maxsize=256)
def only_linked(kind: str, expires: int | None) -> Relationship:
    """The relationship that a first link makes."""
    return Relationship(
        shared_links((kind,)), (), 0, 0, None if expires is None else {kind: expires}
    )


def without(lapses: dict[str, int], kinds: Container[str]) -> dict[str, int] | None:
    """The lapses of the other links."""
    return {other: day for other, day in lapses.items() if other not in kinds} or None
