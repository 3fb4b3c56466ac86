"""The tavern as the game sees it."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from folkways.engine.amounts import number
from folkways.engine.errors import InputError
from folkways.engine.locking import all_locked
from folkways.engine.state.person import Person
from folkways.engine.tavern import (
    Happening,
    Left,
    Menu,
    Ordered,
    Patron,
    Served,
    Tavern,
)
from folkways.engine.tavern.menu import item_key
from folkways.engine.town.keepers import Keepers
from folkways.engine.town.tavern.bar import Bar
from folkways.engine.town.town import Town
from folkways.engine.vendors import Refused

H = TypeVar("H", bound=Happening)


class StayedAway(Happening, frozen=True):
    """Someone wanted a drink, but not here. They have no ticket."""

    reason: str


class KeptOut(Happening, frozen=True):
    """Someone was not let in. They have no ticket."""

    reason: str


@all_locked
class TownTavern:
    """Serves itself during `tick`, unless `self_service` is turned off.

    Then `tick` leaves it open, for the game to `advance`, `serve` and `close` as it would a
    `Tavern`. Times are seconds since opening.
    """

    def __init__(self, town: Town, name: str, bar: Bar) -> None:
        self.name = name
        self._town, self._bar, self._keepers = town, bar, Keepers(town)
        self._lock = town.state.lock

    @property
    def self_service(self) -> bool:
        return self._bar.self_service

    @self_service.setter
    def self_service(self, on: bool) -> None:
        self._bar.edit()
        self._bar.self_service = bool(on)

    @property
    def keeper(self) -> Person | None:
        return self._bar.keeper

    @property
    def open(self) -> bool:
        return self._bar.open and self.keeper is not None

    @property
    def now(self) -> float:
        return self._bar.room.now

    @property
    def menu(self) -> Menu:
        """The latest evening's prices, and what is left of its stock."""
        return self._bar.room.menu

    @property
    def takings(self) -> float:
        """Of the latest evening."""
        return self._bar.room.takings

    @property
    def queue(self) -> Mapping[int, Ordered]:
        """The waiting orders by ticket, first come first."""
        self._bar.dismiss(self._bar.gone())
        return self._bar.room.queue

    def person(self, patron: Patron) -> Person:
        """The townsperson that a patron is."""
        who = patron.purse if isinstance(patron, Patron) else None
        if not isinstance(who, int) or not 0 <= who < len(self._town.state.people.members):
            raise InputError(
                f"expected the `patron` of one of this tavern's orders, not {patron!r}"
            )
        return self._keepers.person(who)

    def set_price(self, item: str, price: float | None) -> None:
        """Fixes an item's price. None lets it follow the market again from the next evening."""
        self._bar.room.item(item)
        self._bar.edit()
        if price is None:
            self._bar.prices.pop(item_key(item), None)
        else:
            self._bar.room.adjust(item, price=number("price", price))
            self._bar.prices[item_key(item)] = float(price)

    def turn(self, /, **dials: Any) -> None:
        """Sets dials, from now on."""
        self._bar.edit()
        self._bar.room.turn(**dials)

    def admit(self, person: Person) -> int:
        """Lets in someone of the game's choosing, if the rules do. Returns their ticket."""
        self._check_open()
        self._keepers.check_living("person", person)
        if person is self.keeper:
            raise InputError(f"{person} keeps {self.name}, and cannot be its patron")
        tab = self._bar.tabs.get(person.id)
        if tab and tab.ticket in self._bar.room.patrons:
            return tab.ticket
        if (why := self._bar.why_kept_out(person)) is not None:
            raise Refused(f"{person} is not let in", why)
        if tab:  # They were to come later.
            self._bar.edit()
            self._bar.room.dismiss(tab.ticket)
        return self._bar.expect(self._bar.patron(person), self.now)

    def advance(self, now: float) -> list[Happening]:
        """Lets time pass with nobody serving."""
        return self._play(lambda room: room.advance(now))

    def run(self, until: float, service_seconds: float = 30.0) -> list[Happening]:
        """Lets time pass while the bar serves one order every `service_seconds`."""
        return self._play(lambda room: room.run(until, service_seconds))

    def serve(self, ticket: int | None = None) -> Served:
        """Serves the head of the queue, or the holder of `ticket`."""
        return self._play(lambda room: [room.serve(ticket)])[0]

    def close(self) -> list[Left]:
        """Sends everyone home, and lets the rules judge the evening. The next `tick` would too."""
        leaving = self._bar.close()
        try:
            with self._town.parts.limited("this evening"):
                while self._bar.deeds:
                    self._bar.judge_next()()
        finally:
            self._town.news.deliver()
        return leaving

    def _check_open(self) -> None:
        if not self.open:
            raise InputError(
                f"{self.name} is closed: to serve it, set `self_service = False` and `tick`"
            )
        self._bar.dismiss(self._bar.gone())

    def _play(self, move: Callable[[Tavern], list[H]]) -> list[H]:
        self._check_open()
        happenings = self._bar.play(move)
        self._town.news.deliver()
        return happenings
