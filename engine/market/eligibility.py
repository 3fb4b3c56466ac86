"""Who may trade what with whom in a round, as arrays, so that no kernel calls a rule."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from folkways.engine.errors import InputError
from folkways.engine.market.ledger import MAX_SLOTS
from folkways.engine.market.tables import KEY_BITS, KEY_MASK, Table


def key_of(good: Any, first: Any, second: Any) -> Any:
    """Packs three indices, or three columns of them, so that keys sort by good and then by slot."""
    return (good << KEY_BITS | first) << KEY_BITS | second


class Permits(NamedTuple):
    """The rules' answers as the kernels read them. The first three are sorted sets of keys."""

    barred: Table
    """Of good, 0 and slot."""
    refusing: Table
    """Of 0 and the two slots."""
    allowed: Table
    """Of good, seller and buyer."""
    restricted: Table
    staying: Table

    def obstacles(self, slot: int, good: int, selling: bool, others: Table) -> dict[str, Table]:
        """By rule, which of `others` the slot may not trade the good with."""
        others = others.astype(np.int64)
        pairs = key_of(good, slot, others) if selling else key_of(good, others, slot)
        return {
            "refuses": _among(key_of(0, slot, others), self.refusing)
            | _among(key_of(0, others, slot), self.refusing),
            "deals_with": ~_among(pairs, self.allowed) & (good in self.restricted),
        }


class Eligibility:
    """The rules' answers, in any order and with any repeats. Goods are indices.

    `barred` holds (slot, good). `refusing` holds (slot, slot), and blocks trade either way.
    A good in `restricted` trades only where `allowed` holds (seller, buyer, good).
    The slots in `staying` change trade only if they go bankrupt.
    """

    __slots__ = ("_goods", "_permits", "_slots", "barred", "refusing", "restricted", "staying")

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
        triples = _rows("allowed", allowed, "(seller, buyer, good) triples", 3)
        self.staying = _rows("staying", staying, "slots")
        self._slots = _extent(self.barred[:, 0], self.refusing, triples[:, :2], self.staying)
        self._goods = _extent(self.barred[:, 1], self.restricted, triples[:, 2])
        self._permits = Permits(
            _as_set(key_of(self.barred[:, 1], 0, self.barred[:, 0])),
            _as_set(key_of(0, self.refusing[:, 0], self.refusing[:, 1])),
            _as_set(key_of(triples[:, 2], triples[:, 0], triples[:, 1])),
            self.restricted,
            self.staying,
        )

    @property
    def allowed(self) -> Table:
        """Sorted, and without repeats."""
        keys = self._permits.allowed
        rows = np.column_stack((keys >> KEY_BITS & KEY_MASK, keys & KEY_MASK, keys >> 2 * KEY_BITS))
        ordered: Table = rows[np.lexsort(rows.T[::-1])]
        return ordered

    def check(self, slots: int, goods: int) -> Permits:
        """Raises InputError unless a market of this size has all that they name."""
        for kind, named, known in (("slot", self._slots, slots), ("good", self._goods, goods)):
            if named > known:
                raise InputError(f"the rules name {kind} {named - 1}; the market has {known}")
        return self._permits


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


def _as_set(keys: Table) -> Table:
    """Sorted and distinct: shoppers are drawn by position, and only the set may matter."""
    keys.sort()
    return np.concatenate((keys[:1], keys[1:][keys[1:] != keys[:-1]]))


def _among(keys: Table, table: Table) -> Table:
    found: Table = table.searchsorted(keys, "right") > table.searchsorted(keys)
    return found


def _extent(*columns: Table) -> int:
    return max((int(column.max()) + 1 for column in columns if column.size), default=0)
