"""The tavern as the game sees it, and the record of each visit from which its event is made."""

from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct

from folkways.engine.amounts import number
from folkways.engine.errors import InputError
from folkways.engine.questions import Question
from folkways.engine.state.events import Plan
from folkways.engine.state.person import Person
from folkways.engine.tavern import (
    Happening,
    Left,
    Menu,
    Ordered,
    Patron,
    Personality,
    Served,
    Tavern,
    WalkedOut,
)
from folkways.engine.tavern.menu import item_key
from folkways.engine.town.keepers import Keepers, reason
from folkways.engine.town.tavern.file import TavernFile
from folkways.engine.town.town import Town
from folkways.engine.vendors import Refused

H = TypeVar("H", bound=Happening)
BigFive = Callable[[tuple[str, ...], int], Sequence[float]]
"""From a person's traits and id."""


class StayedAway(Happening, frozen=True):
    """Someone wanted a drink, but not here. They have no ticket."""

    reason: str


class KeptOut(Happening, frozen=True):
    """Someone was not let in. They have no ticket."""

    reason: str


class Tab(Struct):
    """One visit. `waited` is the longest wait, and `company` the id of whom they sat with."""

    ticket: int
    drinks: int = 0
    spent: float = 0.0
    waited: float = 0.0
    company: int | None = None


class Deed(Struct, frozen=True):
    """An event that the rules have yet to judge. People are ids."""

    action: str
    actor: int
    target: int | None = None
    tab: Tab | None = None


