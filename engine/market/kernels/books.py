"""Sorts the offers into books, best price first and ties at random, in linear time."""

import numpy as np

from folkways.engine.market.kernels.compiler import Record, kernel
from folkways.engine.market.kernels.draws import draw
from folkways.engine.market.kernels.progress import (
    COUNT_DIGITS,
    FIND_TOP,
    SHUFFLE,
    SORT_DIGITS,
    UNPACK,
    take,
)
from folkways.engine.market.tables import DIGIT_BITS, WIDE_DIGIT_BITS, Table

# An entry packs book, price and the offer's index into one integer, so the sort reads nothing else.
_INDEX_BITS = 27
_INDEX_MASK = (1 << _INDEX_BITS) - 1


@kernel
def sort_books(
    progress: Record,
    key: int,
    offers: Table,
    queue: Table,
    spare: Table,
    tally: Table,
    starts: Table,
) -> None:
    """Lists the open offers' indices in `queue`.

    Book 2g holds the bids for good g and book 2g + 1 its asks; book b is
    `queue[starts[b] : starts[b + 1]]`.
    """
    if progress.phase == FIND_TOP:
        start, stop = take(progress, len(offers))
        if start == 0:
            progress.top = progress.queued = progress.digits = 0
            for book in range(len(starts)):
                starts[book] = 0
        top = progress.top
        for index in range(start, stop):
            top = max(top, offers[index].price)
        progress.top = top
    if progress.phase == SHUFFLE:
        _shuffle(progress, key, offers, queue, starts)

    largest = (len(starts) - 1) * (progress.top + 1) - 1
    bits = WIDE_DIGIT_BITS if len(offers) >> WIDE_DIGIT_BITS else DIGIT_BITS
    mask = (1 << bits) - 1
    while COUNT_DIGITS <= progress.phase <= UNPACK:
        source, target = (spare, queue) if progress.digits % 2 else (queue, spare)
        shift, phase = progress.digits * bits, progress.phase
        if phase == COUNT_DIGITS and largest >> shift == 0:
            progress.phase = phase = UNPACK
        digits = min(mask, largest >> shift) + 1
        shift += _INDEX_BITS
        start, stop = take(progress, progress.queued)
        if phase == COUNT_DIGITS:
            for digit in range(digits + 1 if start == 0 else 0):
                tally[digit] = 0
            for place in range(start, stop):
                tally[(source[place] >> shift & mask) + 1] += 1
            for digit in range(digits if stop == progress.queued else 0):
                tally[digit + 1] += tally[digit]
        elif phase == SORT_DIGITS:
            for place in range(start, stop):
                digit = source[place] >> shift & mask
                target[np.uint64(tally[digit])] = source[place]
                tally[digit] += 1
            if stop == progress.queued:
                progress.phase, progress.digits = COUNT_DIGITS, progress.digits + 1
        else:
            for place in range(start, stop):
                queue[place] = source[place] & _INDEX_MASK
        if progress.effort <= 0:
            break


@kernel
def _shuffle(progress: Record, key: int, offers: Table, queue: Table, starts: Table) -> None:
    """Puts an entry for each open offer in `queue`, in random order, and counts the books."""
    start, stop = take(progress, len(offers))
    top, count = progress.top, progress.queued
    for index in range(start, stop):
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
    progress.queued = count
    for book in range(1, len(starts) if stop == len(offers) else 0):
        starts[book] += starts[book - 1]
