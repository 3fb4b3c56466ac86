"""A society's state to its record, and back.

Tables are written in the order in which they were filled, because that is the order of answers.
Whatever can be derived (valences, calendars, counts of holds) is left out and rebuilt.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import Any

from folkways.engine.errors import SaveError
from folkways.engine.logic import Rulebook
from folkways.engine.logic.errors import Misuse
from folkways.engine.parts import Parts
from folkways.engine.saves.faults import MissingObject
from folkways.engine.saves.records import (
    ElementRecord,
    EventRecord,
    RelationshipRecord,
    SocialRecord,
)
from folkways.engine.saves.values import decode, encode
from folkways.engine.state.events import Details, Event, Plan
from folkways.engine.state.history import Reaction, Wording
from folkways.engine.state.person import Removed, StandIn
from folkways.engine.state.store import State

Convert = Callable[[Any], Any]


def record_social(parts: Parts, *, with_members: bool) -> SocialRecord:
    state, key = parts.state, parts.book.primitives.key
    numbers = state.people.numbers
    plain = partial(encode, numbers=numbers, key=key)
    wordings: dict[tuple[Any, Any], int] = {}
    values: dict[tuple[Hashable, ...], int] = {}
    relationships = _record_relationships(state, plain, wordings, values)
    members = [encode(each, {}, key) for each in state.people.members] if with_members else []
    keys = [repr(each) for each in members if each is not None]
    if len(set(keys)) < len(keys):
        raise SaveError("two people have the same key, so a save could not tell them apart")

    def table(ties: Mapping[Hashable, Sequence[Hashable]]) -> list[tuple[int, list[int]]]:
        return [(numbers[one], [numbers[each] for each in others]) for one, others in ties.items()]

    def party(person: Any) -> int | str:
        return person.name if type(person) is Removed else numbers[person]

    def happening(number: int | None, day: int, what: Event | Plan) -> EventRecord:
        actor, target = party(what.actor), None if what.target is None else party(what.target)
        details = [(name, plain(value)) for name, value in what.details]
        record = EventRecord(number, what.action, actor, target, day, details, what.cause)
        if isinstance(what, Plan):
            record.bidden, record.allowance, record.announces, record.posthumous = what[5:]
        return record

    def in_sentence(value: Any) -> Any:
        try:
            return plain(value)
        except SaveError:
            return parts.book.label(value)

    return SocialRecord(
        seed=str(state.seed),
        day=state.day,
        closed=parts.judge.closed,
        members=members,
        present=[numbers[each] for each in state.relationships.outward],
        died=[(numbers[each], day) for each, day in state.people.died.items()],
        players=[numbers[each] for each in state.people.players],
        parents=table(state.lineage.parents),
        children=table(state.lineage.children),
        spouses=table(state.lineage.spouses),
        events=[happening(n, each.day, each) for n, each in sorted(state.events.events.items())],
        next_event=state.events.next_id,
        remembered_from=state.events.remembered_from,
        agenda=[happening(None, day, plan) for day, plan in state.agenda],
        deferred=[happening(None, day, plan) for day, plan in state.deferred],
        wordings=list(wordings),
        sentence_values=[[in_sentence(value) for value in each] for each in values],
        relationships=relationships,
        names={
            numbers[each]: name_for_records(parts.book, each)
            for each in state.people.died
            if with_members and _is_object(members[numbers[each]])
        },
    )


def name_for_records(book: Rulebook, person: Any) -> str:
    """A game's `label=` may no longer know someone whom the game has despawned."""
    try:
        return book.label(person, person=True)
    except Misuse:
        return "someone"


def _is_object(member: Any) -> bool:
    return type(member) is dict and "object" in member


def restore_members(record: SocialRecord, find: Convert) -> list[Any]:
    """A society's people. Someone dead whom the game does not supply gets a stand-in."""
    members, dead = [], dict(record.died)
    for number, saved in enumerate(record.members):
        try:
            members.append(decode(saved, (), find))
        except MissingObject as missing:
            if number not in dead or not _is_object(saved):
                raise
            members.append(StandIn(record.names.get(number, str(missing.key)), missing.key))
    return members


def _record_relationships(
    state: State,
    plain: Convert,
    wordings: dict[tuple[Any, Any], int],
    values: dict[tuple[Hashable, ...], int],
) -> list[RelationshipRecord]:
    numbers, lapses = state.people.numbers, state.relationships.lapses
    contexts = state.relationships.contexts
    return [
        RelationshipRecord(
            numbers[who],
            numbers[toward],
            each.links,
            lapses.get((who, toward)),
            each.favours,
            plain(notes) if (notes := contexts.get((who, toward))) else None,
            [
                ElementRecord(
                    norm,
                    delta,
                    expires,
                    event.id if event else None,
                    wordings.setdefault((wording.reason, wording.says), len(wordings)),
                    values.setdefault(filling, len(values)),
                    None if context is None else plain(context),
                )
                for _, _, norm, delta, expires, event, wording, filling, context in each.history
            ],
        )
        for (who, toward), each in state.relationships.in_order()
    ]


def restore_social(
    parts: Parts, record: SocialRecord, members: Sequence[Hashable], find: Callable[[Any], Any]
) -> None:
    """Fills a new, empty state. `find` gives the game's object for a key."""
    state = parts.state
    value = partial(decode, members=members, find=find)
    state.set_day(record.day)
    state.populate(
        members,
        {members[number]: day for number, day in record.died},
        [members[number] for number in record.players],
        [members[number] for number in record.present],
    )
    ties = record.parents, record.children, record.spouses
    for table, saved in zip(state.lineage.tables, ties, strict=True):
        table.update((members[one], tuple([members[n] for n in others])) for one, others in saved)

    def parties(saved: EventRecord) -> list[Any]:
        return [
            Removed(each) if isinstance(each, str) else None if each is None else members[each]
            for each in (saved.actor, saved.target)
        ]

    def details(saved: EventRecord) -> Details:
        return tuple([(name, value(data)) for name, data in saved.details])

    def plan(saved: EventRecord) -> Plan:
        actor, target = parties(saved)
        flags = saved.bidden, saved.allowance, saved.announces, saved.posthumous
        return Plan(saved.action, actor, target, details(saved), saved.cause, *flags)

    def event(saved: EventRecord) -> Event:
        actor, target = parties(saved)
        number = saved.id or 0
        return Event(number, saved.action, actor, target, saved.day, details(saved), saved.cause)

    state.events.fill(map(event, record.events), record.next_event, record.remembered_from)
    for saved_event in record.agenda:
        state.schedule(saved_event.day, plan(saved_event))
    for saved_event in record.deferred:
        state.deferred.add(record.day, plan(saved_event))
    _restore_relationships(parts, record, members, value)


def _restore_relationships(
    parts: Parts, record: SocialRecord, members: Sequence[Hashable], value: Convert
) -> None:
    relationships, events = parts.state.relationships, parts.state.events.events
    wordings = [Wording(reason, says, parts.book.label) for reason, says in record.wordings]
    values = [tuple(map(value, each)) for each in record.sentence_values]
    for saved in record.relationships:
        pair = who, toward = members[saved.who], members[saved.toward]
        history = [
            Reaction(
                who,
                toward,
                each.norm,
                each.delta,
                each.expires,
                None if each.event is None else events[each.event],
                wordings[each.wording],
                values[each.values],
                None if each.context is None else value(each.context),
            )
            for each in saved.history
        ]
        context = None if saved.context is None else value(saved.context)
        relationships.put(pair, saved.links, saved.lapses, saved.favours, context, tuple(history))
