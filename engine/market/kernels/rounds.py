"""The order of a round, and the one compiled function that Python calls."""

from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path

from folkways.engine.market import schema, tables
from folkways.engine.market.kernels.auction import match_open, match_restricted
from folkways.engine.market.kernels.bankruptcy import rate_roles, replace_bankrupts, tax_wealth
from folkways.engine.market.kernels.books import sort_books
from folkways.engine.market.kernels.compiler import Record, entry_point, hundredths, kernel
from folkways.engine.market.kernels.credit import advance_credit, count_orders, recall_credit
from folkways.engine.market.kernels.draws import (
    HOUSEHOLDS,
    MOODS,
    OFFERS,
    PRODUCTION,
    SWITCHES,
    TIES,
    TURNOUT,
    draw,
    subkey,
)
from folkways.engine.market.kernels.households import (
    household_budget,
    offer_households,
    take_census,
)
from folkways.engine.market.kernels.hurdles import (
    adjust_margins,
    choose_inputs,
    price_recipes,
    weigh_work,
)
from folkways.engine.market.kernels.keys import link_refusals, mark, span_of
from folkways.engine.market.kernels.learning import settle
from folkways.engine.market.kernels.offers import (
    offer_orders,
    offer_traders,
    plan_turnout,
)
from folkways.engine.market.kernels.production import produce
from folkways.engine.market.kernels.progress import (
    BAR,
    CLOSE,
    DONE,
    FIND_TOP,
    LIST_ASKS,
    OPEN,
    SAVE,
    SETTLE,
    TALLY,
    UNBAR,
    WORK,
    take,
)
from folkways.engine.market.kernels.quotes import add_up, update_quotes
from folkways.engine.market.kernels.switching import switch_trades
from folkways.engine.market.tables import FOREVER, HUNDREDTHS, SCALE, TAX, Table


@kernel
def _open_round(
    key: int, now: int, settings: Record, shocks: Table, goods: Table, roles: Table
) -> None:
    for index in range(len(goods)):
        goods[index].tax, goods[index].cap = 0.0, FOREVER
        goods[index].mood = 1 + settings.market_swing * (2 * draw(key, index) - 1)
    for index in range(len(roles)):
        roles[index].scale, roles[index].earned, roles[index].idle = 1.0, 0, 0
    for index in range(len(shocks)):
        shock = shocks[index]
        if not shock.start <= now < shock.stop:
            continue
        if shock.kind == SCALE:
            role = roles[shock.subject]
            role.scale = min(role.scale * shock.size, schema.MAX_QUANTITY)
        elif shock.kind == TAX:
            goods[shock.subject].tax = min(1.0, goods[shock.subject].tax + shock.size)
        else:
            goods[shock.subject].cap = min(goods[shock.subject].cap, hundredths(shock.size))
    for index in range(len(goods)):
        good = goods[index]
        good.capped = good.quote * HUNDREDTHS >= (1 - settings.market_swing) * good.cap
        good.par = min(hundredths(good.quote), good.cap) if settings.orders_at_quote > 0 else 0


