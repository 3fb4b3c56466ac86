"""Sorts the offers into books, best price first and ties at random, in linear time."""

import numpy as np

from folkways.engine.market.kernels.compiler import kernel
from folkways.engine.market.kernels.draws import draw
from folkways.engine.market.tables import DIGIT_BITS, Table

# An entry packs book, price and the offer's index into one integer, so the sort reads nothing else.
_INDEX_BITS = 27
_INDEX_MASK = (1 << _INDEX_BITS) - 1
_DIGITS = 1 << DIGIT_BITS
_DIGIT_MASK = _DIGITS - 1


@kernel
def sort_books(
    key: int, offers: Table, queue: Table, spare: Table, tally: Table, starts: Table
) -> None:
    """Lists the open offers' indices in `queue`.

    Book 2g holds the bids for good g and book 2g + 1 its asks; book b is
    `queue[starts[b] : starts[b + 1]]`.
    """
    top = count = 0
    for index in range(len(offers)):
        top = max(top, offers[index].price)
    for book in range(len(starts)):
        starts[book] = 0
    for index in range(len(offers)):
        offer = offers[index]
        if offer.barred or offer.quantity == 0:
            continue
        book = 2 * offer.good + offer.selling
        starts[book + 1] += 1
        rank = book * (top + 1) + (offer.price if offer.selling else top - offer.price)
        place = int(draw(key, index) * (count + 1))
        queue[count] = queue[place]
        queue[place] = rank << _INDEX_BITS | index
        count += 1
    for book in range(1, len(starts)):
        starts[book] += starts[book - 1]

    source, target = queue, spare
    shift, largest = _INDEX_BITS, (len(starts) - 1) * (top + 1) - 1
    while largest > 0:
        for digit in range(_DIGITS + 1):
            tally[digit] = 0
        for place in range(count):
            tally[(source[place] >> shift & _DIGIT_MASK) + 1] += 1
        for digit in range(_DIGITS):
            tally[digit + 1] += tally[digit]
        for place in range(count):
            digit = source[place] >> shift & _DIGIT_MASK
            target[np.uint64(tally[digit])] = source[place]
            tally[digit] += 1
        source, target = target, source
        shift += DIGIT_BITS
        largest >>= DIGIT_BITS
    for place in range(count):
        queue[place] = source[place] & _INDEX_MASK
