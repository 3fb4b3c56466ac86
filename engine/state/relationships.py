"""The relationship graph, and the only code that changes it."""

from collections.abc import Container, Hashable, Iterable
from typing import Any, NamedTuple

import networkx as nx

from folkways.engine.state.calendar import Calendar
from folkways.engine.state.changes import Journal
from folkways.engine.state.events import EventLog
from folkways.engine.state.history import Reaction


class Link(NamedTuple):
    """`who` is the `type` of `toward`, until a day or for good."""

    who: Any
    toward: Any
    type: str
    expires: int | None = None


class Relationship:
    """The data of one edge. `valence` is written only together with `history`, as its sum."""

    __slots__ = ("context", "favours", "history", "links", "serial", "valence")

    def __init__(self, serial: int) -> None:
        self.serial = serial
        """Rises in order of creation, which fixes the order of answers after a load."""
        self.links: tuple[str, ...] = ()
        self.history: tuple[Reaction, ...] = ()
        self.valence: float = 0
        self.favours = 0
        self.context: dict[str, Any] | None = None

    def rewrite(self, history: tuple[Reaction, ...]) -> None:
        valence: float = 0
        for element in history:
            valence += element.delta
        self.history, self.valence = history, valence


Adjacency = dict[Hashable, dict[Hashable, Relationship]]
_Before = tuple[Hashable, Hashable, tuple[str, ...] | None, tuple[Reaction, ...], float]
_STRANGERS: dict[Hashable, Relationship] = {}


