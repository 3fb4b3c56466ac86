"""Acts, feelings and facts."""

from folkways.tools.serve.hosting import Hosted
from folkways.tools.serve.mirror import mirror, mirror_each
from folkways.tools.serve.table import method
from folkways.tools.serve.wire.effects import Outcome
from folkways.tools.serve.wire.social import Event, Opinion, Option, Reaction
from folkways.tools.serve.wire.values import Person, Value


@method("act")
def act(
    world: Hosted,
    action: str,
    actor: Person,
    target: Person | None = None,
    details: dict[str, Value] | None = None,
) -> Outcome:
    """Makes an event happen. During a paused day it takes effect when that day ends."""
    people, given = (world.person(actor), world.person(target)), world.codec.read_each(details)
    return mirror(world.codec, Outcome, world.society.act(action, *people, **given))


@method("preview")
def preview(
    world: Hosted,
    action: str,
    actor: Person,
    target: Person | None = None,
    details: dict[str, Value] | None = None,
) -> Outcome:
    """What `act` would cause now. It changes nothing."""
    people, given = (world.person(actor), world.person(target)), world.codec.read_each(details)
    return mirror(world.codec, Outcome, world.society.preview(action, *people, **given))


@method("actions")
def actions(world: Hosted) -> list[str]:
    """The actions that the rules know."""
    return world.society.actions


@method("opinion")
def opinion(world: Hosted, who: Person, toward: Person) -> Opinion:
    """How `who` feels about `toward`, and why."""
    found = world.society.opinion(world.person(who), world.person(toward))
    return mirror(world.codec, Opinion, found)


@method("options")
def options(world: Hosted, person: Person, ruled_out: bool = False) -> list[Option]:
    """What someone would choose among if their turn came now, the heaviest first.

    ruled_out: Also list, weighing 0, the wants that were scaled or outweighed to nothing.
    """
    found = world.society.options(world.person(person), ruled_out=ruled_out)
    return mirror_each(world.codec, Option, found)


@method("known_events")
def known_events(world: Hosted, person: Person) -> list[Event]:
    """The kept events that someone knows of. The actor of a secret is whomever they blame."""
    return mirror_each(world.codec, Event, world.society.known_events(world.person(person)))


@method("route")
def route(world: Hosted, start: Person, goal: Person) -> list[Person] | None:
    """The best chain of introductions, both ends included. Null if there is none.

    start: Who sets out.
    goal: Whom they want to reach.
    """
    found = world.society.route(world.person(start), world.person(goal))
    return None if found is None else mirror_each(world.codec, Person, found)


@method("vouchers")
def vouchers(world: Hosted, offender: Person, enemy: Person) -> list[Person]:
    """Who could vouch for `offender` to `enemy`, the best regarded first."""
    found = world.society.vouchers(world.person(offender), world.person(enemy))
    return mirror_each(world.codec, Person, found)


@method("add_history")
def add_history(
    world: Hosted,
    who: Person,
    toward: Person,
    delta: float,
    reason: str,
    says: str = "",
    days: float | None = None,
    norm: str = "story",
) -> Reaction:
    """Adds an element that no rule made, such as a grudge from the game's back story."""
    pair = world.person(who), world.person(toward)
    added = world.society.add_history(*pair, delta, reason, says=says, days=days, norm=norm)
    return mirror(world.codec, Reaction, added)


@method("context")
def context(
    world: Hosted, who: Person, toward: Person, notes: dict[str, Value] | None = None
) -> dict[str, Value]:
    """The game's own notes on a relationship. They are saved, and rules do not see them.

    notes: If given, these take the place of the old ones.
    """
    new = world.codec.read_each(notes)
    kept = world.society.context(world.person(who), world.person(toward))
    if notes is not None:
        kept.clear()
        kept.update(new)
    return world.codec.values((str(key), each) for key, each in kept.items())


@method("facts.add")
def add_fact(world: Hosted, name: str, row: list[Value], days: float | None = None) -> None:
    """Starts a row of a `#state`, or of the engine's own `role`, `trait`, `spouse` and the like."""
    world.society.facts.add(name, *map(world.codec.read, row), days=days)


@method("facts.remove")
def remove_fact(world: Hosted, name: str, row: list[Value]) -> None:
    """Ends a row, if it holds. A key alone ends whatever value it has."""
    world.society.facts.remove(name, *map(world.codec.read, row))


@method("facts.replace")
def replace_facts(world: Hosted, name: str, rows: list[list[Value]]) -> None:
    """Makes these the only rows of a `#state`. This is how a game says who sees whom."""
    world.society.facts.replace(name, [[*map(world.codec.read, row)] for row in rows])
