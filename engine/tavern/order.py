"""One patron's decision: down the menu by descending desire, with a reason for each item."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, e, floor, inf, log
from operator import itemgetter
from typing import Literal

from msgspec import Struct

from folkways.engine.amounts import Extent, Natural
from folkways.engine.tavern.appetite import appeal, price_ratio, pull, taste
from folkways.engine.tavern.draws import bell
from folkways.engine.tavern.menu import Dials, Item
from folkways.engine.tavern.patron import Personality

Limit = Literal["desire", "demand", "thirst", "budget", "stock"]


class Line(Struct, frozen=True, gc=False):
    """Part of an order, at the price on the menu when it was made."""

    item: str
    quantity: int
    price: float


class Choice(Struct, frozen=True, gc=False):
    """What a patron made of one item. `limit` is what kept the quantity from being higher."""

    item: str
    quantity: Natural
    limit: Limit
    price: Extent
    desire: float
    threshold: float
    budget: float

    def __str__(self) -> str:
        if self.quantity:
            limit = {
                "demand": "all they want at the price",
                "thirst": "enough for their thirst",
                "budget": "all they can afford",
                "stock": "all that is left",
            }[self.limit]
            return f"ordered {self.quantity} {self.item}: desire {self.desire:.2f}, {limit}"
        desire, needed = f"{self.desire:.2f}", f"{self.threshold:.2f}"
        reason = {
            "desire": f"desire {desire}, needs {'over ' if desire == needed else ''}{needed}",
            "demand": f"wants less than one at {self.price:,.2f}",
            "thirst": "no thirst left",
            "budget": f"costs {self.price:,.2f}, has {self.budget:,.2f}",
            "stock": "sold out",
        }[self.limit]
        return f"skipped the {self.item}: {reason}"


class Decision(Struct, frozen=True):
    """Every item on the menu, most desired first. As text, one line for each."""

    thirst: float
    choices: tuple[Choice, ...]

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple([Line(c.item, c.quantity, c.price) for c in self.choices if c.quantity])

    def __str__(self) -> str:
        return "\n".join(map(str, self.choices)) or "nothing is on the menu"


@dataclass(slots=True)
class Listing:
    """An item on sale, with the parts of the formulas that are the same for every patron."""

    name: str
    item: Item
    stock: int | None
    price: int
    appeal: float
    pull: float

    @classmethod
    def of(cls, name: str, item: Item, dials: Dials) -> "Listing":
        asked = item.value if item.price is None else item.price
        price = max(round(asked * 100), 1) if asked else 0  # nothing is free by rounding
        ratio = price_ratio(price / 100, item.value * dials.price_acceptance)
        wanted = pull(ratio, item.fair_demand, item.elasticity)
        return cls(name, item, item.stock, price, appeal(ratio), wanted)


def decide(
    personality: Personality,
    budget: int,
    thirst: float,
    consumed: Mapping[str, int],
    listings: Iterable[Listing],
    dials: Dials,
    draws: Sequence[float],
) -> Decision:
    """`budget` is in hundredths, and `draws` holds one for each listing."""
    wishes = []
    for listing, draw in zip(listings, draws, strict=True):
        item = listing.item
        liking = taste(personality, item.taste, dials.flex)
        if had := consumed.get(listing.name):
            liking /= log(item.saturation * dials.saturation * had + e)
        wishes.append((min(max(liking * listing.appeal, 0.0), 1.0), liking, draw, listing))
    wishes.sort(key=itemgetter(0), reverse=True)

    choices, left, threshold, noise = [], thirst, dials.threshold, dials.demand_noise
    for desire, liking, draw, listing in wishes:
        price, quench = listing.price, listing.item.quench
        limit: Limit
        if desire <= threshold:
            quantity, limit = 0, "desire"
        elif listing.stock == 0:
            quantity, limit = 0, "stock"
        else:
            quantity, limit = max(ceil(left / quench), 0), "thirst"
            if listing.pull != inf:
                wanted = floor(liking * listing.pull * bell(draw, 1 - noise, 1 + noise))
                if wanted < quantity:
                    quantity, limit = wanted, "demand"
            if quantity * price > budget:
                quantity, limit = budget // price, "budget"
            if listing.stock is not None and listing.stock < quantity:
                quantity, limit = listing.stock, "stock"
        choices.append(
            Choice(listing.name, quantity, limit, price / 100, desire, threshold, budget / 100)
        )
        budget -= quantity * price
        left -= quantity * quench
    return Decision(thirst, tuple(choices))
