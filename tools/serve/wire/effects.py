"""What an act does."""

from folkways.tools.serve.wire.social import Event, Reaction
from folkways.tools.serve.wire.values import Person, Value, Wire


class Plan(Wire):
    """An event that is yet to happen."""

    action: str
    actor: Person | None
    target: Person | None
    details: dict[str, Value]


class Effect(Wire, tag=True, tag_field="kind"):
    """One change that an act makes. Later releases may add kinds."""


class Join(Effect):
    """Someone newly named becomes a member."""

    person: Person


class Record(Effect):
    """The event enters the log."""

    event: Event


class Link(Effect):
    """`who` becomes the `type` of `toward`, one way."""

    who: Person
    toward: Person
    type: str
    expires: int | None


class Unlink(Effect):
    """A link ends, one way, with the buffs of those norms."""

    who: Person
    toward: Person
    type: str
    buffs: list[str]


class AddHistory(Effect):
    """A reaction, or a buff."""

    reaction: Reaction


class RemoveHistory(Effect):
    """Such elements of history are forgotten."""

    who: Person
    toward: Person
    norm: str
    delta: float
    event: int | None


class SpendFavours(Effect):
    """`who` owes fewer favours."""

    who: Person
    toward: Person
    count: int


class Schedule(Effect):
    """An event is planned for a later day."""

    day: int
    plan: Plan


class Pay(Effect):
    """Money moves. Null is the treasury."""

    payer: Person | None
    payee: Person | None
    amount: float


class Give(Effect):
    """Goods move. From null they are made, and to null used up."""

    giver: Person | None
    taker: Person | None
    good: str
    quantity: int


class ChangeRole(Effect):
    """Someone takes up a role, or with null gives theirs up."""

    person: Person
    role: str | None


class ChangeTrait(Effect):
    """A trait is gained or lost."""

    person: Person
    trait: str
    gained: bool


class Marry(Effect):
    """A marriage enters the family tree. `one` may take a `surname`."""

    one: Person
    other: Person
    surname: str | None


class Divorce(Effect):
    """A marriage leaves the family tree."""

    one: Person
    other: Person


class Adopt(Effect):
    """The family tree gains a parent."""

    parent: Person
    child: Person


class Leave(Effect):
    """Someone leaves town alive."""

    person: Person


class Return(Effect):
    """Someone comes back to town."""

    person: Person


class StartRow(Effect):
    """A row of state holds until a day, or for good."""

    name: str
    row: list[Value]
    expires: int | None


class EndRow(Effect):
    """A row of state stops holding."""

    name: str
    row: list[Value]


class AddToRow(Effect):
    """The number under the key `row` gains an amount."""

    name: str
    row: list[Value]
    expires: int | None
    amount: float


class Die(Effect):
    """Someone dies of the event whose id is `cause`."""

    person: Person
    cause: int | None


class Outcome(Wire):
    """What an act causes.

    buffs: First impressions in the relationships that it begins.
    stop_trading: Those who would now refuse the actor.
    stop_dealing: Those who no longer trust the actor with a restricted good.
    effects: Every change that it makes, in order.
    left_out: Each effect that was impossible, with the reason.
    deferred: Whether it waits for a paused day to end, so that this is only a preview.
    """

    reactions: list[Reaction]
    event: Event
    buffs: list[Reaction]
    deaths: list[Person]
    stop_trading: list[Person]
    stop_dealing: list[Person]
    effects: list[Effect]
    left_out: list[str]
    deferred: bool
