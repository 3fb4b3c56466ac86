"""Step 4, after the auction: each good's round is added up and logged, and its quote moves.

A *guarded* quote follows only the townspeople's side of the round, and so leaves out what an order
can fake at no cost. Its price is the mean of what traders and households paid and got, each kept
within the range of their own offers and the quote. Orders add to supply or demand only what they
traded with them.
"""

from folkways.engine.market.kernels.compiler import Record, clamp, hundredths, kernel, towards
from folkways.engine.market.kernels.progress import EXTREMES, GUARD, TALLY, take
from folkways.engine.market.tables import FOREVER, HOUSEHOLD, HUNDREDTHS, ORDER, Table


@kernel
def add_up(
    progress: Record,
    guarded: bool,
    offers: Table,
    trades: Table,
    goods: Table,
    sums: Table,
    log: Table,
) -> None:
    """Until `update_quotes`, a log's `price` sums the value traded."""
    if progress.phase == TALLY:
        start, stop = take(progress, len(offers))
        for index in range(len(goods) if start == 0 else 0):
            entry, own = log[index], sums[index]
            entry.volume = entry.supply = entry.demand = entry.household = 0
            entry.price = 0.0
            own.lowest = own.highest = hundredths(goods[index].quote)
            own.best_bid = own.supply = own.demand = own.value = own.sold = own.bought = 0
            own.dearest, own.cheapest, own.bid, own.ask = 0, FOREVER, 0, FOREVER
        for index in range(start, stop):
            offer = offers[index]
            if offer.barred or offer.quantity == 0:
                continue
            entry, own = log[offer.good], sums[offer.good]
            if offer.selling:
                entry.supply += offer.quantity
                entry.volume += offer.filled
                entry.price += offer.value
                own.ask = min(own.ask, offer.price)
            else:
                entry.demand += offer.quantity
                own.bid = max(own.bid, offer.price)
                if offer.kind == HOUSEHOLD:
                    entry.household += offer.filled
            if guarded and offer.kind != ORDER:
                _add_townspersons(offer, own)
    if progress.phase == GUARD:
        start, stop = take(progress, len(offers) if guarded else 0)
        for index in range(start, stop):
            offer = offers[index]
            if offer.kind != ORDER:
                own = sums[offer.good]
                least, most = offer.filled * own.lowest, offer.filled * own.highest
                own.value += min(max(offer.value, least), most)
    if progress.phase == EXTREMES:
        start, stop = take(progress, len(trades))
        for index in range(start, stop):
            own, price = sums[trades[index].good], trades[index].price
            own.dearest, own.cheapest = max(own.dearest, price), min(own.cheapest, price)


@kernel
def _add_townspersons(offer: Record, own: Record) -> None:
    own.lowest, own.highest = min(own.lowest, offer.price), max(own.highest, offer.price)
    if offer.selling:
        own.supply += offer.quantity
        own.sold += offer.filled
    else:
        own.demand += offer.quantity
        own.bought += offer.filled
        own.best_bid = max(own.best_bid, offer.price)


@kernel
def update_quotes(settings: Record, guarded: bool, goods: Table, sums: Table, log: Table) -> None:
    """With no trade, a log's `high` and `low` are the round's price."""
    for index in range(len(goods)):
        good, entry, own, weight = goods[index], log[index], sums[index], settings.quote_weight
        if entry.volume > 0:
            entry.price /= entry.volume * HUNDREDTHS
        elif entry.supply == 0 and good.ready == 0 and entry.demand > 0:
            entry.price = min(own.bid / HUNDREDTHS, settings.price_ceiling)
        else:
            entry.price = good.quote
        entry.high = own.dearest / HUNDREDTHS if own.dearest else entry.price
        entry.low = own.cheapest / HUNDREDTHS if own.dearest else entry.price
        price, supply, demand = entry.price, entry.supply, entry.demand
        if guarded:
            price = good.quote
            if own.sold + own.bought > 0:
                price = own.value / ((own.sold + own.bought) * HUNDREDTHS)
            elif own.supply == 0 and good.ready == 0 and own.demand > 0:
                price = own.best_bid / HUNDREDTHS
            supply = own.supply + max(0, own.bought - own.sold)
            demand = own.demand + max(0, own.sold - own.bought)
        bounded = clamp(price, settings.price_floor, settings.price_ceiling)
        entry.quote = good.quote = towards(good.quote, bounded, weight)
        if not good.capped:  # Nobody takes a price that is held down for the usual one.
            good.anchor = towards(good.anchor, good.quote, settings.trend_weight)
        good.mean_ready = towards(good.mean_ready, float(good.ready), weight)
        good.mean_supply = towards(good.mean_supply, float(supply), weight)
        good.mean_demand = towards(good.mean_demand, float(demand), weight)
        offered = good.mean_demand + good.mean_supply
        good.imbalance = (good.mean_demand - good.mean_supply) / offered if offered > 0 else 0.0
