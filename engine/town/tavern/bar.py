"""All of a town tavern's state, and the record of each visit from which its event is made.

Call `edit` before any write, so that a checkpoint can put the bar back.
"""

from collections import deque
from collections.abc import Callable, Hashable, Sequence
from copy import copy
from functools import lru_cache, partial
from typing import Any, TypeVar

from msgspec import Struct

from folkways.engine.amounts import Extent, Natural
from folkways.engine.days import Apply
from folkways.engine.questions import Question
from folkways.engine.state.events import Plan
from folkways.engine.state.person import Person
from folkways.engine.tavern import (
    Happening,
    Left,
    Menu,
    Patron,
    Personality,
    Served,
    Tavern,
    TavernState,
    WalkedOut,
)
from folkways.engine.town.keepers import Keepers, reason
from folkways.engine.town.tavern.cellar import Costs
from folkways.engine.town.tavern.file import TavernFile
from folkways.engine.town.town import Town

H = TypeVar("H", bound=Happening)
_DEPARTURES = Left, WalkedOut
BigFive = Callable[[tuple[str, ...], int], Sequence[float]]
"""From a person's traits and id."""


class Tab(Struct):
    """One visit. `waited` is the longest wait, and `company` the id of whom they sat with."""

    ticket: int
    drinks: Natural = 0
    spent: Extent = 0.0
    waited: Extent = 0.0
    company: int | None = None


class Deed(Struct, frozen=True):
    """An event that the rules have yet to judge. People are ids."""

    action: str
    actor: int
    target: int | None = None
    tab: Tab | None = None


class BarState(Struct, frozen=True):
    room: TavernState
    keeper: int | None
    open: bool
    self_service: bool
    day: int
    callers: list[tuple[int, float]]
    costs: dict[str, Costs]
    prices: dict[str, float]
    tabs: dict[int, Tab]
    seated: int | None
    deeds: list[Deed]


