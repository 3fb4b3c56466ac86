"""A society's state to its record, and back.

Tables are written in the order in which they were filled, because that is the order of answers.
Whatever can be derived (valences, calendars, counts of holds) is left out and rebuilt.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import Any

from folkways.engine.errors import SaveError
from folkways.engine.parts import Parts
from folkways.engine.saves.records import (
    ElementRecord,
    EventRecord,
    RelationshipRecord,
    SocialRecord,
)
from folkways.engine.saves.values import decode, encode
from folkways.engine.state.events import Event, Plan
from folkways.engine.state.history import Reaction, Wording
from folkways.engine.state.store import State

Encode = Callable[[Any], Any]


def record_social(parts: Parts, *, with_members: bool) -> SocialRecord:
    state, key = parts.state, parts.book.primitives.key
    numbers = state.people.numbers
    plain = partial(encode, numbers=numbers, key=key)
    wordings: dict[tuple[Any, Any], int] = {}
    values: dict[tuple[Hashable, ...], int] = {}
    relationships = _record_relationships(state, plain, wordings, values)
    members = [encode(each, {}, key) for each in state.people.members] if with_members else []
    if len(set(map(repr, members))) < len(members):
        raise SaveError("two people have the same key, so a save could not tell them apart")

    def table(ties: Mapping[Hashable, Sequence[Hashable]]) -> list[tuple[int, list[int]]]:
        return [(numbers[one], [numbers[each] for each in others]) for one, others in ties.items()]

    def happening(number: int | None, day: int, what: Event | Plan) -> EventRecord:
        actor, target = numbers[what.actor], numbers.get(what.target)
        details = [(name, plain(value)) for name, value in what.details]
        record = EventRecord(number, what.action, actor, target, day, details, what.cause)
        if isinstance(what, Plan):
            record.bidden, record.allowance = what.bidden, what.allowance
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
    )


def _record_relationships(
    state: State,
    plain: Encode,
    wordings: dict[tuple[Any, Any], int],
    values: dict[tuple[Hashable, ...], int],
) -> list[RelationshipRecord]:
    numbers, lapses = state.people.numbers, state.relationships.lapses
    contexts = state.relationships.contexts
    by_serial = {
        each.serial: (who, toward, each)
        for who, known in state.relationships.outward.items()
        for toward, each in known.items()
    }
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
        for who, toward, each in map(by_serial.__getitem__, sorted(by_serial))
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

    def plan(saved: EventRecord) -> Plan:
        target = None if saved.target is None else members[saved.target]
        details = tuple([(name, value(data)) for name, data in saved.details])
        actor = members[saved.actor]
        return Plan(
            saved.action, actor, target, details, saved.cause, saved.bidden, saved.allowance
        )

    log = state.events
    for saved_event in record.events:
        action, actor, target, details, cause = plan(saved_event)[:5]
        number = saved_event.id or 0
        log.record(Event(number, action, actor, target, saved_event.day, details, cause))
        log.holds[number] -= number < record.remembered_from
    log.next_id, log.remembered_from = record.next_event, record.remembered_from
    for saved_event in record.agenda:
        state.schedule(saved_event.day, plan(saved_event))
    for saved_event in record.deferred:
        state.deferred.add(record.day, plan(saved_event))
    _restore_relationships(parts, record, members, value)


def _restore_relationships(
    parts: Parts, record: SocialRecord, members: Sequence[Hashable], value: Encode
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