class Relationships:
    """A relationship is forgotten once it has no link or context, and only lasting buffs."""

    def __init__(self, events: EventLog, journal: Journal) -> None:
        self.graph: nx.DiGraph[Hashable] = nx.DiGraph()
        # The graph's own tables. Going through its views costs four times as much, and a slotted
        # Relationship in place of each attribute dict takes a third of the memory.
        self.outward: Adjacency = vars(self.graph)["_succ"]
        self.inward: Adjacency = vars(self.graph)["_pred"]
        self.fading: Calendar[tuple[Hashable, Hashable]] = Calendar()
        self.lapses: dict[tuple[Hashable, Hashable], dict[str, int]] = {}
        """The last days of the links that do not last for good."""
        self._serial = 0
        self._events = events
        self._journal = journal

    def get(self, who: Hashable, toward: Hashable) -> Relationship | None:
        return self.outward.get(who, _STRANGERS).get(toward)

    def begin(self, who: Hashable, toward: Hashable) -> Relationship:
        """The relationship, made if need be. Both people must be in the graph."""
        known = self.outward[who]
        relationship = known.get(toward)
        if relationship is None:
            self._serial += 1
            relationship = known[toward] = self.inward[toward][who] = Relationship(self._serial)
        return relationship

    def link(self, links: Iterable[Link]) -> None:
        """Making a link again can lengthen it, never shorten it."""
        for who, toward, kind, expires in links:
            relationship = self.begin(who, toward)
            pair = (who, toward)
            if kind not in relationship.links:
                relationship.links += (kind,)
                self._journal.note("relationship", pair)
            else:
                last = self.lapses.get(pair, {}).get(kind)
                if last is None or (expires is not None and expires <= last):
                    continue
            if expires is None:
                self._drop_lapse(pair, kind)
            else:
                self.lapses.setdefault(pair, {})[kind] = expires
                self.fading.add(expires, pair)

    def unlink(
        self, who: Hashable, toward: Hashable, kind: str, buffs: Container[str] = ()
    ) -> None:
        """Ends a link one way, and with it the buffs of the norms named."""
        relationship = self.get(who, toward)
        if relationship is not None and kind in relationship.links:
            relationship.links = tuple(other for other in relationship.links if other != kind)
            kept = [each for each in relationship.history if each.event or each.norm not in buffs]
            relationship.rewrite(tuple(kept))
            self._drop_lapse((who, toward), kind)
            self._settle(who, toward, relationship)

    def add(self, reactions: Iterable[Reaction]) -> None:
        holds, note, fade = self._events.holds, self._journal.note, self.fading.add
        for reaction in reactions:
            pair = reaction[:2]
            relationship = self.begin(*pair)
            relationship.history += (reaction,)
            relationship.valence += reaction.delta
            note("relationship", pair)
            if reaction.expires is not None:
                fade(reaction.expires, pair)
            if reaction.event is not None:
                holds[reaction.event.id] += 1

    def owe(self, who: Hashable, toward: Hashable, change: int) -> None:
        if (relationship := self.get(who, toward)) is not None:
            relationship.favours = max(0, relationship.favours + change)
            self._journal.note("relationship", (who, toward))

    def fade(self, who: Hashable, toward: Hashable, today: int) -> None:
        """Removes from one relationship whatever has expired."""
        relationship = self.get(who, toward)
        if relationship is None:
            return
        kept = []
        for element in relationship.history:
            if element.expires is None or element.expires > today:
                kept.append(element)
            elif element.event is not None:
                self._events.release(element.event.id)
        if len(kept) < len(relationship.history):
            relationship.rewrite(tuple(kept))
            self._settle(who, toward, relationship)
        if relationship.links and (lapses := self.lapses.get((who, toward))):
            for kind in [kind for kind, day in lapses.items() if day <= today]:
                self.unlink(who, toward, kind)

    def wipe(self, who: Hashable) -> None:
        """Clears how someone feels about everyone, and keeps their links."""
        for toward, relationship in list(self.outward[who].items()):
            self._release(relationship)
            relationship.favours = 0
            self._settle(who, toward, relationship)

    def remove(self, person: Hashable) -> None:
        pairs = [(person, other) for other in self.outward[person]]
        for who, toward in pairs + [(other, person) for other in self.inward[person]]:
            self._release(self.outward[who][toward])
            self.lapses.pop((who, toward), None)
            self._journal.note("relationship", (who, toward))
        self.graph.remove_node(person)

    def suppose(self, links: Iterable[Link], reactions: Iterable[Reaction]) -> list[_Before]:
        """Lets rules see these as if applied. `retract` undoes it, down to the order of answers."""
        before: list[_Before] = []
        for who, toward, kind, _ in links:
            relationship = self._recall(who, toward, before)
            if kind not in relationship.links:
                relationship.links += (kind,)
        for reaction in reactions:
            relationship = self._recall(reaction.who, reaction.toward, before)
            relationship.history += (reaction,)
            relationship.valence += reaction.delta
        return before

    def retract(self, before: list[_Before]) -> None:
        for who, toward, links, history, valence in reversed(before):
            if links is None:
                del self.outward[who][toward], self.inward[toward][who]
                self._serial -= 1
            else:
                relationship = self.outward[who][toward]
                relationship.links = links
                relationship.history, relationship.valence = history, valence

    def _recall(self, who: Hashable, toward: Hashable, before: list[_Before]) -> Relationship:
        known = self.outward[who].get(toward)
        if known is None:
            before.append((who, toward, None, (), 0))
            return self.begin(who, toward)
        before.append((who, toward, known.links, known.history, known.valence))
        return known

    def _release(self, relationship: Relationship) -> None:
        for element in relationship.history:
            if element.event is not None:
                self._events.release(element.event.id)
        relationship.rewrite(())

    def _drop_lapse(self, pair: tuple[Hashable, Hashable], kind: str) -> None:
        lapses = self.lapses.get(pair)
        if lapses and lapses.pop(kind, None) is not None and not lapses:
            del self.lapses[pair]

    def _settle(self, who: Hashable, toward: Hashable, relationship: Relationship) -> None:
        self._journal.note("relationship", (who, toward))
        if relationship.links or relationship.context:
            return
        for element in relationship.history:
            if element.event or element.expires is not None or element.context is not None:
                return
        del self.outward[who][toward], self.inward[toward][who]
