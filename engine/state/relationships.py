"""The relationship graph, and the only code that changes it."""

from collections.abc import Callable, Container, Hashable, Iterable, Mapping
from functools import lru_cache
from typing import Any, Self

import networkx as nx

from folkways.engine.state.calendar import Calendar
from folkways.engine.state.changes import ChangeRecord
from folkways.engine.state.events import EventLog
from folkways.engine.state.history import Reaction
from folkways.engine.state.trail import Trail, refill

Pair = tuple[Hashable, Hashable]
"""Who feels, and toward whom."""


class Relationship:
    """The data of one edge. `valence` is written only together with `history`, as its sum."""

    __slots__ = ("favours", "history", "links", "serial", "valence")

    def __init__(self, serial: int) -> None:
        self.serial = serial
        """Rises in order of creation, which fixes the order of answers after a load or an undo."""
        self.links: tuple[str, ...] = ()
        self.history: tuple[Reaction, ...] = ()
        self.valence: float = 0
        self.favours = 0

    def rewrite(self, history: tuple[Reaction, ...]) -> None:
        valence: float = 0
        for element in history:
            valence += element.delta
        self.history, self.valence = history, valence


Adjacency = dict[Hashable, dict[Hashable, Relationship]]
_STRANGERS: dict[Hashable, Relationship] = {}
_LASTING: dict[str, int] = {}


