"""Steps 4 and 5, after the auction: the quotes move, trades are paid for, and traders learn."""

from math import inf

from folkways.engine.market.kernels.compiler import Record, clamp, kernel, towards
from folkways.engine.market.tables import HOUSEHOLD, HUNDREDTHS, ORDER, Table


@kernel
def update_quotes(settings: Record, offers: Table, goods: Table, log: Table) -> None:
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
            entry.quote = max(entry.quote, offer.price / HUNDREDTHS)
            if offer.kind == HOUSEHOLD:
                entry.household += offer.filled
    for index in range(len(goods)):
        good, entry, weight = goods[index], log[index], settings.quote_weight
        if entry.volume > 0:
            entry.price /= entry.volume * HUNDREDTHS
        elif entry.supply == 0 and good.ready == 0 and entry.demand > 0:
            entry.price = min(entry.quote, settings.price_ceiling)
        else:
            entry.price = good.quote
        bounded = clamp(entry.price, settings.price_floor, settings.price_ceiling)
        entry.quote = good.quote = towards(good.quote, bounded, weight)
        good.anchor = towards(good.anchor, good.quote, settings.trend_weight)
        good.mean_ready = towards(good.mean_ready, float(good.ready), weight)
        good.mean_supply = towards(good.mean_supply, float(entry.supply), weight)
        good.mean_demand = towards(good.mean_demand, float(entry.demand), weight)
        offered = good.mean_demand + good.mean_supply
        good.imbalance = (good.mean_demand - good.mean_supply) / offered if offered > 0 else 0.0


@kernel
def log_extremes(trades: Table, log: Table) -> None:
    """Each good's dearest and cheapest trade. With no trade, both are the round's price."""
    for index in range(len(log)):
        entry = log[index]
        entry.high, entry.low = (0.0, inf) if entry.volume > 0 else (entry.price, entry.price)
    for index in range(len(trades)):
        entry, price = log[trades[index].good], trades[index].price / HUNDREDTHS
        entry.high, entry.low = max(entry.high, price), min(entry.low, price)


@kernel
def settle(
    settings: Record,
    offers: Table,
    orders: Table,
    goods: Table,
    roles: Table,
    slots: Table,
    cash: Table,
    holdings: Table,
    needs: Table,
) -> int:
    """Moves money and goods for each offer. Returns what the treasury gains."""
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
            tax = min(offer.value, int(offer.value * good.tax + 0.5))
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


@kernel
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
