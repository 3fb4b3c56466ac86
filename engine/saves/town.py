"""A town's people to their records, and back."""

from collections.abc import Sequence

from folkways.engine.saves.records import PersonRecord
from folkways.engine.state.person import Person
from folkways.engine.state.store import State


def record_people(state: State) -> list[PersonRecord]:
    assert state.holdings
    slot = state.holdings.slots.get
    return [
        PersonRecord(p.given, p.surname, p.gender, p.background, p.born, p.traits, p.role, slot(p))
        for p in state.people.members
    ]


def restore_people(state: State, records: Sequence[PersonRecord]) -> list[Person]:
    """Makes the people, and gives the living their slots. `restore_social` does the rest."""
    assert state.holdings
    people = []
    for number, r in enumerate(records):
        people.append(
            Person(number, r.given, r.surname, r.gender, r.background, r.born, r.traits, r.role)
        )
        if r.slot is not None:
            state.holdings.seat(people[-1], r.slot)
    return people
