"""A table of `Permits` that is kept up to date by its changes."""

import numpy as np

from folkways.engine.market.pieces import Pieces
from folkways.engine.market.tables import Table

KEYS_A_PIECE = 65_536


class SortedKeys:
    """A key may be counted in twice for a while, so long as it is in at most once when read."""

    def __init__(self) -> None:
        self.changes = 0
        """How many there have ever been."""
        self._keys: Table = np.zeros(0, np.int64)
        self._pending: dict[int, int] = {}

    def count(self, key: int, change: int) -> None:
        """Counts a key in, with 1, or out, with -1."""
        self.changes += 1
        if total := self._pending.pop(key, 0) + change:
            self._pending[key] = total

    def read(self) -> Pieces[Table]:
        """An array that is never edited. After a further change, do not go on with the pieces."""
        pending, old = self._pending, self._keys
        if not pending:
            return old
        added = np.array([key for key, total in pending.items() if total > 0], np.int64)
        dropped = np.array([key for key, total in pending.items() if total < 0], np.int64)
        added.sort()
        dropped.sort()
        new, done = np.empty(len(old) + len(added) - len(dropped), np.int64), 0
        for start in range(0, max(1, len(old)), KEYS_A_PIECE):
            piece, more, fewer = old[start : start + KEYS_A_PIECE], added, dropped
            if start + KEYS_A_PIECE < len(old):
                more, added = np.split(added, [added.searchsorted(piece[-1])])
                fewer, dropped = np.split(dropped, [dropped.searchsorted(piece[-1], "right")])
            kept = np.ones(len(piece), bool)
            kept[piece.searchsorted(fewer)] = False
            merged = new[done : done + len(piece) + len(more) - len(fewer)]
            np.concatenate((piece[kept], more), out=merged)
            merged.sort(kind="stable")  # This kind merges two sorted runs in one pass.
            done += len(merged)
            yield len(merged) // 300
        self._keys, self._pending = new, {}
        return new
