"""Steps 4 and 5, after the auction: the quotes move, trades are paid for, and traders learn."""

from folkways.engine.market.kernels.compiler import (
    Record,
    clamp,
    hundredths,
    inlined,
    kernel,
    towards,
)
from folkways.engine.market.tables import FOREVER, HOUSEHOLD, HUNDREDTHS, ORDER, Table


@kernel
def update_quotes(
    settings: Record,
    guarded: bool,
    offers: Table,
    queue: Table,
    starts: Table,
    goods: Table,
    log: Table,
) -> None:
    """Logs each good's round. If `guarded`, the quotes follow only the townspeople's side of it."""
    for index in range(len(goods)):
        entry = log[index]
        entry.volume = entry.supply = entry.demand = entry.household = 0
        entry.price = entry.quote = 0.0
    # Until the second loop, `price` sums the value traded and `quote` holds the best bid.
    for index in range(len(offers)):
        offer = offers[index]
        entry = log[offer.good]
        if offer.barred or offer.quantity == 0:
            continue
        if offer.selling:
            entry.supply += offer.quantity
            entry.volume += offer.filled
            entry.price += offer.value
        else:
            entry.demand += offer.quantity
            entry.quote = max(entry.quote, float(offer.price))
            if offer.kind == HOUSEHOLD:
                entry.household += offer.filled
    for index in range(len(goods)):
        good, entry, weight = goods[index], log[index], settings.quote_weight
        if entry.volume > 0:
            entry.price /= entry.volume * HUNDREDTHS
        elif entry.supply == 0 and good.ready == 0 and entry.demand > 0:
            entry.price = min(entry.quote / HUNDREDTHS, settings.price_ceiling)
        else:
            entry.price = good.quote
        price, supply, demand = entry.price, entry.supply, entry.demand
        if guarded:
            book = queue[starts[2 * index] : starts[2 * index + 2]]
            price, supply, demand = _townspeoples_round(good, book, offers)
        bounded = clamp(price, settings.price_floor, settings.price_ceiling)
        entry.quote = good.quote = towards(good.quote, bounded, weight)
        if not good.capped:  # Nobody takes a price that is held down for the usual one.
            good.anchor = towards(good.anchor, good.quote, settings.trend_weight)
        good.mean_ready = towards(good.mean_ready, float(good.ready), weight)
        good.mean_supply = towards(good.mean_supply, float(supply), weight)
        good.mean_demand = towards(good.mean_demand, float(demand), weight)
        offered = good.mean_demand + good.mean_supply
        good.imbalance = (good.mean_demand - good.mean_supply) / offered if offered > 0 else 0.0


@kernel
def _townspeoples_round(good: Record, book: Table, offers: Table) -> tuple[float, int, int]:
    """A good's price, supply and demand, leaving out what an order can fake at no cost.

    The price is the mean of what traders and households paid and got, each kept within the range of
    their own offers and the quote. Orders add to supply or demand only what they traded with them.
    """
    lowest = highest = hundredths(good.quote)
    best_bid = supply = demand = 0
    for index in book:
        offer = offers[index]
        if offer.kind != ORDER:
            lowest, highest = min(lowest, offer.price), max(highest, offer.price)
            if offer.selling:
                supply += offer.quantity
            else:
                demand += offer.quantity
                best_bid = max(best_bid, offer.price)
    value = sold = bought = 0
    for index in book:
        offer = offers[index]
        if offer.kind != ORDER:
            value += min(max(offer.value, offer.filled * lowest), offer.filled * highest)
            sold += offer.filled if offer.selling else 0
            bought += 0 if offer.selling else offer.filled
    price = good.quote
    if sold + bought > 0:
        price = value / ((sold + bought) * HUNDREDTHS)
    elif supply == 0 and good.ready == 0 and demand > 0:
        price = best_bid / HUNDREDTHS
    return price, supply + max(0, bought - sold), demand + max(0, sold - bought)


@kernel
def log_extremes(trades: Table, log: Table) -> None:
    """Each good's dearest and cheapest trade. With no trade, both are the round's price."""
    place = 0
    for index in range(len(log)):
        entry, high, low = log[index], 0, FOREVER
        while place < len(trades) and trades[place].good == index:  # They are in order of good.
            high, low = max(high, trades[place].price), min(low, trades[place].price)
            place += 1
        entry.high = high / HUNDREDTHS if high else entry.price
        entry.low = low / HUNDREDTHS if high else entry.price


@kernel
def settle(
    settings: Record,
    commission: float,
    offers: Table,
    orders: Table,
    goods: Table,
    roles: Table,
    slots: Table,
    cash: Table,
    holdings: Table,
    needs: Table,
) -> int:
    """Moves money and goods for each offer. Returns the treasury's gain, `commission` included."""
    gained = 0
    for index in range(len(offers)):
        offer = offers[index]
        good = goods[offer.good]
        if offer.kind == HOUSEHOLD:
            gained -= offer.value
            good.consumed += offer.filled
            good.savings -= offer.value / HUNDREDTHS
            continue
        holding = holdings[offer.slot, offer.good]
        income = -offer.value
        if offer.selling:
            charged = offer.kind == ORDER and not slots[offer.slot].licensed
            rate = good.tax + commission if charged else good.tax
            tax = min(offer.value, int(offer.value * rate + 0.5))
            gained += tax
            income = offer.value - tax
        cash[offer.slot] += income
        holding.stock += -offer.filled if offer.selling else offer.filled
        if offer.kind == ORDER:
            orders[index].quantity = max(0, orders[index].quantity - offer.filled)
            holding.pledged = slots[offer.slot].pledged = 0
        elif not offer.barred:
            role = slots[offer.slot].role
            roles[role].earned += income
            _learn(settings, good, offer, holding, needs[role, offer.good])
    return gained


@inlined
def _learn(settings: Record, good: Record, offer: Record, holding: Record, need: int) -> None:
    if offer.filled > 0 and not offer.selling:
        price = offer.value / (offer.filled * HUNDREDTHS)
        holding.paid = towards(holding.paid, price, settings.paid_weight)
    centre, width = holding.centre, holding.width
    if offer.filled >= settings.success_fill * offer.quantity:
        if abs(centre - good.quote) > settings.tolerance * good.quote:
            centre = towards(centre, good.quote, settings.belief_weight)
        width -= settings.width_step * centre
    else:
        expected = good.quote * (1 + settings.imbalance_push * good.imbalance)
        centre = towards(centre, expected, settings.belief_weight)
        width += settings.width_step * centre
        if offer.selling:
            holding.cost *= 1 - settings.markdown
        elif holding.stock < need:
            centre = settings.leapfrog * max(centre, good.quote)
    centre = clamp(centre, settings.price_floor, settings.price_ceiling)
    holding.centre = centre
    holding.width = clamp(width, settings.min_width * centre, settings.max_width * centre)
