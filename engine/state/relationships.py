"""The relationship graph, and the only code that changes it."""

from bisect import bisect
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, Protocol

from msgspec.structs import replace

from folkways.engine.state.calendar import Calendar
from folkways.engine.state.changes import ChangeRecord
from folkways.engine.state.events import EventLog
from folkways.engine.state.history import Reaction
from folkways.engine.state.relationship import Relationship, only_linked, shared_links, without
from folkways.engine.state.trail import Trail, refill

Pair = tuple[Hashable, Hashable]
"""Who feels, and toward whom."""


class NewLink(Protocol):
    """A link that is about to be made."""

    @property
    def who(self) -> Hashable: ...
    @property
    def toward(self) -> Hashable: ...
    @property
    def type(self) -> str: ...
    @property
    def expires(self) -> int | None: ...


Adjacency = dict[Hashable, dict[Hashable, Relationship]]
_STRANGERS: dict[Hashable, Relationship] = {}
_BLANK = Relationship.of((), ())
_SHORT_HISTORY = 16
_EXPIRES = attrgetter("expires")


class Relationships:
    """A relationship is forgotten once it has no link or context, and only lasting buffs.

    Each row of `outward` and `inward` is in order of creation, which is the order of answers. To
    fill a new society, write both directly, and `track` the pairs in which anything can run out.
    """

    def __init__(
        self, trail: Trail, changes: ChangeRecord, events: EventLog, numbers: Mapping[Hashable, int]
    ) -> None:
        self.outward: Adjacency = {}
        self.inward: Adjacency = {}
        self.fading: Calendar[Pair] = Calendar(trail)
        self.contexts: dict[Pair, dict[str, Any]] = {}
        """The game's own notes, for the relationships that have any."""
        self._trail, self._events, self._numbers = trail, events, numbers
        self._changed, self._changed_links = changes.log("relationship"), changes.log("link")
        self._thresholds: list[float] = []
        self._crossed = changes.log("threshold")

    def add_thresholds(self, thresholds: Iterable[float]) -> None:
        """From now on, notes each valence that rises to one of these or falls below it."""
        self._thresholds = sorted({*self._thresholds, *thresholds})

    def get(self, who: Hashable, toward: Hashable) -> Relationship | None:
        return self.outward.get(who, _STRANGERS).get(toward)

    def history(self, who: Hashable, toward: Hashable) -> tuple[Reaction, ...]:
        """A pair's history as the game is shown it, with the pair named in every element."""
        return tuple(
            [
                Reaction(who, toward, *each[2:]) if each.who is None else each
                for each in (self.get(who, toward) or _BLANK).history
            ]
        )

    def fill(self, people: Iterable[Hashable]) -> None:
        """Puts people in the graph of a new society."""
        for person in people:
            self.outward[person], self.inward[person] = {}, {}

    def track(self, pairs: Iterable[Pair], relationships: Iterable[Relationship]) -> None:
        """For pairs that were written directly: plans their fading, and holds their events."""
        plan, holds = self.fading.add, self._events.holds
        for pair, relationship in zip(pairs, relationships, strict=True):
            days = [*relationship.lapses.values()] if relationship.lapses else []
            for element in relationship.history:
                if element.who is not None:
                    if element.expires is not None:
                        days.append(element.expires)
                    if element.event is not None:
                        holds[element.event.id] += 1
            for day in dict.fromkeys(days) if len(days) > 1 else days:
                plan(day, pair)

    def enter(self, person: Hashable) -> None:
        """Puts someone in the graph. Only those in it can have relationships."""
        self._trail.put(self.outward, person, {})
        self._trail.put(self.inward, person, {})

    def return_to_graph(self, person: Hashable) -> None:
        """As `enter`, for an old member, who takes their old place in the order."""
        self.enter(person)
        refill(self.outward, dict(sorted(self.outward.items(), key=self._by_number)))

    def leave(self, person: Hashable) -> None:
        """Takes someone out of the graph, with their relationships both ways."""
        pairs = [(person, other) for other in self.outward[person]]
        for who, toward in pairs + [(other, person) for other in self.inward[person]]:
            old = self.outward[who][toward]
            self._release(old.history)
            self._note_links(who, toward, old.links)
            self._drop(who, toward, old)
        self._trail.on_undo(self._trail.sort_later, self.outward, self._by_number)
        self._trail.pop(self.outward, person)
        self._trail.pop(self.inward, person)

    def link(self, links: Iterable[NewLink]) -> None:
        """Makes each `who` the `type` of `toward`. That can lengthen a link, and not shorten it."""
        outward, inward, log = self.outward, self.inward, self._trail.log
        for link in links:
            who, toward, kind, expires = link.who, link.toward, link.type, link.expires
            old = outward[who].get(toward)
            if old is None:
                new, lapses = only_linked(kind, expires), None
            else:
                kinds, lapses = old.links, old.lapses
                if kind not in kinds:
                    kinds = shared_links((*kinds, kind))
                elif not (
                    lapses and kind in lapses and (expires is None or expires > lapses[kind])
                ):
                    continue
                if expires is None:
                    ends = lapses and without(lapses, (kind,))
                elif lapses and (len(lapses) > 1 or kind not in lapses):
                    ends = {**lapses, kind: expires}
                else:
                    ends = only_linked(kind, expires).lapses
                new = Relationship(kinds, old.history, old.valence, old.favours, ends)
            outward[who][toward] = inward[toward][who] = new
            if log is not None:
                log.append((self._restore, (who, toward, old)))
                if self._trail.trials:  # No day passes during a trial.
                    continue
            if self._changed.followed:
                self._changed.keys.append((who, toward))
            if self._changed_links.followed and (old is None or kind not in old.links):
                self._changed_links.keys.append((who, toward, kind))
            if expires is not None and not (lapses and expires in lapses.values()):
                self.fading.add(expires, (who, toward))

    def unlink(
        self, who: Hashable, toward: Hashable, kind: str, buffs: Container[str] = ()
    ) -> None:
        """Ends a link one way, and with it the buffs of the norms named."""
        old = self.get(who, toward)
        if old is not None and kind in old.links:
            kept = [e for e in old.history if e.event or e.norm not in buffs]
            links, lapses = self._cut(who, toward, old, (kind,))
            self._set_or_forget(who, toward, old, Relationship.of(links, kept, old.favours, lapses))

    def hide_link(self, who: Hashable, toward: Hashable, kind: str) -> None:
        """Takes away a link and nothing else: for a trial of what the rules say without it."""
        old = self.outward[who][toward]
        links, lapses = self._cut(who, toward, old, (kind,))
        self._set(who, toward, old, replace(old, links=links, lapses=lapses))

    def add(self, elements: Iterable[Reaction]) -> list[Reaction]:
        """Puts each at the end of its pair's history. Returns those that react to an event."""
        outward, inward, log = self.outward, self.inward, self._trail.log
        holds, due, tested, felt = self._events.holds, self.fading.days, self._thresholds, []
        for element in elements:
            who, toward, _, delta, expires, event, _, _, _ = element
            known, pair = outward[who], (who, toward)
            old = known.get(toward, _BLANK)
            history = old.history + (element,)  # noqa: RUF005 - unpacking would build a list first
            valence = old.valence + delta
            known[toward] = inward[toward][who] = Relationship(
                old.links, history, valence, old.favours, old.lapses
            )
            if event is not None:
                felt.append(element)
            # In a long history, an entry for each element would make expiry quadratic.
            if len(history) >= _SHORT_HISTORY and expires in map(_EXPIRES, reversed(old.history)):
                expires = None
            if log is None:
                if event is not None:
                    holds[event.id] += 1
                if expires is not None:
                    due[expires].append(pair)
            else:
                log.append((self._restore, (who, toward, None if old is _BLANK else old)))
                if self._trail.trials:
                    continue
                if event is not None:
                    self._events.hold(event.id)
                if expires is not None:
                    self.fading.add(expires, pair)
            if self._changed.followed:
                self._changed.keys.append(pair)
            if bisect(tested, old.valence) != bisect(tested, valence):
                self._crossed.add(pair)
        return felt

    def suppose(
        self, links: Iterable[NewLink], elements: Iterable[Reaction]
    ) -> dict[Pair, Relationship | None]:
        """Shows the rules these links and elements, at less cost than a trial would.

        Returns how each pair that changes was before. Pass that to `stop_supposing`.
        """
        outward, inward = self.outward, self.inward
        before: dict[Pair, Relationship | None] = {}
        for link in links:
            who, toward, known = link.who, link.toward, outward[link.who]
            old = known.get(toward)
            if old is None:
                new = only_linked(link.type, None)
            elif link.type in old.links:
                continue
            else:
                new = replace(old, links=(*old.links, link.type))
            before.setdefault((who, toward), old)
            known[toward] = inward[toward][who] = new
        for each in elements:
            who, toward = each.who, each.toward
            old = outward[who].get(toward)
            before.setdefault((who, toward), old)
            if old is None:
                new = Relationship((), (each,), each.delta, 0, None)
            else:
                new = replace(old, history=(*old.history, each), valence=old.valence + each.delta)
            outward[who][toward] = inward[toward][who] = new
        return before

    def suppose_links(
        self, who: Hashable, toward: Hashable, links: tuple[str, ...]
    ) -> dict[Pair, Relationship | None]:
        """As `suppose`, for rules that read nothing of one relationship but its links."""
        old = self.outward[who].get(toward)
        self.outward[who][toward] = self.inward[toward][who] = Relationship(links, (), 0, 0, None)
        return {(who, toward): old}

    def stop_supposing(self, before: Mapping[Pair, Relationship | None]) -> None:
        outward, inward = self.outward, self.inward
        for (who, toward), old in before.items():
            if old is None:
                del outward[who][toward], inward[toward][who]
            else:
                outward[who][toward] = inward[toward][who] = old

    def forget(self, pair: Pair, unwanted: Callable[[Reaction], bool]) -> None:
        """Removes some elements from the history of a relationship, if it exists."""
        old = self.get(*pair)
        if old and (dropped := [each for each in old.history if unwanted(each)]):
            self._release(dropped)
            kept = [each for each in old.history if not unwanted(each)]
            new = Relationship.of(old.links, kept, old.favours, old.lapses)
            self._set_or_forget(*pair, old, new)

    def reword(self, pair: Pair, history: tuple[Reaction, ...]) -> None:
        """Replaces a history with one that has the same deltas, days and event ids."""
        old = self.outward[pair[0]][pair[1]]
        self._set(*pair, old, replace(old, history=history))

    def owe(self, who: Hashable, toward: Hashable, change: int) -> None:
        """Changes the favours that `who` owes `toward`, if they know of them."""
        if (old := self.get(who, toward)) is not None:
            self._set(who, toward, old, replace(old, favours=max(0, old.favours + change)))

    def context(self, who: Hashable, toward: Hashable) -> dict[str, Any]:
        """The game's notes on a relationship that exists."""
        if (who, toward) not in self.contexts:
            self._trail.put(self.contexts, (who, toward), {})
        return self.contexts[who, toward]

    def fade(self, pairs: Iterable[Pair], today: int) -> None:
        """Removes whatever has expired from these relationships."""
        outward, inward, tested, events = self.outward, self.inward, self._thresholds, []
        unwatched = self._trail.log is None and not (self._changed.followed or self.contexts)
        for pair in pairs:
            who, toward = pair
            known = outward.get(who, _STRANGERS)
            if (old := known.get(toward)) is None:
                continue
            kept, links, lapses = [], old.links, old.lapses
            valence: float = 0
            for element in old.history:
                if (expires := element.expires) is None or expires > today:
                    kept.append(element)
                    valence += element.delta
                elif element.event is not None:
                    events.append(element.event.id)
            if lapses and min(lapses.values()) <= today:
                ended = links if len(links) == 1 else [k for k in lapses if lapses[k] <= today]
                links, lapses = self._cut(who, toward, old, ended)
            elif len(kept) == len(old.history):
                continue
            if links or ((kept or not unwatched) and self._matters(who, toward, kept)):
                new = Relationship(links, tuple(kept), valence, old.favours, lapses)
                if not unwatched:
                    self._set(who, toward, old, new)
                    continue
                known[toward] = inward[toward][who] = new
            elif unwatched:
                del known[toward], inward[toward][who]
                valence = 0
            else:
                self._drop(who, toward, old)
                continue
            if bisect(tested, old.valence) != bisect(tested, valence):
                self._crossed.add(pair)
        self._events.release_each(events)

    def wipe(self, who: Hashable) -> None:
        """Clears how someone feels about everyone, and keeps their links."""
        for toward, old in list(self.outward[who].items()):
            self._release(old.history)
            self._set_or_forget(who, toward, old, Relationship(old.links, (), 0, 0, old.lapses))

    def _set(
        self, who: Hashable, toward: Hashable, old: Relationship | None, new: Relationship
    ) -> None:
        """Replaces a relationship, with the change noted and its undo logged."""
        trail = self._trail
        self.outward[who][toward] = self.inward[toward][who] = new
        if trail.log is not None:
            trail.log.append((self._restore, (who, toward, old)))
        if not trail.trials:
            if self._changed.followed:
                self._changed.keys.append((who, toward))
            before, tested = old.valence if old else 0, self._thresholds
            if before != new.valence and bisect(tested, before) != bisect(tested, new.valence):
                self._crossed.add((who, toward))

    def _set_or_forget(
        self, who: Hashable, toward: Hashable, old: Relationship, new: Relationship
    ) -> None:
        if new.links or self._matters(who, toward, new.history):
            self._set(who, toward, old, new)
        else:
            self._drop(who, toward, old)

    def _matters(self, who: Hashable, toward: Hashable, history: Iterable[Reaction]) -> bool:
        """Whether a relationship with this history, and no link, is still remembered."""
        for element in history:
            if element.event or element.expires is not None or element.context is not None:
                return True
        return bool(self.contexts and self.contexts.get((who, toward)))

    def _drop(self, who: Hashable, toward: Hashable, old: Relationship) -> None:
        trail, known, knowers = self._trail, self.outward[who], self.inward[toward]
        if trail.log is not None:
            trail.keep_order(known)
            trail.keep_order(knowers)
            trail.log.append((self._restore, (who, toward, old)))
        del known[toward], knowers[who]
        if not trail.trials:
            self._note(who, toward, old, _BLANK)
        if self.contexts and (who, toward) in self.contexts:
            trail.pop(self.contexts, (who, toward))

    def _restore(self, who: Hashable, toward: Hashable, old: Relationship | None) -> None:
        """Undoes a write. `old` is None for one that began the relationship."""
        known = self.outward[who]
        if not self._trail.trials:
            before, after = known.get(toward, _BLANK), old or _BLANK
            self._note(who, toward, before, after)
            self._note_links(who, toward, {*before.links} ^ {*after.links})
        if old is None:
            del known[toward], self.inward[toward][who]
        else:
            known[toward] = self.inward[toward][who] = old

    def _cut(
        self, who: Hashable, toward: Hashable, old: Relationship, kinds: Sequence[str]
    ) -> tuple[tuple[str, ...], dict[str, int] | None]:
        """Notes that these links end, and gives the links and the lapses that are left."""
        self._note_links(who, toward, kinds)
        if len(old.links) == 1 and old.links[0] in kinds:
            return (), None
        links = shared_links(tuple([each for each in old.links if each not in kinds]))
        return links, old.lapses and without(old.lapses, kinds)

    def _note(self, who: Hashable, toward: Hashable, old: Relationship, new: Relationship) -> None:
        """Notes a change that is not on trial. The busiest writers do the same in place."""
        self._changed.add((who, toward))
        if bisect(self._thresholds, old.valence) != bisect(self._thresholds, new.valence):
            self._crossed.add((who, toward))

    def _note_links(self, who: Hashable, toward: Hashable, kinds: Iterable[str]) -> None:
        if self._changed_links.followed and not self._trail.trials:
            for kind in kinds:
                self._changed_links.keys.append((who, toward, kind))

    def _release(self, elements: Iterable[Reaction]) -> None:
        self._events.release_each([each.event.id for each in elements if each.event is not None])

    def _by_number(self, item: tuple[Hashable, object]) -> int:
        return self._numbers[item[0]]
