"""The tavern's part of a day: open, screen the callers, serve, close, and judge each visit."""

from functools import partial
from math import ceil
from random import Random
from typing import Any

from msgspec.structs import replace

from folkways.engine.days import Apply, Step
from folkways.engine.questions import Question
from folkways.engine.state.person import Person
from folkways.engine.streams import stream, stream_seed
from folkways.engine.tavern import Happening, Menu, Patron, Tavern
from folkways.engine.town.keepers import Keepers, reason
from folkways.engine.town.tavern.bar import Bar, BarState, BigFive, Deed
from folkways.engine.town.tavern.callers import HOUR, draw_callers, expected_callers
from folkways.engine.town.tavern.cellar import cellar, remembered, tonight
from folkways.engine.town.tavern.file import TavernFile
from folkways.engine.town.tavern.house import KeptOut, StayedAway, TownTavern
from folkways.engine.town.town import Town

NO_TICKET = -1
_CALLERS_A_STEP = 12
_ORDERS_A_STEP = 15
_ITEMS_WEIGHED = 2000  # by each caller in an evening, over all rounds


class Evenings:
    name = "tavern"
    saved_as = BarState

    def __init__(self, town: Town, spec: TavernFile, big_five: BigFive) -> None:
        self._bar = Bar(town, spec, big_five)
        self.tavern = TownTavern(town, spec.house.name, self._bar)
        self._town, self._spec, self._keepers = town, spec, Keepers(town)
        self._goes_out = Question(town.book, "goes_out")
        self._stays_away = Question(town.book, "stays_away", worded=True)

    def found(self) -> None:
        """Gives a new town's tavern a keeper and a full cellar."""
        if keeper := self._choose_keeper(stream(self._town.state.seed, self.name)):
            self._install(keeper)
            self._keepers.endow(keeper, cellar(self._spec, self._expected()))

    def state(self) -> BarState:
        return self._bar.state()

    def restore(self, state: BarState) -> None:
        self._bar.restore(state)

    def decide(self, _: object, step: Step) -> Apply | None:
        bar = self._bar
        if gone := bar.gone():
            step.repeat = True
            return partial(bar.dismiss, gone)
        step.more = True
        if bar.open and (bar.day != step.day or bar.keeper is None):
            return bar.close
        if bar.deeds:
            return bar.judge_next()
        if bar.day != step.day:
            return self._open(step)
        if bar.open and bar.callers:
            return self._screen()
        if bar.open and bar.self_service:
            return self._serve
        step.more = False
        return None

    def give_up(self) -> None:
        """Drops what is left of the evening, so that a step that keeps raising does not recur."""
        bar = self._bar
        bar.edit()
        bar.callers = []
        if bar.self_service:
            bar.close()
        bar.deeds.clear()

    def _open(self, step: Step) -> Apply:
        town, spec, bar, house = self._town, self._spec, self._bar, self._spec.house
        keeper = bar.keeper or self._choose_keeper(step.random)
        if keeper is None:
            return partial(self._stay_closed, step.day)
        market, slot, expected = town.market, town.holdings.slots[keeper], self._expected()
        costs, last = remembered(spec, bar.costs, market, step.day), bar.room.menu
        items, tapped = tonight(spec, last.items, costs, market, slot, expected)
        for name, price in bar.prices.items():
            items[name] = replace(items[name], price=price)
        room = Tavern(
            Menu(items, last.dials, last.crowd),
            stream_seed(town.state.seed, step.day),
            weekend=step.day % house.week in house.weekend,
            purses=self._keepers,
            owner=keeper,
        )
        callers = draw_callers(town.state, house, keeper, step.random)

        def apply() -> None:
            self._install(keeper)
            for good, units in tapped.items():
                town.holdings.give(keeper, None, good, units)
            self._keepers.restock(keeper, cellar(spec, expected), house)()
            bar.day, bar.callers, bar.costs = step.day, callers, costs
            bar.room, bar.open = room, True
            bar.deeds.append(Deed("open_bar", keeper.id))

        return apply

    def _stay_closed(self, day: int) -> None:
        self._bar.edit()
        self._bar.day = day

    def _screen(self) -> Apply:
        town, bar = self._town, self._bar
        batch, keeper = bar.callers[-_CALLERS_A_STEP:], bar.keeper
        coming: list[tuple[Patron, float]] = []
        missing: list[Happening] = []
        for who, at in batch:
            person = self._keepers.person(who)
            if person is keeper or person in town.state.people.players or who in bar.tabs:
                continue
            if person not in town.holdings.slots or not self._goes_out.ask(person):
                continue
            patron = bar.patron(person)
            if found := self._stays_away.ask(person, keeper):
                missing.append(StayedAway(at, NO_TICKET, patron, reason(town.book, found)))
            elif (why := bar.why_kept_out(person)) is not None:
                missing.append(KeptOut(at, NO_TICKET, patron, why))
            else:
                coming.append((patron, max(at, bar.room.now)))

        def apply() -> None:
            bar.edit()
            del bar.callers[-len(batch) :]
            for patron, at in coming:
                bar.expect(patron, at)
            town.news.report("tavern", missing)

        return apply

    def _serve(self) -> None:
        """A stretch of the evening. Nothing in it runs a rule or the game's code."""
        bar, house = self._bar, self._spec.house
        servers = max(self._expected() / house.callers_per_server, 1)
        pace, closing = house.service_seconds / servers, house.hours * HOUR
        pace = max(pace, self._quickest_pace(closing))
        # The bar's pace bounds the orders in a stretch, and the crowd bounds the arrivals.
        stretch = max(_ORDERS_A_STEP * pace, HOUR / ceil(1 + len(bar.tabs) / _ORDERS_A_STEP))
        if bar.tabs and bar.room.now < closing:
            bar.play(lambda room: room.run(min(room.now + stretch, closing), pace))
        else:
            bar.close()

    def _quickest_pace(self, closing: float) -> float:
        """The seconds an order must take, so that no menu or dial can make an evening endless."""
        rounds = _ITEMS_WEIGHED / max(len(self._spec.items), 1)
        if closing / self._spec.dials.drink_seconds <= rounds:
            return 0
        callers = min(self._expected(), len(self._town.state.people.living))
        return closing / (rounds * max(callers, 1))

    def _choose_keeper(self, random: Random) -> Any:
        house = self._spec.house
        holders = self._keepers.holders(house.keeper)
        return holders[0] if holders else self._keepers.candidate("tavern", house, random)

    def _install(self, keeper: Person) -> None:
        if keeper.role != self._spec.house.keeper:
            self._keepers.appoint(keeper, self._spec.house.keeper)
        self._bar.edit()
        self._bar.host = keeper

    def _expected(self) -> float:
        return expected_callers(self._town.state, self._spec.house)