class Relationships:
    """A relationship is forgotten once it has no link or context, and only lasting buffs."""

    def __init__(
        self, trail: Trail, changes: ChangeRecord, events: EventLog, numbers: Mapping[Hashable, int]
    ) -> None:
        self.graph: nx.DiGraph[Hashable] = nx.DiGraph()
        # The graph's own tables. Going through its views costs four times as much, and a slotted
        # Relationship in place of each attribute dict takes a third of the memory.
        self.outward: Adjacency = vars(self.graph)["_succ"]
        self.inward: Adjacency = vars(self.graph)["_pred"]
        self.fading: Calendar[Pair] = Calendar(trail)
        self.lapses: dict[Pair, dict[str, int]] = {}
        """The last days of the links that do not last. An inner table is replaced, never edited."""
        self.contexts: dict[Pair, dict[str, Any]] = {}
        """The game's own notes, for the relationships that have any."""
        self._serial = 0
        self._trail, self._events, self._numbers = trail, events, numbers
        self._changed, self._changed_links = changes.log("relationship"), changes.log("link")

    def get(self, who: Hashable, toward: Hashable) -> Relationship | None:
        return self.outward.get(who, _STRANGERS).get(toward)

    def in_order(self) -> list[tuple[Pair, Relationship]]:
        """Every relationship, the oldest first."""
        found = {
            each.serial: ((who, toward), each)
            for who, known in self.outward.items()
            for toward, each in known.items()
        }
        return [found[serial] for serial in sorted(found)]

    def enter(self, person: Hashable) -> None:
        """Puts someone in the graph. Only those in it can have relationships."""
        self.graph.add_node(person)
        self._trail.on_undo(self.graph.remove_node, person)

    def return_to_graph(self, person: Hashable) -> None:
        """As `enter`, for an old member, who takes their old place in the order."""
        self.enter(person)
        refill(self.outward, dict(sorted(self.outward.items(), key=self._by_number)))

    def leave(self, person: Hashable) -> None:
        """Takes someone out of the graph, with their relationships both ways."""
        pairs = [(person, other) for other in self.outward[person]]
        for pair in pairs + [(other, person) for other in self.inward[person]]:
            relationship = self._edit(pair)
            self._clear_history(relationship)
            self._cut(pair, relationship, {*relationship.links})
            self._drop(pair, relationship)
        self.graph.remove_node(person)
        self._trail.on_undo(self._return, person)

    def put(
        self,
        pair: Pair,
        links: tuple[str, ...],
        lapses: dict[str, int] | None,
        favours: int,
        context: dict[str, Any] | None,
        history: tuple[Reaction, ...],
    ) -> None:
        """Adds a whole relationship to a society that is being loaded."""
        who, toward = pair
        self._serial += 1
        made = self.outward[who][toward] = self.inward[toward][who] = Relationship(self._serial)
        made.links, made.favours, made.history = _shared(links), favours, history
        if context is not None:
            self.contexts[pair] = context
        if lapses:
            self.lapses[pair] = lapses
            for day in dict.fromkeys(lapses.values()):
                self.fading.add(day, pair)
        days = []
        for _, _, _, delta, expires, event, _, _, _ in history:
            made.valence += delta
            if expires is not None:
                days.append(expires)
            if event is not None:
                self._events.holds[event.id] += 1
        for day in dict.fromkeys(days) if len(days) > 1 else days:
            self.fading.add(day, pair)

    def copy(
        self,
        source: Self,
        people: Mapping[Hashable, Hashable],
        history: Callable[[Any, Any, tuple[Reaction, ...]], tuple[Reaction, ...]],
    ) -> None:
        """Fills a fork's graph, given its own `people`, and a way to copy a pair's `history`."""
        outward, own = self.outward, people.get
        for other, known in source.outward.items():
            ours = outward[who := people[other]]
            for toward, old in zip(map(own, known), known.values(), strict=True):
                made = ours[toward] = Relationship(old.serial)
                made.links, made.valence, made.favours = old.links, old.valence, old.favours
                if old.history:
                    made.history = history(who, toward, old.history)
        for other, knowers in source.inward.items():
            toward = people[other]
            self.inward[toward].update({who: outward[who][toward] for who in map(own, knowers)})
        self.lapses.update({(own(a), own(b)): days for (a, b), days in source.lapses.items()})
        self.fading.copy(source.fading, lambda pairs: [(own(a), own(b)) for a, b in pairs])
        self._serial = source._serial

    def link(self, who: Hashable, toward: Hashable, kind: str, expires: int | None) -> None:
        """Makes `who` the `kind` of `toward`. Making a link again can lengthen it, not shorten."""
        pair = (who, toward)
        relationship = self._edit(pair)
        lapses = self.lapses.get(pair, _LASTING) if relationship.links else _LASTING
        if kind not in relationship.links:
            relationship.links = _shared((*relationship.links, kind))
            if self._changed_links.followed:
                self._note_links(pair, (kind,))
        elif kind not in lapses or (expires is not None and expires <= lapses[kind]):
            return
        if expires is not None:
            self._trail.put(self.lapses, pair, {**lapses, kind: expires})
            if expires not in lapses.values():
                self.fading.add(expires, pair)
        elif kind in lapses:
            self._set_lapses(pair, _without(lapses, {kind}))

    def unlink(
        self, who: Hashable, toward: Hashable, kind: str, buffs: Container[str] = ()
    ) -> None:
        """Ends a link one way, and with it the buffs of the norms named."""
        relationship, pair = self.get(who, toward), (who, toward)
        if relationship is not None and kind in relationship.links:
            self._cut(pair, self._edit(pair), {kind})
            if buffs:
                kept = [e for e in relationship.history if e.event or e.norm not in buffs]
                relationship.rewrite(tuple(kept))
            self._forget_if_empty(pair, relationship)

    def hide_link(self, who: Hashable, toward: Hashable, kind: str) -> None:
        """Takes away a link and nothing else: for a trial of what the rules say without it."""
        self._cut((who, toward), self._edit((who, toward)), {kind})

    def add(self, element: Reaction) -> None:
        who, toward, _, delta, expires, event, _, _, _ = element
        pair = (who, toward)
        relationship = self._edit(pair)
        earlier = relationship.history
        relationship.history += (element,)
        relationship.valence += delta
        if self._trail.trials:  # No day passes during a trial.
            return
        if expires is not None:
            # One entry for a pair and a day is enough, and more would make expiry quadratic.
            for each in reversed(earlier):
                if each.expires == expires:
                    break
            else:
                self.fading.add(expires, pair)
        if event is not None:
            self._events.hold(event.id)

    def forget(self, pair: Pair, unwanted: Callable[[Reaction], bool]) -> None:
        """Removes some elements from the history of a relationship, if it exists."""
        relationship = self.get(*pair)
        if relationship and (dropped := [each for each in relationship.history if unwanted(each)]):
            self._edit(pair).rewrite(tuple([e for e in relationship.history if not unwanted(e)]))
            for element in dropped:
                self._events.release(element.event.id if element.event else None)
            self._forget_if_empty(pair, relationship)

    def reword(self, pair: Pair, history: tuple[Reaction, ...]) -> None:
        """Replaces a history with one that has the same deltas, days and event ids."""
        self._edit(pair).history = history

    def owe(self, who: Hashable, toward: Hashable, change: int) -> None:
        """Changes the favours that `who` owes `toward`, if they know of them."""
        if self.get(who, toward) is not None:
            relationship = self._edit((who, toward))
            relationship.favours = max(0, relationship.favours + change)

    def context(self, who: Hashable, toward: Hashable) -> dict[str, Any]:
        """The game's notes on a relationship that exists."""
        if (who, toward) not in self.contexts:
            self._trail.put(self.contexts, (who, toward), {})
        return self.contexts[who, toward]

    def fade(self, pairs: Iterable[Pair], today: int) -> None:
        """Removes whatever has expired from these relationships."""
        outward, release = self.outward, self._events.release
        for pair in pairs:
            relationship = outward.get(pair[0], _STRANGERS).get(pair[1])
            if relationship is None:
                continue
            kept = []
            for element in relationship.history:
                if element.expires is None or element.expires > today:
                    kept.append(element)
                elif element.event is not None:
                    release(element.event.id)
            if len(kept) < len(relationship.history):
                self._edit(pair).rewrite(tuple(kept))
                self._forget_if_empty(pair, relationship)
            lapses = self.lapses.get(pair) if relationship.links else None
            if lapses and (ended := {kind for kind, day in lapses.items() if day <= today}):
                self._cut(pair, self._edit(pair), ended)
                self._forget_if_empty(pair, relationship)

    def wipe(self, who: Hashable) -> None:
        """Clears how someone feels about everyone, and keeps their links."""
        for toward in list(self.outward[who]):
            relationship = self._edit((who, toward))
            self._clear_history(relationship)
            relationship.favours = 0
            self._forget_if_empty((who, toward), relationship)

    def _edit(self, pair: Pair) -> Relationship:
        """The relationship, made if need be, with the change noted and its undo logged."""
        who, toward = pair
        known, log = self.outward[who], self._trail.log
        found = known.get(toward)
        if self._changed.followed and not self._trail.trials:
            self._changed.keys.append(pair)
        if found is None:
            self._serial += 1
            found = known[toward] = self.inward[toward][who] = Relationship(self._serial)
            if log is not None:
                log.append((self._unmake, (pair,)))
        elif log is not None:
            before = (pair, found, found.links, found.history, found.valence, found.favours)
            log.append((self._revert, before))
        return found

    def _cut(self, pair: Pair, relationship: Relationship, kinds: set[str]) -> None:
        kept = [each for each in relationship.links if each not in kinds]
        relationship.links = _shared(tuple(kept))
        self._note_links(pair, kinds)
        if lapses := self.lapses.get(pair):
            self._set_lapses(pair, _without(lapses, kinds))

    def _set_lapses(self, pair: Pair, lapses: dict[str, int]) -> None:
        if lapses:
            self._trail.put(self.lapses, pair, lapses)
        else:
            self._trail.pop(self.lapses, pair)

    def _note_links(self, pair: Pair, kinds: Iterable[str]) -> None:
        if self._changed_links.followed and not self._trail.trials:
            self._changed_links.keys.extend([(*pair, kind) for kind in kinds])

    def _clear_history(self, relationship: Relationship) -> None:
        for element in relationship.history:
            if element.event is not None:
                self._events.release(element.event.id)
        relationship.rewrite(())

    def _forget_if_empty(self, pair: Pair, relationship: Relationship) -> None:
        if relationship.links or self.contexts.get(pair):
            return
        for element in relationship.history:
            if element.event or element.expires is not None or element.context is not None:
                return
        self._drop(pair, relationship)

    def _drop(self, pair: Pair, relationship: Relationship) -> None:
        who, toward = pair
        del self.outward[who][toward], self.inward[toward][who]
        self._trail.on_undo(self._put_back, who, toward, relationship)
        if pair in self.contexts:
            self._trail.pop(self.contexts, pair)

    def _unmake(self, pair: Pair) -> None:
        who, toward = pair
        del self.inward[toward][who]
        relationship = self.outward[who].pop(toward)
        if not self._trail.trials:
            self._note_undone(pair, relationship.links)

    def _revert(
        self,
        pair: Pair,
        relationship: Relationship,
        links: tuple[str, ...],
        history: tuple[Reaction, ...],
        valence: float,
        favours: int,
    ) -> None:
        if not self._trail.trials:
            self._note_undone(pair, {*links} ^ {*relationship.links})
        relationship.links, relationship.favours = links, favours
        relationship.history, relationship.valence = history, valence

    def _note_undone(self, pair: Pair, kinds: Iterable[str]) -> None:
        self._note_links(pair, kinds)
        if self._changed.followed:
            self._changed.keys.append(pair)

    def _put_back(self, who: Hashable, toward: Hashable, relationship: Relationship) -> None:
        self.outward[who][toward] = self.inward[toward][who] = relationship
        self._trail.sort_later(self.outward[who], _serial)
        self._trail.sort_later(self.inward[toward], _serial)

    def _return(self, person: Hashable) -> None:
        self.graph.add_node(person)
        self._trail.sort_later(self.outward, self._by_number)

    def _by_number(self, item: tuple[Hashable, object]) -> int:
        return self._numbers[item[0]]


@lru_cache(maxsize=1024)
def _shared(links: tuple[str, ...]) -> tuple[str, ...]:
    """One tuple for all equal ones, so that a scan of someone's links stays in the cache."""
    return links


def _serial(item: tuple[Hashable, Relationship]) -> int:
    return item[1].serial


def _without(lapses: dict[str, int], kinds: set[str]) -> dict[str, int]:
    return {other: day for other, day in lapses.items() if other not in kinds}
