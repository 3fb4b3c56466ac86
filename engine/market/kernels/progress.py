"""How far the kernels have got, so that a round can stop almost anywhere and go on later.

A round is a series of phases, most of them a pass over the slots, the offers or the rules' keys.
All that outlives a piece of a pass is in the tables or in the `progress` record. Each pass takes
its items in the same order however it is divided, so the result is the same.
"""

import numpy as np

from folkways.engine.market.kernels.compiler import Record, kernel

(
    # Once for each call.
    CLEAR_LINKS, LINK_REFUSALS, BAR,
    # Once for each round. The households' phases and the auction's are repeated for each good.
    OPEN, WORK,
    SAVE, LIST_SHOPPERS, SHOP,
    FIND_TOP, SHUFFLE, COUNT_DIGITS, SORT_DIGITS, UNPACK,
    LIST_ASKS, CLEAR_BIDDERS, LINK_SELLERS, MATCH, CLEAR_ASKS,
    TALLY, GUARD, EXTREMES, SETTLE, CLOSE, SWITCH,
    # Once for each call.
    UNBAR, DONE,
) = range(26)  # fmt: skip

_COSTS = np.full(DONE, 8, np.int64)
"""The effort of one item of each phase: about the nanoseconds that it takes in a large market."""
_COSTS[[BAR, SHOP, LINK_SELLERS, CLOSE, UNBAR]] = 20
_COSTS[[FIND_TOP, COUNT_DIGITS, SORT_DIGITS, UNPACK, GUARD, EXTREMES]] = 3
_COSTS[[WORK, SETTLE]] = 120, 30
_PIECE = 1024  # items, so that the steps of one piece find its slots in the processor's cache


@kernel
def take(progress: Record, size: int) -> tuple[int, int]:
    """The next piece of a pass over `size` items. With the last piece, the next phase begins."""
    cost, start = _COSTS[progress.phase], progress.at
    stop = min(size, start + max(1, min(progress.effort // cost, _PIECE)))
    progress.effort -= cost * (stop - start)
    progress.at = stop
    if stop == size:
        progress.phase, progress.at = progress.phase + 1, 0
    return max(0, start), stop  # Known not to be negative, an index needs no test.
