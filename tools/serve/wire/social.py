"""Worlds, events, feelings and the chronicle."""

from folkways.tools.serve.wire.values import Json, Person, Row, Value, Wire


class Opened(Wire):
    """A world or a society that the server now holds.

    world: The handle that later calls name it by.
    player: The first player. Null in a society that has none.
    setting: Null for a society.
    paused: Whether a day has been begun and not finished.
    """

    world: str
    player: Person | None
    setting: str | None
    day: int
    paused: bool


class RuleText(Wire):
    """A rule file that is sent as text.

    name: What errors call it, such as "arson.dl". It replaces any earlier one of this name.
    """

    name: str
    text: str


class Call(Wire):
    """One call inside `supposing`.

    params: Its parameters by name, without `world`.
    """

    method: str
    params: dict[str, Json] = {}  # noqa: RUF012


class Event(Wire):
    """Something that happened.

    id: The number by which rules, details and the chronicle know it.
    cause: The id of the event that it follows from.
    """

    id: int
    action: str
    actor: Person | None
    target: Person | None
    day: int
    details: dict[str, Value]
    cause: int | None


class Reaction(Wire):
    """One element of the history of how `who` feels `toward` someone.

    expires: The first day on which it no longer counts. Null if it always will.
    event: The id of its event. Null for a buff.
    reason: The explanation for the player.
    says: The explanation in character, or "".
    """

    who: Person
    toward: Person
    norm: str
    delta: float
    expires: int | None
    event: int | None
    actor: Person | None
    target: Person | None
    reason: str
    says: str


class Opinion(Wire):
    """How `who` feels `toward` someone.

    valence: The sum of the history.
    links: What `who` is to them. Empty if they have never met.
    known: Whether `who` has at least heard of them.
    favours: How many `who` owes them.
    text: The valence and a line for each element, for a tooltip.
    """

    who: Person
    toward: Person
    day: int
    valence: float
    history: list[Reaction]
    links: list[str]
    known: bool
    favours: int
    text: str


class Option(Wire):
    """Something that a person might do today.

    weight: Their chance of it goes by this.
    """

    action: str
    target: Person | None
    details: dict[str, Value]
    weight: float
    reasons: list[str]


class Difference(Wire):
    """How the rows of a watch have changed since the last look."""

    added: list[Row]
    removed: list[Row]


class Step(Wire):
    """One claim of an explanation. The manual's page on explanations lists the kinds.

    holds: Null for a condition that was not tried.
    steps: What it rests on or what stopped it, as indexes into the explanation's `steps`.
    """

    kind: str
    holds: bool | None
    text: str
    file: str
    line: int
    predicate: str | None
    args: list[Value]
    bindings: Row
    sentence: str | None
    says: str | None
    note: str
    applies: bool
    wanted: str | None
    steps: list[int]


class Explanation(Wire):
    """A proof of a goal that holds, or the nearest misses of one that does not.

    text: The tree, for a designer.
    tooltip: A few lines for the player.
    says: The same in character, or "".
    hints: Likely slips, for a designer.
    roots: The goal's conditions, as indexes into `steps`.
    steps: Every step once, parents first.
    """

    goal: str
    holds: bool
    answers: int
    bindings: Row
    text: str
    tooltip: str
    says: str
    hints: list[str]
    roots: list[int]
    steps: list[Step]


class ChronicleEntry(Wire):
    """A notable event.

    id: That of its event.
    weight: How much it matters.
    causes: The ids of the nearest entries that led to it.
    people: Everyone whom it names.
    """

    id: int
    day: int
    action: str
    actor: Person | None
    target: Person | None
    details: dict[str, Value]
    weight: float
    causes: list[int]
    secret: bool
    people: list[Person]
    text: str


class Story(Wire):
    """Some entries that fit a `#story`, the oldest first.

    day: When it was found.
    times: How many of its kind the town has had.
    """

    kind: str
    day: int
    events: list[ChronicleEntry]
    times: int
    text: str
