"""The standard primitives, gathered over one society's state."""

from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.schema import PRIMITIVES, Kind
from folkways.engine.state.person import Person, Removed, StandIn
from folkways.engine.state.store import State
from folkways.predicates.accounts import add_accounts
from folkways.predicates.chronicle import add_chronicle
from folkways.predicates.costs import add_costs
from folkways.predicates.events import add_events
from folkways.predicates.focus import add_focus
from folkways.predicates.people import add_people
from folkways.predicates.relationships import add_relationships
from folkways.predicates.trade import add_trade


def standard_primitives(state: State | None = None, first_year: int = 0) -> Primitives:
    """With no state, they are those of an empty society: enough to check rules against."""
    state = state or State(0)
    standard = Primitives(
        label=lambda value: value.name if type(value) in (Person, StandIn, Removed) else None,
        key=_key,
    )
    add_people(standard, state, first_year)
    add_focus(standard, state)
    add_relationships(standard, state)
    add_events(standard, state)
    add_chronicle(standard, state)
    add_trade(standard, state)
    add_accounts(standard, state)
    add_costs(standard)
    for name, signature in PRIMITIVES.items():
        places = (place for place, kind in enumerate(signature.kinds) if kind is Kind.NUMBER)
        standard.hold_numbers(name, tuple(places))
    return standard


def _key(value: Any) -> Any:
    if type(value) is Person:
        return value.id
    return value.key if type(value) is StandIn else value.name if type(value) is Removed else None
