"""The tavern."""

from folkways import engine
from folkways.engine.errors import InputError
from folkways.tools.serve.hosting import Hosted
from folkways.tools.serve.mirror import mirror, mirror_each
from folkways.tools.serve.table import method
from folkways.tools.serve.wire.tavern import Happening, Item, Left, Ordered, Served, Tavern
from folkways.tools.serve.wire.values import Person, Value


@method("tavern")
def tavern(world: Hosted) -> Tavern | None:
    """The tavern, with its menu and its queue. Null in a setting that has none."""
    if (bar := world.town.tavern) is None:
        return None
    menu = [
        Item(name, each.value, each.value if each.price is None else each.price, each.stock)
        for name, each in bar.menu.items.items()
    ]
    queue = mirror_each(world.codec, Ordered, bar.queue.values())
    keeper = world.codec.people[bar.keeper]
    return Tavern(bar.name, keeper, bar.open, bar.self_service, bar.now, bar.takings, menu, queue)


@method("tavern.self_service")
def self_service(world: Hosted, on: bool) -> None:
    """With this off, `tick` opens the bar and leaves it for the game to serve."""
    _bar(world).self_service = on


@method("tavern.admit")
def admit(world: Hosted, person: Person) -> int:
    """Lets someone in, if the rules do. Returns their ticket."""
    return _bar(world).admit(world.person(person))


@method("tavern.advance")
def advance(world: Hosted, now: float) -> list[Happening]:
    """Lets time pass with nobody serving.

    now: Seconds since opening.
    """
    return mirror_each(world.codec, Happening, _bar(world).advance(now))


@method("tavern.run")
def run(world: Hosted, until: float, service_seconds: float = 30.0) -> list[Happening]:
    """Lets time pass while the bar serves one order every `service_seconds`.

    until: Seconds since opening.
    """
    return mirror_each(world.codec, Happening, _bar(world).run(until, service_seconds))


@method("tavern.serve")
def serve(world: Hosted, ticket: int | None = None) -> Served:
    """Serves the holder of a ticket, or the head of the queue."""
    return mirror(world.codec, Served, _bar(world).serve(ticket))


@method("tavern.close")
def close(world: Hosted) -> list[Left]:
    """Sends everyone home, and lets the rules judge the evening."""
    return mirror_each(world.codec, Left, _bar(world).close())


@method("tavern.set_price")
def set_price(world: Hosted, item: str, price: float | None) -> None:
    """Fixes an item's price. Null lets it follow the market again."""
    _bar(world).set_price(item, price)


@method("tavern.turn")
def turn(world: Hosted, dials: dict[str, Value]) -> None:
    """Sets dials, from now on.

    dials: As in a menu file, such as {"patience": 1.5}.
    """
    _bar(world).turn(**world.codec.read_each(dials))


def _bar(world: Hosted) -> "engine.TownTavern":
    if (bar := world.town.tavern) is None:
        raise InputError("this setting has no tavern")
    return bar
