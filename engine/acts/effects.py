"""Each kind of change that an event can make, as data. Applying one cannot fail.

An effect is decided first, with all its numbers worked out, by the judge or one of its helpers.
"""

from typing import TYPE_CHECKING, Generic, TypeAlias, cast

from msgspec import Struct

from folkways.engine.generics import P_co
from folkways.engine.logic.effects import SPOUSE
from folkways.engine.news import News
from folkways.engine.state.contributions import Row, Source
from folkways.engine.state.entries import ChronicleEntry, Match, Story
from folkways.engine.state.events import Event, Plan
from folkways.engine.state.history import Reaction
from folkways.engine.state.person import Person
from folkways.engine.state.secrets import Learning
from folkways.engine.state.store import State


class Effect(Struct, Generic[P_co], frozen=True):
    """One change. Its class says which."""

    def apply(self, state: State) -> None:
        raise NotImplementedError

    def announce(self, news: News) -> None:
        """Reports the change, if it is news. `Parts.apply` does so for events and reactions."""


class Join(Effect[P_co], frozen=True):
    """Someone who had not been named before becomes a member."""

    person: P_co

    def apply(self, state: State) -> None:
        state.join(self.person)


class Record(Effect[P_co], frozen=True):
    """The event itself enters the log."""

    event: Event[P_co]

    def apply(self, state: State) -> None:
        state.events.record(self.event)


class Hide(Effect, frozen=True):
    """The event of this number is a secret."""

    event: int

    def apply(self, state: State) -> None:
        state.events.hide(self.event)


class Learn(Effect, frozen=True):
    """The record of how a secret has spread gains a step. The belief itself is a `StartRow`."""

    deed: int
    learning: Learning

    def apply(self, state: State) -> None:
        state.events.secrets[self.deed].add(self.learning, state.trail)


class Link(Effect[P_co], frozen=True):
    """`who` becomes the `type` of `toward`, until a day or for good. The other way is another."""

    who: P_co
    toward: P_co
    type: str
    expires: int | None = None

    def apply(self, state: State) -> None:
        state.relationships.link((self,))


class Unlink(Effect[P_co], frozen=True):
    """`who` stops being the `type` of `toward`, and loses the buffs of those norms."""

    who: P_co
    toward: P_co
    type: str
    buffs: tuple[str, ...] = ()

    def apply(self, state: State) -> None:
        state.relationships.unlink(self.who, self.toward, self.type, self.buffs)


class AddHistory(Effect[P_co], frozen=True):
    """Someone's history with another gains an element: a reaction to the event, or a buff."""

    reaction: Reaction[P_co]

    def apply(self, state: State) -> None:
        state.relationships.add((self.reaction,))


class RemoveHistory(Effect[P_co], frozen=True):
    """Someone's history with another loses its elements of this norm, delta and event."""

    who: P_co
    toward: P_co
    norm: str
    delta: float
    event: int | None

    def apply(self, state: State) -> None:
        wanted = (self.norm, self.delta, self.event)
        state.relationships.forget(
            (self.who, self.toward), lambda e: (e.norm, e.delta, e.event and e.event.id) == wanted
        )


class Schedule(Effect[P_co], frozen=True):
    """An event is planned for a day. The plan has its `action`, `actor`, `target` and `details`."""

    day: int
    plan: Plan[P_co]

    def apply(self, state: State) -> None:
        state.schedule(self.day, self.plan)


class SpendFavours(Effect[P_co], frozen=True):
    """`who` owes `toward` up to `count` fewer favours."""

    who: P_co
    toward: P_co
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
        assert state.stores
        state.stores.give(self.giver, self.taker, self.good, self.quantity)


class ChangeRole(Effect[P_co], frozen=True):
    """Someone takes up a trade or a post, or with None gives theirs up."""

    person: P_co
    role: str | None

    def apply(self, state: State) -> None:
        state.employ(self.person, self.role)

    def announce(self, news: News) -> None:
        news.tell("role", self.person)


class ChangeTrait(Effect[P_co], frozen=True):
    """Someone gains a trait, or loses one."""

    person: P_co
    trait: str
    gained: bool

    def apply(self, state: State) -> None:
        state.people.set_trait(self.person, self.trait, self.gained)


class Marry(Effect[P_co], frozen=True):
    """Two people enter the family tree as spouses. With a `surname`, `one` takes it."""

    one: P_co
    other: P_co
    surname: str | None = None

    def apply(self, state: State) -> None:
        state.lineage.marry(self.one, self.other)
        if self.surname is not None:
            state.people.rename(cast(Person, self.one), self.surname)

    def announce(self, news: News) -> None:
        news.tell("wedding", (self.one, self.other))


