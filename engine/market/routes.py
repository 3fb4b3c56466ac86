"""Several markets, joined by routes along which merchants carry goods when it pays.

A route's merchant is an ordinary slot in each of its two markets. It trades through orders, so
rules, taxes and caps apply to it. Goods are matched by name, and the economies may differ.
"""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from folkways.engine.amounts import number, whole
from folkways.engine.errors import InputError, SaveError, unknown
from folkways.engine.market.economy import Economy
from folkways.engine.market.eligibility import Eligibility
from folkways.engine.market.history import History, blank_logs, most_rounds, read_logs
from folkways.engine.market.market import Market
from folkways.engine.market.reports import Round
from folkways.engine.market.schema import MAX_PRICE, MAX_QUANTITY
from folkways.engine.market.scripts import Production
from folkways.engine.market.state import MarketState
from folkways.engine.market.tables import HUNDREDTHS, TREASURY


class Route(Struct, frozen=True):
    """A two-way road. Carrying a unit costs `cost` and takes `delay` rounds.

    The merchant starts with `capital`. Each round, of each good, it buys up to `capacity` units,
    and all of that when the margin reaches `full_margin` of the price at the far end. It asks
    what more of the good would cost to bring, and at least `discount` under the quote.
    """

    a: str
    b: str
    cost: float
    delay: int = 1
    capacity: int = 300
    capital: float = 20_000
    full_margin: float = 0.2
    discount: float = 0.1

    def __post_init__(self) -> None:
        if self.a == self.b:
            raise InputError(f"a route must join two markets, not `{self.a}` to itself")
        number("cost", self.cost, 0, MAX_PRICE)
        whole("delay", self.delay, 1, 1000)
        whole("capacity", self.capacity, 1, MAX_QUANTITY)
        number("capital", self.capital, 0, MAX_PRICE * MAX_QUANTITY)
        number("full_margin", self.full_margin, 0.001, 1)
        number("discount", self.discount, 0, 1)


class Shipment(Struct, frozen=True):
    origin: str
    destination: str
    good: str
    quantity: int
    rounds_left: int


class _Road(Struct):
    route: Route
    slots: dict[str, int]
    open: bool = True
    cargo: tuple[Shipment, ...] = ()


class NetworkState(Struct, frozen=True):
    markets: dict[str, MarketState]
    roads: list[_Road]
    turn: int


