"""A town's people to their records, and back."""

from collections.abc import Sequence

from folkways.engine.saves.records import PersonRecord
from folkways.engine.state.person import Person
from folkways.engine.state.store import State


def record_people(state: State) -> list[PersonRecord | None]:
    assert state.holdings
    slot = state.holdings.slots.get
    return [
        p
        and PersonRecord(
            *(p.given, p.surname, p.gender, p.background, p.born, p.traits, p.role),
            *(slot(p), p.around, p.pronouns),
        )
        for p in state.people.members
    ]


def restore_people(records: Sequence[PersonRecord | None]) -> list[Person | None]:
    people: list[Person | None] = [None] * len(records)
    for n, r in enumerate(records):
        if r is not None:
            person = Person(n, r.given, r.surname, r.gender, r.background, r.born, r.traits, r.role)
            people[n], person.around, person.pronouns = person, r.around, r.pronouns
    return people


def seat_people(
    state: State, people: Sequence[Person | None], records: Sequence[PersonRecord | None]
) -> None:
    """Gives the living their slots. `restore_social` does the rest."""
    assert state.holdings
    for person, record in zip(people, records, strict=True):
        if person and record and record.slot is not None:
            state.holdings.seat(person, record.slot)
