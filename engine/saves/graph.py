"""The relationships to their record, and back.

Most are alike, and are saved once for all the pairs that have them. What counts as alike goes by
value, so a save does not depend on which pairs happen to share an object.
"""

from collections.abc import Hashable, Sequence
from itertools import compress, repeat
from operator import getitem, is_
from typing import Any

from folkways.engine.errors import SaveError
from folkways.engine.parts import Parts
from folkways.engine.saves.columns import Groups, Repeats, Rosters, in_groups, in_step, looked_up
from folkways.engine.saves.faults import Damage, require, unsaveable
from folkways.engine.saves.records import (
    BuffRecord,
    ElementColumns,
    GraphRecord,
    KindRecord,
    RelationshipColumns,
    Value,
)
from folkways.engine.saves.sentences import SavedSentences, Sentences, name_for_records
from folkways.engine.saves.values import Decoder, Encoder
from folkways.engine.state.columns import flattened, once_each, repeated, rows_of
from folkways.engine.state.history import Reaction
from folkways.engine.state.relationship import Relationship, for_anyone
from folkways.engine.state.relationships import Pair
from folkways.engine.state.store import State

_ONE_WAY = "a relationship is listed twice, or from one end only"


class _Alike:
    """Numbers the buffs and the relationships that any pair could have."""

    def __init__(self, sentences: Sentences) -> None:
        self.buffs: dict[tuple[BuffRecord, str], int] = {}
        """Each with its delta as written, since 5 equals 5.0 and is saved differently."""
        self.kinds: dict[KindRecord, int] = {}
        self._sentences = sentences
        self._by_identity: dict[int, int] = {}

    def history(self, elements: Sequence[Reaction]) -> list[int | None]:
        known = self._by_identity
        return [None if e.event else known.get(id(e)) or self._buff(e) for e in elements]

    def kind(self, relationship: Relationship) -> int | None:
        if relationship.lapses:
            return None
        for element in relationship.history:
            if element.event:
                return None
        history: list[Any] = self.history(relationship.history)
        if None in history:
            return None
        kind = KindRecord(relationship.links, relationship.favours, tuple(history))
        return self.kinds.setdefault(kind, len(self.kinds))

    def _buff(self, element: Reaction) -> int | None:
        if id(element) not in self._by_identity:
            if for_anyone(element).who is not None:
                return None
            wording = self._sentences.number_of_wording(element.wording)
            buff = BuffRecord(element.norm, element.delta, wording), repr(element.delta)
            self._by_identity[id(element)] = self.buffs.setdefault(buff, len(self.buffs))
        return self._by_identity[id(element)]


def record_graph(parts: Parts, encoder: Encoder, sentences: Sentences) -> GraphRecord:
    graph, numbers, alike = parts.state.relationships, encoder.numbers, _Alike(sentences)

    def context(pair: Pair, notes: Any) -> Value:
        try:
            return encoder.one(notes)
        except (SaveError, RecursionError) as error:
            one, other = (name_for_records(parts.book, person) for person in pair)
            raise unsaveable(f"a context of {one} toward {other}", error) from None

    every = flattened(map(dict.values, graph.outward.values()))
    pairs = once_each(alike.kind, every)
    own = [*compress(every, map(is_, pairs, repeat(None)))]
    histories = Groups.of([each.history for each in own])
    places = alike.history(histories.items)
    elements = [*compress(histories.items, map(is_, places, repeat(None)))]
    notes = [
        (numbers[pair[0]], numbers[pair[1]], context(pair, each))
        for pair, each in graph.contexts.items()
        if each
    ]
    return GraphRecord(
        known=Rosters.of(graph.outward.values(), numbers),
        knowers=Rosters.of(looked_up(graph.inward, graph.outward), numbers),
        pairs=pairs,
        kinds=[*alike.kinds],
        relationships=RelationshipColumns(
            links=Repeats.of([each.links for each in own]),
            lapses=[each.lapses or None for each in own],
            favours=[each.favours for each in own],
            histories=Groups(histories.sizes, places),
        ),
        buffs=[buff for buff, _ in alike.buffs],
        elements=ElementColumns(
            norms=Repeats.of([each.norm for each in elements]),
            deltas=[each.delta for each in elements],
            expiries=Repeats.of([each.expires for each in elements]),
            events=[each.event and each.event.id for each in elements],
            wordings=once_each(sentences.number_of_wording, [each.wording for each in elements]),
            values=once_each(sentences.number_of, [each.values for each in elements]),
            contexts=[None if e.context is None else context(e[:2], e.context) for e in elements],
        ),
        contexts=sorted(notes, key=lambda each: each[:2]),
    )


