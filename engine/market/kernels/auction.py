"""Step 4: each bid, best first, takes the best asks that the rules let it.

The work is linear in offers, trades and listed pairs. A bid steps over only the asks of slots that
it is in a refusing pair with; for a restricted good it looks only at its allowed sellers.

`par` is the price under which the townspeople do not sell to a posted order, and above which they
do not buy from one. It is 0 if they treat orders as they do each other's offers.
"""

from folkways.engine.market.kernels.compiler import Record, inlined, kernel
from folkways.engine.market.tables import HOUSEHOLD, NOTHING, ORDER, TREASURY, Table


@kernel
def link_pairs(refusing: Table, allowed: Table, links: Table, chain: Table) -> None:
    """Threads the pairs into one list a slot: `links` holds the heads, and `chain` the rest.

    Refusal 2i + s is pair i as seen from its side s. Allowed pairs are chained after them.
    """
    for slot in range(len(links)):
        links[slot].refusal = links[slot].seller = links[slot].ask = NOTHING
        links[slot].shunned_by = NOTHING
    for edge in range(2 * len(refusing)):
        link = links[refusing[edge // 2, edge % 2]]
        chain[edge], link.refusal = link.refusal, edge
    for pair in range(len(allowed)):
        link = links[allowed[pair, 1]]
        chain[2 * len(refusing) + pair], link.seller = link.seller, pair


@kernel
def _shun(buyer: int, refusing: Table, links: Table, chain: Table) -> None:
    """Marks the slots that `buyer` will not trade with. A mark stays true all round."""
    edge = links[buyer].refusal
    while edge != NOTHING:
        links[refusing[edge // 2, 1 - edge % 2]].shunned_by = buyer
        edge = chain[edge]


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
    bids: Table,
    asks: Table,
    par: int,
    offers: Table,
    refusing: Table,
    links: Table,
    chain: Table,
    following: Table,
    trades: Table,
    count: int,
) -> int:
    """The auction for a good that anyone may trade. Returns the new count of trades."""
    # The asks that have stock left form a list, whose head is kept past their end.
    head = len(asks)
    for place in range(head):
        following[place] = place + 1
    following[head] = 0
    for turn in range(len(bids)):
        bid = offers[bids[turn]]
        wary = len(refusing) > 0 and bid.slot != TREASURY
        if wary:
            _shun(int(bid.slot), refusing, links, chain)
        before = head
        while following[before] != head and bid.filled < bid.quantity:
            place = following[before]
            ask = offers[asks[place]]
            if ask.price > bid.price:
                break
            shunned = wary and links[ask.slot].shunned_by == bid.slot
            if ask.slot == bid.slot or shunned or _misses_par(bid, ask, par):
                before = place
                continue
            _trade(bid, ask, par, trades[count])
            count += 1
            if ask.filled == ask.quantity:
                following[before] = following[place]
        if before == head and bid.filled < bid.quantity:
            break  # nothing was passed over, so no lower bid can do better
    return count


@kernel
def match_restricted(
    bids: Table,
    asks: Table,
    par: int,
    offers: Table,
    refusing: Table,
    allowed: Table,
    links: Table,
    chain: Table,
    following: Table,
    trades: Table,
    count: int,
) -> int:
    """The auction for a good that trades only between allowed pairs."""
    # Each seller's asks form a list, best first.
    for place in range(len(asks) - 1, -1, -1):
        link = links[offers[asks[place]].slot]
        following[place], link.ask = link.ask, place
    for turn in range(len(bids)):
        bid = offers[bids[turn]]
        _shun(int(bid.slot), refusing, links, chain)
        while bid.filled < bid.quantity:
            best, pair = len(asks), links[bid.slot].seller
            while pair != NOTHING:
                seller = links[allowed[pair, 0]]
                willing = allowed[pair, 0] != bid.slot and seller.shunned_by != bid.slot
                if willing and allowed[pair, 2] == bid.good:
                    place = seller.ask
                    while place != NOTHING and place < best:
                        ask = offers[asks[place]]
                        if ask.filled < ask.quantity and not _misses_par(bid, ask, par):
                            best = place
                        place = following[place]
                pair = chain[2 * len(refusing) + pair]
            if best == len(asks) or offers[asks[best]].price > bid.price:
                break
            ask = offers[asks[best]]
            _trade(bid, ask, par, trades[count])
            count += 1
            if ask.filled == ask.quantity and links[ask.slot].ask == best:
                links[ask.slot].ask = following[best]
    for place in range(len(asks)):
        links[offers[asks[place]].slot].ask = NOTHING
    return count