class Divorce(Effect[P_co], frozen=True):
    """A marriage leaves the family tree."""

    one: P_co
    other: P_co

    def apply(self, state: State) -> None:
        state.lineage.end_marriage(self.one, self.other)
        for pair in ((self.one, self.other), (self.other, self.one)):
            state.facts.tables[SPOUSE].end(pair, None)

    def announce(self, news: News) -> None:
        news.tell("divorce", (self.one, self.other))


class Adopt(Effect[P_co], frozen=True):
    """The family tree gains a parent of someone."""

    parent: P_co
    child: P_co

    def apply(self, state: State) -> None:
        state.lineage.add_child(self.parent, self.child)


class Leave(Effect[P_co], frozen=True):
    """Someone leaves town alive. The effects before it share out their estate."""

    person: P_co

    def apply(self, state: State) -> None:
        state.leave(self.person)

    def announce(self, news: News) -> None:
        news.tell("departure", self.person)


class Return(Effect[P_co], frozen=True):
    """Someone who had left town comes back. In a town, a `householder` shops for a household."""

    person: P_co
    householder: bool = False

    def apply(self, state: State) -> None:
        state.revive(self.person)
        if state.holdings and self.householder:
            slot = state.holdings.slots[cast(Person, self.person)]
            state.holdings.market.set_householder(slot, True)

    def announce(self, news: News) -> None:
        news.tell("arrival", self.person)


class RowEffect(Effect, frozen=True):
    """A change to one row of a `#state`, or to the record of how long a rule's change lasts."""

    table: str
    row: Row
    source: Source

    @property
    def name(self) -> str:
        """That of the state or the relation."""
        return self.table.partition("@")[0]


class StartRow(RowEffect, frozen=True):
    """The row holds until a day, or for good."""

    expires: int | None

    def apply(self, state: State) -> None:
        state.facts.tables[self.table].start(self.row, self.expires, self.source)


class EndRow(RowEffect, frozen=True):
    """The row stops holding. Where `row` is only a key, all its values do."""

    def apply(self, state: State) -> None:
        state.facts.tables[self.table].end(self.row, self.source)


class AddToRow(RowEffect, frozen=True):
    """The number under the key `row` gains an amount, until a day or for good."""

    expires: int | None
    amount: float

    def apply(self, state: State) -> None:
        state.facts.tables[self.table].add(self.row, self.amount, self.expires, self.source)


class ExpireRow(RowEffect, frozen=True):
    """What has run out of the key `row` goes."""

    def apply(self, state: State) -> None:
        state.facts.tables[self.table].expire(self.row, state.day)


class Die(Effect[P_co], frozen=True):
    """Someone dies of the event numbered `cause`. The effects before it share out their estate."""

    person: P_co
    cause: int | None = None

    def apply(self, state: State) -> None:
        state.die(self.person, self.cause)

    def announce(self, news: News) -> None:
        news.tell("death", self.person)


class Enter(Effect[P_co], frozen=True):
    """The event enters the chronicle."""

    entry: ChronicleEntry[P_co]

    def apply(self, state: State) -> None:
        state.chronicle.enter(self.entry)

    def announce(self, news: News) -> None:
        news.tell("entry", self.entry)


class PassOn(Effect, frozen=True):
    """An event that is not notable keeps the entries that led to it, for what it leads to."""

    event: int
    causes: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.trail.put(state.events.causes, self.event, self.causes)


class Tell(Effect[P_co], frozen=True):
    """The chronicle gains a story."""

    match: Match
    story: Story[P_co]

    def apply(self, state: State) -> None:
        state.chronicle.tell(self.match)

    def announce(self, news: News) -> None:
        news.tell("story", self.story)


class Trim(Effect, frozen=True):
    """The chronicle drops what it has no room for."""

    size: int

    def apply(self, state: State) -> None:
        state.chronicle.trim(self.size)


if TYPE_CHECKING:
    # Every kind. From a plain `Effect`, mypy's `isinstance` would lose the type of the people.
    # fmt: off
    SomeEffect: TypeAlias = (
        Join[P_co] | Record[P_co] | Link[P_co] | Unlink[P_co] | AddHistory[P_co]
        | RemoveHistory[P_co] | Schedule[P_co] | SpendFavours[P_co] | ChangeRole[P_co]
        | ChangeTrait[P_co] | Marry[P_co] | Divorce[P_co] | Adopt[P_co] | Leave[P_co]
        | Return[P_co] | Die[P_co] | Enter[P_co] | Tell[P_co]
        | Hide | Learn | Pay | Give | RowEffect | PassOn | Trim
    )
    # fmt: on
