"""A society's state to its record, and back.

Tables are written in the order in which they were filled, because that is the order of answers.
Whatever can be derived (valences, calendars, counts of holds) is left out and rebuilt.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import Any

from folkways.engine.errors import SaveError
from folkways.engine.logic import Rulebook
from folkways.engine.logic.errors import Misuse
from folkways.engine.parts import Parts
from folkways.engine.saves.chronicle import record_chronicle, restore_chronicle
from folkways.engine.saves.facts import record_facts, restore_facts
from folkways.engine.saves.faults import Damage, MissingObject, require
from folkways.engine.saves.records import (
    ElementRecord,
    EventRecord,
    RelationshipRecord,
    SocialRecord,
)
from folkways.engine.saves.secrets import record_secrets, restore_secrets
from folkways.engine.saves.sentences import SavedSentences, Sentences
from folkways.engine.saves.soundness import check_social
from folkways.engine.saves.values import decode, encode, encode_member, well_spread
from folkways.engine.schema import NOBODY
from folkways.engine.state.contributions import Contents
from folkways.engine.state.events import Details, Event, Plan
from folkways.engine.state.history import Reaction
from folkways.engine.state.nested import can_hash
from folkways.engine.state.person import Removed, StandIn
from folkways.engine.state.relationships import Relationship

Convert = Callable[[Any], Any]


class _Members(dict[int, Any]):
    """People by number, the removed left out."""

    def __missing__(self, number: object) -> Any:
        raise Damage(f"it refers to person {number!r}, who is not in it")


def record_social(parts: Parts, *, with_members: bool) -> SocialRecord:
    state, key = parts.state, parts.book.primitives.key
    numbers = state.people.numbers
    plain = partial(encode, numbers=numbers, key=key)
    sentences = Sentences(parts.book, numbers)
    relationships = _record_relationships(parts, plain, sentences)
    members = [encode_member(each, key) for each in state.people.members] if with_members else []
    keys = [repr(each) for each in members if each is not None]
    if len(set(keys)) < len(keys):
        twice = members[[*map(repr, members)].index(Counter(keys).most_common(1)[0][0])]
        shown = twice["object"] if _is_object(twice) else twice
        raise SaveError(f"two people have the same key, {shown!r}: give each their own")

    def table(ties: Mapping[Hashable, Sequence[Hashable]]) -> list[tuple[int, list[int]]]:
        return [(numbers[one], [numbers[each] for each in others]) for one, others in ties.items()]

    def party(person: Any) -> int | str | None:
        if person is None:
            return None
        return str(person.name) if type(person) is Removed else numbers[person]

    def happening(number: int | None, day: int, what: Event | Plan) -> EventRecord:
        actor, target = party(what.actor), party(what.target)
        details = []
        for name, value in what.details:
            try:
                details.append((name, plain(value)))
            except (SaveError, RecursionError) as error:
                which = "the planned event" if number is None else f"event {number},"
                actor = name_for_records(parts.book, what.actor)
                place = f"{which} `{what.action}` by {actor} on day {day}, detail `{name}`"
                raise _unsaveable(place, error) from None
        record = EventRecord(number, what.action, actor, target, day, details, what.cause)
        if isinstance(what, Plan):
            record.by_game, record.allowance, record.announces, record.posthumous = what[5:9]
            record.grounds = what.grounds
        return record

    chronicle = record_chronicle(state, sentences, party, plain)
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
        wordings=list(sentences.wordings),
        sentence_values=sentences.values,
        relationships=relationships,
        names={
            numbers[each]: name_for_records(parts.book, each)
            for each in state.people.died
            if with_members and _is_object(members[numbers[each]])
        },
        away=[(numbers[each], day) for each, day in state.people.away.items()],
        facts=record_facts(parts, plain),
        secrets=record_secrets(state, plain),
        chronicle=chronicle,
    )


def name_for_records(book: Rulebook, person: Any) -> str:
    """A game's `label=` may no longer know someone whom the game has despawned."""
    try:
        return book.label(person, person=True).encode(errors="backslashreplace").decode()
    except Misuse:
        return "someone"


def _unsaveable(place: str, error: Exception) -> SaveError:
    nested = isinstance(error, RecursionError)
    return SaveError(f"{place}: {'it holds itself, or is nested too deeply' if nested else error}")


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


