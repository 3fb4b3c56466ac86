"""Step 3: households spend the wages, in a ladder of bids for each good."""

from folkways.engine.market.kernels.compiler import Record, clamp, hundredths, kernel, towards
from folkways.engine.market.kernels.draws import draw, subkey
from folkways.engine.market.kernels.offers import open_offer
from folkways.engine.market.tables import FOREVER, HOUSEHOLD, HUNDREDTHS, NO_ROLE, TREASURY, Table


@kernel
def household_budget(settings: Record, roles: Table, slots: Table, cash: Table) -> float:
    """The wage bill, corrected so that the traders as a whole break even and stay in work.

    Wages that the idle were not paid are not spent, up to a point: a famine must not turn into a
    slump. Margins above the usual mean that roles are on short time, and add to the budget. So does
    what the traders have lost since they started, in which a purse counts only up to
    `counted_wealth`, so that one fortune cannot stop the households.
    """
    traders = held = 0
    if settings.household_feedback > 0:
        most = hundredths(settings.counted_wealth * settings.starting_money) or FOREVER
        for slot in range(len(slots)):
            if slots[slot].role != NO_ROLE:
                held += min(cash[slot], most)
    idle = slack = 0.0
    for index in range(len(roles)):
        role = roles[index]
        traders += role.members
        idle += role.mean_idle
        slack += role.members * (role.margin - settings.usual_margin)
    lost = traders * settings.starting_money - held / HUNDREDTHS
    budget = settings.wage * traders + settings.household_feedback * lost
    budget -= (settings.wage - settings.idle_fine) * min(idle, settings.household_thrift * traders)
    budget += settings.household_stimulus * settings.wage * slack
    return float(settings.household_spending * max(0.0, budget))


@kernel
def _save(settings: Record, good: Record, allowance: float) -> tuple[float, float]:
    """Adds the round's allowance for the good to what is left of earlier ones.

    Returns what the ladder may bid with, and how near the savings are to their limit, from 0 to 1.
    """
    if settings.household_saving == 0:
        good.savings = allowance
        return allowance, 0.0
    most = settings.household_saving * max(allowance, good.quote)
    good.savings = min(good.savings, most) + allowance
    spendable = max(0.0, good.savings - settings.household_buffer * good.quote)
    return float(spendable), clamp(good.savings / most, 0.0, 1.0)


@kernel
def _list_shoppers(good: int, slots: Table, holdings: Table, shoppers: Table) -> int:
    """The householders who may buy the good."""
    count = 0
    for slot in range(len(slots)):
        if slots[slot].householder and not holdings[slot, good].barred:
            shoppers[count] = slot
            count += 1
    return count


@kernel
def _list_insiders(
    good: int, slots: Table, holdings: Table, allowed: Table, shoppers: Table
) -> int:
    """Each householder once for each of their sellers that has stock, or any seller if none has."""
    count = 0
    for least_stock in range(1, -1, -1):
        for pair in range(len(allowed)):
            seller, buyer = holdings[allowed[pair, 0], good], allowed[pair, 1]
            if allowed[pair, 2] != good or seller.barred or seller.stock < least_stock:
                continue
            if slots[buyer].householder and not holdings[buyer, good].barred:
                shoppers[count] = buyer
                count += 1
        if count > 0:
            break
    return count


@kernel
def offer_households(
    key: int,
    settings: Record,
    budget: float,
    town: bool,
    goods: Table,
    slots: Table,
    holdings: Table,
    allowed: Table,
    shoppers: Table,
    offers: Table,
    count: int,
) -> int:
    """A ladder of bids for each good. In a town, each rung is split among householders.

    Appends to `offers` from `count` on, and returns the new count.
    """
    rungs = int(settings.household_bids)
    # At the ceiling, traders can still outbid savings that would eat a stalled market's seed corn.
    highest = settings.price_ceiling - (settings.household_saving > 0) / HUNDREDTHS
    for index in range(len(goods)):
        good, luck = goods[index], subkey(key, index)
        spendable, backlog = _save(settings, good, budget * good.share)
        if good.restricted:
            eligible = _list_insiders(index, slots, holdings, allowed, shoppers) if town else 0
        else:
            eligible = _list_shoppers(index, slots, holdings, shoppers) if town else 1
        if eligible == 0 or good.share == 0:
            continue
        mood = 1 + settings.household_swing * (2 * draw(luck, rungs) - 1)
        middle = good.mood * towards(good.quote, good.anchor, settings.anchor_weight) * mood
        middle *= 1 + settings.household_urgency * backlog
        for rung in range(rungs):
            chance = subkey(luck, rung)
            step = settings.household_spread * (2 * (rung + draw(chance, rung)) / rungs - 1)
            limit = min(middle * (1 + step), highest)
            price = max(1, min(hundredths(limit), good.cap))
            units = int(spendable / rungs * HUNDREDTHS / price + draw(chance, rungs))
            if settings.household_saving > 0 and rung == rungs - 1 and good.savings > 0:
                # The buffer is kept for this, so that a dear good sells daily.
                units = max(1, units)
            baskets = -(-units // int(settings.household_basket))
            bidders = min(baskets, 1 + len(slots) // rungs if town else 1)
            for bidder in range(bidders):
                pick = int(draw(chance, rungs + 1 + bidder) * eligible)
                slot = shoppers[pick] if town else TREASURY
                offer = offers[count]
                open_offer(offer, slot, index, price, (units + bidder) // bidders)
                offer.kind, offer.selling, offer.barred = HOUSEHOLD, False, False
                count += 1
    return count
