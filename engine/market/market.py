"""A market: a ledger, the orders and shocks posted to it, and the rounds that it plays.

A round first runs all that can fail (checks, and the game's production callables), changing
nothing, and then one compiled call that cannot.
"""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy

import numpy as np

from folkways.engine.amounts import whole
from folkways.engine.errors import InputError
from folkways.engine.locking import locked
from folkways.engine.market.economy import Economy
from folkways.engine.market.eligibility import Eligibility
from folkways.engine.market.history import History, Window, blank_logs, most_rounds, read_logs
from folkways.engine.market.ledger import MAX_SLOTS
from folkways.engine.market.noticeboard import Noticeboard
from folkways.engine.market.reports import (
    Depth,
    Quote,
    Round,
    read_fills,
    read_levels,
    read_orders,
)
from folkways.engine.market.scripts import Production, bind_scripts, decide_changes
from folkways.engine.market.state import (
    SEEDS,
    VERSION,
    MarketState,
    check_header,
    read_columns,
    write_columns,
)
from folkways.engine.market.tables import (
    NOTHING,
    OFFER,
    POSTED,
    SHOCK,
    Table,
    Workspace,
    copy_rows,
)
from folkways.engine.streams import stream, stream_seed

_MAX_OFFERS = 2**27  # what the sort's entries can index
_UPDATES_PER_CALL = 500_000  # a compiled call cannot be interrupted, so each is kept short


