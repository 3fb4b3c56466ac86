"""The chronicle."""

from folkways.tools.serve.hosting import Hosted
from folkways.tools.serve.mirror import mirror_each
from folkways.tools.serve.table import method
from folkways.tools.serve.wire.social import ChronicleEntry, Story
from folkways.tools.serve.wire.values import Person


@method("chronicle")
def chronicle(
    world: Hosted,
    person: Person | None = None,
    since: int | None = None,
    until: int | None = None,
    according_to: Person | None = None,
) -> list[ChronicleEntry]:
    """The entries that name someone, or all of them, the oldest first."""
    named, reader = world.person(person), world.person(according_to)
    found = world.society.chronicle(named, since, until, according_to=reader)
    return mirror_each(world.codec, ChronicleEntry, found)


@method("causes_of")
def causes_of(
    world: Hosted, entry: int, according_to: Person | None = None
) -> list[ChronicleEntry]:
    """The entries that led to this one, at any remove."""
    found = world.society.causes_of(entry, according_to=world.person(according_to))
    return mirror_each(world.codec, ChronicleEntry, found)


@method("consequences_of")
def consequences_of(
    world: Hosted, entry: int, according_to: Person | None = None
) -> list[ChronicleEntry]:
    """The entries that this one led to, at any remove."""
    found = world.society.consequences_of(entry, according_to=world.person(according_to))
    return mirror_each(world.codec, ChronicleEntry, found)


@method("stories")
def stories(
    world: Hosted,
    kind: str | None = None,
    person: Person | None = None,
    since: int | None = None,
    until: int | None = None,
    according_to: Person | None = None,
) -> list[Story]:
    """The stories that have been found, the most unusual first."""
    named, reader = world.person(person), world.person(according_to)
    found = world.society.stories(kind, named, since, until, according_to=reader)
    return mirror_each(world.codec, Story, found)


@method("news")
def news(
    world: Hosted,
    since: int | None = None,
    until: int | None = None,
    according_to: Person | None = None,
) -> str:
    """What happened on some days, as prose. By default, in the last week."""
    return world.society.news(since, until, according_to=world.person(according_to))


@method("life_of")
def life_of(world: Hosted, person: Person, according_to: Person | None = None) -> str:
    """Someone's life, as prose."""
    return world.society.life_of(world.person(person), according_to=world.person(according_to))


@method("what_led_to")
def what_led_to(world: Hosted, entry: int, according_to: Person | None = None) -> str:
    """The causes of an entry, as prose."""
    return world.society.what_led_to(entry, according_to=world.person(according_to))
