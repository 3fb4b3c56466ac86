"""A market: a ledger, the orders and shocks posted to it, and the rounds that it plays.

A round first runs all that can fail (checks, and the game's production callables), changing
nothing, and then compiled code that cannot. A large town's can be drafted in pieces instead, on a
copy of the tables, and adopted at once.
"""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import NamedTuple

import numpy as np

from folkways.engine.amounts import whole
from folkways.engine.errors import InputError
from folkways.engine.locking import locked
from folkways.engine.market.economy import Economy
from folkways.engine.market.eligibility import Eligibility, Permits
from folkways.engine.market.history import History, Window, blank_logs, most_rounds, read_logs
from folkways.engine.market.ledger import MAX_SLOTS
from folkways.engine.market.lending import Lender
from folkways.engine.market.noticeboard import Noticeboard, Shock
from folkways.engine.market.pieces import Pieces, copy_into, finish
from folkways.engine.market.play import LENT_FROM, Outcome, Play
from folkways.engine.market.reports import (
    Depth,
    Quote,
    Round,
    read_levels,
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
from folkways.engine.market.storage import Touched
from folkways.engine.market.tables import (
    FOREVER,
    HUNDREDTHS,
    OFFER,
    POSTED,
    SCALE,
    SHOCK,
    TRADE,
    Layout,
    Table,
    Workspace,
    copy_rows,
)
from folkways.engine.streams import stream, stream_seed

_MAX_OFFERS = 2**27  # what the sort's entries can index
_UPDATES_PER_CALL = 500_000  # a compiled call cannot be interrupted, so each is kept short
_SCRIPT_COST = 5  # microseconds, for one call of a production callable
_SCRIPTS_A_PIECE = 50
_OFFERS_A_SLOT = 3  # a little over the usual


class Played(NamedTuple):
    """A round, with the tables as it left them."""

    round: Round
    play: Play
    outcome: Outcome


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
        self._depths: tuple[Table, dict[int, Depth]] = self._offers, {}
        """Those read from these offers so far, by good."""
        self._best: tuple[Table | None, list[tuple[int, int]]] = None, []
        """Some offers and the best of them, by good. A restored market must find its own."""
        self._lenders = Lender(OFFER), Lender(TRADE)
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
        return self.play(self._permits(rules)).round

    def play(self, permits: Permits, shocks: Sequence[Shock] = ()) -> Played:
        """The unchecked half of `step`, with further shocks for this round alone."""
        orders = self._orders
        return self._report(orders, *self._play(permits, shocks, blank_logs(self.economy, 1)))

    def draft(self, permits: Permits, shocks: Sequence[Shock]) -> Pieces[Played]:
        """Plays the next round aside, while the market reads as it was. Then `adopt` it.

        Go on with it, or adopt it, only while `edition` is as it was at the start.
        """
        self._check_headroom()
        scripted = yield from self._decide_production(shocks)
        posted, work = self._posted(shocks), self._workspace(permits)
        by_slot = (yield from self._vacate()).first(self._size)
        layout, treasury = Layout(*map(copy_rows, self._layout)), self._treasury.copy()
        keys, logs = (self._key, self._round, self._town), blank_logs(self.economy, 1)
        play = Play(keys, layout, by_slot, treasury, posted, scripted, permits, work, logs)
        yield from play.in_pieces()
        return self._report(self._orders, play, play.outcome(), self._round)

    def adopt(self, played: Played) -> None:
        """Makes a draft the market's own, just as if `play` had played it."""
        play = played.play
        self._adopt_home()
        own, drafted = (*self._layout, self._treasury), (*play.layout, play.treasury)
        for table, source in zip(own, drafted, strict=True):
            finish(copy_into(table, source))
        self._close(play, played.outcome)
        self._upheavals += 1

    def prepare_to_draft(self, permits: Permits) -> None:
        """Writes to the memory that drafts will use, since the first write to it is slow."""
        self.come_home()
        finish(self._fill_spare())
        rows = _OFFERS_A_SLOT * self._size
        for work in (self._workspace(permits), self._workspace(permits)):  # Today's and tomorrow's.
            for table in work:
                table[:rows].view(np.uint8).fill(0)

    def microseconds_for(self, permits: Permits) -> int:
        """About how long the next round would take."""
        members = self._layout.roles["members"][self._layout.roles["scripted"]]
        return self._size // 3 + len(permits.allowed) // 50 + _SCRIPT_COST * int(members.sum())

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
            self._play(self._permits(rules), (), (goods[rows], roles[rows]))
            done += batch
        return read_logs(self.economy, first, goods, roles)

    def price(self, good: str) -> float:
        """The quote: the moving average of the good's price."""
        return self.quote_at(self.economy.good_index(good))

    def quote(self, good: str) -> Quote:
        log, index = self.latest_logs()[0], self.economy.good_index(good)
        if not len(log):
            return Quote(self.price(good), None, None, None, 0, 0, 0)
        entry = log[0, index].item()
        last, price, volume, supply, demand, _, high, low = entry
        if self._best[0] is self._offers:
            bid, ask = (n / HUNDREDTHS if 0 < n < FOREVER else None for n in self._best[1][index])
        else:
            depth = self.depth(good)
            bid, ask = (levels[0][0] if levels else None for levels in (depth.bids, depth.asks))
        if not volume:
            last = high = low = None
        return Quote(price, last, bid, ask, volume, supply, demand, high, low)

    def depth(self, good: str) -> Depth:
        index, offers = self.economy.good_index(good), self._offers
        if self._depths[0] is not offers:
            self._depths = offers, {}
        known = self._depths[1]
        if index not in known:
            known[index] = Depth(*(read_levels(offers, index, side) for side in (False, True)))
        return known[index]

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
        self._allocate(state.slots + state.slots // 4)  # Growing takes time, and room takes none.
        self._orders = np.zeros(state.orders, POSTED)
        self._shocks = np.zeros(state.shocks, SHOCK)
        self._offers = np.zeros(state.offers, OFFER)
        tables = self._tables()
        read_columns(self.economy, state, tables)
        goods, roles = tables["good_log"], tables["role_log"]
        self._window.record(state.round - len(goods), goods, roles)
        self._free = np.flatnonzero(~self._used[: self._size]).tolist()

    def snapshot(self, slots: Touched = None) -> Callable[[], None]:
        restore_ledger = super().snapshot(slots)
        if slots is not None:
            return restore_ledger
        offers, best, window = self._offers, self._best, deepcopy(self._window)

        def restore() -> None:
            restore_ledger()
            self._offers, self._best, self._window = offers, best, window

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

    def _permits(self, rules: Eligibility | None) -> Permits:
        rules = rules or self._no_rules
        if not isinstance(rules, Eligibility):
            raise InputError(f"rules must be an Eligibility, not a {type(rules).__name__}")
        return rules.check(self._size, len(self.economy.goods))

    def _play(
        self, permits: Permits, shocks: Sequence[Shock], logs: tuple[Table, Table]
    ) -> tuple[Play, Outcome, int]:
        """Plays a round for each row of the logs. The result ends with the first one's number."""
        self._check_headroom()
        scripted = finish(self._decide_production(shocks))
        posted, work, first = self._posted(shocks), self._workspace(permits), self._round
        self.come_home()
        self._changing(None)
        keys, by_slot = (self._key, first, self._town), self._by_slot.first(self._size)
        play = Play(
            keys, self._layout, by_slot, self._treasury, posted, scripted, permits, work, logs
        )
        try:
            play.all_at_once()
        finally:
            # Ctrl-C arrives as the compiled call returns, when the rounds have been played.
            if play.has_begun:
                outcome = play.outcome()
                self._close(play, outcome)
        return play, outcome, first

    def _close(self, play: Play, outcome: Outcome) -> None:
        offers = outcome.offers
        self._best = offers, outcome.best
        self._window.record(self._round, *play.logs)
        self._offers, self._orders, self._next_id = offers, play.posted.orders, play.posted.next_id
        self._advance(len(play.logs[0]))

    def _report(self, orders: Table, play: Play, outcome: Outcome, number: int) -> Played:
        offers, trades, changes, switches, _ = outcome
        limits = copy_rows(play.layout.goods)
        report = Round(
            number, trades, changes, self.economy, orders, offers, limits, play.permits, switches
        )
        return Played(report, play, outcome)

    def _decide_production(self, shocks: Sequence[Shock]) -> Pieces[Table]:
        changes = np.zeros((self._size if self._scripts else 0, self._stock.shape[1]), np.int64)
        for role, script in self._scripts.items():
            if not (self._is_halted(role) or (SCALE, role, 0) in shocks):
                slots, random = self.slots_in(role), stream(self._seed, self._round, "market", role)
                for start in range(0, len(slots), _SCRIPTS_A_PIECE):
                    some = slots[start : start + _SCRIPTS_A_PIECE]
                    stocks = self._stock[some]
                    changes[some] = decide_changes(self.economy, role, script, stocks, random)
                    yield _SCRIPT_COST * len(some)
        return changes

    def _workspace(self, permits: Permits) -> Workspace:
        goods, slots, work = len(self.economy.goods), self._size, self._work
        household = self.economy.settings.household_bids + (slots if self._town else 0)
        offers = len(self._orders) + slots * self._offers_per_slot + goods * household
        edges = len(permits.allowed)
        if offers > _MAX_OFFERS:
            raise InputError(f"{slots:,} slots with {goods} goods are more than a round can hold")
        if offers > len(work.offers) or slots > len(work.links) or edges > len(work.chain):
            sizes = (needed + needed // 4 for needed in (slots, offers, edges))
            self._work = Workspace.allocate(goods, *sizes)
        if (rows := len(self._work.offers)) < LENT_FROM:
            return self._work
        lent = [each.lend(rows) for each in self._lenders]
        return self._work._replace(offers=lent[0], trades=lent[1])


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
