from typing import assert_type

from folkways.engine import (
    ChronicleEntry,
    Day,
    Die,
    Event,
    NewsKind,
    Outcome,
    Person,
    Reaction,
    Story,
    Trade,
    World,
)
from folkways.engine.tavern import Happening
from folkways.worldgen import generate_world

world = generate_world("village")
day = world.tick()
assert_type(day, Day[Person])
assert_type(day.events, list[Event[Person]])
assert_type(day.events[0].actor, Person)
assert_type(day.reactions, list[Reaction[Person]])
assert_type(day.trades, list[Trade])
assert_type(day.births + day.deaths + day.news("arrival"), list[Person])
assert_type(day.weddings + day.news("divorce"), list[tuple[Person, Person]])
assert_type(day.news("entry"), list[ChronicleEntry[Person]])
assert_type(day.news("story"), list[Story[Person]])
assert_type(day.news("left_out"), list[str])
assert_type(day.news("tavern"), list[Happening])
day.news("storey")  # wrong: "news"
print(day.trades[0].prise)  # wrong: "prise"
print(day.events[0].target.nmae)  # wrong: "nmae"


def toll(person: Person) -> None:
    print(person.name)


world.subscribe("death", toll)
world.subscribe("deth", toll)  # wrong: "subscribe"
world.subscribe("trade", toll)  # wrong: "subscribe"
world.subscribe("role", lambda person: person.name)
world.subscribe("role", lambda person: person.nmae)  # wrong: "subscribe"
world.subscribe("wedding", lambda pair: pair[1].name)
world.subscribe("wedding", lambda pair: pair[1].nmae)  # wrong: "subscribe"
world.subscribe("event", lambda event: event.actor.name)
world.subscribe("event", lambda event: event.actor.nmae)  # wrong: "subscribe"
world.subscribe("reaction", lambda reaction: reaction.delta)
world.subscribe("reaction", lambda reaction: reaction.detla)  # wrong: "subscribe"
world.subscribe("trade", lambda trade: trade.price)
world.subscribe("trade", lambda trade: trade.prise)  # wrong: "subscribe"
world.subscribe("entry", lambda entry: entry.actor.name)
world.subscribe("entry", lambda entry: entry.actor.nmae)  # wrong: "subscribe"
world.subscribe("story", lambda story: story.text)
world.subscribe("story", lambda story: story.txet)  # wrong: "subscribe"
world.subscribe("left_out", lambda reason: reason.upper())
world.subscribe("left_out", lambda reason: reason.text)  # wrong: "subscribe"
world.subscribe("tavern", lambda happening: happening.patron)
world.subscribe("tavern", lambda happening: happening.parton)  # wrong: "subscribe"


def log(kind: NewsKind) -> None:
    world.subscribe(kind, print)
    print(day.news(kind))


outcome = world.act("insult", world.player, world.people[0])
assert_type(outcome, Outcome[Person])
assert_type(outcome[0].who, Person)
assert_type(outcome.deaths + outcome.stop_trading + outcome.stop_dealing, tuple[Person, ...])
for effect in outcome.effects:
    if isinstance(effect, Die):
        assert_type(effect.person, Person)
print(outcome[0].toward.nmae)  # wrong: "nmae"
world.act("insult", world.player, "Joan Reeve")  # wrong: "act"
assert_type(world.fork(), World)
