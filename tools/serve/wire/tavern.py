"""The tavern. Times are in seconds since it opened."""

from folkways.tools.serve.wire.values import Person, Wire


class Line(Wire):
    """Part of an order at the bar."""

    item: str
    quantity: int
    price: float


class Choice(Wire):
    """What a patron made of one item.

    limit: What kept the quantity from being higher: desire, demand, thirst, budget or stock.
    """

    item: str
    quantity: int
    limit: str
    desire: float


class Decision(Wire):
    """What a patron made of the menu, the most desired item first."""

    thirst: float
    choices: list[Choice]


class Happening(Wire, tag=True, tag_field="kind"):
    """Something that happened in the tavern.

    time: Seconds since it opened.
    ticket: Tells one visit from another.
    """

    time: float
    ticket: int
    patron: Person


class Arrived(Happening):
    """A patron came in."""


class Ordered(Happening):
    """A patron joined the queue, and will wait for `patience` seconds."""

    lines: list[Line]
    decision: Decision
    patience: float


class Served(Happening):
    """A patron got `lines`, which may be less than they ordered."""

    lines: list[Line]
    paid: float
    waited: float


class WalkedOut(Happening):
    """A patron ran out of patience, and left without their order."""

    lines: list[Line]
    waited: float


class Left(Happening):
    """A patron wanted nothing more. At closing time `decision` is null."""

    decision: Decision | None


class StayedAway(Happening):
    """Someone wanted a drink, but not here."""

    reason: str


class KeptOut(Happening):
    """Someone was not let in."""

    reason: str


class Item(Wire):
    """Something on the menu.

    value: What patrons think is fair.
    stock: Null if it never runs out.
    """

    name: str
    value: float
    price: float
    stock: int | None


class Tavern(Wire):
    """The tavern as it is now.

    now: Seconds since it opened.
    takings: Of the latest evening.
    queue: The waiting orders, first come first.
    """

    name: str
    keeper: Person | None
    open: bool
    self_service: bool
    now: float
    takings: float
    menu: list[Item]
    queue: list[Ordered]
