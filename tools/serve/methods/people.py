"""People."""

from operator import attrgetter

from folkways.engine.errors import InputError
from folkways.tools.serve.hosting import Hosted
from folkways.tools.serve.mirror import mirror, mirror_each
from folkways.tools.serve.table import method
from folkways.tools.serve.wire.town import Profile
from folkways.tools.serve.wire.values import Person


@method("people")
def people(world: Hosted) -> list[Person]:
    """The living, players aside."""
    return mirror_each(world.codec, Person, world.society.people)


@method("players")
def players(world: Hosted) -> list[Person]:
    """Those who never act or die unless the game says so."""
    return mirror_each(world.codec, Person, world.society.players)


@method("person")
def person(world: Hosted, name: str) -> Person:
    """Finds someone in a town.

    name: A full name, a number as "#12", or an id of the cast as "@aldric".
    """
    return mirror(world.codec, Person, world.town.person(name))


@method("profiles")
def profiles(world: Hosted, people: list[Person]) -> list[Profile]:
    """The ages, roles, traits and the rest of some people in a town."""
    day, found = world.town.day, [*map(world.person, people)]
    read = attrgetter(*Profile.__struct_fields__[2:])
    return [Profile(world.codec.people[each], each.age(day), *read(each)) for each in found]


@method("add")
def add(world: Hosted, person: Person, player: bool = False) -> None:
    """Makes someone a member of a society, under the `name` that is sent with them."""
    world.society.add(person.person, player=player)
    world.codec.name([person])


@method("rename")
def rename(world: Hosted, people: list[Person]) -> None:
    """Says what to call some people of a society, in results and in sentences."""
    if world.is_town:
        raise InputError("a town names its own people: `rename` is for a society")
    world.codec.name(people)


@method("add_person")
def add_person(
    world: Hosted,
    name: str,
    age: int = 30,
    gender: str | None = None,
    background: str | None = None,
    traits: list[str] | None = None,
    role: str | None = None,
    cash: float | None = None,
    parents: list[Person] | None = None,
    spouse: Person | None = None,
    surname: str | None = None,
    pronouns: str | None = None,
    player: bool = False,
) -> Person:
    """Adds a hand-written character to a town. What is left out is drawn by seed."""
    added = world.town.add_person(
        name,
        age=age,
        gender=gender,
        background=background,
        traits=traits,
        role=role,
        cash=cash,
        parents=[*map(world.person, parents or ())],
        spouse=world.person(spouse),
        surname=surname,
        pronouns=pronouns,
        player=player,
    )
    world.codec.people.clear()
    return mirror(world.codec, Person, added)


@method("remove")
def remove(world: Hosted, person: Person) -> None:
    """Takes someone out, as when the game despawns them."""
    world.society.remove(world.person(person))
    world.codec.people.clear()


@method("revive")
def revive(world: Hosted, person: Person) -> None:
    """Brings someone back to life, or back to town."""
    world.society.revive(world.person(person))


@method("link")
def link(
    world: Hosted,
    who: Person,
    toward: Person,
    type: str = "acquaintance",
    days: float | None = None,
) -> None:
    """Makes `who` the sibling, friend or other `type` of `toward`, both ways round."""
    world.society.link(world.person(who), world.person(toward), type, days)


@method("unlink")
def unlink(world: Hosted, who: Person, toward: Person, type: str) -> None:
    """Ends a link, and the buffs that rested on it."""
    world.society.unlink(world.person(who), world.person(toward), type)


@method("focus")
def focus(world: Hosted, people: list[Person] | None = None, rest: float = 0.01) -> None:
    """Says who lives in full detail.

    people: Null is everyone.
    rest: The others take turns at this times the usual rate.
    """
    world.society.focus(None if people is None else [*map(world.person, people)], rest=rest)


@method("in_focus")
def in_focus(world: Hosted) -> list[Person] | None:
    """Those last given to `focus` who are alive and in town. Null if that was everyone."""
    found = world.society.in_focus
    return None if found is None else mirror_each(world.codec, Person, found)


@method("turn_chance")
def turn_chance(world: Hosted, person: Person) -> float:
    """The chance that someone gets a turn on a day."""
    return world.society.turn_chance(world.person(person))
