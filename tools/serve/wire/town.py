"""Townspeople, the market and shops. Money is in currency units."""

from folkways.tools.serve.wire.values import Person, Wire


class Profile(Wire):
    """All that a world knows of someone.

    born: A day. Play starts on day 0.
    age: Whole years, now or at death.
    """

    person: Person
    age: int
    given: str
    surname: str
    gender: str
    pronouns: str | None
    background: str
    traits: list[str]
    role: str | None
    born: int
    died: int | None
    alive: bool


class Trade(Wire):
    """A sale at the market or over a counter.

    price: For one unit.
    household: Whether it is consumed, and paid for out of wages.
    shop: The keeper of the shop. Null at the market.
    """

    buyer: Person
    seller: Person
    good: str
    quantity: int
    price: float
    household: bool
    shop: Person | None


class Order(Wire):
    """An open order at the market.

    side: "bid" or "ask".
    quantity: What is still wanted.
    """

    id: int
    good: str
    side: str
    price: float
    quantity: int
    standing: bool


class Obstacle(Wire):
    """Someone whose offer was good enough, and the rule that kept it from being taken."""

    person: Person
    price: float
    rule: str
    reason: str


class OrderResult(Wire):
    """What became of an order in the latest round.

    price: The mean, if any was filled.
    """

    good: str
    wanted: int
    filled: int
    price: float | None
    summary: str
    obstacles: list[Obstacle]


class Quote(Wire):
    """A good's price, and its last round.

    price: The moving average that traders go by.
    """

    price: float
    last: float | None
    bid: float | None
    ask: float | None
    volume: int
    supply: int
    demand: int
    high: float | None
    low: float | None


class Level(Wire):
    """The quantity that was offered at one price."""

    price: float
    quantity: int


class Depth(Wire):
    """The last round's offers, best first."""

    bids: list[Level]
    asks: list[Level]


class History(Wire):
    """A good's latest rounds, the oldest first. Each list has an entry for each of `rounds`."""

    rounds: list[int]
    price: list[float]
    quote: list[float]
    high: list[float]
    low: list[float]
    volume: list[int]
    supply: list[int]
    demand: list[int]


class Market(Wire):
    """The market as a whole.

    round: How many rounds have been played, which is the number of the next.
    prices: The quote of each good.
    census: How many follow each trade.
    """

    round: int
    prices: dict[str, float]
    census: dict[str, int]


class Shop(Wire):
    """An open shop. Calls name it by its keeper.

    kind: The keeper's post.
    """

    keeper: Person
    kind: str
    goods: list[str]
    spread: float
    reactivity: float


class Terms(Wire):
    """How a shop treats one customer. A discount or surcharge is a share of the price."""

    discount: float
    surcharge: float
    refused: bool
    reason: str


class Ware(Wire):
    """One of a shop's goods, as a customer finds it.

    ask: What the shop would charge for one. Null if it would not sell.
    bid: What the shop would pay for one. Null if it would not buy.
    """

    good: str
    quantity: int
    base_price: float
    ask: float | None
    bid: float | None
    terms: Terms