class TownTavern:
    """Serves itself during `tick`, unless `self_service` is turned off.

    Then `tick` leaves it open, for the game to `advance`, `serve` and `close` as it would a
    `Tavern`. Times are seconds since opening.
    """

    def __init__(self, town: Town, spec: TavernFile, big_five: BigFive) -> None:
        self.name = spec.house.name
        self.self_service = True
        self._town, self._post = town, spec.house.keeper
        self._personality = lru_cache(4096)(lambda *who: Personality(*big_five(*who)))
        self._keepers = Keepers(town)
        self._kept_out = Question(town.book, "kept_out", worded=True)
        self._room = Tavern(Menu(spec.items, spec.dials))
        self._keeper: Person | None = None
        self._open = False
        self._prices: dict[str, float] = {}
        self._tabs: dict[int, Tab] = {}
        """By person, for everyone who is expected or present."""
        self._seated: int | None = None
        """The last person served who is still without company."""
        self._deeds: deque[Deed] = deque()
        self._deaths_seen = 0

    @property
    def keeper(self) -> Person | None:
        keeper = self._keeper
        return keeper if keeper in self._town.holdings.by_role.get(self._post, ()) else None

    @property
    def open(self) -> bool:
        return self._open and self.keeper is not None

    @property
    def now(self) -> float:
        return self._room.now

    @property
    def menu(self) -> Menu:
        """The latest evening's prices, and what is left of its stock."""
        return self._room.menu

    @property
    def takings(self) -> float:
        """Of the latest evening."""
        return self._room.takings

    @property
    def queue(self) -> Mapping[int, Ordered]:
        """The waiting orders by ticket, first come first."""
        self._carry_out_the_dead()
        return self._room.queue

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
        self._room.item(item)
        if price is None:
            self._prices.pop(item_key(item), None)
        else:
            self._room.adjust(item, price=number("price", price))
            self._prices[item_key(item)] = float(price)

    def turn(self, **dials: Any) -> None:
        """Sets dials, from now on."""
        self._room.turn(**dials)

    def admit(self, person: Person) -> int:
        """Lets in someone of the game's choosing, if the rules do. Returns their ticket."""
        self._check_open()
        self._keepers.check_living("person", person)
        if person is self.keeper:
            raise InputError(f"{person} keeps {self.name}, and cannot be its patron")
        tab = self._tabs.get(person.id)
        if tab and tab.ticket in self._room.patrons:
            return tab.ticket
        if found := self._kept_out.ask(person, self.keeper):
            raise Refused(f"{person} is not let in", reason(self._town.book, found))
        if tab:  # They were to come later.
            self._room.dismiss(tab.ticket)
        return self._expect(self._patron(person), self.now)

    def advance(self, now: float) -> list[Happening]:
        """Lets time pass with nobody serving."""
        self._check_open()
        return self._delivered(self._note(self._room.advance(now)))

    def run(self, until: float, service_seconds: float = 30.0) -> list[Happening]:
        """Lets time pass while the bar serves one order every `service_seconds`."""
        self._check_open()
        return self._delivered(self._run(until, service_seconds))

    def serve(self, ticket: int | None = None) -> Served:
        """Serves the head of the queue, or the holder of `ticket`."""
        self._check_open()
        return self._delivered(self._note([self._room.serve(ticket)]))[0]

    def close(self) -> list[Left]:
        """Sends everyone home, and lets the rules judge the evening. The next `tick` would too."""
        leaving = self._close()
        try:
            while self._deeds:
                self._judge_next()()
        finally:
            self._town.news.deliver()
        return leaving

    def _check_open(self) -> None:
        if not self.open:
            raise InputError(
                f"{self.name} is closed: to serve it, set `self_service = False` and `tick`"
            )
        self._carry_out_the_dead()

    def _carry_out_the_dead(self) -> None:
        died = self._town.state.people.died
        if len(died) != self._deaths_seen:
            self._deaths_seen = len(died)
            for who in [who for who in self._tabs if self._keepers.person(who) in died]:
                self._room.dismiss(self._tabs.pop(who).ticket)

    def _patron(self, person: Person) -> Patron:
        personality = self._personality(person.traits, person.id)
        return Patron(person.name, personality, person.gender, purse=person.id)

    def _expect(self, patron: Patron, at: float) -> int:
        ticket = self._room.expect(patron, at)
        self._tabs[self.person(patron).id] = Tab(ticket)
        return ticket

    def _run(self, until: float, service_seconds: float) -> list[Happening]:
        return self._note(self._room.run(until, service_seconds))

    def _close(self) -> list[Left]:
        leaving = self._note(self._room.close())
        self._open, self._tabs, self._seated = False, {}, None
        return leaving

    def _note(self, happenings: list[H]) -> list[H]:
        for happening in happenings:
            who: Any = happening.patron.purse
            if isinstance(happening, Served):
                tab = self._tabs[who]
                tab.drinks += sum([line.quantity for line in happening.lines])
                tab.spent = round(tab.spent + happening.paid, 2)
                tab.waited = max(tab.waited, happening.waited)
                self._seat(who, tab)
            elif isinstance(happening, Left | WalkedOut):
                tab, action = self._tabs.pop(who), "drink"
                if isinstance(happening, WalkedOut):
                    tab.waited, action = happening.waited, "walk_out"
                if self._keeper and (tab.drinks or action == "walk_out"):
                    self._deeds.append(Deed(action, who, self._keeper.id, tab))
        self._report(happenings)
        return happenings

    def _seat(self, who: int, tab: Tab) -> None:
        """Each patron with a glass joins the one served before them, if that one is still here."""
        if tab.drinks and tab.company is None and who != self._seated:
            if self._seated in self._tabs:
                tab.company, self._seated = self._seated, None
            else:
                self._seated = who

    def _judge_next(self) -> Callable[[], None]:
        deed, person = self._deeds[0], self._keepers.person
        details: list[tuple[str, Hashable]] = []
        if tab := deed.tab:
            details = [("drinks", tab.drinks), ("spent", tab.spent), ("waited", round(tab.waited))]
            if tab.company is not None:
                details.append(("company", person(tab.company)))
        actor, target = person(deed.actor), None if deed.target is None else person(deed.target)
        plan = Plan(deed.action, actor, target, tuple(details))
        happen = self._town.parts.enact(plan) if actor.alive else None

        def apply() -> None:
            self._deeds.popleft()
            if happen:
                happen()

        return apply

    def _report(self, happenings: Sequence[Happening]) -> None:
        if happenings:
            self._town.news.report("tavern", tuple(happenings))

    def _delivered(self, happenings: list[H]) -> list[H]:
        self._town.news.deliver()
        return happenings