class Bar:
    def __init__(self, town: Town, spec: TavernFile, big_five: BigFive) -> None:
        self.room = Tavern(Menu(spec.items, spec.dials))
        self.host: Person | None = None
        """Who last opened it. They may since have died or left the post: see `keeper`."""
        self.open = False
        self.self_service = True
        self.day = 0
        """The latest on which it has tried to open."""
        self.callers: list[tuple[int, float]] = []
        """Those still to be screened tonight, each with their time of arrival."""
        quotes = {each.good: town.market.price(each.good) for each in spec.supplies.values()}
        self.costs = {good: Costs(quote, quote) for good, quote in quotes.items()}
        self.prices: dict[str, float] = {}
        """Those that the game has fixed."""
        self.tabs: dict[int, Tab] = {}
        """By person, for everyone who is expected or present."""
        self.seated: int | None = None
        """The last person served who is still without company."""
        self.deeds: deque[Deed] = deque()
        self._town, self._post, self._keepers = town, spec.house.keeper, Keepers(town)
        self._personality = lru_cache(4096)(lambda *who: Personality(*big_five(*who)))
        self._comings, self._all_here = town.state.changes.cursor(["person"]), False
        self._kept_out = Question(town.book, "kept_out", worded=True)

    @property
    def keeper(self) -> Person | None:
        host = self.host
        return (
            host if host and host in self._town.holdings.slots and host.role == self._post else None
        )

    def state(self) -> BarState:
        return BarState(
            self.room.state(),
            self.host.id if self.host else None,
            self.open,
            self.self_service,
            self.day,
            list(self.callers),
            self.costs,
            dict(self.prices),
            {who: copy(tab) for who, tab in self.tabs.items()},
            self.seated,
            list(self.deeds),
        )

    def restore(self, state: BarState) -> None:
        self._restore(state, None if state.keeper is None else self._keepers.person(state.keeper))

    def snapshot(self) -> Callable[[], None]:
        return partial(self._restore, self.state(), self.host)

    def edit(self) -> None:
        self._town.state.trail.preserve(self)

    def patron(self, person: Person) -> Patron:
        personality = self._personality(person.traits, person.id)
        return Patron(person.name, personality, person.gender, purse=person.id)

    def why_kept_out(self, person: Person) -> str | None:
        found = self._kept_out.ask(person, self.keeper)
        return reason(self._town.book, found) if found else None

    def gone(self) -> list[int]:
        """Those with a tab who have died or been removed since they came."""
        if not self.tabs or (self._comings.take() == {} and self._all_here):
            return []
        members, slots = self._town.state.people.members, self._town.holdings.slots
        gone = [who for who in self.tabs if members[who] not in slots]
        self._all_here = not gone
        return gone

    def dismiss(self, people: Sequence[int]) -> None:
        for who in people:
            self.edit()
            self.room.dismiss(self.tabs.pop(who).ticket)

    def expect(self, patron: Patron, at: float) -> int:
        """Opens a tab for a townsperson who arrives `at` that time, and returns their ticket."""
        self.edit()
        who: Any = patron.purse
        self.tabs[who] = Tab(self.room.expect(patron, at))
        return self.tabs[who].ticket

    def play(self, move: Callable[[Tavern], list[H]]) -> list[H]:
        """Does something in the room, enters what happens on the tabs, and reports it as news."""
        self.edit()
        happenings = move(self.room)
        for happening in happenings:
            who: Any = happening.patron.purse
            if isinstance(happening, Served):
                tab = self.tabs[who]
                tab.drinks += sum([line.quantity for line in happening.lines])
                tab.spent = round(tab.spent + happening.paid, 2)
                tab.waited = max(tab.waited, happening.waited)
                self._seat(who, tab)
            elif isinstance(happening, _DEPARTURES):
                tab, action = self.tabs.pop(who), "drink"
                if isinstance(happening, WalkedOut):
                    tab.waited, action = happening.waited, "walk_out"
                if self.host and (tab.drinks or action == "walk_out"):
                    self.deeds.append(Deed(action, who, self.host.id, tab))
        self._town.news.report("tavern", tuple(happenings))
        return happenings

    def close(self) -> list[Left]:
        leaving = self.play(Tavern.close)
        self.open, self.tabs, self.seated = False, {}, None
        return leaving

    def judge_next(self) -> Apply:
        """Judges the oldest deed. Applying the result takes it off the list."""
        deed, person, members = self.deeds[0], self._keepers.person, self._town.state.people.members
        details: list[tuple[str, Hashable]] = []
        if tab := deed.tab:
            details = [("drinks", tab.drinks), ("spent", tab.spent), ("waited", round(tab.waited))]
            if tab.company is not None and members[tab.company]:
                details.append(("company", person(tab.company)))
        actor, target = person(deed.actor), None if deed.target is None else person(deed.target)
        plan = Plan(deed.action, actor, target, tuple(details))
        happen = (
            self._town.parts.enact(plan)
            if actor in self._town.holdings.slots and (target is None or members[target.id])
            else None
        )

        def apply() -> None:
            self.edit()
            self.deeds.popleft()
            if happen:
                happen()

        return apply

    def _seat(self, who: int, tab: Tab) -> None:
        """Each patron with a glass joins the one served before them, if that one is still here."""
        if tab.drinks and tab.company is None and who != self.seated:
            if self.seated in self.tabs:
                tab.company, self.seated = self.seated, None
            else:
                self.seated = who

    def _restore(self, state: BarState, host: Person | None) -> None:
        self.room = Tavern.restore(state.room, purses=self._keepers if host else None, owner=host)
        self.host, self.open, self.self_service = host, state.open, state.self_service
        self.day, self.callers, self.costs = state.day, state.callers, state.costs
        self.prices, self.tabs, self.seated = state.prices, state.tabs, state.seated
        self.deeds, self._all_here = deque(state.deeds), False
