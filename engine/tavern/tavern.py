"""The room: who is expected, who queues and who is drinking. Time moves only when the game says."""

from collections import OrderedDict
from collections.abc import Mapping
from copy import deepcopy
from heapq import heapify, heappop, heappush
from math import e, log
from operator import attrgetter
from types import MappingProxyType
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from folkways.engine.amounts import (
    LARGEST,
    Extent,
    Natural,
    Purses,
    check_purses,
    later,
    number,
    whole,
)
from folkways.engine.errors import InputError, unknown
from folkways.engine.streams import stream_seed
from folkways.engine.tavern.appetite import patience_factor, thirst_factor
from folkways.engine.tavern.draws import bell, uniforms
from folkways.engine.tavern.happenings import Arrived, Happening, Left, Ordered, Served, WalkedOut
from folkways.engine.tavern.menu import Dials, Item, Menu, item_key
from folkways.engine.tavern.order import Line, Listing, decide
from folkways.engine.tavern.patron import WALK_IN_DRAWS, Patron, walk_in

LARGEST_CROWD = 1_000_000

# At one instant, what is due happens in this order.
EXPECTED, DRINKING, QUEUING = range(3)
_QUANTITY = attrgetter("quantity")


class Visit(Struct):
    """`due` is when the stage ends: the arrival, the empty glass, or the end of patience."""

    patron: Patron
    due: Extent
    stage: int = EXPECTED
    turn: Natural = 0
    spent: Natural = 0
    consumed: dict[str, Natural] = {}


class TavernState(Struct, frozen=True):
    """All of a tavern but outside purses. Money is in hundredths."""

    menu: Menu
    seed: int
    weekend: bool
    now: float
    bar_free: Extent
    takings: Natural
    tickets: Natural
    visits: dict[int, Visit]
    queue: list[Ordered]


