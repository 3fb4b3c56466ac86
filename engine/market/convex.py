"""The convex problem behind an equilibrium: the dual of Eisenberg and Gale's program."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

_MOST_STEPS = 300
_GAP = 1e-10  # the mean of activity times loss at which the search ends
_RESIDUAL = 1e-7  # how closely each market must clear, as a part of all spending
_NARROWING = 0.1  # of the gap, by a step that nothing cuts short
_REACH = 0.99  # how far towards the boundary one step may go


def clear_markets(net: Array, spending: Array) -> tuple[Array, Array]:
    """The prices that maximise `spending @ log(prices)`, subject to `net @ prices <= 1`.

    `net` has a row for each way to spend a round of work, with its net output of each good. Also
    returns each row's multiplier, which is the part of all work that is done that way. All of
    `spending` must be above 0, and the rows must bound every price.

    This is a primal-dual interior-point method. It keeps every price, activity, loss and surplus
    positive, and drives `activity * loss` to 0 and `price * surplus` to `spending`.
    """
    price = np.full(len(spending), 0.5 / max(1.0, np.maximum(net, 0).sum(axis=1).max()))
    loss = 1 - net @ price
    activity, surplus = 1 / loss, (1 + spending) / price
    length = 1.0
    for _ in range(_MOST_STEPS):
        gap = activity @ loss / len(loss)
        value = net * price  # Steps in price are relative, which keeps the system well scaled.
        sold = activity @ value
        if gap < 2 * _GAP and np.abs(sold - spending).max() < _RESIDUAL:
            break
        aim = max(_GAP, gap * max(_NARROWING, 1 - length))
        wanted = spending + (aim - _GAP)
        system = (value.T * (activity / loss)) @ value + np.diag(price * surplus)
        rise = np.linalg.lstsq(system, wanted - (aim / loss) @ value, rcond=1e-300)[0]
        d_loss = -(value @ rise)
        d_activity = (aim - activity * d_loss) / loss - activity
        d_surplus = wanted / price - surplus * (1 + rise)
        falls = (rise, d_loss / loss, d_activity / activity, d_surplus / surplus)
        length = _REACH / max(_REACH, *(-fall.min() for fall in falls))
        price, loss = price * (1 + length * rise), loss + length * d_loss
        activity, surplus = activity + length * d_activity, surplus + length * d_surplus
    return price, activity
