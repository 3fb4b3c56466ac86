"""A read-only face on a society's state, for the tools."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from folkways.engine.logic.accounts import Entry, Mention, Words
from folkways.engine.logic.effects import ENGINE
from folkways.engine.state.accounts import Accounts
from folkways.engine.state.contributions import Cell, Row
from folkways.engine.state.entries import ChronicleEntry
from folkways.engine.state.events import Event
from folkways.engine.state.facts import OWN_ROLE
from folkways.engine.state.history import Opinion
from folkways.engine.state.store import State
from folkways.engine.state.table import Table


@dataclass(frozen=True, slots=True)
class StoredRow:
    """A row of a `#state`, or a marriage, role, trait or stay that a rule or the game began."""

    name: str
    args: tuple[Mention, ...]
    people: tuple[Any, ...]
    """The members whom it is about."""
    entries: tuple[Entry, ...]
    """What began it or added to it, and for how long."""
    events: tuple[Event, ...]
    """The kept events whose numbers are among `args`."""

    @property
    def words(self) -> Words:
        """As it is typed."""
        inside = [piece for each in self.args for piece in (", ", each)][1:]
        return (f"{self.name}(", *inside, ")") if inside else (self.name,)


class StateView:
    """Nothing that this hands out can change the society. Its mappings are live, with no lock."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.numbers: Mapping[Any, int] = MappingProxyType(state.people.numbers)
        """Each member's number. A townsperson's is their id."""
        self.died: Mapping[Any, int] = MappingProxyType(state.people.died)
        self.away: Mapping[Any, int] = MappingProxyType(state.people.away)
        """The day on which each of those who have left town alive did so."""
        self.parents, self.children, self.spouses = map(MappingProxyType, state.lineage.tables)
        self.events: Mapping[int, Event] = MappingProxyType(state.events.events)
        """Those that are still kept, by id and in no fixed order."""
        self.entries: Mapping[int, ChronicleEntry] = MappingProxyType(state.chronicle.entries)
        """The same for the chronicle."""
        self.entries_behind: Mapping[int, tuple[int, ...]] = MappingProxyType(state.events.causes)
        """The entries of the chronicle that led to a kept event which is not itself one."""

    @property
    def has_chronicle(self) -> bool:
        """Whether the rules keep one, or earlier rules have left one."""
        return self._state.chronicle.paused_at is None or bool(self.entries)

    @property
    def chronicled(self) -> bool:
        """Whether there is a chronicle to read."""
        return self._state.chronicle.paused_at is None or bool(self._state.chronicle.entries)

    @property
    def members(self) -> list[Any]:
        """Everyone, the dead included, in the order in which they joined."""
        return [each for each in self._state.people.members if each is not None]

    @property
    def players(self) -> list[Any]:
        return list(self._state.people.players)

    def rows(self, about: Hashable = None) -> Iterator[StoredRow]:
        """Every stored row, or those about one person: by name, and then the oldest first."""
        accounts = Accounts(self._state)
        for name, table in sorted(self._state.facts.tables.items()):
            cells = [] if name == OWN_ROLE else table.cells.values()
            wanted = [c for c in cells if about is None or about in self._people_in(table, c)]
            for cell in sorted(wanted, key=lambda cell: cell.serial):
                people = self._people_in(table, cell)
                args = [
                    Mention(value, kind in ("person", "any") and value in people)
                    for kind, value in zip(table.shape.kinds, cell.row, strict=True)
                ]
                if name == "spouse" + ENGINE:  # Each of the two has a row of their own.
                    people = people[:1]
                if about is None or about in people:
                    entries = (*accounts.of_row(table, cell.row),)
                    values = zip(table.shape.kinds, cell.row, strict=True)
                    events = [
                        self.events[n] for k, n in values if k == "event" and n in self.events
                    ]
                    yield StoredRow(name.partition("@")[0], (*args,), people, entries, (*events,))

    def kinds(self, table: str) -> tuple[str, ...]:
        return self._state.facts.tables[table].shape.kinds

    def stores(self, table: str, row: Row) -> bool:
        """Whether a table has this row, even covered; or, given only a key, any value for it."""
        found = self._state.facts.tables[table]
        cell = found.cells.get(key := row[: found.shape.keys])
        if cell is None:
            return False
        return row in (key, cell.row, *[(*key, each.value) for each in cell.layers])

    def dying_of(self, person: Hashable) -> tuple[int, ...]:
        """The nearest entries behind a death that is still to be announced."""
        due = self._state.agenda.all_due(self._state.day)
        causes = [p.cause for p in due if p.action == "death" and p.actor == person and p.cause]
        return self._state.chronicle.nearest(causes)

    def is_out_of_focus(self, person: Hashable) -> bool:
        return self._state.focus.rate(person) < 1

    def is_secret(self, event: int) -> bool:
        return event in self._state.events.secrets

    def blamed(self, event: int, by: Hashable) -> Any:
        """Whom someone last blamed for a kept secret; None if they have never known of it."""
        secret = self._state.events.secrets.get(event)
        return secret.last_blamed(by) if secret else None

    def pairs(self) -> Iterator[tuple[Any, Any]]:
        """Who knows of whom."""
        outward = self._state.relationships.outward
        return ((who, toward) for who, known in outward.items() for toward in known)

    def known_to(self, who: Hashable) -> list[Any]:
        return list(self._state.relationships.outward.get(who, ()))

    def knowers_of(self, toward: Hashable) -> list[Any]:
        return list(self._state.relationships.inward.get(toward, ()))

    def opinion(self, who: Hashable, toward: Hashable) -> Opinion:
        found, day = self._state.relationships.get(who, toward), self._state.day
        if found is None:
            return Opinion(who, toward, day, 0, (), (), False, 0)
        history = self._state.relationships.history(who, toward)
        return Opinion(who, toward, day, found.valence, history, found.links, True, found.favours)

    def _people_in(self, table: Table, cell: Cell) -> tuple[Any, ...]:
        """Where anything can stand, a number is taken for an amount and not for an id."""
        named = (
            value
            for kind, value in zip(table.shape.kinds, cell.row, strict=True)
            if kind == "person" or (kind == "any" and not isinstance(value, int | float))
        )
        return tuple(dict.fromkeys(each for each in named if each in self.numbers))
