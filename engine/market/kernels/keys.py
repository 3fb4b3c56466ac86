"""Reads the rules' answers, which are sorted tables of keys: see `Permits`."""

from typing import Any

import numpy as np

from folkways.engine.market.kernels.compiler import Record, inlined, kernel
from folkways.engine.market.kernels.progress import BAR, CLEAR_LINKS, LINK_REFUSALS, take
from folkways.engine.market.tables import KEY_BITS, KEY_MASK, NOTHING, Table


@kernel
def first_of(key: int) -> int:
    return key >> KEY_BITS & KEY_MASK


@kernel
def second_of(key: int) -> int:
    return key & KEY_MASK


@kernel
def _place(keys: Table, key: int, low: Any, high: Any) -> int:
    """The first place from `low` to `high` whose key is not less than this one."""
    while low < high:
        middle = (low + high) >> 1
        if keys[middle] < key:
            low = middle + 1
        else:
            high = middle
    return int(low)


@kernel
def span_of(keys: Table, good: int) -> tuple[int, int]:
    """Where the good's keys start and stop."""
    start = _place(keys, good << 2 * KEY_BITS, np.int64(0), len(keys))
    return start, _place(keys, good + 1 << 2 * KEY_BITS, start, len(keys))


@inlined
def _refuses(one: int, other: int, refusing: Table, links: Table) -> bool:
    start, stop = np.int64(links[one].first_refusal), np.int64(links[one].end_refusal)
    key = one << KEY_BITS | other
    place = _place(refusing, key, start, stop)
    return bool(place < stop and refusing[place] == key)


@inlined
def shun(one: Any, other: Any, refusing: Table, links: Table, refusers: Table) -> bool:
    """Whether either slot refuses the other."""
    if not (refusers[np.uint64(one)] | refusers[np.uint64(other)]):
        return False
    return _refuses(one, other, refusing, links) or _refuses(other, one, refusing, links)


@kernel
def link_refusals(progress: Record, refusing: Table, links: Table, refusers: Table) -> None:
    """Clears the links, and notes in them where each slot's refusals lie.

    `refusers` says who has any, in few enough bytes to stay in the processor's cache.
    """
    if progress.phase == CLEAR_LINKS:
        start, stop = take(progress, len(links))
        for slot in range(start, stop):
            links[slot].first_refusal = links[slot].end_refusal = 0
            links[slot].ask, refusers[slot] = NOTHING, False
    if progress.phase == LINK_REFUSALS:
        start, stop = take(progress, len(refusing))
        for place in range(start, stop):
            link = links[first_of(refusing[place])]
            refusers[first_of(refusing[place])] = True
            if link.end_refusal == 0:
                link.first_refusal = place
            link.end_refusal = place + 1


@kernel
def mark(progress: Record, barred: Table, staying: Table, slots: Table, holdings: Table) -> None:
    """Marks who is barred and who is staying, or after the last round, takes the marks away."""
    marked = progress.phase == BAR
    start, stop = take(progress, len(barred) + len(staying))
    for place in range(start, stop):
        if place < len(barred):
            holdings[second_of(barred[place]), barred[place] >> 2 * KEY_BITS].barred = marked
        else:
            slots[staying[place - len(barred)]].staying = marked
