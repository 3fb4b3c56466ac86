"""Every table of rows that rules have changed: each `#state`, and the engine's timed relations."""

from collections.abc import Collection, Hashable, Iterable
from functools import partial
from typing import Any

from folkways.engine.logic.effects import BELIEFS, ENGINE, RELATIONS, ROLE, TIMED
from folkways.engine.logic.syntax import Shape
from folkways.engine.state.beliefs import BeliefTable
from folkways.engine.state.calendar import Calendar
from folkways.engine.state.changes import ChangeRecord
from folkways.engine.state.contributions import Row
from folkways.engine.state.events import EventLog
from folkways.engine.state.nested import leaves
from folkways.engine.state.table import Due, Table
from folkways.engine.state.trail import Trail

OWN_ROLE = "own role" + ENGINE
"""The table of the role that a townsperson goes back to, when one that a rule gave them ends."""
ENGINE_SHAPES = {name + ENGINE: RELATIONS[name] for name in TIMED} | {OWN_ROLE: RELATIONS["role"]}


class Facts:
    def __init__(self, trail: Trail, changes: ChangeRecord, events: EventLog) -> None:
        self.expiring: Calendar[Due] = Calendar(trail)
        self.expiring_relations: Calendar[Due] = Calendar(trail)
        """The same for the engine's relations, whose ends have further effects."""
        self.forgetting: Calendar[Due] = Calendar(trail)
        self.triggered: frozenset[Row] = frozenset()
        """The rows of `triggers` that held when they were last checked."""
        self._trail = trail
        self._changes, self._events = changes, events
        self.tables = {
            name: self._make(name, shape, calendar=self.expiring_relations)
            for name, shape in ENGINE_SHAPES.items()
        }
        self.roles, self.own_roles = self.tables[ROLE], self.tables[OWN_ROLE]
        self.traits = self.tables["trait" + ENGINE]
        self._proposed: dict[str, Table] = {}
        self.beliefs: BeliefTable | None = None
        """None unless the rules include `<core/knowledge>`."""

    def table_for(self, name: str, shape: Shape) -> Table:
        """For rules that are being loaded: the table in use if it fits, or else an empty one."""
        table = self.tables.get(name)
        if table is None or table.shape != shape:
            table = self._make(name, shape, calendar=self.expiring)
        self._proposed[name] = table
        return table

    def adopt(self, names: Collection[str]) -> dict[str, Table]:
        """Puts in use the tables last made for these names. Returns those that were in use."""
        before = self.tables
        tables = {name: before[name] for name in ENGINE_SHAPES}
        self._trail.assign(self, "tables", tables | {name: self._proposed[name] for name in names})
        beliefs = self.tables.get(BELIEFS)
        self._trail.assign(self, "beliefs", beliefs if isinstance(beliefs, BeliefTable) else None)
        self._proposed = {}
        return before

    def have_run_out(self) -> bool:
        return any(table.endings_today for table in self.tables.values())

    def forget_run_out(self, most: int) -> None:
        for table in self.tables.values():
            if table.endings_today:
                most -= table.forget_run_out(most)

    def see_triggers(self, rows: Iterable[Row]) -> None:
        self._trail.assign(self, "triggered", frozenset(rows))

    def release_role(self, person: Hashable) -> None:
        """Forgets the roles that rules gave someone, and the one beneath them."""
        self.roles.end((person,), None)
        self.own_roles.end((person,), None)

    def remove_person(self, person: Any) -> None:
        """Drops every row that names them. A plain id is left where it could as well be a word."""
        for table in self.tables.values():
            if {"person", "any"} & {*table.shape.kinds}:
                table.drop_rows_naming(partial(_names, person, table.shape.kinds))
        if any(person in row[1:] for row in self.triggered):
            self.see_triggers(row for row in self.triggered if person not in row[1:])

    def _make(self, name: str, shape: Shape, calendar: Calendar[Due]) -> Table:
        kind = BeliefTable if name == BELIEFS else Table
        return kind(
            name, shape, self._trail, self._changes, self._events, calendar, self.forgetting
        )


def _names(person: Any, kinds: tuple[str, ...], row: Row) -> bool:
    return any(
        value == person if kind == "person" else kind == "any" and person in leaves(value)
        for kind, value in zip(kinds, row, strict=False)
    )
