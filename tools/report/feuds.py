"""Groups the grudges among those in town into feuds: two people, their deeds and their sides."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from folkways.engine import Event, Reaction, Society
from folkways.engine.state.history import Opinion
from folkways.tools.report.feelings import Feelings
from folkways.tools.report.people import places
from folkways.tools.report.record import Happening, Record

Pair = tuple[int, int]
"""Two people's places, the lower first."""


@dataclass(slots=True)
class _Feud:
    pair: Pair
    against: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    """For each person who is resented over this feud, those who resent them."""
    sides: dict[int, int] = field(default_factory=dict)
    """For anyone resented besides the two, which of the two was wronged by what they answer for."""
    framed: set[int] = field(default_factory=set)
    grievances: set[int] = field(default_factory=set)
    """The deeds that its grudges are about."""
    aftermath: set[int] = field(default_factory=set)
    """What came of those deeds, and is held against their doers too."""
    weight: float = 0


class Feuds:
    def __init__(self, society: Society, feelings: Feelings, record: Record) -> None:
        self._view, self._feelings, self._known = society.view, feelings, record.known
        self._members, self._places = society.view.members, places(society.view)
        self._resented = Counter(self._places[each.toward] for each in feelings.grudges)
        self._wrongs: dict[Pair, list[int]] = defaultdict(list)
        self._answers: dict[int, list[Happening]] = defaultdict(list)
        """For each wrong, those that were done to its doer because of it."""
        for event in self._known.values():
            if self._is_wrong(event):
                self._wrongs[self._pair(event.actor, event.target)].append(event.id)
                for cause in self._provocations(event):
                    if cause.actor == event.target:
                        self._answers[cause.id].append(event)

    def gather(self) -> list[dict[str, Any]]:
        """The bitterest first.

        There is a feud for the quarrel that weighs most in each grudge. A grudge then counts in
        every feud that has a share in it.
        """
        shared = [(grudge, self._shares(grudge)) for grudge in self._feelings.grudges]
        feuds: dict[Pair, _Feud] = {}
        for _, shares in shared:
            pair = min(shares, key=lambda each: sum(element.delta for element in shares[each]))
            feuds.setdefault(pair, _Feud(pair))
        for grudge, shares in shared:
            for pair in shares.keys() & feuds.keys():
                self._count(feuds[pair], grudge, shares[pair])
        ranked = sorted(feuds.values(), key=lambda feud: (-feud.weight, feud.pair))
        return [self._plain(feud) for feud in ranked]

    def _shares(self, grudge: Opinion) -> dict[Pair, list[Reaction]]:
        """The grudge's grievances, by the quarrel that each is about. Its own pair comes last."""
        shares: dict[Pair, list[Reaction]] = defaultdict(list)
        for element in grudge.history:
            if element.delta < 0 and (event := element.event):
                if wrong := self._wrong_behind(event, grudge.toward):
                    shares[self._pair(wrong.actor, wrong.target)].append(element)
                else:
                    aggrieved = self._feelings.hardest_hit(event.id, grudge.toward)
                    shares[self._pair(aggrieved, grudge.toward)].append(element)
        if not shares:
            shares[self._pair(grudge.who, grudge.toward)].extend(grudge.history)
        shares.setdefault(self._pair(grudge.who, grudge.toward), [])
        return shares

    def _count(self, feud: _Feud, grudge: Opinion, elements: list[Reaction]) -> None:
        toward = self._places[grudge.toward]
        feud.against[toward].add(self._places[grudge.who])
        feud.weight -= sum(element.delta for element in elements)
        for event in (each.event for each in elements if each.event and each.delta < 0):
            deed = self._wrong_behind(event, grudge.toward) or event
            feud.grievances.add(deed.id)
            if deed.id != event.id:
                feud.aftermath.add(event.id)
            if toward not in feud.pair:
                feud.sides[toward] = feud.pair.index(self._places[deed.target])
                if self._view.blamed(deed.id, by=grudge.who) == grudge.toward:
                    feud.framed.add(toward)

    def _wrong_behind(self, event: Event, toward: Any) -> Event | Happening | None:
        """The wrong for which someone is resented over an event: the event itself or, where it is
        not their own doing, as with a death from wounds, their wrong that led to it."""
        if self._is_wrong(event):
            return event
        if event.actor == toward:
            return None
        theirs = [e for e in self._provocations(self._known[event.id]) if e.actor == toward]
        return max(theirs, key=lambda each: each.id, default=None)

    def _plain(self, feud: _Feud) -> dict[str, Any]:
        """`against` and `in_all` go by the two of `between`. The `others` are also resented."""
        return {
            "between": feud.pair,
            "against": [sorted(feud.against.get(each, ())) for each in feud.pair],
            "in_all": [self._resented[each] for each in feud.pair],
            "others": [
                {
                    "who": who,
                    "by": sorted(feud.against[who]),
                    "side": side,
                    "framed": who in feud.framed,
                }
                for who, side in sorted(feud.sides.items())
            ],
            "deeds": self._deeds(feud),
            "aftermath": sorted(feud.aftermath),
        }

    def _deeds(self, feud: _Feud) -> list[int]:
        """What the two did to each other and hold against each other, the revenge that others
        took for it, and the line of wrongs that led to the first of these. The oldest first."""
        own = self._wrongs.get(feud.pair, [])
        deeds = {*own, *feud.grievances}
        two = [self._members[each] for each in feud.pair]
        for who, toward in (two, two[::-1]):
            held = (
                each.event for each in self._view.opinion(who, toward).history if each.delta < 0
            )
            deeds.update(event.id for event in held if event and self._is_wrong(event))
        if not deeds:
            return []
        first = self._known[min(deeds)]
        deeds.update(answer.id for deed in own for answer in self._answers.get(deed, ()))
        deeds.update(deed for deed in self._done_by_sides(feud) if deed > first.id)
        while earlier := self._provocations(first):
            first = min(earlier, key=lambda each: each.id)
            deeds.add(first.id)
        return sorted(deeds)

    def _done_by_sides(self, feud: _Feud) -> Iterator[int]:
        """The wrongs done by those who hold its grudges, to those whom they resent."""
        for toward, holders in feud.against.items():
            for who in holders:
                for deed in self._wrongs.get((min(who, toward), max(who, toward)), ()):
                    if self._places[self._known[deed].actor] == who:
                        yield deed

    def _provocations(self, event: Happening) -> list[Happening]:
        """The nearest wrongs that led to an event."""
        found, seen, waiting = [], set(event.causes), list(event.causes)
        while waiting:
            cause = self._known.get(waiting.pop())
            if cause and self._is_wrong(cause):
                found.append(cause)
            elif cause:
                waiting.extend(set(cause.causes) - seen)
                seen.update(cause.causes)
        return found

    def _is_wrong(self, event: Event | Happening) -> bool:
        """Whether it was done by one member to another, who is its victim."""
        return (
            event.action in self._feelings.wrongs
            and event.actor in self._places
            and event.target in self._places
            and event.actor != event.target
        )

    def _pair(self, one: Any, other: Any) -> Pair:
        low, high = sorted((self._places[one], self._places[other]))
        return low, high
