"""Step 3: households spend the wages, in a ladder of bids for each good."""

from folkways.engine.market.kernels.compiler import Record, clamp, hundredths, kernel, towards
from folkways.engine.market.kernels.draws import draw, subkey
from folkways.engine.market.kernels.keys import first_of, second_of
from folkways.engine.market.kernels.offers import open_offer
from folkways.engine.market.kernels.progress import FIND_TOP, LIST_SHOPPERS, SAVE, SHOP, take
from folkways.engine.market.tables import FOREVER, HOUSEHOLD, HUNDREDTHS, NO_ROLE, TREASURY, Table


@kernel
def take_census(
    progress: Record, settings: Record, start: int, slots: Table, cash: Table, householders: Table
) -> None:
    """Lists the householders, and sums the traders' purses, of some slots that begin at `start`."""
    most = hundredths(settings.counted_wealth * settings.starting_money) or FOREVER
    count, held = progress.householders, progress.held
    for place in range(len(slots)):
        if slots[place].role != NO_ROLE:
            held += min(cash[place], most)
        householders[count] = start + place
        count += slots[place].householder
    progress.householders = count
    progress.held = held if settings.household_feedback > 0 else 0


@kernel
def household_budget(settings: Record, roles: Table, held: int) -> float:
    """The wage bill, corrected so that the traders as a whole break even and stay in work.

    Wages that the idle were not paid are not spent, up to a point: a famine must not turn into a
    slump. Margins above the usual mean that roles are on short time, and add to the budget. So does
    what the traders have lost since they started, in which a purse counts only up to
    `counted_wealth`, so that one fortune cannot stop the households.
    """
    traders = 0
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
def _list_shoppers(
    progress: Record, screened: bool, householders: Table, holdings: Table, shoppers: Table
) -> None:
    """The householders who may buy the good. Unless it is `screened`, nobody is barred from it."""
    start, stop = take(progress, progress.householders)
    good, count = progress.good, progress.shoppers
    for place in range(start, stop):
        slot = householders[place]
        shoppers[count] = slot
        count += not (screened and holdings[slot, good].barred)
    progress.shoppers = count


@kernel
def _list_insiders(
    progress: Record, screened: bool, slots: Table, holdings: Table, pairs: Table, shoppers: Table
) -> None:
    """Each householder once for each of their sellers that has stock, or any seller if none has."""
    start, stop = take(progress, len(pairs))
    good, count, least_stock = progress.good, progress.shoppers, progress.least_stock
    for pair in range(start, stop):
        seller, buyer = holdings[first_of(pairs[pair]), good], second_of(pairs[pair])
        # With no branch on them, the processor fetches many buyers' rows at once.
        barred = seller.barred | (screened and holdings[buyer, good].barred)
        shoppers[count] = buyer
        count += slots[buyer].householder & (seller.stock >= least_stock) & (not barred)
    progress.shoppers = count
    if stop == len(pairs) and count == 0 and least_stock > 0:
        progress.phase, progress.least_stock = LIST_SHOPPERS, 0


@kernel
def offer_households(
    progress: Record,
    key: int,
    settings: Record,
    town: bool,
    good: Record,
    screened: bool,
    pairs: Table,
    slots: Table,
    holdings: Table,
    householders: Table,
    shoppers: Table,
    offers: Table,
) -> None:
    """A ladder of bids for one good. In a town, each rung is split among householders.

    If the good is restricted, `pairs` has the sellers and buyers who may trade it.
    """
    rungs, luck = int(settings.household_bids), subkey(key, progress.good)
    if progress.phase == SAVE:
        progress.spendable, backlog = _save(settings, good, progress.budget * good.share)
        mood = 1 + settings.household_swing * (2 * draw(luck, rungs) - 1)
        middle = good.mood * towards(good.quote, good.anchor, settings.anchor_weight) * mood
        progress.middle = middle * (1 + settings.household_urgency * backlog)
        progress.rung, progress.least_stock = 0, 1
        progress.shoppers = int(not town and not good.restricted and good.share != 0)
        progress.phase = LIST_SHOPPERS if town and good.share != 0 else SHOP
    if progress.phase == LIST_SHOPPERS:
        if good.restricted:
            _list_insiders(progress, screened, slots, holdings, pairs, shoppers)
        else:
            _list_shoppers(progress, screened, householders, holdings, shoppers)

    # At the ceiling, traders can still outbid savings that would eat a stalled market's seed corn.
    highest = settings.price_ceiling - (settings.household_saving > 0) / HUNDREDTHS
    while progress.phase == SHOP:
        rung, eligible, count = progress.rung, progress.shoppers, progress.offered
        if eligible == 0 or rung >= rungs:
            progress.phase = FIND_TOP
            break
        chance = subkey(luck, rung)
        step = settings.household_spread * (2 * (rung + draw(chance, rung)) / rungs - 1)
        limit = min(progress.middle * (1 + step), highest)
        price = max(1, min(hundredths(limit), good.cap))
        units = int(progress.spendable / rungs * HUNDREDTHS / price + draw(chance, rungs))
        if settings.household_saving > 0 and rung == rungs - 1 and good.savings > 0:
            # The buffer is kept for this, so that a dear good sells daily.
            units = max(1, units)
        baskets = -(-units // int(settings.household_basket))
        bidders = max(0, min(baskets, 1 + len(slots) // rungs if town else 1))
        start, stop = take(progress, bidders)
        for bidder in range(start, stop):
            pick = int(draw(chance, rungs + 1 + bidder) * eligible)
            slot = shoppers[pick] if town else TREASURY
            offer = offers[count]
            open_offer(offer, slot, progress.good, price, (units + bidder) // bidders)
            offer.kind, offer.selling, offer.barred = HOUSEHOLD, False, False
            count += 1
        progress.offered, progress.rung, progress.phase = count, rung + (stop == bidders), SHOP
        if progress.effort <= 0:
            break
