from dataclasses import dataclass
from typing import NamedTuple, assert_type

from folkways.engine import ChronicleEntry, Event, Opinion, Option, Society
from folkways.worldgen import create_society, load_society


@dataclass(eq=False)
class Knight:
    name: str


kay, bors = Knight("Kay"), Knight("Bors")
court = create_society(people=[kay, bors])
assert_type(court, Society[Knight])
assert_type(court.fork(), Society[Knight])
assert_type(load_society(b"", objects=[kay, bors]), Society[Knight])
assert_type(load_society(b"", objects={"Kay": kay}, budget=9), Society[Knight])
assert_type(load_society(b"", objects={"Kay": kay}.get), Society[Knight])
names: Society[str] = create_society()
names = load_society(b"")
names = load_society(b"", objects=[kay])  # Objects may be details, and not people.
with court.supposing() as supposed:
    assert_type(supposed, Society[Knight])

assert_type(court.people + court.players + court.vouchers(kay, bors), list[Knight])
assert_type(court.route(kay, bors), list[Knight] | None)
assert_type(court.in_focus, list[Knight] | None)
assert_type(court.opinion(kay, bors), Opinion[Knight])
assert_type(court.opinion(kay, bors).history[0].who, Knight)
assert_type(court.options(kay), list[Option[Knight]])
assert_type(court.known_events(kay), list[Event[Knight]])
assert_type(court.chronicle(kay), list[ChronicleEntry[Knight]])
assert_type(court.stories()[0].events[0].people, tuple[Knight, ...])
assert_type(court.add_history(kay, bors, 5, "old friends").toward, Knight)
court.subscribe("death", lambda knight: knight.name)
court.subscribe("death", lambda knight: knight.nmae)  # wrong: "subscribe"
court.link(kay, "bors")  # wrong: "link"
names.add(kay)  # wrong: "add"


class Grudge(NamedTuple):
    who: Knight


grudges = court.rules.prepare("resents(Who, Me)", given=["Me"], row=Grudge)
assert_type(grudges(Me=kay), list[Grudge])
print(grudges(Me=kay)[0].whom)  # wrong: "whom"
