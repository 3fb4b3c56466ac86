"""Days, and what the server says unasked."""

from enum import StrEnum

from folkways.tools.serve.wire.social import ChronicleEntry, Event, Reaction, Story
from folkways.tools.serve.wire.tavern import Happening
from folkways.tools.serve.wire.town import Trade
from folkways.tools.serve.wire.values import Person, Wire


class NewsKind(StrEnum):
    """A kind of news. `News` has a list for each."""

    # In the order of those lists.
    event = "event"
    reaction = "reaction"
    trade = "trade"
    birth = "birth"
    wedding = "wedding"
    death = "death"
    arrival = "arrival"
    role = "role"
    tavern = "tavern"
    divorce = "divorce"
    departure = "departure"
    left_out = "left_out"
    entry = "entry"
    story = "story"


class Couple(Wire):
    """The two people of a wedding or a divorce."""

    one: Person
    other: Person


class News(Wire):
    """What has happened, by kind, and in order within each. A kind that was not asked for is empty.

    missed: How many `news` notifications were dropped before this one, because the client had
        stopped reading.
    roles: Those whose role has changed.
    departures: Those who have left town alive.
    left_out: Why each impossible effect was left out.
    entries: Of the chronicle. These are the truth, whoever knows it.
    """

    world: str
    day: int
    missed: int
    events: list[Event]
    reactions: list[Reaction]
    trades: list[Trade]
    births: list[Person]
    weddings: list[Couple]
    deaths: list[Person]
    arrivals: list[Person]
    roles: list[Person]
    tavern: list[Happening]
    divorces: list[Couple]
    departures: list[Person]
    left_out: list[str]
    entries: list[ChronicleEntry]
    stories: list[Story]


class Day(Wire):
    """How far a day has got.

    done: False while the day is paused.
    seconds: Time spent on it so far, by system.
    news: The whole day so far, of the kinds that `tick` was asked for. Null if it was asked for
        none.
    """

    day: int
    done: bool
    seconds: dict[str, float]
    news: News | None


class Listening(Wire):
    """Where to connect, and the token for `authenticate`."""

    host: str
    port: int
    token: str


NOTIFICATIONS: dict[str, tuple[type[Wire], str]] = {
    "news": (
        News,
        "News of the kinds given to `subscribe`. One comes before the reply to each call that "
        "made any, and `advance` sends one for each day.",
    ),
    "listening": (Listening, "With `--port`, the one line that the server prints on stdout."),
}