class Network:
    """Plays the markets' rounds in turn, with the merchants' orders among the offers."""

    def __init__(self, markets: Mapping[str, Market], routes: Sequence[Route] = ()) -> None:
        self.markets: Mapping[str, Market] = dict(markets)
        self._roads: list[_Road] = []
        self._turn = 0
        if len({id(market) for market in markets.values()}) < len(markets):
            raise InputError("each name in a network needs a market of its own")
        joined = set()
        for route in routes:
            self._check_names((route.a, route.b))
            if (ends := frozenset((route.a, route.b))) in joined:
                raise InputError(f"there are two routes between `{route.a}` and `{route.b}`")
            joined.add(ends)
        for route in routes:
            half = round(route.capital * HUNDREDTHS / 2)
            slots = {end: markets[end].add_slot(cash=half) for end in (route.a, route.b)}
            for end, slot in slots.items():
                markets[end].set_licensed(slot, True)
            self._roads.append(_Road(route, slots))

    @property
    def shipments(self) -> list[Shipment]:
        """What is on the road. It has left one market's totals and not yet entered the other's."""
        return [shipment for road in self._roads for shipment in road.cargo]

    def merchant(self, here: str, there: str) -> int:
        """The slot, in market `here`, of the merchant who trades with `there`."""
        return self._road(here, there).slots[here]

    def cut(self, a: str, b: str) -> None:
        """Nothing more is bought for the route, and what is on it waits until it reopens."""
        self._road(a, b).open = False

    def reopen(self, a: str, b: str) -> None:
        self._road(a, b).open = True

    def step(self, rules: Mapping[str, Eligibility] | None = None) -> dict[str, Round]:
        """Plays a round in each market. If one raises, the next step takes up from that market."""
        rules = rules or {}
        self._check_names(tuple(rules))
        played = {}
        for name in list(self.markets)[self._turn :]:
            played[name] = self._play(name, rules.get(name))
            self._turn += 1
        self._turn = 0
        for road in self._roads:
            if road.open:
                self._travel(road)
        return played

    def run(
        self, rounds: int, rules: Mapping[str, Eligibility] | None = None
    ) -> dict[str, History]:
        """Plays `rounds` steps, and returns each market's history of them."""
        for market in self.markets.values():
            whole("rounds", rounds, 0, most_rounds(market.economy))
        logs = {name: blank_logs(market.economy, rounds) for name, market in self.markets.items()}
        for row in range(rounds):
            self.step(rules)
            for name, market in self.markets.items():
                goods, roles = logs[name]
                goods[row], roles[row] = market.latest_logs()
        return {
            name: read_logs(market.economy, market.round - rounds, *logs[name])
            for name, market in self.markets.items()
        }

    def state(self) -> NetworkState:
        markets = {name: market.state() for name, market in self.markets.items()}
        return NetworkState(markets, [replace(road) for road in self._roads], self._turn)

    @classmethod
    def restore(
        cls,
        economies: Mapping[str, Economy],
        state: NetworkState,
        production: Mapping[str, Production] | None = None,
    ) -> "Network":
        """`economies` has each market's economy, under the market's name."""
        if missing := [name for name in state.markets if name not in economies]:
            raise InputError(f"no economy was given for {', '.join(missing)}")
        saved = state.markets.items()
        network = cls({name: Market.restore(economies[name], s, production) for name, s in saved})
        network._roads, network._turn = [replace(road) for road in state.roads], state.turn
        if not 0 <= state.turn <= len(saved) or not all(map(network._is_sound, state.roads)):
            raise SaveError("the saved network is damaged: its routes do not fit its markets")
        return network

    def _is_sound(self, road: _Road) -> bool:
        ends = {road.route.a, road.route.b}
        return (
            set(road.slots) == ends <= set(self.markets)
            and all(self.markets[end].holds(slot) for end, slot in road.slots.items())
            and all(
                {load.origin, load.destination} == ends
                and load.good in self.markets[load.destination].economy.goods
                and 0 < load.quantity <= MAX_QUANTITY
                for load in road.cargo
            )
        )

    def _check_names(self, names: Sequence[str]) -> None:
        for name in names:
            if name not in self.markets:
                raise InputError(unknown("market", name, self.markets))

    def _road(self, a: str, b: str) -> _Road:
        self._check_names((a, b))
        for road in self._roads:
            if set(road.slots) == {a, b}:
                return road
        raise InputError(f"there is no route between `{a}` and `{b}`")

    def _play(self, name: str, rules: Eligibility | None) -> Round:
        market = self.markets[name]
        posted: dict[int, _Road] = {}
        try:
            for road in self._roads:
                if name in road.slots:
                    for order in self._post_orders(road, name):
                        posted[order] = road
            played = market.step(rules)
        except BaseException:
            for order in posted.keys() & {order.id for order in market.orders()}:
                market.cancel(order)
            raise
        for fill in played.fills:
            if fill.order in posted and fill.side == "bid" and fill.filled:
                self._dispatch(posted[fill.order], name, fill.good, fill.filled)
        return played

    def _post_orders(self, road: _Road, here: str) -> Iterator[int]:
        route, there = road.route, _far_end(road, here)
        near, far, slot = self.markets[here], self.markets[there], road.slots[here]
        if road.open and (remitted := far.cash_of(road.slots[there])):
            far.transfer(road.slots[there], TREASURY, remitted)
            near.transfer(TREASURY, slot, remitted)
        cash = near.cash_of(slot)
        for good in near.economy.goods:
            if good not in far.economy.goods:
                continue
            price = near.price(good)
            if unsold := min(near.stock_of(slot, good), MAX_QUANTITY):
                least = min(far.price(good) + route.cost, price * (1 - route.discount))
                yield near.ask(slot, good, unsold, max(0.01, least))
            if not road.open:
                continue
            margin = far.price(good) - route.cost - price
            keenness = min(1, margin / (route.full_margin * far.price(good)))
            wanted = int(keenness * route.capacity) - far.stock_of(road.slots[there], good)
            limit = price + margin / 2
            outlay = round(limit * HUNDREDTHS) + round(route.cost * HUNDREDTHS) + 1
            if wanted > 0 and (quantity := min(wanted, cash // outlay)) > 0:
                cash -= quantity * outlay
                yield near.bid(slot, good, quantity, limit)

    def _dispatch(self, road: _Road, origin: str, good: str, quantity: int) -> None:
        market, slot = self.markets[origin], road.slots[origin]
        freight = round(quantity * road.route.cost * HUNDREDTHS)
        market.transfer(slot, TREASURY, min(freight, market.cash_of(slot)))
        market.transfer_goods(slot, TREASURY, good, quantity)
        road.cargo += (Shipment(origin, _far_end(road, origin), good, quantity, road.route.delay),)

    def _travel(self, road: _Road) -> None:
        for load in road.cargo:
            if load.rounds_left <= 1:
                market, slot = self.markets[load.destination], road.slots[load.destination]
                market.transfer_goods(TREASURY, slot, load.good, load.quantity)
        road.cargo = tuple(
            replace(load, rounds_left=load.rounds_left - 1)
            for load in road.cargo
            if load.rounds_left > 1
        )


def _far_end(road: _Road, here: str) -> str:
    return road.route.b if here == road.route.a else road.route.a
