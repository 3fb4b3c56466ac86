"""Who held each slot at a round, for news that is read later."""

from dataclasses import dataclass
from typing import Any

from folkways.engine.state.person import Person
from folkways.engine.town.town import Town

_PAGE = 256


@dataclass(frozen=True, slots=True)
class Seating:
    """By slot. It is kept in pages, so that one day's can share most of another's."""

    pages: tuple[tuple[Any, ...], ...] = ()

    def __getitem__(self, slot: int) -> Person:
        person: Person = self.pages[slot // _PAGE][slot % _PAGE]
        return person

    def of_each(self, slots: list[int]) -> list[Person]:
        pages = self.pages
        return [pages[slot // _PAGE][slot % _PAGE] for slot in slots]


class Holders:
    def __init__(self, town: Town) -> None:
        self._holdings, self._seating = town.holdings, Seating()
        self._comings = town.state.changes.cursor(["person"])

    def now(self) -> Seating:
        """It says nothing about a free slot."""
        comings, slots, pages = self._comings.take(), self._holdings.slots, self._seating.pages
        if comings == {} and pages:
            return self._seating
        kept = dict(enumerate(() if comings is None else pages))
        for (person,) in (comings or {}).get("person", ()):
            if person in slots:
                kept.pop(slots[person] // _PAGE, None)
        holder, starts = (
            self._holdings.holders.get,
            range(0, len(self._holdings.market.cash), _PAGE),
        )
        self._seating = Seating(
            tuple(
                kept.get(start // _PAGE) or tuple(map(holder, range(start, start + _PAGE)))
                for start in starts
            )
        )
        return self._seating
