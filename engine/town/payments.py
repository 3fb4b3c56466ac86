"""Money that moves outside the market: what events pay, and the wages of posts."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from folkways.engine.acts.verdict import Verdict
from folkways.engine.days import Apply, Step
from folkways.engine.questions import Question
from folkways.engine.town.town import Town

WEEK = 7


class Payments:
    """Carries out `pays(Event, From, To, Amount)`, as far as each payer's purse allows."""

    def __init__(self, town: Town) -> None:
        self._town = town
        self._pays = Question(town.parts.book, "pays", (0,))

    def __call__(self, verdict: Verdict) -> Apply | None:
        rows = self._pays.ask(verdict.event.id) if verdict.event else None
        if not rows:
            return None
        market, slots = self._town.market, self._town.slots
        due = sorted(
            (slots[row[1]], slots[row[2]], round(self._pays.number(row, 3, least=0) * 100))
            for row in rows
            if row[1] in slots and row[2] in slots and row[1] is not row[2]
        )

        def pay() -> Apply:
            paid = []
            for payer, payee, amount in due:
                paid.append((payer, payee, min(amount, market.cash_of(payer))))
                market.transfer(*paid[-1])

            def take_back() -> None:
                for payer, payee, amount in reversed(paid):
                    market.transfer(payee, payer, amount)

            return take_back

        verdict.trial = pay
        return pay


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
        ceiling = round(market.economy.settings.starting_money * 100)
        holders = [town.by_role.get(post, ()) for post in self._wages]
        slots = np.array([town.slots[each] for people in holders for each in people], np.int64)
        wages = np.repeat(np.array([*self._wages.values()], np.int64), [*map(len, holders)]) * WEEK
        due = np.minimum(np.maximum(ceiling - market.cash[slots], 0), wages)
        return partial(market.pay_stipend, slots, due)
