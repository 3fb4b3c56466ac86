"""A town's people to their record, and back."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from folkways.engine.saves.columns import Repeats, in_step
from folkways.engine.saves.records import PersonColumns
from folkways.engine.state.person import Person
from folkways.engine.state.store import State


def record_people(state: State) -> PersonColumns:
    assert state.holdings
    members = state.people.members
    people = [each for each in members if each is not None]

    def column(field: str) -> Repeats[Any]:
        return Repeats.of([*map(attrgetter(field), people)])

    return PersonColumns(
        given=column("given"),
        surnames=column("surname"),
        genders=column("gender"),
        backgrounds=column("background"),
        born=[each.born for each in people],
        traits=Repeats.of([tuple(each.traits) for each in people]),
        roles=column("role"),
        around=column("around"),
        pronouns=column("pronouns"),
        slots=[*map(state.holdings.slots.get, people)],
        removed=[number for number, each in enumerate(members) if each is None],
    )


def restore_people(saved: PersonColumns) -> list[Person | None]:
    """Everyone by number. Who is dead is left to `restore_social`."""
    removed, members = {*saved.removed}, list[Person | None]()
    members += [None] * (len(saved.born) + len(removed))
    columns = in_step(
        [number for number in range(len(members)) if number not in removed],
        *[each.read() for each in (saved.given, saved.surnames, saved.genders, saved.backgrounds)],
        saved.born,
        saved.traits.read(),
        saved.roles.read(),
        [None] * len(saved.slots),
        saved.around.read(),
        saved.pronouns.read(),
    )
    for person in map(Person, *columns):
        members[person.id] = person
    return members


def seat_people(state: State, members: Sequence[Person | None], saved: PersonColumns) -> None:
    """Gives the living their slots. `restore_social` does the rest."""
    assert state.holdings
    for person, slot in zip(filter(None, members), saved.slots, strict=True):
        if slot is not None:
            state.holdings.seat(person, slot)
