"""The table of `believes`."""

from typing import Any

from folkways.engine.state.contributions import Cell, Row
from folkways.engine.state.table import Table


class BeliefTable(Table):
    """A belief changes what someone sees of its deed, so it counts as a change to that event."""

    def end_those_of(self, person: Any) -> None:
        for row in list(self.rows.matching((0,), (person,))):
            self.end(row[:2], None)

    def _swap(self, key: Row, new: Cell | None) -> None:
        for cell in (self.cells.get(key), new):
            if cell:
                self._events.note_blamed(*cell.row[1:])
        super()._swap(key, new)