class Tavern:
    """Patrons arrive, order, queue until served or out of patience, drink, and decide again.

    The game says who is coming with `expect`, then either calls `advance` and `serve` at its own
    pace or lets `run` do both. With `purses`, a patron who has a `purse` pays `owner` from it.
    """

    def __init__(
        self,
        menu: Menu,
        seed: int = 0,
        *,
        weekend: bool = False,
        purses: Purses | None = None,
        owner: Any = None,
        now: float = 0.0,
    ) -> None:
        if not isinstance(menu, Menu):
            raise InputError(f"a tavern needs a Menu, such as Menu.load(path), not {menu!r}")
        check_purses(purses, owner)
        self.weekend = weekend
        self._dials, self._crowd = menu.dials, menu.crowd
        self._listings: dict[str, Listing] = {}
        for name, item in menu.items.items():
            self.offer(name, item)
        self._seed = stream_seed(seed, "tavern")
        self._purses, self._owner = purses, owner
        self._now = self._bar_free = later(now, 0.0)
        self._takings = self._tickets = 0
        self._visits: dict[int, Visit] = {}
        self._queue: OrderedDict[int, Ordered] = OrderedDict()
        self._agenda: list[tuple[float, int, int]] = []
        self._untold: list[Happening] = []
        """Kept until a call returns, so that nothing is lost when the game's purses raise."""

    @property
    def now(self) -> float:
        return self._now

    @property
    def takings(self) -> float:
        return self._takings / 100

    @property
    def menu(self) -> Menu:
        """The menu with today's prices, stock and dials."""
        return Menu({name: self.item(name) for name in self._listings}, self._dials, self._crowd)

    @property
    def queue(self) -> Mapping[int, Ordered]:
        """The waiting orders by ticket, first come first: a live view."""
        return MappingProxyType(self._queue)

    @property
    def patrons(self) -> dict[int, Patron]:
        """Everyone in the room, by ticket."""
        return {ticket: v.patron for ticket, v in self._visits.items() if v.stage != EXPECTED}

    def item(self, name: str) -> Item:
        listing = self._listing(name)
        return replace(listing.item, price=listing.price / 100, stock=listing.stock)

    def offer(self, name: str, item: Item) -> None:
        """Puts an item on the menu, in place of any of that name."""
        if not isinstance(item, Item):
            raise InputError(f"`{name}` must be an Item, not {item!r}")
        name = item_key(name)
        self._listings[name] = Listing.of(name, item, self._dials)

    def adjust(self, name: str, **changes: Any) -> None:
        """Changes an item's `price`, `stock` or other field. Waiting orders keep their price."""
        self.offer(name, Item(**_changed(self.item(name), "field", changes)))

    def turn(self, /, **dials: Any) -> None:
        """Sets dials, for every decision from now on."""
        self._dials = Dials(**_changed(self._dials, "dial", dials))
        for name in self._listings:
            self.offer(name, self.item(name))

    def expect(self, patron: Patron | None = None, at: float | None = None) -> int:
        """Books the arrival of a patron, or else of a walk-in, and returns their ticket."""
        due = self._now if at is None else later(at, self._now)
        ticket = self._tickets
        if patron is None:
            patron = walk_in(self._crowd, uniforms(self._seed, ticket, 0, WALK_IN_DRAWS))
        elif not isinstance(patron, Patron):
            raise InputError(f"expected a Patron, not {patron!r}")
        elif patron.purse is not None:
            if self._purses is None:
                raise InputError(f"{patron} has a purse, but the tavern was given no `purses`")
            self._purses.balance(patron.purse)
        self._tickets += 1
        self._visits[ticket] = Visit(patron, due)
        heappush(self._agenda, (due, EXPECTED, ticket))
        return ticket

    def expect_walk_ins(self, patrons: int, within: float = 0.0) -> None:
        """Books walk-ins at random times over the next `within` seconds."""
        within = number("within", within)
        for draw in uniforms(
            self._seed, self._tickets, -1, whole("patrons", patrons, most=LARGEST_CROWD)
        ):
            self.expect(at=self._now + draw * within)

    def advance(self, now: float) -> list[Happening]:
        """Lets time pass with nobody serving, and returns what happened, in order."""
        self._advance(later(now, self._now))
        return self._told()

    def serve(self, ticket: int | None = None) -> Served:
        """Serves the head of the queue, or the holder of `ticket`, who pays now."""
        if not self._queue:
            raise InputError("nobody is waiting to be served")
        if ticket is None:
            ticket = next(iter(self._queue))
        elif whole("ticket", ticket) not in self._queue:
            raise InputError(f"ticket {ticket!r} is not in the queue")
        order, visit = self._queue[ticket], self._visits[ticket]
        funds, total, lines = self._funds(visit), 0, []
        for wish in order.decision.choices:
            if quantity := wish.quantity:
                price, stock = round(wish.price * 100), self._listings[wish.item].stock
                if stock is not None:
                    quantity = min(quantity, stock)
                if price:
                    quantity = min(quantity, (funds - total) // price)
                if quantity:
                    lines.append(Line(wish.item, quantity, wish.price))
                    total += quantity * price
        if self._purses is not None and visit.patron.purse is not None:
            self._purses.transfer(visit.patron.purse, self._owner, total)

        units = 0
        for line in lines:
            listing = self._listings[line.item]
            if listing.stock is not None:
                listing.stock -= line.quantity
            visit.consumed[line.item] = visit.consumed.get(line.item, 0) + line.quantity
            units += line.quantity
        visit.spent += total
        self._takings += total
        del self._queue[ticket]
        now = self._now
        self._begin(ticket, visit, DRINKING, now + units * self._dials.drink_seconds)
        waited = now - order.time
        return Served(now, ticket, visit.patron, tuple(lines), total / 100, waited, order.patience)

    def run(self, until: float, service_seconds: float = 30.0) -> list[Happening]:
        """Lets time pass while the bar serves the queue, one order every `service_seconds`."""
        until, pace = later(until, self._now), number("service_seconds", service_seconds)
        moment = max(self._now, self._bar_free)
        while moment <= until:
            self._advance(moment)
            if self._queue:
                self._untold.append(self.serve())
                moment = self._bar_free = moment + pace
            else:
                while self._agenda and self._agenda[0][1] == QUEUING:
                    heappop(self._agenda)  # with nobody in the queue, these have all been served
                if not self._agenda:
                    break
                moment = self._agenda[0][0]
        self._advance(until)
        return self._told()

    def dismiss(self, ticket: int) -> Left:
        """Shows a patron the door, or cancels their arrival."""
        if whole("ticket", ticket) not in self._visits:
            raise InputError(f"nobody holds ticket {ticket!r}")
        self._queue.pop(ticket, None)
        return Left(self._now, ticket, self._visits.pop(ticket).patron, None)

    def close(self) -> list[Left]:
        """Sends everyone home, and cancels the arrivals still expected."""
        leaving = [self.dismiss(ticket) for ticket in sorted(self.patrons)]
        self._visits.clear()
        self._agenda.clear()
        return leaving

    def state(self) -> TavernState:
        """A snapshot that msgspec can encode."""
        return TavernState(
            self.menu,
            self._seed,
            self.weekend,
            self._now,
            self._bar_free,
            self._takings,
            self._tickets,
            {ticket: replace(v, consumed=dict(v.consumed)) for ticket, v in self._visits.items()},
            list(self._queue.values()),
        )

    @classmethod
    def restore(
        cls, state: TavernState, *, purses: Purses | None = None, owner: Any = None
    ) -> "Tavern":
        """The tavern that gave `state`."""
        if not isinstance(state, TavernState):
            raise InputError("expected a TavernState: decode a saved one with type=TavernState")
        if purses is None and any(v.patron.purse is not None for v in state.visits.values()):
            raise InputError("this tavern's patrons pay from outside purses; pass `purses`")
        tavern = cls(state.menu, weekend=state.weekend, purses=purses, owner=owner, now=state.now)
        tavern._seed, tavern._bar_free = state.seed, state.bar_free
        tavern._takings, tavern._tickets = state.takings, state.tickets
        tavern._visits = deepcopy(state.visits)
        tavern._queue.update((order.ticket, order) for order in state.queue)
        tavern._agenda = [(v.due, v.stage, ticket) for ticket, v in state.visits.items()]
        heapify(tavern._agenda)
        return tavern

    def _told(self) -> list[Happening]:
        happenings, self._untold = self._untold, []
        return happenings

    def _advance(self, now: float) -> None:
        agenda, happenings = self._agenda, self._untold
        # Patience that ends exactly now has not yet run out.
        while agenda and agenda[0] < (now, QUEUING):
            due, stage, ticket = agenda[0]
            visit = self._visits.get(ticket)
            if visit is None or visit.stage != stage or visit.due != due:
                heappop(agenda)
            elif stage == QUEUING:
                heappop(agenda)
                order = self._queue.pop(ticket)
                del self._visits[ticket]
                happenings.append(WalkedOut(due, ticket, visit.patron, order.lines, order.patience))
            else:
                self._now = due
                funds = self._funds(visit)  # the game's code, which may raise, goes first
                heappop(agenda)
                if stage == EXPECTED:
                    happenings.append(Arrived(due, ticket, visit.patron))
                happenings.append(self._decide(ticket, visit, funds, due))
        self._now = now

    def _decide(self, ticket: int, visit: Visit, funds: int, now: float) -> Ordered | Left:
        dials, patron, listings = self._dials, visit.patron, self._listings.values()
        visit.turn += 1
        for_thirst, for_patience, *draws = uniforms(
            self._seed, ticket, visit.turn, 2 + len(listings)
        )
        wanted = (
            bell(for_thirst, *dials.thirst_range)
            * dials.thirst
            * thirst_factor(patron.personality, self.weekend, dials.flex)
            / log(dials.saturation * sum(visit.consumed.values()) + e)
        )
        decision = decide(patron.personality, funds, wanted, visit.consumed, listings, dials, draws)
        if not any(map(_QUANTITY, decision.choices)):
            del self._visits[ticket]
            return Left(now, ticket, patron, decision)
        base = bell(for_patience, *dials.patience_range) * dials.patience
        seconds = base * patience_factor(patron.personality, len(self._queue), dials.flex)
        order = self._queue[ticket] = Ordered(now, ticket, patron, decision, seconds)
        self._begin(ticket, visit, QUEUING, now + seconds)
        return order

    def _begin(self, ticket: int, visit: Visit, stage: int, due: float) -> None:
        visit.stage, visit.due = stage, due
        heappush(self._agenda, (due, stage, ticket))

    def _funds(self, visit: Visit) -> int:
        patron = visit.patron
        left = LARGEST * 100 if patron.budget is None else round(patron.budget * 100) - visit.spent
        if self._purses is None or patron.purse is None:
            return left
        return min(left, max(int(self._purses.balance(patron.purse)), 0))

    def _listing(self, name: str) -> Listing:
        if (key := item_key(name)) not in self._listings:
            raise InputError(unknown("item", name, self._listings))
        return self._listings[key]


def _changed(settings: Struct, kind: str, changes: dict[str, Any]) -> dict[str, Any]:
    for name in changes:
        if name not in settings.__struct_fields__:
            raise InputError(unknown(kind, name, settings.__struct_fields__))
    return asdict(settings) | changes
