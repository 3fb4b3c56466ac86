"""The kept answers of `restricted` and `deals_with`."""

from collections.abc import Hashable
from itertools import chain
from typing import Any

import numpy as np

from folkways.engine.questions import Question
from folkways.engine.town.permissions.answers import PERSON_EFFORT, SHIFT, good_index, last, unpack
from folkways.engine.town.permissions.staleness import Changes, Footprint, Stale
from folkways.engine.town.town import Town


class Dealers:
    """For each possible seller of a restricted good, those with whom dealing goes both ways."""

    def __init__(self, town: Town) -> None:
        book = town.book
        self.footprint = Footprint.of(book, "deals_with", 2)
        self.goods: list[int] = []
        self._town = town
        self._restricted = Question(book, "restricted")
        self._of_pair = Question(book, "deals_with", (0, 1, 2))
        self._of_seller = Question(book, "deals_with", (0, 2))
        self.forget()

    def forget(self) -> None:
        self._partners: dict[int, dict[Hashable, dict[Hashable, int]]] = {}
        self._sellers: object = None
        self._unasked: list[tuple[int, Any]] = []
        self._doubts: dict[tuple[int, Any, Any], None] = {}

    def mark(self, changes: Changes, *, new_day: bool) -> None:
        stale: Stale = {}
        self.footprint.mark(changes, stale, new_day=new_day)
        if () in stale:
            self.forget()
        people = {**changes["person"], **stale.get((0,), {}), **stale.get((1,), {})}
        if people:
            self._sellers = None
        for good, sellers in self._partners.items():
            for (person,) in people:
                sellers.pop(person, None)
                self._doubts.update(((good, seller, person), None) for seller in sellers)
            for one, other in stale.get((0, 1), ()):
                if one in sellers:
                    self._doubts[good, one, other] = None
                if other in sellers:
                    self._doubts[good, other, one] = None

    def ask(self, effort: int) -> int:
        self._focus()
        goods, slots, deals = (
            self._town.market.economy.goods,
            self._town.holdings.slots,
            self._of_pair.ask,
        )
        while self._unasked and effort > 0:
            good, seller = self._unasked[-1]
            self._partners[good][seller] = {
                other: slots[seller] << SHIFT | slots[other]
                for _, other, name in self._of_seller.ask(seller, goods[good])
                if other in slots and deals(other, seller, name)
            }
            self._unasked.pop()
            effort -= 2 * PERSON_EFFORT
        batch = last(self._doubts, effort)
        for good, seller, other in batch:
            found, name = self._partners.get(good, {}).get(seller), goods[good]
            if found is None:
                continue
            if other in slots and deals(seller, other, name) and deals(other, seller, name):
                found[other] = slots[seller] << SHIFT | slots[other]
            else:
                found.pop(other, None)
        for _ in batch:
            self._doubts.popitem()
        return effort - len(batch)

    def triples(self) -> Any:
        tables = [np.zeros((0, 3), np.int64)]
        for good, sellers in self._partners.items():
            pairs = unpack(chain.from_iterable(map(dict.values, sellers.values())))
            tables.append(np.column_stack((pairs, np.full(len(pairs), good))))
        return np.concatenate(tables)

    def _focus(self) -> None:
        """Keeps to the goods that are restricted now, and those who could sell them."""
        town, market = self._town, self._town.market
        self.goods = sorted(
            good_index(town, self._restricted, row, 0) for row in self._restricted.ask()
        )
        sellers = {
            good: market.possible_sellers(market.economy.goods[good]).tolist()
            for good in self.goods
        }
        if sellers == self._sellers:
            return
        known, self._partners, self._unasked = self._partners, {}, []
        for good, slots in sellers.items():
            old, people = known.get(good, {}), [town.holdings.holders[slot] for slot in slots]
            self._partners[good] = {each: old[each] for each in people if each in old}
            self._unasked += [(good, each) for each in people if each not in old]
        self._sellers = sellers
