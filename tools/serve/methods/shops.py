"""Shops."""

from collections.abc import Callable
from typing import Any

from folkways import engine
from folkways.engine.errors import InputError
from folkways.tools.serve.hosting import Hosted
from folkways.tools.serve.mirror import mirror, mirror_each
from folkways.tools.serve.table import method
from folkways.tools.serve.wire.town import Shop, Terms, Ware
from folkways.tools.serve.wire.values import Person


@method("shops")
def shops(world: Hosted) -> list[Shop]:
    """The shops that are open, the oldest first."""
    return mirror_each(world.codec, Shop, world.town.shops)


@method("shop.wares")
def wares(world: Hosted, keeper: Person, customer: Person | None = None) -> list[Ware]:
    """All that a shop's screen shows: stock, prices for one unit, and the customer's terms."""
    shop, buyer = _shop(world, keeper), world.person(customer)
    return [
        Ware(
            good,
            shop.quantity(good),
            shop.base_price(good),
            _quoted(shop.ask, good, buyer),
            _quoted(shop.bid, good, buyer),
            mirror(world.codec, Terms, shop.terms(good, buyer)),
        )
        for good in shop.goods
    ]


@method("shop.ask")
def ask(
    world: Hosted, keeper: Person, good: str, quantity: int = 1, customer: Person | None = None
) -> float:
    """What the shop would charge for a lot."""
    return _shop(world, keeper).ask(good, quantity, customer=world.person(customer))


@method("shop.bid")
def bid(
    world: Hosted, keeper: Person, good: str, quantity: int = 1, customer: Person | None = None
) -> float:
    """What the shop would pay for a lot."""
    return _shop(world, keeper).bid(good, quantity, customer=world.person(customer))


@method("shop.sell")
def sell(
    world: Hosted, keeper: Person, good: str, quantity: int = 1, customer: Person | None = None
) -> float:
    """The shop sells to the customer. Returns what they paid."""
    return _shop(world, keeper).sell(good, quantity, customer=world.person(customer))


@method("shop.buy")
def buy(
    world: Hosted, keeper: Person, good: str, quantity: int = 1, customer: Person | None = None
) -> float:
    """The shop buys from the customer. Returns what they were paid."""
    return _shop(world, keeper).buy(good, quantity, customer=world.person(customer))


def _shop(world: Hosted, keeper: Person) -> "engine.Shop":
    open_shops, person = world.town.shops, world.person(keeper)
    for each in open_shops:
        if each.keeper is person:
            return each
    raise InputError(f"{person} keeps no shop that is open")


def _quoted(quote: Callable[..., float], good: str, customer: Any) -> float | None:
    try:
        return quote(good, customer=customer)
    except InputError:  # A refusal, or an empty shelf or till.
        return None
