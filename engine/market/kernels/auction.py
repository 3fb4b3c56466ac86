"""Step 4: each bid, best first, takes the best asks that the rules let it.

The work is linear in offers, trades and listed pairs. A bid steps over only the asks of slots that
it is in a refusing pair with; for a restricted good it looks only at its allowed sellers.

`par` is the price under which the townspeople do not sell to a posted order, and above which they
do not buy from one. It is 0 if they treat orders as they do each other's offers.
"""

import numpy as np

from folkways.engine.market.kernels.compiler import Record, inlined, kernel
from folkways.engine.market.kernels.keys import first_of, second_of, shun
from folkways.engine.market.kernels.prefetch import prefetch
from folkways.engine.market.kernels.progress import (
    CLEAR_ASKS,
    CLEAR_BIDDERS,
    LINK_SELLERS,
    LIST_ASKS,
    MATCH,
    TALLY,
    take,
)
from folkways.engine.market.tables import HOUSEHOLD, NOTHING, ORDER, TREASURY, Table

_LOOK = 30  # the effort of looking at one offer or one seller
_AHEAD = 16


@inlined
def _look_ahead(book: Table, place: int, offers: Table) -> None:
    """Prefetches an offer whose turn will soon come. A book's offers lie all over memory."""
    prefetch(offers[np.uint64(book[np.uint64(min(place + _AHEAD, len(book) - 1))])])


@inlined
def _misses_par(bid: Record, ask: Record, par: int) -> bool:
    """Whether one of the two is an order that the other, a townsperson, will not deal with."""
    if par == 0 or (bid.kind == ORDER) == (ask.kind == ORDER):
        return False
    return bool(bid.price < par if bid.kind == ORDER else ask.price > par)


@inlined
def _trade(bid: Record, ask: Record, par: int, trade: Record) -> None:
    quantity = min(bid.quantity - bid.filled, ask.quantity - ask.filled)
    price = (bid.price + ask.price) >> 1
    if par > 0 and (bid.kind == ORDER) != (ask.kind == ORDER):
        price = max(price, par) if bid.kind == ORDER else min(price, par)
    bid.filled += quantity
    ask.filled += quantity
    bid.value += quantity * price
    ask.value += quantity * price
    trade.buyer, trade.seller, trade.good = bid.slot, ask.slot, bid.good
    trade.price, trade.quantity, trade.household = price, quantity, bid.kind == HOUSEHOLD


@kernel
def match_open(
    progress: Record,
    bids: Table,
    asks: Table,
    par: int,
    offers: Table,
    refusing: Table,
    links: Table,
    refusers: Table,
    following: Table,
    trades: Table,
) -> None:
    """The auction for a good that anyone may trade."""
    # The asks that have stock left form a list, whose head is kept past their end.
    head = len(asks)
    if progress.phase == LIST_ASKS:
        start, stop = take(progress, head)
        for place in range(start, stop):
            following[place] = place + 1
        following[head] = 0
        if stop < head:
            return
        progress.phase = MATCH
    count, effort = progress.traded, max(1, progress.effort)
    for turn in range(max(0, progress.at), len(bids)):
        if effort <= 0:
            progress.traded, progress.effort, progress.at = count, effort, turn
            return
        _look_ahead(bids, turn, offers)
        bid = offers[bids[turn]]
        wary = len(refusing) > 0 and bid.slot != TREASURY
        before = head
        effort -= _LOOK
        while following[before] != head and bid.filled < bid.quantity:
            place = following[before]
            _look_ahead(asks, place, offers)
            ask = offers[asks[place]]
            effort -= _LOOK
            if ask.price > bid.price:
                break
            buyer, seller = np.int64(bid.slot), np.int64(ask.slot)
            shunned = wary and shun(buyer, seller, refusing, links, refusers)
            if ask.slot == bid.slot or shunned or _misses_par(bid, ask, par):
                before = place
                continue
            _trade(bid, ask, par, trades[count])
            count += 1
            if ask.filled == ask.quantity:
                following[before] = following[place]
        if before == head and bid.filled < bid.quantity:
            break  # nothing was passed over, so no lower bid can do better
    progress.traded, progress.effort, progress.at, progress.phase = count, effort, 0, TALLY


@kernel
def match_restricted(
    progress: Record,
    bids: Table,
    asks: Table,
    par: int,
    offers: Table,
    refusing: Table,
    pairs: Table,
    links: Table,
    refusers: Table,
    chain: Table,
    following: Table,
    trades: Table,
) -> None:
    """The auction for a good that trades only between the allowed `pairs` of seller and buyer."""
    if progress.phase == LIST_ASKS:  # Each seller's asks form a list, best first.
        start, stop = take(progress, len(asks))
        for place in range(len(asks) - 1 - start, len(asks) - 1 - stop, -1):
            link = links[offers[asks[place]].slot]
            following[place], link.ask = link.ask, place
    if progress.phase == CLEAR_BIDDERS:
        start, stop = take(progress, len(bids))
        for turn in range(start, stop):
            links[offers[bids[turn]].slot].seller = NOTHING
    if progress.phase == LINK_SELLERS:  # Each buyer's sellers, if they have asks, form a list too.
        start, stop = take(progress, len(pairs))
        for pair in range(start, stop):
            seller, buyer = first_of(pairs[pair]), second_of(pairs[pair])
            if links[seller].ask != NOTHING and seller != buyer:
                chain[pair], links[buyer].seller = links[buyer].seller, pair
    if progress.phase == MATCH:
        start, stop = take(progress, len(bids))
        for turn in range(start, stop):
            _look_ahead(bids, turn, offers)
            bid = offers[bids[turn]]
            while bid.filled < bid.quantity:
                best, pair = len(asks), links[bid.slot].seller
                while pair != NOTHING:
                    seller = first_of(pairs[pair])
                    place = links[seller].ask
                    while place != NOTHING and place < best:
                        ask = offers[asks[place]]
                        if ask.filled < ask.quantity and not _misses_par(bid, ask, par):
                            if not shun(np.int64(bid.slot), seller, refusing, links, refusers):
                                best = place
                            break
                        place = following[place]
                    pair = chain[pair]
                    progress.effort -= _LOOK
                if best == len(asks) or offers[asks[best]].price > bid.price:
                    break
                ask = offers[asks[best]]
                _trade(bid, ask, par, trades[progress.traded])
                progress.traded += 1
                if ask.filled == ask.quantity and links[ask.slot].ask == best:
                    links[ask.slot].ask = following[best]
    if progress.phase == CLEAR_ASKS:
        start, stop = take(progress, len(asks))
        for place in range(start, stop):
            links[offers[asks[place]].slot].ask = NOTHING
