"""Step 5: trades are paid for, and traders learn."""

from folkways.engine.market.kernels.compiler import Record, clamp, inlined, kernel, towards
from folkways.engine.market.tables import HOUSEHOLD, HUNDREDTHS, ORDER, Table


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
    """Moves money and goods for each offer. Returns the treasury's gain, `commission` included.

    Offer i is order i, for as many orders as there are.
    """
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
