"""Decodes a save, and brings one of an older format up to today's."""

from collections.abc import Sequence
from itertools import compress, repeat
from operator import attrgetter, is_
from typing import Any

import msgspec

from folkways.engine.saves import format1
from folkways.engine.saves.columns import Groups, Repeats, Rosters
from folkways.engine.saves.faults import Damage
from folkways.engine.saves.records import (
    BuffRecord,
    ElementColumns,
    EventColumns,
    EventRecord,
    GraphRecord,
    KindRecord,
    PersonColumns,
    RelationshipColumns,
    Save,
    SocialRecord,
    TieColumns,
    TownRecord,
)
from folkways.engine.state.columns import columns_of, flattened, grouped


def decode_save(data: bytes | bytearray, version: int) -> Save:
    if version > 1:
        return msgspec.msgpack.decode(data, type=Save)
    old = msgspec.msgpack.decode(data, type=format1.Save)
    save = Save(old.rules, old.code, old.position, _social(old.social), old.systems)
    if old.town:
        save.town = TownRecord(old.town.setting, old.town.files, _people(old.town.people))
    return save


def _social(old: format1.SocialRecord) -> SocialRecord:
    _mark_plans(old)
    fields = msgspec.structs.asdict(old)
    del fields["relationships"]
    fields.update(events=_events(old.events), graph=_graph(old))
    for name in ("parents", "children", "spouses"):
        people, others = columns_of(fields[name], 2)
        fields[name] = TieColumns(people, Groups.of(others))
    return SocialRecord(**fields)


def _columns(records: Sequence[Any], *fields: str) -> list[list[Any]]:
    """Each record is visited once, since they may lie all over memory."""
    values = flattened(map(attrgetter(*fields), records))
    return [values[place :: len(fields)] for place in range(len(fields))]


def _people(old: list[format1.PersonRecord]) -> PersonColumns:
    fields = "given", "surname", "gender", "background", "traits", "role"
    given, surnames, genders, backgrounds, traits, roles = map(Repeats.of, _columns(old, *fields))
    born, slots = _columns(old, "born", "slot")
    unset: Repeats[Any] = Repeats.of([None] * len(old))
    return PersonColumns(
        given, surnames, genders, backgrounds, born, traits, roles, unset, unset, slots, removed=[]
    )


def _events(old: list[EventRecord]) -> EventColumns:
    actions, days = map(Repeats.of, _columns(old, "action", "day"))
    actors, targets, causes, details = _columns(old, "actor", "target", "cause", "details")
    keys, values = columns_of(flattened(details), 2)
    ids, sizes = [each.id or 0 for each in old], [*map(len, details)]
    return EventColumns(
        ids, actions, actors, targets, days, causes, sizes, Repeats.of(keys), values
    )


def _graph(old: format1.SocialRecord) -> GraphRecord:
    buffs: dict[tuple[str, float, int, type], int] = {}
    no_values = {number for number, each in enumerate(old.sentence_values) if not each}
    places = [
        buffs.setdefault((e.norm, e.delta, e.wording, type(e.delta)), len(buffs))
        if e.event is e.expires is e.context is None and e.values in no_values
        else None
        for each in old.relationships
        for e in each.history
    ]
    histories = grouped(places, [len(each.history) for each in old.relationships])
    kinds: dict[tuple[Any, ...], int] = {}
    rows: dict[int, tuple[list[Any], ...]] = {number: ([], [], [], []) for number in old.present}
    knowers: dict[int, list[int]] = {number: [] for number in old.present}
    try:
        for each, history in zip(old.relationships, histories, strict=True):
            known, pairs, own, own_histories = rows[each.who]
            known.append(each.toward)
            knowers[each.toward].append(each.who)
            if each.lapses or None in history:
                pairs.append(None)
                own.append(each)
                own_histories.append(history)
            else:
                pairs.append(kinds.setdefault((each.links, each.favours, history), len(kinds)))
    except KeyError as error:
        raise Damage(f"it refers to person {error}, who is not in its graph") from None
    known, *others = columns_of([*rows.values()], 4)
    pairs, own, own_histories = map(flattened, others)
    links, lapses, favours, elements = _columns(own, "links", "lapses", "favours", "history")
    saved = Groups.of(own_histories)
    elements = [*compress(flattened(elements), map(is_, saved.items, repeat(None)))]
    fields = format1.ElementRecord.__struct_fields__
    norms, deltas, expiries, *rest = _columns(elements, *fields)
    return GraphRecord(
        known=Rosters.of(known),
        knowers=Rosters.of(knowers.values()),
        pairs=pairs,
        kinds=[KindRecord(*each) for each in kinds],
        relationships=RelationshipColumns(Repeats.of(links), lapses, favours, saved),
        buffs=[BuffRecord(*each[:3]) for each in buffs],
        elements=ElementColumns(Repeats.of(norms), deltas, Repeats.of(expiries), *rest),
        contexts=[(e.who, e.toward, e.context) for e in old.relationships if e.context is not None],
    )


def _mark_plans(social: format1.SocialRecord) -> None:
    """Format 1 did not say which plans are announcements, or were made for someone already dead."""
    died, days = dict(social.died), {each.id: each.day for each in social.events}
    for plan in social.agenda:
        # Only a rule's follow-up counts its hops.
        plan.announces = all(key != "hop" for key, _ in plan.details)
    killers = {
        each.actor: each.cause
        for each in (*social.events, *social.agenda)
        if each.action == "death" and each.cause and all(key != "hop" for key, _ in each.details)
    }
    for plan in social.agenda:
        if (
            not plan.announces
            and isinstance(plan.actor, int)
            and plan.actor in died
            and plan.cause is not None
        ):
            # Within one day, events are numbered in order. A natural death comes before them all.
            death = died[plan.actor], killers.get(plan.actor, 0)
            plan.posthumous = death <= (days.get(plan.cause, social.day), plan.cause)
