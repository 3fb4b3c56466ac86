"""Who may trade what with whom in a round, as arrays, so that no kernel calls a rule."""

import numpy as np
from numpy.typing import ArrayLike

from folkways.engine.errors import InputError
from folkways.engine.market.ledger import MAX_SLOTS
from folkways.engine.market.tables import Table


class Eligibility:
    """The rules' answers, in any order and with any repeats. Goods are indices.

    `barred` holds (slot, good). `refusing` holds (slot, slot), and blocks trade either way.
    A good in `restricted` trades only where `allowed` holds (seller, buyer, good).
    The slots in `staying` change trade only if they go bankrupt.
    """

    __slots__ = ("_goods", "_slots", "allowed", "barred", "refusing", "restricted", "staying")

    def __init__(
        self,
        barred: ArrayLike = (),
        refusing: ArrayLike = (),
        restricted: ArrayLike = (),
        allowed: ArrayLike = (),
        staying: ArrayLike = (),
    ) -> None:
        self.barred = _rows("barred", barred, "(slot, good) pairs", 2)
        self.refusing = _rows("refusing", refusing, "(slot, slot) pairs", 2)
        self.restricted = _rows("restricted", restricted, "goods")
        self.allowed = _as_set(_rows("allowed", allowed, "(seller, buyer, good) triples", 3))
        self.staying = _rows("staying", staying, "slots")
        self._slots = _extent(self.barred[:, 0], self.refusing, self.allowed[:, :2], self.staying)
        self._goods = _extent(self.barred[:, 1], self.restricted, self.allowed[:, 2])

    def check(self, slots: int, goods: int) -> None:
        for kind, named, known in (("slot", self._slots, slots), ("good", self._goods, goods)):
            if named > known:
                raise InputError(f"the rules name {kind} {named - 1}; the market has {known}")

    def obstacles(self, slot: int, good: int, selling: bool, others: Table) -> dict[str, Table]:
        """By rule, which of `others` the slot may not trade the good with."""
        pairs, allowed = self.refusing, self.allowed
        shunned = np.concatenate([pairs[pairs[:, 0] == slot, 1], pairs[pairs[:, 1] == slot, 0]])
        mine, theirs = (0, 1) if selling else (1, 0)
        trusted = allowed[(allowed[:, mine] == slot) & (allowed[:, 2] == good), theirs]
        return {
            "refuses": np.isin(others, shunned),
            "deals_with": ~np.isin(others, trusted) & (good in self.restricted),
        }


def _rows(name: str, given: ArrayLike, expected: str, *width: int) -> Table:
    try:
        rows = np.asarray(given)
    except ValueError:
        raise InputError(f"`{name}` must be a list of {expected}") from None
    if rows.size == 0:
        return np.zeros((0, *width), np.int64)
    if rows.dtype.kind not in "iu" or rows.ndim == 0 or rows.shape[1:] != width:
        raise InputError(
            f"`{name}` must be a list of {expected}, as whole numbers; "
            "`economy.good_index` gives a good's"
        )
    rows = rows.astype(np.int64, order="C")
    if rows.min() < 0 or rows.max() >= MAX_SLOTS:
        raise InputError(f"`{name}` holds an index that no slot or good can have")
    return rows


def _as_set(triples: Table) -> Table:
    """Sorted and distinct: shoppers are drawn by position, and only the set may matter."""
    keys = (triples[:, 0] * MAX_SLOTS + triples[:, 1]) * MAX_SLOTS + triples[:, 2]
    order = keys.argsort()
    distinct: Table = triples.take(order[np.diff(keys[order], prepend=-1) > 0], axis=0)
    return distinct


def _extent(*columns: Table) -> int:
    return max((int(column.max()) + 1 for column in columns if column.size), default=0)