def _record_relationships(
    parts: Parts, plain: Convert, sentences: Sentences
) -> list[RelationshipRecord]:
    relationships, numbers = parts.state.relationships, parts.state.people.numbers
    contexts = relationships.contexts
    records, number_of = [], sentences.number_of
    for pair, each in relationships.in_order():
        try:
            history = [
                ElementRecord(
                    norm,
                    delta,
                    expires,
                    event.id if event else None,
                    sentences.number_of_wording(wording),
                    number_of(filling),
                    None if context is None else plain(context),
                )
                for _, _, norm, delta, expires, event, wording, filling, context in each.history
            ]
            notes = plain(notes) if (notes := contexts.get(pair)) else None
        except (SaveError, RecursionError) as error:
            one, other = (name_for_records(parts.book, person) for person in pair)
            raise _unsaveable(f"a context of {one} toward {other}", error) from None
        who, toward = numbers[pair[0]], numbers[pair[1]]
        records.append(
            RelationshipRecord(who, toward, each.links, each.lapses, each.favours, notes, history)
        )
    return records


def restore_social(
    parts: Parts, record: SocialRecord, everyone: Sequence[Hashable], find: Callable[[Any], Any]
) -> dict[str, Contents]:
    """Fills a new, empty state, and returns what its tables of `#state` held.

    `find` gives the game's object for a key.
    """
    state = parts.state
    members = _Members({n: each for n, each in enumerate(everyone) if each is not None})
    check_social(record, set(members))
    value = partial(decode, members=members, find=find)
    state.set_day(record.day)
    state.populate(
        everyone,
        {members[number]: day for number, day in record.died},
        [members[number] for number in record.players],
        [members[number] for number in record.present],
        {members[number]: day for number, day in record.away},
    )
    require(len(state.people.numbers) == len(members), "two of its people are the same")
    require(NOBODY not in state.people.numbers, f"one of its people is called `{NOBODY}`")
    ties = record.parents, record.children, record.spouses
    for table, saved in zip(state.lineage.tables, ties, strict=True):
        table.update((members[one], tuple([members[n] for n in others])) for one, others in saved)

    def party(saved: int | str | None) -> Any:
        return (
            Removed(saved) if isinstance(saved, str) else None if saved is None else members[saved]
        )

    def details(saved: EventRecord) -> Details:
        if not saved.details:
            return ()
        found = tuple([(name, value(data)) for name, data in saved.details])
        require(can_hash(found), "a detail of an event is unhashable")
        return found

    def plan(saved: EventRecord) -> Plan:
        actor, target = party(saved.actor), party(saved.target)
        flags = saved.by_game, saved.allowance, saved.announces, saved.posthumous, saved.grounds
        return Plan(saved.action, actor, target, details(saved), saved.cause, *flags)

    def event(saved: EventRecord) -> Event:
        actor, target = party(saved.actor), party(saved.target)
        number = saved.id or 0
        return Event(number, saved.action, actor, target, saved.day, details(saved), saved.cause)

    state.events.fill(map(event, record.events), record.next_event, record.remembered_from)
    restore_secrets(state, record.secrets, value)
    for saved_event in record.agenda:
        state.schedule(saved_event.day, plan(saved_event))
    for saved_event in record.deferred:
        state.deferred.add(record.day, plan(saved_event))
    sentences = SavedSentences(record, parts.book.voice, value)
    _restore_relationships(parts, record, members, sentences, value)
    restore_chronicle(state, record.chronicle, sentences, members, party, value)
    return restore_facts(parts, record.facts, value)


def _restore_relationships(
    parts: Parts, record: SocialRecord, members: _Members, sentences: SavedSentences, value: Convert
) -> None:
    relationships, events = parts.state.relationships, parts.state.events.events
    outward, new = relationships.outward, tuple.__new__
    for saved in record.relationships:
        pair = who, toward = members[saved.who], members[saved.toward]
        if who is toward or toward in outward[who]:
            raise Damage(f"person {saved.who} has a relationship twice, or with themselves")
        history = []
        for each in saved.history:
            wording, filling = sentences.pair(each.wording, each.values)
            event = None if each.event is None else events[each.event]
            notes = None if each.context is None else value(each.context)
            fields = (*pair, each.norm, each.delta, each.expires, event, wording, filling, notes)
            history.append(new(Reaction, fields))  # Skips the constructor's Python frame.
        context = None if saved.context is None else value(saved.context)
        if context is not None:
            require(type(context) is dict, "the context of a relationship is not a dict")
            relationships.contexts[pair] = context
        if saved.lapses:
            require(saved.lapses.keys() <= set(saved.links), "a link that is not there has an end")
        made = Relationship.of(saved.links, history, saved.favours, saved.lapses)
        outward[who][toward] = relationships.inward[toward][who] = made
        relationships.track(who, toward)
