"""Money and the market."""

from folkways.tools.serve.hosting import Hosted
from folkways.tools.serve.mirror import mirror, mirror_each
from folkways.tools.serve.table import method
from folkways.tools.serve.wire.town import Depth, History, Level, Market, Order, OrderResult, Quote
from folkways.tools.serve.wire.values import Person


@method("cash")
def cash(world: Hosted, person: Person) -> float:
    """What is in someone's purse."""
    return world.town.cash(world.person(person))


@method("stock")
def stock(world: Hosted, person: Person, good: str) -> int:
    """How many units of a good someone holds."""
    return world.town.stock(world.person(person), good)


@method("pay")
def pay(world: Hosted, payer: Person | None, payee: Person | None, amount: float) -> None:
    """Moves money at once. Null is the treasury."""
    world.town.pay(world.person(payer), world.person(payee), amount)


@method("bid")
def bid(
    world: Hosted, person: Person, good: str, quantity: int, price: float, standing: bool = False
) -> int:
    """Offers to buy in the next round, at up to `price`. Returns the order's id."""
    return world.town.bid(world.person(person), good, quantity, price, standing=standing)


@method("ask")
def ask(
    world: Hosted, person: Person, good: str, quantity: int, price: float, standing: bool = False
) -> int:
    """Offers to sell in the next round, at `price` or more. Returns the order's id."""
    return world.town.ask(world.person(person), good, quantity, price, standing=standing)


@method("orders")
def orders(world: Hosted, person: Person) -> list[Order]:
    """Someone's orders that are still open."""
    return mirror_each(world.codec, Order, world.town.orders(world.person(person)))


@method("order_result")
def order_result(world: Hosted, order: int) -> OrderResult:
    """What became of an order in the latest round, with the rules' reasons for any refusal."""
    return mirror(world.codec, OrderResult, world.town.order_result(order))


@method("market")
def market(world: Hosted) -> Market:
    """The goods with their prices, and the trades with their numbers."""
    found = world.town.market
    prices = {good: found.price(good) for good in found.economy.goods}
    return Market(found.round, prices, found.census())


@method("market.cancel")
def cancel(world: Hosted, order: int) -> None:
    """Withdraws an order."""
    world.town.market.cancel(order)


@method("market.quote")
def quote(world: Hosted, good: str) -> Quote:
    """A good's price, and its last round."""
    return mirror(world.codec, Quote, world.town.market.quote(good))


@method("market.depth")
def depth(world: Hosted, good: str) -> Depth:
    """The last round's offers for a good."""
    found = world.town.market.depth(good)
    return Depth(*[[Level(*each) for each in side] for side in (found.bids, found.asks)])


@method("market.history")
def history(world: Hosted, good: str) -> History:
    """A good's prices and volumes, for a chart."""
    found = world.town.market
    kept, good = found.history, found.economy.goods[found.economy.good_index(good)]
    series = [getattr(kept, name)[good].tolist() for name in History.__struct_fields__[1:]]
    return History(kept.rounds.tolist(), *series)


@method("market.halt")
def halt(world: Hosted, role: str, start: int | None = None, stop: int | None = None) -> int:
    """A shock: the role makes nothing. Returns the shock's id."""
    return world.town.market.halt(role, start, stop)


@method("market.scale")
def scale(
    world: Hosted, role: str, factor: float, start: int | None = None, stop: int | None = None
) -> int:
    """A shock: the role makes `factor` times as much. Returns the shock's id."""
    return world.town.market.scale(role, factor, start, stop)


@method("market.tax")
def tax(
    world: Hosted, good: str, rate: float, start: int | None = None, stop: int | None = None
) -> int:
    """A shock: sellers pay `rate` of their takings. Returns the shock's id."""
    return world.town.market.tax(good, rate, start, stop)


@method("market.cap")
def cap(
    world: Hosted, good: str, price: float, start: int | None = None, stop: int | None = None
) -> int:
    """A shock: nothing trades above the price. Returns the shock's id."""
    return world.town.market.cap(good, price, start, stop)


@method("market.lift")
def lift(world: Hosted, shock: int) -> None:
    """Ends a shock."""
    world.town.market.lift(shock)


@method("market.destroy")
def destroy(world: Hosted, good: str, fraction: float = 1.0) -> int:
    """Destroys that part of all stock of a good. Returns the units lost."""
    return world.town.market.destroy(good, fraction)


@method("market.add")
def add(world: Hosted, good: str, quantity: int) -> None:
    """Shares a windfall among the good's sellers."""
    world.town.market.add(good, quantity)
