"""Memory for a large round's offers and trades, which is used again once nobody holds them."""

from weakref import finalize

import numpy as np

from folkways.engine.market.tables import Table

_MOST_KEPT = 2


class Lender:
    """Copying them out of the workspace would take time, and fresh memory can take a frame."""

    def __init__(self, record: np.dtype[np.void]) -> None:
        self._record, self._free = record, list[Table]()

    def lend(self, rows: int) -> Table:
        """A table with anything in it. Its memory comes back when no view of it is left."""
        size = rows * self._record.itemsize
        memory = self._free.pop() if self._free else None
        if memory is None or len(memory) < size:
            memory = np.zeros(size, np.uint8)
        del self._free[_MOST_KEPT:]
        # Through a buffer, so that views of the table keep the table alive, and not its memory.
        table: Table = np.frombuffer(memory.data, self._record, rows)
        finalize(table, self._free.append, memory)
        return table
