"""Everything that a society remembers. Primitives read it; verdicts are applied to it."""

from collections import deque
from collections.abc import Hashable, Sequence

from folkways.engine.state.calendar import Calendar
from folkways.engine.state.changes import Journal
from folkways.engine.state.events import EventLog, Plan
from folkways.engine.state.lineage import Lineage
from folkways.engine.state.relationships import Relationships
from folkways.engine.streams import stream_seed


class State:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.day = 0
        self.luck = stream_seed(seed, 0, "encounters")
        """Today's key for the primitives that draw by chance."""
        self.members: list[Hashable] = []
        """Everyone, the dead included, in the order in which they joined."""
        self.numbers: dict[Hashable, int] = {}
        """Each member's place in that order."""
        self.living: list[Hashable] = []
        self.died: dict[Hashable, int] = {}
        self.players: list[Hashable] = []
        self.lineage: Lineage[Hashable] = Lineage()
        self.journal = Journal()
        self.events = EventLog(self.journal)
        self.relationships = Relationships(self.events, self.journal)
        self.agenda: Calendar[Plan] = Calendar()
        self.deferred: deque[Plan] = deque()
        """Acts made during a paused day."""

    def set_day(self, day: int) -> None:
        self.day = day
        self.luck = stream_seed(self.seed, day, "encounters")

    def join(self, person: Hashable) -> None:
        if person not in self.numbers:
            self.numbers[person] = len(self.numbers)
            self.members.append(person)
            self.living.append(person)
            self.relationships.graph.add_node(person)
            self.journal.note("person", (person,))

    def populate(self, members: Sequence[Hashable], present: Sequence[Hashable]) -> None:
        """Fills an empty roll, once `died` is known. Only those `present` enter the graph."""
        self.members.extend(members)
        self.numbers.update((each, number) for number, each in enumerate(members))
        self.living.extend(each for each in members if each not in self.died)
        self.relationships.graph.add_nodes_from((each, {}) for each in present)

    def unjoin(self) -> None:
        """Takes back the latest `join`."""
        person = self.living.pop()
        del self.numbers[person], self.members[-1]
        self.relationships.graph.remove_node(person)

    def die(self, person: Hashable, cause: int | None = None) -> None:
        """Also puts a `death` event on today's agenda, for rules to act on."""
        details = () if cause is None else (("cause", cause),)
        self.schedule(self.day, Plan("death", person, None, details, cause))
        self.died[person] = self.day
        self.living.remove(person)
        self.relationships.wipe(person)
        self.journal.note("person", (person,))

    def add_child(self, parent: Hashable, child: Hashable) -> None:
        self.lineage.add_child(parent, child)
        self.journal.note("family", (parent, child))

    def marry(self, one: Hashable, other: Hashable) -> None:
        self.lineage.marry(one, other)
        self.journal.note("family", (one, other))
        self.journal.note("family", (other, one))

    def schedule(self, day: int, plan: Plan) -> None:
        self.agenda.add(day, plan)
        if plan.cause is not None:
            self.events.holds[plan.cause] += 1
