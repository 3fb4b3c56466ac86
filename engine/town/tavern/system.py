"""The tavern's part of a day: open, screen the callers, serve, close, and judge each visit."""

from collections import deque
from math import ceil
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from folkways.engine.days import Apply, Step
from folkways.engine.market import TREASURY
from folkways.engine.questions import Question
from folkways.engine.state.person import Person
from folkways.engine.streams import stream, stream_seed
from folkways.engine.tavern import Happening, Menu, Patron, Tavern, TavernState
from folkways.engine.town.keepers import Keepers, reason
from folkways.engine.town.tavern.cellar import Costs, cellar, remembered, tonight
from folkways.engine.town.tavern.file import TavernFile
from folkways.engine.town.tavern.house import BigFive, Deed, KeptOut, StayedAway, Tab, TownTavern
from folkways.engine.town.town import Town

HOUR = 3600
NO_TICKET = -1
_CALLERS_A_STEP = 12
_ORDERS_A_STEP = 15


class EveningsState(Struct, frozen=True):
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


class Evenings:
    name = "tavern"

    def __init__(self, town: Town, spec: TavernFile, big_five: BigFive) -> None:
        self.tavern = TownTavern(town, spec, big_five)
        self._town, self._spec, self._keepers = town, spec, Keepers(town)
        book = town.book
        self._goes_out = Question(book, "goes_out")
        self._stays_away = Question(book, "stays_away", worded=True)
        self._day = 0
        """The latest on which it has tried to open."""
        self._callers: list[tuple[int, float]] = []
        """Those still to be screened tonight, each with their time of arrival."""
        quotes = {each.good: town.market.price(each.good) for each in spec.supplies.values()}
        self._costs = {good: Costs(quote, quote) for good, quote in quotes.items()}

    def found(self) -> None:
        """Gives a new town's tavern a keeper and a full cellar."""
        if keeper := self._choose_keeper(stream(self._town.state.seed, self.name)):
            self._install(keeper)
            self._keepers.endow(keeper, cellar(self._spec, self._expected()))

    def state(self) -> EveningsState:
        tavern = self.tavern
        return EveningsState(
            tavern._room.state(),
            tavern._keeper.id if tavern._keeper else None,
            tavern._open,
            bool(tavern.self_service),
            self._day,
            self._callers,
            self._costs,
            tavern._prices,
            tavern._tabs,
            tavern._seated,
            list(tavern._deeds),
        )

    def restore(self, state: EveningsState) -> None:
        tavern = self.tavern
        tavern._keeper = None if state.keeper is None else self._keepers.person(state.keeper)
        if tavern._keeper:
            tavern._room = Tavern.restore(state.room, purses=self._keepers, owner=tavern._keeper)
        else:
            tavern._room = Tavern.restore(state.room)
        tavern._open, tavern.self_service = state.open, state.self_service
        tavern._prices, tavern._tabs, tavern._seated = state.prices, state.tabs, state.seated
        tavern._deeds = deque(state.deeds)
        self._day, self._callers, self._costs = state.day, state.callers, state.costs

    def decide(self, _: object, step: Step) -> Apply | None:
        tavern = self.tavern
        step.more = True
        tavern._carry_out_the_dead()
        if tavern._open and (self._day != step.day or tavern.keeper is None):
            return tavern._close
        if tavern._deeds:
            return tavern._judge_next()
        if self._day != step.day:
            return self._open(step)
        if tavern._open and self._callers:
            return self._screen()
        if tavern._open and tavern.self_service:
            return self._serve
        step.more = False
        return None

    def give_up(self) -> None:
        """Drops what is left of the evening, so that a step that keeps raising does not recur."""
        self._callers = []
        if self.tavern.self_service:
            self.tavern._close()
        self.tavern._deeds.clear()

    def _open(self, step: Step) -> Apply:
        town, spec, tavern, house = self._town, self._spec, self.tavern, self._spec.house
        keeper = tavern.keeper or self._choose_keeper(step.random)
        if keeper is None:
            return lambda: setattr(self, "_day", step.day)
        market, slot, expected = town.market, town.holdings.slots[keeper], self._expected()
        costs, last = remembered(spec, self._costs, market, step.day), tavern.menu
        items, tapped = tonight(spec, last.items, costs, market, slot, expected)
        for name, price in tavern._prices.items():
            items[name] = replace(items[name], price=price)
        room = Tavern(
            Menu(items, last.dials, last.crowd),
            stream_seed(town.state.seed, step.day),
            weekend=step.day % house.week in house.weekend,
            purses=self._keepers,
            owner=keeper,
        )
        callers = self._draw_callers(keeper, expected, step.random)

        def apply() -> None:
            self._install(keeper)
            for good, units in tapped.items():
                market.transfer_goods(slot, TREASURY, good, units)
            self._keepers.restock(keeper, cellar(spec, expected), house)()
            self._day, self._callers, self._costs = step.day, callers, costs
            tavern._room, tavern._open = room, True
            tavern._deeds.append(Deed("open_bar", keeper.id))

        return apply

    def _draw_callers(
        self, keeper: Person, expected: float, random: Random
    ) -> list[tuple[int, float]]:
        state, house = self._town.state, self._spec.house
        size = min(int(expected + random.random()), len(state.people.living))
        known = sorted(map(state.people.numbers.__getitem__, state.relationships.inward[keeper]))
        regulars = random.sample(
            known, min(int(size * house.regulars + random.random()), len(known))
        )
        others = [
            state.people.numbers[each]
            for each in random.sample(state.people.living, size - len(regulars))
        ]
        rush = house.rush_hours * HOUR
        return [(who, random.random() * rush) for who in dict.fromkeys(regulars + others)]

    def _screen(self) -> Apply:
        town, tavern = self._town, self.tavern
        batch, keeper, book = self._callers[-_CALLERS_A_STEP:], tavern.keeper, town.book
        coming: list[tuple[Patron, float]] = []
        missing: list[Happening] = []
        for who, at in batch:
            person = self._keepers.person(who)
            if person is keeper or person in town.state.people.players or who in tavern._tabs:
                continue
            if not person.alive or not self._goes_out.ask(person):
                continue
            patron = tavern._patron(person)
            if found := self._stays_away.ask(person, keeper):
                missing.append(StayedAway(at, NO_TICKET, patron, reason(book, found)))
            elif found := tavern._kept_out.ask(person, keeper):
                missing.append(KeptOut(at, NO_TICKET, patron, reason(book, found)))
            else:
                coming.append((patron, max(at, tavern.now)))

        def apply() -> None:
            del self._callers[-len(batch) :]
            for patron, at in coming:
                tavern._expect(patron, at)
            tavern._report(missing)

        return apply

    def _serve(self) -> None:
        """A stretch of the evening. Nothing in it runs a rule or the game's code."""
        tavern, house = self.tavern, self._spec.house
        servers = max(self._expected() / house.callers_per_server, 1)
        pace, closing = house.service_seconds / servers, house.hours * HOUR
        # The bar's pace bounds the orders in a stretch, and the crowd bounds the arrivals.
        stretch = max(_ORDERS_A_STEP * pace, HOUR / ceil(1 + len(tavern._tabs) / _ORDERS_A_STEP))
        if tavern._tabs and tavern.now < closing:
            tavern._run(min(tavern.now + stretch, closing), pace)
        else:
            tavern._close()

    def _choose_keeper(self, random: Random) -> Any:
        house = self._spec.house
        holders = self._keepers.holders(house.keeper)
        return holders[0] if holders else self._keepers.candidate("tavern", house, random)

    def _install(self, keeper: Person) -> None:
        if keeper.role != self._spec.house.keeper:
            self._keepers.appoint(keeper, self._spec.house.keeper)
        self.tavern._keeper = keeper

    def _expected(self) -> float:
        house = self._spec.house
        return max(len(self._town.state.people.living) * house.callers, house.fewest_callers)
