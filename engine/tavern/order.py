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
from folkways.engine.text import phrases
from folkways.engine.text.voice import Voice, Worded

Limit = Literal["desire", "demand", "thirst", "budget", "stock"]
_DESIRE = itemgetter(0)


class Line(Struct, frozen=True, gc=False):
    """Part of an order, at the price on the menu when it was made."""

    item: str
    quantity: int
    price: float


class Choice(Struct, Worded, frozen=True, gc=False):
    """What a patron made of one item. `limit` is what kept the quantity from being higher."""

    item: str
    quantity: Natural
    limit: Limit
    price: Extent
    desire: float
    threshold: float
    budget: float

    def worded(self, voice: Voice) -> str:
        say, item = voice.say, self.item
        desire, needed = f"{self.desire:.2f}", f"{self.threshold:.2f}"
        if quantity := self.quantity:
            limit = say(phrases.ORDERED_LIMITS[self.limit])
            return say(phrases.ORDERED, quantity=quantity, item=item, desire=desire, limit=limit)
        why = "barely" if self.limit == "desire" and desire == needed else self.limit
        money = {"price": f"{self.price:,.2f}", "budget": f"{self.budget:,.2f}"}
        reason = say(phrases.SKIPPED_REASONS[why], desire=desire, needed=needed, **money)
        return say(phrases.SKIPPED, item=item, reason=reason)


class Decision(Struct, Worded, frozen=True):
    """Every item on the menu, most desired first. As text, one line for each."""

    thirst: float
    choices: tuple[Choice, ...]

    @property
    def lines(self) -> tuple[Line, ...]:
        return tuple([Line(c.item, c.quantity, c.price) for c in self.choices if c.quantity])

    def worded(self, voice: Voice) -> str:
        return "\n".join(map(voice.term, self.choices)) or voice.say(phrases.NO_MENU)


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
        desire = liking * listing.appeal
        wishes.append((0.0 if desire < 0 else 1.0 if desire > 1 else desire, liking, draw, listing))
    wishes.sort(key=_DESIRE, reverse=True)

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
