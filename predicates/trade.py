"""Primitives over the market. A society with no market has them too, with no rows."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.state.person import Person
from folkways.engine.state.store import State
from folkways.predicates.expressions import Expressions
from folkways.predicates.people import add_for_everyone

_ID = attrgetter("id")


def add_trade(standard: Primitives, state: State) -> None:
    market = state.holdings.market if state.holdings else None
    slots = state.holdings.slots if state.holdings else {}
    goods = market.economy.goods if market else ()
    roles = market.economy.role_specs if market else {}

    inline = Expressions(standard, market=market, slots=slots, goods=goods)
    inline.add("good(-)", "goods", "{0} is traded here")
    inline.add("good(+name)", "name in goods")

    @standard.predicate("+-", single=True, sentence="{0} costs {1}")
    def price(name: Any) -> Any:
        return market.price(name) if market and name in goods else None

    @standard.predicate("--", name="price")
    def prices() -> Iterable[Any]:
        return [(name, price(name)) for name in goods]

    purse = "market.cash_at(slots[who]) / 100 if who in slots else None" if market else "None"
    cash = inline.single("cash(+who, -)", purse, "{0} has {1} in their purse")
    add_for_everyone(standard, state, "cash", cash)

    sold = {name: role.products() for name, role in roles.items()}
    _add_wares(standard, state, "sells", "{0} sells {1}", sold)
    bought = {name: tuple(role.needs()) for name, role in roles.items()}
    _add_wares(standard, state, "buys", "{0} needs {1} for their trade", bought)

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


def _add_wares(
    standard: Primitives,
    state: State,
    name: str,
    sentence: str,
    by_role: Mapping[str, tuple[str, ...]],
) -> None:
    """A primitive that holds of each trader and the goods listed for their role."""
    holdings = state.holdings
    wares = Expressions(standard, by_role=by_role, Person=Person).add(
        f"{name}(+who, -)",
        "by_role[who.role] if type(who) is Person and who.role in by_role else ()",
        sentence,
    )

    @standard.predicate("-+", name=name)
    def traders(good: Any) -> Iterable[Any]:
        roles = [role for role, goods in by_role.items() if good in goods]
        found = [who for role in roles for who in holdings.with_role(role)] if holdings else []
        return sorted(found, key=_ID) if len(roles) > 1 else found

    @standard.predicate("--", name=name)
    def everyone() -> Iterable[Any]:
        return [(who, good) for who in state.people.living for good in wares(who)]
