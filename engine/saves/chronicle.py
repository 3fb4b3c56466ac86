"""The chronicle and its stories, to their record and back."""

from collections.abc import Callable, Hashable, Mapping
from itertools import pairwise
from typing import Any

from folkways.engine.saves.faults import require
from folkways.engine.saves.records import ChronicleRecord, EntryRecord, LineRecord, StoryRecord
from folkways.engine.saves.sentences import SavedSentences, Sentences
from folkways.engine.state.chronicle import MOST_CAUSES
from folkways.engine.state.entries import ChronicleEntry, Line, Match
from folkways.engine.state.nested import can_hash
from folkways.engine.state.store import State

Convert = Callable[[Any], Any]


def record_chronicle(
    state: State, sentences: Sentences, party: Convert, plain: Convert
) -> ChronicleRecord:
    chronicle, numbers = state.chronicle, state.people.numbers

    def line(each: Line) -> LineRecord:
        return LineRecord(
            sentences.number_of_wording(each.wording), sentences.number_of(each.values)
        )

    def entry(each: ChronicleEntry) -> EntryRecord:
        public = each.public_line
        return EntryRecord(
            *each[:3],
            party(each.actor),
            party(each.target),
            [(key, plain(value)) for key, value in each.details],
            each.weight,
            each.causes,
            each.secret,
            [numbers[person] for person in each.people],
            line(each.line),
            public is each.line or (public is not None and line(public)),
            None if each.public_weight == each.weight else each.public_weight,
            each.rests_on,
        )

    return ChronicleRecord(
        chronicle.paused_at,
        [entry(chronicle.entries[number]) for number in chronicle.ids],
        [StoryRecord(*e[:4], line(e.line), e.rests_on) for e in sorted(chronicle.stories.values())],
        dict(sorted(chronicle.told.items())),
        sorted(state.events.causes.items()),
    )


def restore_chronicle(
    state: State,
    record: ChronicleRecord,
    sentences: SavedSentences,
    members: Mapping[int, Hashable],
    party: Convert,
    value: Convert,
) -> None:
    _check(state, record)

    def line(saved: LineRecord) -> Line:
        return Line(*sentences.pair(saved.wording, saved.values))

    def entry(saved: EntryRecord) -> ChronicleEntry:
        own, public = line(saved.line), saved.public_line
        details = tuple([(key, value(data)) for key, data in saved.details])
        require(can_hash((details, own.values)), "an entry of its chronicle is unhashable")
        return ChronicleEntry(
            saved.id,
            saved.day,
            saved.action,
            party(saved.actor),
            party(saved.target),
            details,
            saved.weight,
            saved.causes,
            saved.secret,
            tuple(dict.fromkeys([members[number] for number in saved.people])),
            own,
            line(public) if isinstance(public, LineRecord) else own if public else None,
            saved.weight if saved.public_weight is None else saved.public_weight,
            saved.rests_on,
        )

    stories = [
        Match(e.serial, e.kind, e.ids, e.day, line(e.line), e.rests_on) for e in record.stories
    ]
    state.chronicle.fill(map(entry, record.entries), stories, record.told)
    state.chronicle.paused_at = record.paused_at
    state.events.causes.update(record.causes)


def _check(state: State, record: ChronicleRecord) -> None:
    earlier, day = set[int](), 0
    last = min(record.paused_at or state.events.next_id, state.events.next_id)
    require(
        all(a < b for a, b in pairwise([0, *[each.id for each in record.entries], last])),
        "the entries of its chronicle are not numbered in order",
    )
    for each in record.entries:
        require(
            day <= each.day <= state.day
            and len({*each.causes}) == len(each.causes) <= MOST_CAUSES
            and earlier.issuperset(each.causes),
            "an entry of its chronicle is out of time, or has an impossible cause",
        )
        require(
            all(one in each.people for one in (each.actor, each.target) if type(one) is int),
            "an entry of its chronicle does not name its own actor or target",
        )
        earlier.add(each.id)
        day = each.day
    serials = [-1, *[each.serial for each in record.stories], sum(record.told.values())]
    require(
        all(a < b for a, b in pairwise(serials))
        and all(each.kind in record.told and earlier >= {*each.ids} for each in record.stories),
        "a story is out of order, or has an entry that is not in its chronicle",
    )
    require(
        all(number in state.events.events for number, _ in record.causes),
        "it has the causes of an event that is not in it",
    )
