"""Primitives over the market. A society with no market has them too, with no rows."""

from collections.abc import Iterable
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.state.person import Person
from folkways.engine.state.store import State
from folkways.predicates.people import add_attribute


def add_trade(standard: Primitives, state: State) -> None:
    market = state.holdings.market if state.holdings else None
    slots = state.holdings.slots if state.holdings else {}
    goods = market.economy.goods if market else ()
    sold = {role: market.economy.sells(role) for role in market.economy.roles} if market else {}

    @standard.predicate("-", sentence="{0} is traded here")
    def good() -> Iterable[Any]:
        return goods

    @standard.predicate("+-", single=True, sentence="{0} costs {1}")
    def price(name: Any) -> Any:
        return market.price(name) if market and name in goods else None

    @standard.predicate("--", name="price")
    def prices() -> Iterable[Any]:
        return [(name, price(name)) for name in goods]

    def cash(who: Any) -> Any:
        return market.cash_of(slots[who]) / 100 if market and who in slots else None

    add_attribute(standard, state, cash, "{0} has {1} in their purse")

    @standard.predicate("+-", sentence="{0} sells {1}")
    def sells(who: Any) -> Iterable[Any]:
        return sold.get(who.role or "", ()) if type(who) is Person else ()

    @standard.predicate("--", name="sells")
    def all_sellers() -> Iterable[Any]:
        return [(who, name) for who in state.people.living for name in sells(who)]

    @standard.predicate("++-", single=True, sentence="{0} holds {2} of {1}")
    def stock(who: Any, name: Any) -> Any:
        return (
            market.stock_of(slots[who], name) if market and who in slots and name in goods else None
        )

    @standard.predicate("+--", name="stock")
    def stocks_of(who: Any) -> Iterable[Any]:
        return [(name, stock(who, name)) for name in goods] if who in slots else ()

    @standard.predicate("---", name="stock")
    def all_stocks() -> Iterable[Any]:
        return ((who, *row) for who in state.people.living for row in stocks_of(who))
