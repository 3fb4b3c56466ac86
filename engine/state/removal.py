"""Takes someone out of a society for good, and leaves only their name in what others remember."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import chain
from typing import Any

from folkways.engine.state.chronicle import Chronicle
from folkways.engine.state.entries import with_values
from folkways.engine.state.events import Event, Plan
from folkways.engine.state.history import Reaction
from folkways.engine.state.nested import SCALARS, leaves, rebuilt
from folkways.engine.state.person import Removed
from folkways.engine.state.relationships import Pair
from folkways.engine.state.store import State
from folkways.engine.state.trail import refill

_SPARE_ENTRIES = 1000


class Mentions:
    """Where each person may be named by others. It is built when first used, then follows changes.

    So a removal need not read every history and event. It reads each plan, context and secret.
    """

    def __init__(self, state: State) -> None:
        self._state = state
        self._cursor = state.changes.cursor(["relationship", "event"])
        self._build()

    def of(self, person: Hashable) -> tuple[list[int], list[Pair]]:
        """The events, and the relationships between others, that may name someone."""
        changed, log = self._cursor.take(), self._state.events
        if changed is None or self._added > self._limit:
            self._build()
        else:
            pairs: Any = dict.fromkeys(changed.get("relationship", ()))
            numbers: Any = [key[0] for key in changed.get("event", ())]
            self._index(pairs, numbers)
        get = self._state.relationships.get
        editable = [
            pair
            for pair in self._editable
            if (found := get(*pair))
            and any(_holds(each.context, person) for each in found.history if each.context)
        ]
        events = {
            *self._events[person],
            *log.by_actor.get(person, ()),
            *log.by_target.get(person, ()),
        }
        return sorted(events & log.events.keys()), [*self._pairs[person], *editable]

    def _build(self) -> None:
        self._pairs: dict[Hashable, dict[Pair, None]] = defaultdict(dict)
        self._events: dict[Hashable, set[int]] = defaultdict(set)
        self._editable: dict[Pair, None] = {}
        """Those with an element whose context the game can edit at any time, unseen."""
        self._added = 0
        outward = self._state.relationships.outward
        pairs = ((who, toward) for who, known in outward.items() for toward in known)
        self._index(pairs, self._state.events.events)
        # Entries are never taken out, so the index is built again once most could be stale.
        self._limit = 2 * self._added + _SPARE_ENTRIES

    def _index(self, pairs: Iterable[Pair], numbers: Iterable[int]) -> None:
        log, relationships = self._state.events, self._state.relationships
        for number in numbers:
            if event := log.events.get(number):
                for person in _named_in(event) if event.details or number not in log.rows else ():
                    self._events[person].add(number)
                self._added += 1
        for pair in pairs:
            relationship = relationships.get(*pair)
            for element in relationship.history if relationship else ():
                named = leaves(element.values)
                if element.context is not None:
                    self._editable[pair] = None
                for person in chain(named, _named_in(element.event) if element.event else ()):
                    if person not in pair and person is not None and isinstance(person, Hashable):
                        self._pairs[person][pair] = None
            self._added += 1


def remove(state: State, mentions: Mentions, person: Any, name: str) -> None:
    """A plain id, such as 7, is left wherever it could as well be an amount or a word."""
    gone, log, relationships = Removed(name), state.events, state.relationships

    def without(value: Any) -> Any:
        return rebuilt(value, lambda leaf: gone if leaf == person else leaf)

    def revised(plan: Plan) -> Plan | None:
        if person in (plan.actor, plan.target):
            log.release(plan.cause)
            return None
        return (
            plan._replace(details=without(plan.details)) if _holds(plan.details, person) else plan
        )

    def reworded(element: Reaction) -> Reaction:
        context = element.context
        return element._replace(
            event=element.event and log.events[element.event.id],
            values=without(element.values),
            context=without(context) if _holds(context, person) else context,
        )

    contexts = [(c, without(c)) for c in relationships.contexts.values() if _holds(c, person)]
    state.agenda.revise(revised)
    state.deferred.revise(revised)
    if person in relationships.outward:
        relationships.leave(person)
    numbers, pairs = mentions.of(person)
    for event in [log.events[number] for number in numbers]:
        actor, target = (gone if each == person else each for each in (event.actor, event.target))
        log.rewrite(event._replace(actor=actor, target=target, details=without(event.details)))
    for pair in pairs:
        if relationship := relationships.get(*pair):
            relationships.reword(pair, tuple(map(reworded, relationship.history)))
    for context, new in contexts:
        refill(context, new)  # A checkpoint has its own copy of each context.
    for number, secret in list(log.secrets.items()):
        if any(person in each[:2] for each in secret.learnings):
            renamed = secret.with_people(lambda each: gone if each == person else each)
            state.trail.put(log.secrets, number, renamed)
    _rename_in_chronicle(state.chronicle, person, gone)
    state.lineage.remove(person)
    state.facts.remove_person(person)
    if state.holdings and person in state.holdings.slots:
        state.holdings.move_out(person)
    state.people.remove(person)


def _rename_in_chronicle(chronicle: Chronicle, person: Any, gone: Removed) -> None:
    def renamed(value: Any) -> Any:
        return gone if type(value) not in SCALARS and value == person else value

    for entry in [chronicle.entries[number] for number in chronicle.by_person.get(person, ())]:
        actor, target = (gone if each == person else each for each in (entry.actor, entry.target))
        others = tuple([each for each in entry.people if each != person])
        new = with_values(entry, renamed)._replace(actor=actor, target=target, people=others)
        chronicle.enter(new)
    for match in [each for each in chronicle.stories.values() if person in each.line.values]:
        chronicle.put_story(match.serial, match._replace(line=match.line.changed(renamed)))


def _named_in(event: Event) -> list[Any]:
    return [event.actor, event.target, *leaves(event.details)]


def _holds(value: Any, person: Any) -> bool:
    return person in leaves(value)