def restore_graph(
    state: State,
    record: GraphRecord,
    present: Sequence[Hashable],
    decoder: Decoder,
    sentences: SavedSentences,
) -> None:
    """Call it once the events are restored. Those `present` must be in the graph, and alone."""
    graph, members, sizes = state.relationships, decoder.members, record.known.sizes
    in_step(present, sizes, record.knowers.sizes)
    totals = {len(record.pairs), record.known.total, record.knowers.total}
    require(len(totals) == 1, "its columns differ in length")
    towards = flattened(record.known.read(members))
    is_own = [*map(is_, record.pairs, repeat(None))]
    owners = [*compress(repeated(present, sizes), is_own)], [*compress(towards, is_own)]
    buffs = [
        Reaction(None, None, e.norm, e.delta, None, None, sentences.without_values(e.wording), ())
        for e in record.buffs
    ]
    kinds = [Relationship.of(e.links, looked_up(buffs, e.history), e.favours) for e in record.kinds]
    own = _own_relationships(state, record, owners, buffs, decoder, sentences)
    graph.track(zip(*owners, strict=True), own)
    unplaced = iter(own)
    every = [next(unplaced) if place is None else kinds[place] for place in record.pairs]

    start = 0
    for who, size in zip(present, sizes, strict=True):
        known, stop = graph.outward[who], start + size
        known.update(zip(towards[start:stop], every[start:stop], strict=True))
        if len(known) < size or who in known:
            raise Damage(f"{who!r:.80} has a relationship twice, or with themselves")
        start = stop
    try:
        for toward, knowers in zip(present, record.knowers.read(members), strict=True):
            theirs = map(getitem, map(graph.outward.__getitem__, knowers), repeat(toward))
            graph.inward[toward].update(zip(knowers, theirs, strict=True))
    except KeyError:
        raise Damage(_ONE_WAY) from None
    require(sum(map(len, graph.inward.values())) == len(every), _ONE_WAY)

    for one, other, saved in record.contexts:
        pair, notes = (members[one], members[other]), decoder.one(saved)
        require(type(notes) is dict, "the context of a relationship is not a dict")
        require(graph.get(*pair), "it has the context of a relationship that is not in it")
        graph.contexts[pair] = notes


def _own_relationships(
    state: State,
    record: GraphRecord,
    owners: tuple[list[Hashable], list[Hashable]],
    buffs: list[Reaction],
    decoder: Decoder,
    sentences: SavedSentences,
) -> list[Relationship]:
    """Those that belong to one pair each. `owners` are who feels, and toward whom."""
    saved, elements, events = record.relationships, record.elements, state.events.events
    links, sizes, places = saved.links.read(), saved.histories.sizes, saved.histories.items
    in_step(*owners, links, saved.lapses, saved.favours, sizes)
    require(sum(sizes) == len(places), "its columns differ in length")
    for kinds, lapses in zip(links, saved.lapses, strict=True):
        if lapses and lapses.keys() - kinds:
            raise Damage("a link that is not there has an end")
    is_own = [*map(is_, places, repeat(None))]
    columns = in_step(
        *[[*compress(repeated(people, sizes), is_own)] for people in owners],
        elements.norms.read(),
        elements.deltas,
        elements.expiries.read(),
        [None if number is None else events[number] for number in elements.events],
        *sentences.columns(elements.wordings, elements.values),
        decoder.all(elements.contexts),
    )
    own = iter(rows_of(Reaction, *columns))
    histories = in_groups([next(own) if n is None else buffs[n] for n in places], sizes)
    return [*map(Relationship.of, links, histories, saved.favours, saved.lapses)]
