"""The table of `believes`."""

from typing import Any

from folkways.engine.state.contributions import Cell, Row
from folkways.engine.state.table import Table


class BeliefTable(Table):
    """A belief changes what someone sees of its deed, so it counts as a change to that event."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        index = self.rows.index  # These are made now, so that no frame has to make one.
        self.culprits = self.rows.values
        """By believer and deed."""
        self._by_believer, self.by_deed, self.by_culprit = index((0,)), index((1,)), index((2,))
        self.by_believer_and_culprit = index((0, 2))

    def end_those_of(self, person: Any) -> None:
        for deed, _ in list(self._by_believer.get(person, ())):
            self.end((person, deed), None)

    def _swap(self, key: Row, new: Cell | None) -> None:
        for cell in (self.cells.get(key), new):
            if cell:
                self._events.note_blamed(*cell.row[1:])
        super()._swap(key, new)
