"""Everything that a society remembers. Primitives read it; effects are applied to it."""

from collections.abc import Hashable, Iterable, Mapping
from threading import RLock
from typing import TYPE_CHECKING, Any

from folkways.engine import arguments
from folkways.engine.logic.effects import PERSON, ROLE
from folkways.engine.schema import MAX_DAYS
from folkways.engine.state.calendar import Calendar
from folkways.engine.state.changes import ChangeRecord
from folkways.engine.state.chronicle import Chronicle
from folkways.engine.state.contributions import Row
from folkways.engine.state.events import EventLog, Plan
from folkways.engine.state.facts import Facts
from folkways.engine.state.focus import Focus
from folkways.engine.state.holdings import Holdings, Stores
from folkways.engine.state.lineage import Lineage
from folkways.engine.state.people import People
from folkways.engine.state.relationships import Relationships
from folkways.engine.state.trail import Trail
from folkways.engine.streams import stream_seed
from folkways.engine.text.voice import ENGLISH
from folkways.engine.viewpoint import Viewpoint

if TYPE_CHECKING:
    from folkways.engine.market import Market

# How far a reader of changes may fall behind, in keys of one topic: several busy days' worth.
_BACKLOG_A_PERSON, _LEAST_BACKLOG = 8, 2000


class State:
    """The tables, and the writes that span several of them. Only a town has `holdings`."""

    def __init__(self, seed: int, market: "Market | None" = None) -> None:
        self.seed = seed
        self.day = 0
        self.luck = stream_seed(seed, 0, "encounters")
        """Today's key for the primitives that draw by chance."""
        self.lock = RLock()
        """Held through every call from outside, so that threads take turns."""
        self.trail = trail = Trail()
        self.changes = changes = ChangeRecord(trail)
        self.people = People(trail, changes, townspeople=market is not None)
        self.focus = Focus(trail, changes, self.people)
        self.lineage: Lineage[Any] = Lineage(trail, changes)
        self.events = EventLog(trail, changes)
        self.chronicle = Chronicle(trail, changes, self.events)
        self.voice = ENGLISH
        """Its rulebook's, once it has one."""
        self.viewpoint = Viewpoint(self.events.secrets, self.chronicle.secrets)
        self.relationships = Relationships(trail, changes, self.events, self.people.numbers)
        self.agenda: Calendar[Plan] = Calendar(trail)
        self.deferred: Calendar[Plan] = Calendar(trail)
        """Acts made during a paused day."""
        self.facts = Facts(trail, changes, self.events)
        self.holdings = Holdings(trail, changes, self.facts, market, self.lock) if market else None
        self.stores: Stores | None = self.holdings

    def populate(
        self,
        members: Iterable[Hashable],
        died: Mapping[Any, int],
        players: Iterable[Hashable],
        present: Iterable[Hashable],
        away: Mapping[Any, int] | None = None,
    ) -> None:
        """Fills a new state with people. Only those `present` enter the relationship graph."""
        self.people.fill(members, died, players, away or {})
        self.relationships.fill(present)

    def set_day(self, day: int) -> None:
        self.trail.assign(self, "day", day)
        self.trail.assign(self, "luck", stream_seed(self.seed, day, "encounters"))
        self.changes.note("day")

    def expiry(self, days: float | None) -> int | None:
        """The day on which something that the game gives for these `days` runs out, if it does."""
        return None if days is None else self.day + arguments.days(days, MAX_DAYS)

    def join(self, person: Any) -> None:
        """Makes someone a member, unless they are one. In a town they get an empty purse."""
        if person not in self.people.numbers:
            self.people.join(person)
            self.relationships.enter(person)
            if self.holdings:
                self.holdings.move_in(person)

    def die(self, person: Any, cause: int | None = None) -> None:
        """Also puts a `death` event on today's agenda. Share out any estate first."""
        self.announce("death", person, cause=cause)
        self.people.die(person, self.day)
        self.relationships.wipe(person)
        if beliefs := self.facts.beliefs:
            beliefs.end_those_of(person)
        self._move_out(person)

    def leave(self, person: Any) -> None:
        """Takes someone out of town alive, with their feelings. Share out any estate first."""
        self.people.leave(person, self.day)
        self._move_out(person)

    def employ(self, person: Any, role: str | None) -> None:
        """The role that rules give one of a game's own people is in `facts` alone."""
        if self.holdings:
            self.holdings.employ(person, role)
        else:
            self.changes.note("role", person)

    def revive(self, person: Any) -> None:
        """Brings back someone who is gone. In a town they get an empty purse, and no role."""
        self.people.revive(person)
        if person not in self.relationships.outward:
            self.relationships.return_to_graph(person)
        if self.holdings:
            self.holdings.move_in(person)

    def announce(
        self, action: str, actor: Any, target: Any = None, cause: int | None = None
    ) -> None:
        """Puts on today's agenda an event that tells the rules what has just happened."""
        self.schedule(self.day, Plan.announcing(action, actor, target, cause))

    def schedule(self, day: int, plan: Plan) -> None:
        self.agenda.add(day, plan)
        if plan.cause is not None:
            self.events.hold(plan.cause)

    def _move_out(self, person: Any) -> None:
        self.facts.release_role(person)
        self.facts.tables[PERSON].end((person,), None)
        if self.holdings and person in self.holdings.slots:
            self.holdings.move_out(person)

    def rows_like(self, table: str, pattern: Row, blanks: tuple[int, ...]) -> list[Row]:
        """As `Table.rows_like`. In a town, the roles that no rule gave count too."""
        rows = self.facts.tables[table].rows_like(pattern, blanks)
        if table == ROLE and self.holdings:
            rows += self.facts.own_roles.rows_like(pattern, blanks)
            rows += [(each, pattern[1]) for each in self.holdings.by_role.get(pattern[1], ())]
            rows.sort(key=lambda row: row[0].id)
        return list(dict.fromkeys(rows))

    def trim_changes(self) -> None:
        """Keeps the record of changes bounded. Call it after each call that writes."""
        self.changes.trim(_LEAST_BACKLOG + _BACKLOG_A_PERSON * len(self.people.living))
