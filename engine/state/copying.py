"""Fills an empty state with a copy of another's tables, for a fork."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from folkways.engine.state.contributions import Cell, Contents, Contribution, Ending
from folkways.engine.state.entries import with_values
from folkways.engine.state.events import Event, Plan
from folkways.engine.state.history import Reaction, Wording
from folkways.engine.state.nested import SCALARS, rebuilt
from folkways.engine.state.person import Person, Removed
from folkways.engine.state.relationships import Relationship
from folkways.engine.state.store import State
from folkways.engine.text.forms import Name
from folkways.engine.text.voice import Quote, Voice

_FLAT = SCALARS | {Person}


def copy_state(
    source: State,
    twin: State,
    people: dict[Any, Any],
    counterpart: Callable[[Any], Any],
    voice: Voice,
) -> dict[str, Contents]:
    """`people` maps each member to the twin's own, and `counterpart` does so for other objects.

    Returns the twin's own copy of what each table of `#state` holds.
    """

    def leaf(value: Any) -> Any:
        try:
            return people[value]
        except (KeyError, TypeError):
            return value if type(value) in (Removed, Name, Quote) else counterpart(value)

    def happening(what: Any) -> Any:
        details = what.details and rebuilt(what.details, leaf)
        actor, target = people.get(what.actor, what.actor), people.get(what.target, what.target)
        if isinstance(what, Plan):
            return what._replace(actor=actor, target=target, details=details)
        return tuple.__new__(Event, (*what[:2], actor, target, what.day, details, what.cause))

    twin.set_day(source.day)
    twin.populate(
        map(people.get, source.people.members),
        {people[each]: day for each, day in source.people.died.items()},
        map(people.__getitem__, source.people.players),
        map(people.__getitem__, source.relationships.outward),
        {people[each]: day for each, day in source.people.away.items()},
    )
    for theirs, ours in zip(source.lineage.tables, twin.lineage.tables, strict=True):
        ours.update({people[one]: tuple([people[p] for p in ties]) for one, ties in theirs.items()})
    if source.holdings and twin.holdings:
        for person, slot in source.holdings.slots.items():
            twin.holdings.seat(people[person], slot)
    log = source.events
    events = [happening(event) for _, event in sorted(log.events.items())]
    twin.events.fill(events, log.next_id, log.remembered_from)
    twin.events.secrets.update({n: each.with_people(leaf) for n, each in log.secrets.items()})
    for day, plan in source.agenda:
        twin.schedule(day, happening(plan))
    for day, plan in source.deferred:
        twin.deferred.add(day, happening(plan))
    _copy_relationships(source, twin, people, leaf, voice)
    _copy_chronicle(source, twin, people, voice)
    twin.facts.see_triggers(rebuilt(source.facts.triggered, leaf))
    return {name: _copied(table.contents(), leaf) for name, table in source.facts.tables.items()}


def _copied(contents: Contents, leaf: Callable[[Any], Any]) -> Contents:
    def contribution(each: Contribution) -> Contribution:
        return (
            each if type(each.value) in SCALARS else each._replace(value=rebuilt(each.value, leaf))
        )

    def ending(each: Ending) -> Ending:
        return each._replace(row=rebuilt(each.row, leaf), started=contribution(each.started))

    cells = [
        Cell(rebuilt(row, leaf), serial, tuple(map(contribution, layers)), additions)
        for row, serial, layers, additions in contents.cells
    ]
    endings, run_out = ([*map(ending, group)] for group in (contents.endings, contents.run_out))
    return contents._replace(cells=cells, endings=endings, run_out=run_out)


def _copy_chronicle(source: State, twin: State, people: dict[Any, Any], voice: Voice) -> None:
    wordings: dict[int, Wording] = {}

    def own(value: Any) -> Any:
        if type(value) is not Wording:
            return value if type(value) in SCALARS else people.get(value, value)
        if id(value) not in wordings:
            wordings[id(value)] = replace(value, voice=voice)
        return wordings[id(value)]

    theirs = source.chronicle
    twin.chronicle.fill(
        [with_values(theirs.entries[number], own) for number in theirs.ids],
        [each._replace(line=each.line.changed(own)) for each in theirs.stories.values()],
        theirs.told,
    )
    twin.chronicle.paused_at = theirs.paused_at
    twin.events.causes.update(source.events.causes)


def _copy_relationships(
    source: State,
    twin: State,
    people: dict[Any, Any],
    leaf: Callable[[Any], Any],
    voice: Voice,
) -> None:
    events, theirs, new = twin.events.events, source.relationships, tuple.__new__
    wordings: dict[int, Wording] = {}
    in_town, own = twin.holdings is not None, people.get

    def copied(who: Any, toward: Any, history: tuple[Reaction, ...]) -> tuple[Reaction, ...]:
        made = []
        for _, _, norm, delta, expires, event, wording, values, notes in history:
            if id(wording) not in wordings:
                wordings[id(wording)] = replace(wording, voice=voice)
            if values:
                flat = in_town and _FLAT.issuperset(map(type, values))
                values = tuple(map(own, values, values)) if flat else rebuilt(values, leaf)
            notes = None if notes is None else rebuilt(notes, leaf)
            event, wording = event and events[event[0]], wordings[id(wording)]
            made.append(
                new(Reaction, (who, toward, norm, delta, expires, event, wording, values, notes))
            )
        return tuple(made)

    outward, inward = twin.relationships.outward, twin.relationships.inward
    for other, known in theirs.outward.items():
        ours = outward[who := people[other]]
        for toward, old in zip(map(own, known), known.values(), strict=True):
            history = old.history and copied(who, toward, old.history)
            ours[toward] = Relationship(old.links, history, old.valence, old.favours, old.lapses)
    for other, knowers in theirs.inward.items():
        toward = people[other]
        inward[toward].update({who: outward[who][toward] for who in map(own, knowers)})
    twin.relationships.fading.copy(theirs.fading, lambda due: [(own(a), own(b)) for a, b in due])
    for (who, toward), context in theirs.contexts.items():
        twin.relationships.contexts[people[who], people[toward]] = rebuilt(context, leaf)
    twin.events.holds.update(source.events.holds)
