"""A society's state to its record, and back.

Tables are written in the order in which they were filled, because that is the order of answers.
Whatever can be derived (valences, calendars, counts of holds) is left out and rebuilt.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

from folkways.engine.errors import SaveError
from folkways.engine.parts import Parts
from folkways.engine.saves.chronicle import record_chronicle, restore_chronicle
from folkways.engine.saves.columns import Groups, looked_up
from folkways.engine.saves.events import (
    record_events,
    record_plan,
    restore_events,
    restore_plan,
)
from folkways.engine.saves.facts import record_facts, restore_facts
from folkways.engine.saves.faults import Damage, MissingObject, require
from folkways.engine.saves.graph import record_graph, restore_graph
from folkways.engine.saves.records import SocialRecord, TieColumns
from folkways.engine.saves.secrets import record_secrets, restore_secrets
from folkways.engine.saves.sentences import SavedSentences, Sentences, name_for_records
from folkways.engine.saves.soundness import check_social
from folkways.engine.saves.values import Decoder, Encoder, decode, encode_member, well_spread
from folkways.engine.schema import NOBODY
from folkways.engine.state.contributions import Contents
from folkways.engine.state.person import StandIn

Convert = Callable[[Any], Any]


class _Members(dict[int, Any]):
    """People by number, the removed left out."""

    def __missing__(self, number: object) -> Any:
        raise Damage(f"it refers to person {number!r}, who is not in it")


def record_social(parts: Parts, *, with_members: bool) -> SocialRecord:
    state, key = parts.state, parts.book.primitives.key
    numbers = state.people.numbers
    encoder = Encoder(numbers, key)
    sentences = Sentences(parts.book, encoder)
    graph = record_graph(parts, encoder, sentences)
    members = [encode_member(each, key) for each in state.people.members] if with_members else []
    keys = [repr(each) for each in members if each is not None]
    if len(set(keys)) < len(keys):
        twice = members[[*map(repr, members)].index(Counter(keys).most_common(1)[0][0])]
        shown = twice["object"] if _is_object(twice) else twice
        raise SaveError(f"two people have the same key, {shown!r}: give each their own")

    def table(ties: Mapping[Hashable, Sequence[Hashable]]) -> TieColumns:
        return TieColumns(looked_up(numbers, ties), Groups.of([*ties.values()], numbers))

    chronicle = record_chronicle(state, sentences, encoder.party, encoder.one)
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
        events=record_events(parts, encoder),
        next_event=state.events.next_id,
        remembered_from=state.events.remembered_from,
        agenda=[record_plan(parts, encoder, day, plan) for day, plan in state.agenda],
        deferred=[record_plan(parts, encoder, day, plan) for day, plan in state.deferred],
        wordings=list(sentences.wordings),
        sentence_values=sentences.values,
        graph=graph,
        names={
            numbers[each]: name_for_records(parts.book, each)
            for each in state.people.died
            if with_members and _is_object(members[numbers[each]])
        },
        away=[(numbers[each], day) for each, day in state.people.away.items()],
        facts=record_facts(parts, encoder),
        secrets=record_secrets(state, encoder),
        chronicle=chronicle,
    )


def _is_object(member: Any) -> bool:
    return type(member) is dict and "object" in member


def restore_members(record: SocialRecord, find: Convert) -> list[Any]:
    """A society's people. Someone dead whom the game does not supply gets a stand-in."""
    members, dead, nobody = [], dict(record.died), _Members()
    for number, saved in enumerate(record.members):
        try:
            members.append(decode(saved, nobody, find))
        except MissingObject as missing:
            if number not in dead or not _is_object(saved):
                raise
            members.append(StandIn(record.names.get(number, str(missing.key)), missing.key))
    well_spread(members)
    return members


def restore_social(
    parts: Parts, record: SocialRecord, everyone: Sequence[Hashable], find: Callable[[Any], Any]
) -> dict[str, Contents]:
    """Fills a new, empty state, and returns what its tables of `#state` held.

    `find` gives the game's object for a key.
    """
    state = parts.state
    members = _Members({n: each for n, each in enumerate(everyone) if each is not None})
    check_social(record, set(members))
    decoder, present = Decoder(members, find), looked_up(members, record.present)
    state.set_day(record.day)
    state.populate(
        everyone,
        {members[number]: day for number, day in record.died},
        [members[number] for number in record.players],
        present,
        {members[number]: day for number, day in record.away},
    )
    require(len(state.people.numbers) == len(members), "two of its people are the same")
    require(NOBODY not in state.people.numbers, f"one of its people is called `{NOBODY}`")
    ties = record.parents, record.children, record.spouses
    for table, saved in zip(state.lineage.tables, ties, strict=True):
        table.update(zip(looked_up(members, saved.people), saved.others.read(members), strict=True))
    events = restore_events(record.events, decoder)
    state.events.fill(events, record.next_event, record.remembered_from)
    if record.secrets:
        restore_secrets(state, record.secrets, decoder)
    for plan in record.agenda:
        state.schedule(plan.day, restore_plan(plan, decoder))
    for plan in record.deferred:
        state.deferred.add(record.day, restore_plan(plan, decoder))
    sentences = SavedSentences(record, parts.book.voice, decoder)
    restore_graph(state, record.graph, present, decoder, sentences)
    restore_chronicle(state, record.chronicle, sentences, members, decoder.party, decoder.one)
    held = restore_facts(parts, record.facts, decoder) if record.facts else {}
    state.events.divide_if_large(record.next_event)
    return held
