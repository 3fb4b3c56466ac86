"""Fills an empty state with a copy of another's tables, for a fork."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import repeat
from operator import getitem
from typing import Any

from folkways.engine.state.columns import (
    by_identity,
    columns_of,
    flattened,
    grouped,
    once_each,
    rows_of,
)
from folkways.engine.state.contributions import Cell, Contents, Contribution, Ending
from folkways.engine.state.entries import with_values
from folkways.engine.state.events import Event, Plan
from folkways.engine.state.history import Reaction, Wording
from folkways.engine.state.nested import SCALARS, rebuilt
from folkways.engine.state.person import Person, Removed
from folkways.engine.state.relationship import Relationship
from folkways.engine.state.secrets import Learning, Secret
from folkways.engine.state.store import State
from folkways.engine.text.forms import Name
from folkways.engine.text.voice import Quote, Voice


class Twins:
    """Gives the twin's own of each person, value and wording.

    `people` maps each member to theirs, and `counterpart` does so for other objects.
    """

    def __init__(
        self, people: dict[Any, Any], counterpart: Callable[[Any], Any], voice: Voice
    ) -> None:
        self.people, self._counterpart, self._voice = people, counterpart, voice
        self._wordings: dict[int, Wording] = {}

    def members(self, column: Iterable[Any]) -> list[Any]:
        return [*map(self.people.__getitem__, column)]

    def parties(self, column: Sequence[Any]) -> list[Any]:
        """Members, among whom may be None, or someone removed."""
        return [*map(self.people.get, column, column)]

    def value(self, value: Any) -> Any:
        return rebuilt(value, self._leaf)

    def values(self, column: Iterable[Any]) -> list[Any]:
        """Makes no call for the commonest kinds of value."""
        people = self.people
        return [
            each
            if type(each) in SCALARS
            else people[each]
            if type(each) is Person and each in people
            else rebuilt(each, self._leaf)
            for each in column
        ]

    def rows(self, column: Sequence[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
        return grouped(self.values(flattened(column)), map(len, column))

    def wording(self, wording: Wording) -> Wording:
        if id(wording) not in self._wordings:
            self._wordings[id(wording)] = replace(wording, voice=self._voice)
        return self._wordings[id(wording)]

    def _leaf(self, value: Any) -> Any:
        try:
            return self.people[value]
        except (KeyError, TypeError):
            return value if type(value) in (Removed, Name, Quote) else self._counterpart(value)


def copy_state(source: State, twin: State, twins: Twins) -> dict[str, Contents]:
    """Returns the twin's own copy of what each table of `#state` holds."""
    people = twins.people

    def planned(plan: Plan) -> Plan:
        actor, target = twins.parties([plan.actor, plan.target])
        return plan._replace(actor=actor, target=target, details=twins.value(plan.details))

    twin.set_day(source.day)
    twin.populate(
        map(people.get, source.people.members),
        {people[each]: day for each, day in source.people.died.items()},
        twins.members(source.people.players),
        twins.members(source.relationships.outward),
        {people[each]: day for each, day in source.people.away.items()},
    )
    for theirs, ours in zip(source.lineage.tables, twin.lineage.tables, strict=True):
        ties = grouped(twins.members(flattened(theirs.values())), map(len, theirs.values()))
        ours.update(zip(twins.members(theirs), ties, strict=True))
    if source.holdings and twin.holdings:
        for person, slot in source.holdings.slots.items():
            twin.holdings.seat(people[person], slot)
    _copy_events(source, twin, twins)
    for day, plan in source.agenda:
        twin.schedule(day, planned(plan))
    for day, plan in source.deferred:
        twin.deferred.add(day, planned(plan))
    _copy_relationships(source, twin, twins)
    _copy_chronicle(source, twin, twins)
    twin.events.holds.update(source.events.holds.whole())
    twin.events.divide_if_large(twin.events.next_id)
    twin.facts.see_triggers(twins.value(source.facts.triggered))
    return {name: _copied(table.contents(), twins) for name, table in source.facts.tables.items()}


