"""A call of the kernels: one round or several, on the tables that it is given."""

from typing import NamedTuple

import numpy as np

from folkways.engine.market.eligibility import Permits
from folkways.engine.market.pieces import Pieces
from folkways.engine.market.tables import FOREVER, BySlot, Layout, Table, Workspace, copy_rows

PIECE = 400
"""The microseconds of one piece of a round."""
LENT_FROM = 50_000
"""With room for this many offers, each play is lent its own tables of offers and trades."""


class Posted(NamedTuple):
    """What is on the noticeboard, with the shocks that hold for this round alone."""

    orders: Table
    shocks: Table
    next_id: int


class Outcome(NamedTuple):
    """Of the last round. `changes` has the bankruptcies, and `switches` the other new roles."""

    offers: Table
    trades: Table
    changes: Table
    switches: Table
    best: list[tuple[int, int]]
    """For each good, the best bid or 0, and the best ask or `FOREVER`."""


class Play:
    """It edits `layout`, `by_slot`, `treasury` and the posted orders, and fills the `logs`."""

    def __init__(
        self,
        keys: tuple[int, int, bool],
        layout: Layout,
        by_slot: BySlot,
        treasury: Table,
        posted: Posted,
        scripted: Table,
        permits: Permits,
        work: Workspace,
        logs: tuple[Table, Table],
    ) -> None:
        """`keys` are the market's seed, the first round's number, and whether it is a town's."""
        self.layout, self.by_slot, self.treasury = layout, by_slot, treasury
        self.posted, self.permits, self.logs = posted, permits, logs
        self._keys, self._work = keys, work
        self._tables = (
            *(*layout, by_slot.slots, by_slot.cash, by_slot.holdings, treasury),
            *(posted.orders, posted.shocks, scripted),
            *(permits.barred, permits.refusing, permits.allowed, permits.staying, *work, *logs),
        )
        restricted = layout.goods["restricted"]
        restricted[:] = False
        restricted[permits.restricted] = True
        work.progress.view(np.int64).fill(0)

    @property
    def has_begun(self) -> bool:
        return bool(self._work.progress["effort"].item())

    def all_at_once(self) -> None:
        self._advance(FOREVER)

    def in_pieces(self) -> Pieces[None]:
        while not self._advance(PIECE * 1000):
            yield PIECE

    def outcome(self) -> Outcome:
        """Call it once the play is over, and before the workspace is used again."""
        work, progress = self._work, self._work.progress[0]
        offers, trades = work.offers[: progress["offered"]], work.trades[: progress["traded"]]
        if len(work.offers) < LENT_FROM:
            offers, trades = copy_rows(offers), copy_rows(trades)
        changes, ruined = copy_rows(work.changes[: progress["changed"]]), progress["ruined"]
        best = [*zip(work.sums["bid"].tolist(), work.sums["ask"].tolist(), strict=True)]
        return Outcome(offers, trades, changes[:ruined], changes[ruined:], best)

    def _advance(self, effort: int) -> bool:
        from folkways.engine.market.kernels.rounds import play

        return play(*self._keys, effort, *self._tables)
