"""The wages of posts, which the treasury pays outside the market."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np

from folkways.engine.days import Apply, Step
from folkways.engine.market.ledger import MAX_DEBT
from folkways.engine.town.town import Town

WEEK = 7
PEOPLE_A_STEP = 10_000
"""By their ids, so that nobody is paid twice or missed if posts change hands between steps."""
_ID = attrgetter("id")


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
        first, holders = step.index * PEOPLE_A_STEP, []
        step.more = first + PEOPLE_A_STEP < len(town.state.people.members)
        for everyone in map(town.holdings.with_role, self._wages):
            start, stop = (
                bisect_left(everyone, n, key=_ID) for n in (first, first + PEOPLE_A_STEP)
            )
            holders.append(everyone[start:stop])
        slots = np.array(
            [town.holdings.slots[each] for people in holders for each in people], np.int64
        )
        wages = np.repeat(np.array([*self._wages.values()], np.int64), [*map(len, holders)]) * WEEK
        due = np.minimum(market.shortfalls(slots), wages)
        if int(due.max(initial=0)) * len(due) - market.treasury > MAX_DEBT:
            return None
        return partial(market.pay_stipend, slots, due)
