"""The order of a round, and the one compiled function that Python calls."""

from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from typing import Any

from folkways.engine.market import schema, tables
from folkways.engine.market.kernels.auction import link_pairs, match_open, match_restricted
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
from folkways.engine.market.kernels.households import household_budget, offer_households
from folkways.engine.market.kernels.hurdles import (
    adjust_margins,
    choose_inputs,
    price_recipes,
    weigh_work,
)
from folkways.engine.market.kernels.learning import log_extremes, settle, update_quotes
from folkways.engine.market.kernels.offers import (
    offer_orders,
    offer_traders,
    plan_turnout,
)
from folkways.engine.market.kernels.production import produce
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


def _compile(sources: str) -> Callable[..., None]:
    @entry_point
    def play(
        seed: int, first: int, town: bool, layout: Any, slots: Table, cash: Table, holdings: Table,
        treasury: Table, orders: Table, shocks: Table, scripted: Table, barred: Table,
        refusing: Table, allowed: Table, staying: Table, work: Any, good_log: Table,
        role_log: Table,
    ) -> None:  # fmt: skip
        """Plays a round for each row of the logs."""
        _ = sources  # puts the digest in the closure
        settings, goods, roles, wares = layout.settings[0], layout.goods, layout.roles, layout.wares
        links, chain, queue, starts = work.links, work.chain, work.queue, work.starts
        for index in range(len(barred)):
            holdings[barred[index, 0], barred[index, 1]].barred = True
        for index in range(len(staying)):
            slots[staying[index]].staying = True
        link_pairs(refusing, allowed, links, chain)
        lending = settings.fresh_start_loans > 0
        offered = traded = ruined = changed = 0
        for row in range(len(good_log)):
            key = subkey(seed, first + row)
            _open_round(subkey(key, MOODS), first + row, settings, shocks, goods, roles)
            price_recipes(settings, goods, layout.recipes, layout.terms)
            weigh_work(settings, goods, roles, layout.recipes)
            choose_inputs(settings, roles, layout.recipes, layout.terms, wares)
            if lending:
                treasury[0] -= advance_credit(settings, slots, cash)
            treasury[0] += produce(
                subkey(key, PRODUCTION), settings, goods, roles, layout.recipes, layout.terms,
                wares, slots, cash, holdings, scripted,
            )  # fmt: skip
            plan_turnout(subkey(key, TURNOUT), settings, goods, orders)
            offered = offer_orders(orders, goods, slots, cash, holdings, work.offers)
            offered = offer_traders(
                subkey(key, OFFERS), settings, goods, roles, wares, slots, cash, holdings,
                work.offers, offered,
            )  # fmt: skip
            budget = household_budget(settings, roles, slots, cash)
            offered = offer_households(
                subkey(key, HOUSEHOLDS), settings, budget, town, goods, slots, holdings, allowed,
                work.shoppers, work.offers, offered,
            )  # fmt: skip
            offers = work.offers[:offered]
            sort_books(subkey(key, TIES), offers, queue, work.spare, work.tally, starts)
            traded = starts[0]  # 0, but not as a constant, which would compile the auction twice
            for good in range(len(goods)):
                bids = queue[starts[2 * good] : starts[2 * good + 1]]
                asks = queue[starts[2 * good + 1] : starts[2 * good + 2]]
                par = goods[good].par
                if goods[good].restricted:
                    traded = match_restricted(
                        bids, asks, par, offers, refusing, allowed, links, chain, work.spare,
                        work.trades, traded,
                    )  # fmt: skip
                else:
                    traded = match_open(
                        bids, asks, par, offers, refusing, links, chain, work.spare, work.trades,
                        traded,
                    )  # fmt: skip
            if lending:
                count_orders(settings, offers[: len(orders)], goods, slots)
            mixed = 0 < len(orders) < offered  # Orders alone make no market to be guarded.
            guarded = mixed and settings.guarded_quote > 0
            update_quotes(settings, guarded, offers, queue, starts, goods, good_log[row])
            log_extremes(work.trades[:traded], good_log[row])
            commission = settings.order_commission if mixed else 0.0
            treasury[0] += settle(
                settings,
                commission,
                offers,
                orders,
                goods,
                roles,
                slots,
                cash,
                holdings,
                layout.needs,
            )
            if lending:
                treasury[0] += recall_credit(settings, slots, cash)
            rate_roles(settings, roles, role_log[row])
            adjust_margins(settings, roles)
            treasury[0] += tax_wealth(settings, slots, cash)
            ruined, granted = replace_bankrupts(
                settings, goods, roles, slots, cash, holdings, work.changes, role_log[row]
            )
            treasury[0] -= granted
            changed = switch_trades(
                subkey(key, SWITCHES), settings, goods, roles, slots, holdings, work.changes, ruined
            )
        for index in range(len(barred)):
            holdings[barred[index, 0], barred[index, 1]].barred = False
        for index in range(len(staying)):
            slots[staying[index]].staying = False
        work.outcome[0], work.outcome[1] = offered, traded
        work.outcome[2], work.outcome[3] = ruined, changed

    return play


def _digest() -> str:
    """numba notices an edit only to the cached function's own file, but keys on its closure."""
    files = [*sorted(Path(__file__).parent.glob("*.py")), Path(tables.__file__)]
    return blake2b(b"".join(file.read_bytes() for file in files)).hexdigest()


play = _compile(_digest())
