"""A program that names no type of person."""

from collections.abc import Hashable

from folkways.engine import Day, Event, Opinion, Outcome, Reaction, Society, World
from folkways.worldgen import create_society, generate_world, load_society


def play(society: Society, someone: Hashable, given: dict[str, object]) -> Day:
    outcome: Outcome = society.act("gift", someone, 7)
    reaction: Reaction = outcome[0]
    opinion: Opinion = society.opinion(reaction.who, reaction.actor.anything)
    print(opinion.who.anything, society.people[0].anything, society.query("p(X)", **given)[0].X)
    return society.tick()


def tell(event: Event) -> None:
    print(event.actor.name, event.target.name)


world: World = generate_world("village")
opened, empty = create_society(), create_society(people=[])
opened.link("ann", 3)
empty.link("ann", 3)
load_society("court.folk").link("ann", 3)
for society in (world, opened, create_society(people=["ann"])):
    play(society, "ann", {})
world.subscribe("event", tell)
world.subscribe("event", lambda event: print(event.target.name))
for kind in ("birth", "trade"):
    world.subscribe(kind, print)
print(world.query("p(X)", **dict[str, object]()), world.rules.prepare("p(X)")()[0].X)
