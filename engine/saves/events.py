"""Events and plans to their records, and back."""

from typing import Any

from folkways.engine.errors import SaveError
from folkways.engine.parts import Parts
from folkways.engine.saves.columns import Repeats, in_groups, in_step
from folkways.engine.saves.faults import require, unsaveable
from folkways.engine.saves.records import EventColumns, EventRecord, Party, Value
from folkways.engine.saves.sentences import name_for_records
from folkways.engine.saves.values import Decoder, Encoder
from folkways.engine.state.columns import columns_of, flattened, rows_of
from folkways.engine.state.events import Event, Plan
from folkways.engine.state.nested import can_hash

_UNHASHABLE = "a detail of an event is unhashable"


def record_events(parts: Parts, encoder: Encoder) -> EventColumns:
    events, numbers = parts.state.events.in_order(), encoder.numbers
    ids, actions, actors, targets, days, details, causes = columns_of(events, 7)
    keys, values = columns_of(flattened(details), 2)
    try:
        values = encoder.all(values)
    except (SaveError, RecursionError):
        for event in events:  # One at a time, to say which it is.
            _details(parts, encoder, f"event {event.id},", event.day, event)
        raise

    def parties(column: list[Any]) -> list[Party]:
        return [numbers[each] if each in numbers else encoder.party(each) for each in column]

    return EventColumns(
        ids=ids,
        actions=Repeats.of(actions),
        actors=parties(actors),
        targets=parties(targets),
        days=Repeats.of(days),
        causes=causes,
        details=[*map(len, details)],
        keys=Repeats.of(keys),
        values=values,
    )


def restore_events(saved: EventColumns, decoder: Decoder) -> list[Event]:
    members, values = decoder.members, tuple(decoder.all(saved.values))
    require(can_hash(values), _UNHASHABLE)
    details = in_groups([*zip(*in_step(saved.keys.read(), values), strict=True)], saved.details)
    actors, targets = (
        [members[each] if type(each) is int else decoder.party(each) for each in column]
        for column in (saved.actors, saved.targets)
    )
    actions, days = saved.actions.read(), saved.days.read()
    return rows_of(
        Event, *in_step(saved.ids, actions, actors, targets, days, details, saved.causes)
    )


def record_plan(parts: Parts, encoder: Encoder, day: int, plan: Plan) -> EventRecord:
    actor, target = encoder.party(plan.actor), encoder.party(plan.target)
    details = _details(parts, encoder, "the planned event", day, plan)
    return EventRecord(None, plan.action, actor, target, day, details, *plan[4:])


def restore_plan(saved: EventRecord, decoder: Decoder) -> Plan:
    actor, target = decoder.party(saved.actor), decoder.party(saved.target)
    details = tuple([(key, decoder.one(value)) for key, value in saved.details])
    require(can_hash(details), _UNHASHABLE)
    flags = saved.by_game, saved.allowance, saved.announces, saved.posthumous, saved.grounds
    return Plan(saved.action, actor, target, details, saved.cause, *flags)


def _details(
    parts: Parts, encoder: Encoder, which: str, day: int, what: Event | Plan
) -> list[tuple[str, Value]]:
    details = []
    for key, value in what.details:
        try:
            details.append((key, encoder.one(value)))
        except (SaveError, RecursionError) as error:
            actor = name_for_records(parts.book, what.actor)
            place = f"{which} `{what.action}` by {actor} on day {day}, detail `{key}`"
            raise unsaveable(place, error) from None
    return details