def _copy_events(source: State, twin: State, twins: Twins) -> None:
    log = source.events
    ids, actions, actors, targets, days, details, causes = columns_of(log.in_order(), 7)
    keys, values = columns_of(flattened(details), 2)
    details = grouped(zip(keys, twins.values(values), strict=True), map(len, details))
    parties = twins.parties(actors), twins.parties(targets)
    events = rows_of(Event, ids, actions, *parties, days, details, causes)
    twin.events.fill(events, log.next_id, log.remembered_from)
    twin.events.causes.update(log.causes)

    spread = [each.learnings for each in log.secrets.values()]
    who, culprits, *rest = columns_of(flattened(spread), 6)
    learnings = rows_of(Learning, twins.parties(who), twins.parties(culprits), *rest)
    secrets = map(Secret, grouped(learnings, map(len, spread)))
    twin.events.secrets.update(zip(log.secrets, secrets, strict=True))


def _copied(contents: Contents, twins: Twins) -> Contents:
    def contributions(column: list[Contribution]) -> list[Contribution]:
        values, expiries, sources = columns_of(column, 3)
        if SCALARS.issuperset(map(type, values)):
            return column
        return rows_of(Contribution, twins.values(values), expiries, sources)

    def endings(column: Sequence[Ending]) -> list[Ending]:
        rows, serials, days, started, ended = columns_of(column, 5)
        return rows_of(Ending, twins.rows(rows), serials, days, contributions(started), ended)

    rows, serials, layers, additions = columns_of(contents.cells, 4)
    layers = grouped(contributions(flattened(layers)), map(len, layers))
    cells = rows_of(Cell, twins.rows(rows), serials, layers, additions)
    ended, run_out = endings(contents.endings), endings(contents.run_out)
    return contents._replace(cells=cells, endings=ended, run_out=run_out)


def _copy_chronicle(source: State, twin: State, twins: Twins) -> None:
    def own(value: Any) -> Any:
        if type(value) is Wording:
            return twins.wording(value)
        return value if type(value) in SCALARS else twins.people.get(value, value)

    theirs = source.chronicle
    twin.chronicle.fill(
        [with_values(theirs.entries[number], own) for number in theirs.ids],
        [each._replace(line=each.line.changed(own)) for each in theirs.stories.values()],
        theirs.told,
    )
    twin.chronicle.paused_at = theirs.paused_at


def _copy_relationships(source: State, twin: State, twins: Twins) -> None:
    """Pairs that share a relationship in the source share one in the twin."""
    theirs, ours, people = source.relationships, twin.relationships, twins.people
    distinct = by_identity(flattened(map(dict.values, theirs.outward.values())))
    histories = [each.history for each in distinct.values()]
    elements = _elements(flattened(histories), twin, twins)
    copies = {
        identity: Relationship(old.links, history, old.valence, old.favours, old.lapses)
        for (identity, old), history in zip(
            distinct.items(), grouped(elements, map(len, histories)), strict=True
        )
    }
    own, copy_of, known_to = people.__getitem__, copies.__getitem__, ours.outward.__getitem__
    for who, known in theirs.outward.items():
        relationships = map(copy_of, map(id, known.values()))
        ours.outward[own(who)].update(zip(map(own, known), relationships, strict=True))
    for toward, knowers in theirs.inward.items():
        others = [*map(own, knowers)]
        relationships = map(getitem, map(known_to, others), repeat(own(toward)))
        ours.inward[own(toward)].update(zip(others, relationships, strict=True))
    ours.fading.copy(theirs.fading, lambda due: [(people.get(a), people.get(b)) for a, b in due])
    for (who, toward), context in theirs.contexts.items():
        ours.contexts[own(who), own(toward)] = twins.value(context)


def _elements(column: list[Reaction], twin: State, twins: Twins) -> list[Reaction]:
    distinct = by_identity(column)
    fields = columns_of([*distinct.values()], 9)
    who, toward, norms, deltas, expiries, events, wordings, values, contexts = fields
    copies = rows_of(
        Reaction,
        twins.parties(who),
        twins.parties(toward),
        norms,
        deltas,
        expiries,
        [each and twin.events.events[each.id] for each in events],
        once_each(twins.wording, wordings),
        twins.rows(values),
        twins.values(contexts),
    )
    return [*map(dict(zip(distinct, copies, strict=True)).__getitem__, map(id, column))]
