"""The wages of posts, which the treasury pays outside the market."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from folkways.engine.days import Apply, Step
from folkways.engine.market.ledger import MAX_DEBT
from folkways.engine.town.town import Town

WEEK = 7


class Wages:
    """The treasury pays each post by the week, until its holder has saved the starting money."""

    name = "wages"

    def __init__(self, town: Town, wages: Mapping[str, int]) -> None:
        self._town = town
        self._wages = wages

    def decide(self, _: Any, step: Step) -> Apply | None:
        if step.day % WEEK or not self._wages:
            return None
        town, market = self._town, self._town.market
        holders = [town.holdings.by_role.get(post, ()) for post in self._wages]
        slots = np.array(
            [town.holdings.slots[each] for people in holders for each in people], np.int64
        )
        wages = np.repeat(np.array([*self._wages.values()], np.int64), [*map(len, holders)]) * WEEK
        due = np.minimum(market.shortfalls(slots), wages)
        if int(due.max(initial=0)) * len(due) - market.treasury > MAX_DEBT:
            return None
        return partial(market.pay_stipend, slots, due)
