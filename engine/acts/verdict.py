"""A verdict is everything that an event will change, as data. Applying one cannot fail."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from folkways.engine.days import Apply
from folkways.engine.news import News
from folkways.engine.state.events import Event, Plan
from folkways.engine.state.history import Reaction
from folkways.engine.state.relationships import Link
from folkways.engine.state.store import State


@dataclass(slots=True)
class Verdict:
    """With no event, it only makes links and buffs."""

    event: Event | None = None
    prevented: str | None = None
    """The rules' reason, if the event cannot happen."""
    newcomers: list[Hashable] = field(default_factory=list)
    links: Sequence[Link] = ()
    buffs: Sequence[Reaction] = ()
    reactions: Sequence[Reaction] = ()
    followups: Sequence[tuple[int, Plan]] = ()
    spent: Sequence[tuple[Hashable, Hashable, int]] = ()
    deaths: Sequence[Hashable] = ()
    further: Sequence[Apply] = ()
    """What it changes outside the society, such as purses."""
    trial: Callable[[], Apply] | None = None
    """Makes the payments for a moment, and returns the way to take them back."""

    def apply(self, state: State, news: News) -> None:
        if self.prevented is not None:
            return
        for person in self.newcomers:
            state.join(person)
        event, relationships = self.event, state.relationships
        if event is not None:
            state.events.record(event)
            news.report("event", (event,))
        if self.links:
            relationships.link(self.links)
        if self.buffs:
            relationships.add(self.buffs)
        if self.reactions:
            relationships.add(self.reactions)
            news.report("reaction", self.reactions)
        for day, plan in self.followups:
            state.schedule(day, plan)
        for who, toward, count in self.spent:
            relationships.owe(who, toward, -count)
        for person in self.deaths:
            state.die(person, event.id if event else None)
            news.report("death", (person,))
        for apply in self.further:
            apply()

    @contextmanager
    def supposed(self, state: State) -> Iterator[None]:
        """Within this, rules see the event, its links, history and payments as applied."""
        for person in self.newcomers:
            state.join(person)
        if self.event is not None:
            state.events.show(self.event)
        before = state.relationships.suppose(self.links, [*self.buffs, *self.reactions])
        take_back = self.trial() if self.trial else None
        try:
            yield
        finally:
            if take_back:
                take_back()
            state.relationships.retract(before)
            if self.event is not None:
                state.events.hide(self.event.id)
            for _ in self.newcomers:
                state.unjoin()


class Outcome(list[Reaction]):
    """The reactions that an act causes, as a list, and what else comes of it."""

    __slots__ = ("buffs", "deaths", "deferred", "event", "stop_dealing", "stop_trading")

    def __init__(
        self,
        verdict: Verdict,
        stop_trading: Sequence[Hashable],
        stop_dealing: Sequence[Hashable],
    ) -> None:
        super().__init__(verdict.reactions)
        self.event = verdict.event
        self.buffs = tuple(verdict.buffs)
        """The first impressions in the relationships that it begins."""
        self.deaths = tuple(verdict.deaths)
        self.stop_trading = tuple(stop_trading)
        """Those who traded with the actor before, and now refuse."""
        self.stop_dealing = tuple(stop_dealing)
        """Those who no longer trust the actor with some restricted good."""
        self.deferred = False
        """True for an act during a paused day: it happens, judged afresh, when that day ends."""