class Market(Noticeboard):
    """`agents` traders, divided among the roles by their shares, trading in rounds.

    In a `town`, household bids are made on behalf of householder slots, and so obey the rules.
    `production` holds the callables that the economy names. `history` keeps `window` rounds.
    """

    def __init__(
        self,
        economy: Economy,
        agents: int = 0,
        seed: int = 0,
        *,
        town: bool = False,
        production: Mapping[str, Production] | None = None,
        window: int = 365,
    ) -> None:
        super().__init__(economy, whole("agents", agents, 0, MAX_SLOTS))
        self._scripts = bind_scripts(economy, production or {})
        self._seed = whole("seed", seed, *SEEDS)
        self._key = stream_seed(self._seed, "market")
        self._town = bool(town)
        self._window = Window(economy, whole("window", window, 1, most_rounds(self.economy)))
        self._offers: Table = np.zeros(0, OFFER)
        self._no_rules = Eligibility()
        self._work = Workspace.allocate(len(economy.goods), 0, 0, 0)
        roles = self._layout.roles
        self._offers_per_slot = int((roles["end_ware"] - roles["first_ware"]).max())

    @property
    def history(self) -> History:
        goods, roles = self._window.latest(self._round, self._window.length)
        return read_logs(self.economy, self._round - len(goods), goods, roles)

    @locked
    def step(self, rules: Eligibility | None = None) -> Round:
        """Plays one round. If this raises, the market is as it was."""
        rules = rules or self._no_rules
        orders = read_orders(self.economy, self._orders)
        trades, changes, ruined = self._play(rules, *blank_logs(self.economy, 1))
        fills, limits = read_fills(orders, self._offers), copy_rows(self._layout.goods)
        trades, changes, switches = map(copy_rows, (trades, changes[:ruined], changes[ruined:]))
        return Round(self._round - 1, trades, changes, fills, self._offers, limits, rules, switches)

    @locked
    def run(self, rounds: int, rules: Eligibility | None = None) -> History:
        """Plays `rounds` rounds, as that many steps would, and returns the history of them all."""
        first, done = self._round, 0
        rounds = whole("rounds", rounds, 0, most_rounds(self.economy))
        goods, roles = blank_logs(self.economy, rounds)
        while done < rounds:
            alone = self._scripts or len(self._orders)
            batch = 1 if alone else 1 + _UPDATES_PER_CALL // (self._size + 10)
            rows = slice(done, done + batch)
            self._play(rules or self._no_rules, goods[rows], roles[rows])
            done += batch
        return read_logs(self.economy, first, goods, roles)

    def price(self, good: str) -> float:
        """The quote: the moving average of the good's price."""
        return float(self._layout.goods["quote"].item(self.economy.good_index(good)))

    def quote(self, good: str) -> Quote:
        log, depth = self.latest_logs()[0], self.depth(good)
        if not len(log):
            return Quote(self.price(good), None, None, None, 0, 0, 0)
        entry = log[0, self.economy.good_index(good)].item()
        last, price, volume, supply, demand, _, high, low = entry
        bid, ask = (levels[0][0] if levels else None for levels in (depth.bids, depth.asks))
        if not volume:
            last = high = low = None
        return Quote(price, last, bid, ask, volume, supply, demand, high, low)

    def depth(self, good: str) -> Depth:
        index = self.economy.good_index(good)
        return Depth(*(read_levels(self._offers, index, selling) for selling in (False, True)))

    @locked
    def state(self) -> MarketState:
        """All that `restore` needs, with the economy, to give the same future."""
        return MarketState(
            goods=self.economy.goods,
            roles=self.economy.roles,
            seed=self._seed,
            town=self._town,
            window=self._window.length,
            round=self._round,
            next_id=self._next_id,
            treasury=self.treasury,
            issued=self._issued,
            slots=self._size,
            orders=len(self._orders),
            shocks=len(self._shocks),
            offers=len(self._offers),
            columns=write_columns(self.economy, self._tables()),
            version=VERSION,
            solved_defaults=bool(self.economy.settings.solved_defaults),
        )

    @classmethod
    def restore(
        cls,
        economy: Economy,
        state: MarketState,
        production: Mapping[str, Production] | None = None,
    ) -> "Market":
        """Raises `SaveError` if the state is damaged, or belongs to other goods or roles.

        A market that ran on the fixed defaults goes on under them. Every version 1 state did.
        """
        if economy.settings.solved_defaults and not state.solved_defaults:
            economy = economy.with_settings(solved_defaults=0)
        market = cls(economy, production=production, window=1)
        market.refill(state)
        return market

    def refill(self, state: MarketState) -> None:
        """The half of `restore` that fills a market which is still empty."""
        check_header(self.economy, state)
        self._seed, self._town = state.seed, state.town
        self._key = stream_seed(self._seed, "market")
        self._window = Window(self.economy, state.window)
        self._round, self._next_id = state.round, state.next_id
        self._treasury[0], self._issued = state.treasury, state.issued
        self._size = state.slots
        self._allocate(state.slots)
        self._orders = np.zeros(state.orders, POSTED)
        self._shocks = np.zeros(state.shocks, SHOCK)
        self._offers = np.zeros(state.offers, OFFER)
        tables = self._tables()
        read_columns(self.economy, state, tables)
        goods, roles = tables["good_log"], tables["role_log"]
        self._window.record(state.round - len(goods), goods, roles)
        self._free = np.flatnonzero(~self._used).tolist()

    def snapshot(self, slots: Sequence[int] | None = None) -> Callable[[], None]:
        restore_ledger = super().snapshot(slots)
        if slots is not None:
            return restore_ledger
        offers, window = self._offers, deepcopy(self._window)

        def restore() -> None:
            restore_ledger()
            self._offers, self._window = offers, window

        return restore

    def latest_logs(self) -> tuple[Table, Table]:
        """The last round's rows of the history, by good and by role."""
        return self._window.latest(self._round, 1)

    def _tables(self) -> dict[str, Table]:
        good_log, role_log = self._window.latest(self._round, self._window.length)
        return {
            "cash": self._cash[: self._size],
            "slots": self._slots[: self._size],
            "holdings": self._holdings[: self._size],
            "goods": self._layout.goods,
            "roles": self._layout.roles,
            "orders": self._orders,
            "shocks": self._shocks,
            "offers": self._offers,
            "good_log": good_log,
            "role_log": role_log,
        }

    def _play(self, rules: Eligibility, goods: Table, roles: Table) -> tuple[Table, Table, int]:
        """Plays a round for each row of the logs.

        Returns the last one's trades, its changes of role, and how many of those are bankruptcies.
        """
        from folkways.engine.market.kernels.rounds import play

        if not isinstance(rules, Eligibility):
            raise InputError(f"rules must be an Eligibility, not a {type(rules).__name__}")
        rules.check(self._size, len(self.economy.goods))
        self._check_headroom()
        scripted = self._decide_production()
        work, size = self._workspace(rules), self._size
        self._before_change(None)
        self._orders = copy_rows(self._orders)  # The round edits them, and a snapshot shares them.
        restricted = self._layout.goods["restricted"]
        restricted[:] = False
        restricted[rules.restricted] = True
        work.outcome[:] = NOTHING
        try:
            play(
                self._key, self._round, self._town, self._layout, self._slots[:size],
                self._cash[:size], self._holdings[:size], self._treasury, self._orders,
                self._shocks, scripted, rules.barred, rules.refusing, rules.allowed,
                rules.staying, work, goods, roles,
            )  # fmt: skip
        finally:
            # Ctrl-C arrives as the compiled call returns, when the rounds have been played.
            offered, traded, ruined, changed = work.outcome.tolist()
            if offered != NOTHING:
                self._window.record(self._round, goods, roles)
                self._offers = copy_rows(work.offers[:offered])
                self._advance(len(goods))
        return work.trades[:traded], work.changes[:changed], ruined

    def _decide_production(self) -> Table:
        changes = np.zeros((self._size if self._scripts else 0, self._stock.shape[1]), np.int64)
        for role, script in self._scripts.items():
            if not self._is_halted(role):
                slots, random = self.slots_in(role), stream(self._seed, self._round, "market", role)
                stocks = self._stock[slots]
                changes[slots] = decide_changes(self.economy, role, script, stocks, random)
        return changes

    def _workspace(self, rules: Eligibility) -> Workspace:
        goods, slots, work = len(self.economy.goods), self._size, self._work
        household = self.economy.settings.household_bids + (slots if self._town else 0)
        offers = len(self._orders) + slots * self._offers_per_slot + goods * household
        edges = 2 * len(rules.refusing) + len(rules.allowed)
        if offers > _MAX_OFFERS:
            raise InputError(f"{slots:,} slots with {goods} goods are more than a round can hold")
        if offers > len(work.offers) or slots > len(work.links) or edges > len(work.chain):
            sizes = (needed + needed // 4 for needed in (slots, offers, edges))
            self._work = Workspace.allocate(goods, *sizes)
        return self._work


def warm_up(on_compile: Callable[[], object] | None = None) -> None:
    """Loads the compiled round, so that nothing is imported or compiled in mid-play.

    If numba's cache is cold, this calls `on_compile` once, and then compiles for some seconds.
    """
    from folkways.engine.market.kernels.compiler import announcing

    text = 'goods = ["good"]\nroles.maker.recipes = [{ makes = { good = 1 } }]'
    market = Market(Economy.from_text(text), agents=1, window=1)
    order = market.bid(0, "good", 1, 1)
    with announcing(on_compile or (lambda: None)):
        market.step().report(order)
