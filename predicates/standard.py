"""The standard primitives, gathered over one society's state."""

from folkways.engine.logic import Primitives
from folkways.engine.state.person import Person
from folkways.engine.state.store import State
from folkways.predicates.events import add_events
from folkways.predicates.people import add_people
from folkways.predicates.relationships import add_relationships
from folkways.predicates.trade import add_trade


def standard_primitives(state: State | None = None, first_year: int = 0) -> Primitives:
    """With no state, they are those of an empty society: enough to check rules against."""
    state = state or State(0)
    standard = Primitives(
        label=lambda value: value.name if type(value) is Person else None,
        key=lambda value: value.id if type(value) is Person else None,
    )
    add_people(standard, state, first_year)
    add_relationships(standard, state)
    add_events(standard, state)
    add_trade(standard, state)
    return standard
