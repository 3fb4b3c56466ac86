"""Each kind of change that an event can make, as data. Applying one cannot fail.

An effect is decided first, with all its numbers worked out, by `judge.py` or `estates.py`.
"""

from typing import Any

from msgspec import Struct

from folkways.engine.news import News
from folkways.engine.state.events import Event, Plan
from folkways.engine.state.history import Reaction
from folkways.engine.state.person import Person
from folkways.engine.state.store import State


class Effect(Struct, frozen=True):
    """One change. Its class says which."""

    def apply(self, state: State) -> None:
        raise NotImplementedError

    def announce(self, news: News) -> None:
        """Reports the change to subscribers, if it is news."""


class Join(Effect, frozen=True):
    """Someone who had not been named before becomes a member."""

    person: Any

    def apply(self, state: State) -> None:
        state.join(self.person)


class Record(Effect, frozen=True):
    """The event itself enters the log."""

    event: Event

    def apply(self, state: State) -> None:
        state.events.record(self.event)

    def announce(self, news: News) -> None:
        news.report("event", (self.event,))


class Link(Effect, frozen=True):
    """`who` becomes the `type` of `toward`, until a day or for good. The other way is another."""

    who: Any
    toward: Any
    type: str
    expires: int | None = None

    def apply(self, state: State) -> None:
        state.relationships.link(self.who, self.toward, self.type, self.expires)


class AddHistory(Effect, frozen=True):
    """Someone's history with another gains an element: a reaction to the event, or a buff."""

    reaction: Reaction

    def apply(self, state: State) -> None:
        state.relationships.add(self.reaction)

    def announce(self, news: News) -> None:
        if self.reaction.event is not None:
            news.report("reaction", (self.reaction,))


class Schedule(Effect, frozen=True):
    """An event is planned for a day. The plan has its `action`, `actor`, `target` and `details`."""

    day: int
    plan: Plan

    def apply(self, state: State) -> None:
        state.schedule(self.day, self.plan)


class SpendFavours(Effect, frozen=True):
    """`who` owes `toward` up to `count` fewer favours."""

    who: Any
    toward: Any
    count: int

    def apply(self, state: State) -> None:
        state.relationships.owe(self.who, self.toward, -self.count)


class Pay(Effect, frozen=True):
    """Money moves: what is really paid, which may be less than was asked. None is the treasury."""

    payer: Person | None
    payee: Person | None
    hundredths: int

    @property
    def amount(self) -> float:
        """In currency units."""
        return self.hundredths / 100

    def apply(self, state: State) -> None:
        assert state.holdings
        state.holdings.pay(self.payer, self.payee, self.hundredths)


class Give(Effect, frozen=True):
    """Goods move. Those given to None are used up."""

    giver: Person | None
    taker: Person | None
    good: str
    quantity: int

    def apply(self, state: State) -> None:
        assert state.holdings
        state.holdings.give(self.giver, self.taker, self.good, self.quantity)


class ChangeRole(Effect, frozen=True):
    """Someone takes up a trade or a post."""

    person: Person
    role: str

    def apply(self, state: State) -> None:
        assert state.holdings
        state.holdings.employ(self.person, self.role)

    def announce(self, news: News) -> None:
        news.report("role", (self.person,))


class Die(Effect, frozen=True):
    """Someone dies of the event numbered `cause`. The effects before it share out their estate."""

    person: Any
    cause: int | None = None

    def apply(self, state: State) -> None:
        state.die(self.person, self.cause)

    def announce(self, news: News) -> None:
        news.report("death", (self.person,))
