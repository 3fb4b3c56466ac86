"""Decodes a save, and brings one of an older format up to today's."""

from collections.abc import Sequence
from operator import attrgetter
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
from folkways.engine.state.columns import columns_of, flattened

_Own = tuple[Any, ...]
"""A relationship's links, lapses, favours and history, and its elements that are no buffs."""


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
    return [[*map(attrgetter(field), records)] for field in fields]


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


class _Sorter:
    """Sorts format 1's relationships into those that any pair could have, and the rest."""

    def __init__(self, old: format1.SocialRecord) -> None:
        self.buffs: dict[tuple[str, float, int, type], int] = {}
        self.kinds: list[KindRecord] = []
        self.own: dict[int, list[_Own]] = {number: [] for number in old.present}
        """By who feels."""
        self._by_bytes: dict[tuple[tuple[str, ...], int, bytes], int] = {}
        self._no_values = {number for number, each in enumerate(old.sentence_values) if not each}
        self._decode = msgspec.msgpack.Decoder(list[format1.ElementRecord]).decode

    def add(self, old: format1.RelationshipRecord) -> int | None:
        """Returns its place in `kinds`, if it has one."""
        key = old.links, old.favours, bytes(old.history)
        if not old.lapses and (kind := self._by_bytes.get(key)) is not None:
            return kind
        places: list[Any] = []
        elements, buffs = [], self.buffs
        for e in self._decode(key[2]):
            if e.event is e.expires is e.context is None and e.values in self._no_values:
                places.append(
                    buffs.setdefault((e.norm, e.delta, e.wording, type(e.delta)), len(buffs))
                )
            else:
                places.append(None)
                elements.append(e)
        if elements or old.lapses:
            self.own[old.who].append((old.links, old.lapses, old.favours, places, elements))
            return None
        self._by_bytes[key] = len(self.kinds)
        self.kinds.append(KindRecord(old.links, old.favours, tuple(places)))
        return len(self.kinds) - 1


def _graph(old: format1.SocialRecord) -> GraphRecord:
    graph = _Sorter(old)
    known, knowers, pairs = ({number: list[Any]() for number in old.present} for _ in range(3))
    try:
        for each in old.relationships:
            known[each.who].append(each.toward)
            knowers[each.toward].append(each.who)
            pairs[each.who].append(graph.add(each))
    except KeyError as error:
        raise Damage(f"it refers to person {error}, who is not in its graph") from None
    links, lapses, favours, histories, elements = columns_of(flattened(graph.own.values()), 5)
    fields = format1.ElementRecord.__struct_fields__
    norms, deltas, expiries, *rest = _columns(flattened(elements), *fields)
    return GraphRecord(
        known=Rosters.of(known.values()),
        knowers=Rosters.of(knowers.values()),
        pairs=flattened(pairs.values()),
        kinds=graph.kinds,
        relationships=RelationshipColumns(Repeats.of(links), lapses, favours, Groups.of(histories)),
        buffs=[BuffRecord(*each[:3]) for each in graph.buffs],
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
