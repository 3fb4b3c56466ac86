"""Fills an empty state with a copy of another's tables, for a fork."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from folkways.engine.state.events import Event, Plan
from folkways.engine.state.history import Reaction, Wording
from folkways.engine.state.nested import SCALARS, rebuilt
from folkways.engine.state.person import Removed
from folkways.engine.state.store import State


def copy_state(
    source: State,
    twin: State,
    people: dict[Any, Any],
    counterpart: Callable[[Any], Any],
    label: Callable[[Any], str],
) -> None:
    """`people` maps each member to the twin's own, and `counterpart` does so for other objects."""

    def leaf(value: Any) -> Any:
        try:
            return people[value]
        except (KeyError, TypeError):
            return value if type(value) is Removed else counterpart(value)

    def happening(what: Any) -> Any:
        details = what.details and rebuilt(what.details, leaf)
        actor, target = people.get(what.actor, what.actor), people.get(what.target, what.target)
        if isinstance(what, Plan):
            return what._replace(actor=actor, target=target, details=details)
        return Event(what.id, what.action, actor, target, what.day, details, what.cause)

    twin.set_day(source.day)
    twin.populate(
        map(people.get, source.people.members),
        {people[each]: day for each, day in source.people.died.items()},
        map(people.__getitem__, source.people.players),
        map(people.__getitem__, source.relationships.outward),
    )
    for theirs, ours in zip(source.lineage.tables, twin.lineage.tables, strict=True):
        ours.update({people[one]: tuple([people[p] for p in ties]) for one, ties in theirs.items()})
    if source.holdings and twin.holdings:
        for person, slot in source.holdings.slots.items():
            twin.holdings.seat(people[person], slot)
    log = source.events
    events = [happening(event) for _, event in sorted(log.events.items())]
    twin.events.fill(events, log.next_id, log.remembered_from)
    for day, plan in source.agenda:
        twin.schedule(day, happening(plan))
    for day, plan in source.deferred:
        twin.deferred.add(day, happening(plan))
    _copy_relationships(source, twin, people, leaf, label)


def _copy_relationships(
    source: State,
    twin: State,
    people: dict[Any, Any],
    leaf: Callable[[Any], Any],
    label: Callable[[Any], str],
) -> None:
    events, put, theirs = twin.events.events, twin.relationships.put, source.relationships
    lapses, contexts, new = theirs.lapses, theirs.contexts, tuple.__new__
    wordings: dict[int, Wording] = {}
    for pair, relationship in theirs.in_order():
        who, toward = people[pair[0]], people[pair[1]]
        history = []
        for _, _, norm, delta, expires, event, wording, values, notes in relationship.history:
            if id(wording) not in wordings:
                wordings[id(wording)] = replace(wording, label=label)
            if values:
                values = tuple(
                    [v if type(v) in SCALARS else people.get(v) or rebuilt(v, leaf) for v in values]
                )
            notes = None if notes is None else rebuilt(notes, leaf)
            event, wording = event and events[event.id], wordings[id(wording)]
            history.append(
                new(Reaction, (who, toward, norm, delta, expires, event, wording, values, notes))
            )
        context = rebuilt(contexts[pair], leaf) if contexts and pair in contexts else None
        links = relationship.links
        put(
            (who, toward),
            links,
            lapses.get(pair) if links else None,
            relationship.favours,
            context,
            tuple(history),
        )
