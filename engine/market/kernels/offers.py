"""Step 2: posted orders and traders make their offers.

They are made for the slots from `start` to `stop`. An offer is always covered: no slot offers more
cash or stock, over all its offers, than it holds. A barred offer is listed, so that reports can
name it, but takes no part in the round.
"""

from folkways.engine.market.kernels.compiler import (
    Record,
    clamp,
    hundredths,
    inlined,
    kernel,
    towards,
)
from folkways.engine.market.kernels.draws import draw, subkey
from folkways.engine.market.tables import (
    NO_ROLE,
    ORDER,
    OWN,
    Table,
)


@inlined
def open_offer(offer: Record, slot: int, good: int, price: int, quantity: int) -> None:
    offer.slot, offer.good, offer.price, offer.quantity = slot, good, price, quantity
    offer.filled = offer.value = 0


@kernel
def offer_orders(
    start: int,
    stop: int,
    orders: Table,
    goods: Table,
    slots: Table,
    cash: Table,
    holdings: Table,
    offers: Table,
) -> None:
    """Offer i is order i, cut to what its slot can cover; that may be nothing.

    An order cannot spend credit, nor sell the stock of a trader who is in debt.
    """
    for index in range(len(orders)):
        order, offer = orders[index], offers[index]
        if not start <= order.slot < stop:
            continue
        holding, cap = holdings[order.slot, order.good], goods[order.good].cap
        price = order.price if order.selling else min(order.price, cap)
        account = slots[order.slot]
        if price > cap or (
            order.selling and account.credit < account.loan and account.role != NO_ROLE
        ):
            quantity = 0
        elif order.selling:
            quantity = min(order.quantity, holding.stock - holding.pledged)
            holding.pledged += 0 if holding.barred else quantity
        else:
            lent = 0 if account.role == NO_ROLE else account.credit
            spare = max(0, cash[order.slot] - lent - account.pledged)
            quantity = min(order.quantity, spare // price)
            account.pledged += 0 if holding.barred else quantity * price
        open_offer(offer, order.slot, order.good, price, quantity)
        offer.kind, offer.selling, offer.barred = ORDER, order.selling, holding.barred
        if not order.standing:
            order.quantity = 0


@kernel
def plan_turnout(key: int, settings: Record, goods: Table, orders: Table) -> None:
    """In a glut, sellers bring only a part of what they have ready. A posted bid draws it all."""
    for index in range(len(goods)):
        good = goods[index]
        wanted = settings.glut_limit * max(settings.least_demand, good.mean_demand)
        good.turnout = wanted / good.mean_ready if 0 < wanted < good.mean_ready else 1.0
        good.ready, good.carried = 0, draw(key, index)
    for index in range(len(orders)):
        if not orders[index].selling:
            goods[orders[index].good].turnout = 1.0


@kernel
def offer_traders(
    start: int,
    stop: int,
    key: int,
    settings: Record,
    goods: Table,
    roles: Table,
    wares: Table,
    slots: Table,
    cash: Table,
    holdings: Table,
    offers: Table,
    count: int,
) -> int:
    """Appends to `offers` from `count` on, and returns the new count."""
    ceiling = hundredths(settings.price_ceiling)
    for slot in range(max(0, start), stop):
        if slots[slot].role == NO_ROLE:
            continue
        role, luck = roles[slots[slot].role], subkey(key, slot)
        spare_cash = cash[slot] - slots[slot].pledged
        for index in range(role.first_ware, role.end_ware):
            ware = wares[index]
            good, holding = goods[ware.good], holdings[slot, ware.good]
            surplus = holding.stock - holding.pledged - ware.need
            selling = ware.sells and surplus >= 0
            if selling:
                least = holding.cost / max(1 - good.tax, 1e-9) if good.tax else holding.cost
                least = min(least, settings.price_ceiling)
                if surplus == 0 or hundredths(least) > good.cap:
                    continue
                fullness = min(1.0, surplus / (settings.work_below * ware.limit))
                guess = _guess(draw(luck, ware.good), settings, good, holding, fullness)
                if role.payback > 1:
                    guess = towards(guess, guess / role.payback, settings.undercut * fullness)
                price = hundredths(max(guess, least * settings.least_ask))
                price = max(1, min(price, ceiling, good.cap))
                quantity = max(1, int(_favour(good, holding) * surplus + 0.5))
                if not holding.barred:
                    quantity = _bring(good, quantity)
            else:
                room = ware.limit - holding.stock
                if room <= 0 or ware.needless:
                    continue
                fullness = holding.stock / ware.limit
                guess = _guess(draw(luck, ware.good), settings, good, holding, fullness)
                price = max(1, min(hundredths(guess), ceiling, good.cap))
                ahead = 0 if ware.sells else int((1 - _favour(good, holding)) * room + 0.5)
                if settings.buying_pace > 0:
                    ahead = min(ahead, _pace(settings, role, ware, fullness))
                quantity = min(max(ware.need - holding.stock, ahead), room)
                if quantity * price > spare_cash:
                    quantity = spare_cash // price
                if not holding.barred:
                    spare_cash -= quantity * price
            if quantity > 0:
                offer = offers[count]
                open_offer(offer, slot, ware.good, price, quantity)
                offer.kind, offer.selling, offer.barred = OWN, selling, holding.barred
                count += 1
    return count


@inlined
def _favour(good: Record, holding: Record) -> float:
    """Where the quote lies in the belief: from 0, good for buying, to 1, good for selling."""
    return clamp((good.quote - holding.centre) / (2 * holding.width) + 0.5, 0.0, 1.0)


@inlined
def _guess(
    chance: float, settings: Record, good: Record, holding: Record, fullness: float
) -> float:
    """A price within the belief: the fuller the trader's shelf, the lower."""
    place = towards(chance, 1 - fullness, settings.stock_pressure)
    centre = towards(holding.centre, good.anchor, settings.anchor_weight)
    return float(good.mood * (centre + holding.width * (2 * place - 1)))


@inlined
def _bring(good: Record, ready: int) -> int:
    """The part of `ready` that comes to market. The odd fraction passes to the next seller."""
    good.ready += ready
    if good.turnout == 1:
        return ready
    good.carried += ready * good.turnout
    brought = min(ready, int(good.carried))
    good.carried -= brought
    return brought


@inlined
def _pace(settings: Record, role: Record, ware: Record, fullness: float) -> int:
    """The most that a trader buys ahead in a round: about what its role has been using.

    Small daily purchases keep a thin market trading, and a shortage from growing along a chain.
    """
    if role.keen == 0:
        return 0
    return max(1, int(settings.buying_pace * ware.use * role.busy * (1 - fullness) + 0.5))
