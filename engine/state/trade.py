"""A trade, as news tells of it."""

from dataclasses import dataclass

from folkways.engine.state.person import Person


@dataclass(frozen=True, slots=True)
class Trade:
    """`price` is for one unit. A `household` purchase is consumed, and paid for out of wages."""

    buyer: Person
    seller: Person
    good: str
    quantity: int
    price: float
    household: bool
