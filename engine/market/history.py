"""What happened, round by round."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from folkways.engine.market.economy import Economy
from folkways.engine.market.tables import GOOD_LOG, ROLE_LOG, Table


@dataclass(frozen=True, eq=False)
class History:
    """NumPy arrays with one entry for each of `rounds`: six by good, then three by role.

    `high` and `low` are by good too: the dearest and cheapest trade, or with none, the `price`.
    """

    rounds: NDArray[np.int64]
    price: Mapping[str, NDArray[np.float64]]
    quote: Mapping[str, NDArray[np.float64]]
    volume: Mapping[str, NDArray[np.int64]]
    supply: Mapping[str, NDArray[np.int64]]
    demand: Mapping[str, NDArray[np.int64]]
    household: Mapping[str, NDArray[np.int64]]
    census: Mapping[str, NDArray[np.int64]]
    profit: Mapping[str, NDArray[np.float64]]
    bankruptcies: Mapping[str, NDArray[np.int64]]
    high: Mapping[str, NDArray[np.float64]] = field(default_factory=dict)
    low: Mapping[str, NDArray[np.float64]] = field(default_factory=dict)

    @property
    def economy(self) -> Economy | None:
        """What the market ran, if this came from one. It is no field, so that all are arrays."""
        return vars(self).get("_economy")

    def __len__(self) -> int:
        return len(self.rounds)


def read_logs(economy: Economy, first: int, goods: Table, roles: Table) -> History:
    series = {
        column: dict(zip(names, log[column].T.copy(), strict=True))
        for names, log in ((economy.goods, goods), (economy.roles, roles))
        for column in log.dtype.names or ()
    }
    history = History(np.arange(first, first + len(goods)), **series)
    vars(history)["_economy"] = economy
    return history


def most_rounds(economy: Economy) -> int:
    """How long a history may be, so that it fits in a few gigabytes."""
    return 50_000_000 // (len(economy.goods) + len(economy.roles))


def blank_logs(economy: Economy, rounds: int) -> tuple[Table, Table]:
    return (
        np.zeros((rounds, len(economy.goods)), GOOD_LOG),
        np.zeros((rounds, len(economy.roles)), ROLE_LOG),
    )


class Window:
    """The logs of the latest rounds, in a ring: round r is in row r modulo the length."""

    def __init__(self, economy: Economy, length: int) -> None:
        self.length = length
        self._rings = blank_logs(economy, length)

    def record(self, first: int, goods: Table, roles: Table) -> None:
        if len(goods) == 1:
            row = first % self.length
            self._rings[0][row], self._rings[1][row] = goods[0], roles[0]
            return
        end = first + len(goods)
        rows = np.arange(max(first, end - self.length), end) % self.length
        for ring, log in zip(self._rings, (goods, roles), strict=True):
            ring[rows] = log[len(log) - len(rows) :]

    def latest(self, end: int, count: int) -> tuple[Table, Table]:
        """Up to `count` rounds before round `end`, oldest first."""
        rows = np.arange(max(0, end - min(count, self.length)), end) % self.length
        return self._rings[0].take(rows, axis=0), self._rings[1].take(rows, axis=0)