def _compile(sources: str) -> Callable[..., bool]:
    @entry_point
    def play(
        seed: int, first: int, town: bool, effort: int, settings_table: Table, goods: Table,
        roles: Table, recipes: Table, terms: Table, wares: Table, needs: Table, slots: Table,
        cash: Table, holdings: Table, treasury: Table, orders: Table, shocks: Table,
        scripted: Table, barred: Table, refusing: Table, allowed: Table, staying: Table,
        offers: Table, trades: Table, queue: Table, spare: Table, links: Table, refusers: Table,
        changes: Table, chain: Table, householders: Table, shoppers: Table, tally: Table,
        starts: Table, sums: Table, progress_table: Table, good_log: Table, role_log: Table,
    ) -> bool:  # fmt: skip
        """Plays a round for each row of the logs, going on from where the last call stopped.

        It stops when `effort` is used up, and returns whether it has finished. The tables come
        one by one, since numba takes ten times as long to recognise a tuple of them.
        """
        _ = sources  # puts the digest in the closure
        settings, progress = settings_table[0], progress_table[0]
        lending = settings.fresh_start_loans > 0
        progress.effort = effort
        while progress.effort > 0 and progress.phase != DONE:
            phase, row, good = progress.phase, progress.row, progress.good
            key = subkey(seed, first + row)
            made = offers[: progress.offered]
            start, stop = span_of(allowed, good)
            pairs = allowed[start:stop]
            mixed = 0 < len(orders) < len(made)  # Orders alone make no market to be guarded.
            if phase < BAR:
                link_refusals(progress, refusing, links[: len(slots)], refusers)
            elif phase in (BAR, UNBAR):
                mark(progress, barred, staying, slots, holdings)
            elif phase == OPEN:
                _open_round(subkey(key, MOODS), first + row, settings, shocks, goods, roles)
                price_recipes(settings, goods, recipes, terms)
                weigh_work(settings, goods, roles, recipes)
                choose_inputs(settings, roles, recipes, terms, wares)
                plan_turnout(subkey(key, TURNOUT), settings, goods, orders)
                progress.traded = progress.ruined = progress.changed = 0
                progress.householders = progress.held = 0
                progress.offered, progress.phase = len(orders), WORK
            elif phase == WORK:
                start, stop = take(progress, len(slots))
                some, purses = slots[start:stop], cash[start:stop]
                if lending:
                    treasury[0] -= advance_credit(settings, some, purses)
                treasury[0] += produce(
                    start, stop, subkey(key, PRODUCTION), settings, goods, roles, recipes, terms,
                    wares, slots, cash, holdings, scripted,
                )  # fmt: skip
                offer_orders(start, stop, orders, goods, slots, cash, holdings, offers)
                progress.offered = offer_traders(
                    start, stop, subkey(key, OFFERS), settings, goods, roles, wares, slots, cash,
                    holdings, offers, progress.offered,
                )  # fmt: skip
                take_census(progress, settings, start, some, purses, householders)
                if stop == len(slots):
                    progress.budget = household_budget(settings, roles, progress.held)
            elif phase < FIND_TOP:
                start, stop = span_of(barred, good)
                offer_households(
                    progress, subkey(key, HOUSEHOLDS), settings, town, goods[good],
                    start < stop, pairs, slots, holdings,
                    householders, shoppers, offers,
                )  # fmt: skip
                if progress.phase == FIND_TOP:
                    progress.good = (good + 1) % len(goods)
                    progress.phase = SAVE if progress.good else FIND_TOP
            elif phase < LIST_ASKS:
                sort_books(progress, subkey(key, TIES), made, queue, spare, tally, starts)
            elif phase < TALLY:
                bids = queue[starts[2 * good] : starts[2 * good + 1]]
                asks = queue[starts[2 * good + 1] : starts[2 * good + 2]]
                par = goods[good].par
                if goods[good].restricted:
                    match_restricted(
                        progress, bids, asks, par, made, refusing, pairs, links, refusers,
                        chain, spare, trades,
                    )  # fmt: skip
                else:
                    match_open(
                        progress, bids, asks, par, made, refusing, links, refusers, spare, trades
                    )
                if progress.phase == TALLY:
                    progress.good = (good + 1) % len(goods)
                    progress.phase = LIST_ASKS if progress.good else TALLY
            elif phase < SETTLE:
                guarded, log = mixed and settings.guarded_quote > 0, good_log[row]
                add_up(progress, guarded, made, trades[: progress.traded], goods, sums, log)
                if progress.phase == SETTLE:
                    if lending:
                        count_orders(settings, made[: len(orders)], goods, slots)
                    update_quotes(settings, guarded, goods, sums, log)
            elif phase == SETTLE:
                start, stop = take(progress, len(made))
                treasury[0] += settle(
                    settings, settings.order_commission if mixed else 0.0, made[start:stop],
                    orders[start:], goods, roles, slots, cash, holdings, needs,
                )  # fmt: skip
                if stop == len(made):
                    rate_roles(settings, roles, role_log[row])
                    adjust_margins(settings, roles)
            elif phase == CLOSE:
                start, stop = take(progress, len(slots))
                some, purses = slots[start:stop], cash[start:stop]
                if lending:
                    treasury[0] += recall_credit(settings, some, purses)
                treasury[0] += tax_wealth(settings, some, purses)
                treasury[0] -= replace_bankrupts(
                    progress, start, stop, settings, goods, roles, slots, cash, holdings, changes,
                    role_log[row],
                )  # fmt: skip
            else:
                switch_trades(
                    progress,
                    subkey(key, SWITCHES),
                    settings,
                    goods,
                    roles,
                    slots,
                    holdings,
                    changes,
                )
                if progress.phase == UNBAR and row + 1 < len(good_log):
                    progress.phase, progress.row = OPEN, row + 1
        return bool(progress.phase == DONE)

    return play


def _digest() -> str:
    """numba notices an edit only to the cached function's own file, but keys on its closure."""
    files = [
        *sorted(Path(__file__).parent.glob("*.py")),
        Path(tables.__file__),
        Path(schema.__file__),
    ]
    return blake2b(b"".join(file.read_bytes() for file in files)).hexdigest()


play = _compile(_digest())
