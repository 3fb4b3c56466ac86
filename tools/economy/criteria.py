"""The eight criteria by which Doran and Parberry screened random economies.

docs/sweep.md gives our reading of each. An economy is charged to the first that it fails.
"""

import numpy as np
from numpy.typing import NDArray

from folkways.engine.market import Economy, Market
from folkways.tools.economy.generator import GOODS, Recipes, as_judged, random_roles

PASSED = 0
CRITERIA = {
    1: "every good is made by some role",
    2: "every good is used by some role",
    3: "no good goes untraded in over 20% of rounds",
    4: "each good's mean volume is above 1",
    5: "price variance is 0.025 to 7.5 times the highest price",
    6: "the mean change in price, and its variance, are 0.02 to 0.9",
    7: "under 2 price inflections a round, all goods together",
    8: "the gaps between them vary by under 1.2 times the rounds",
}
_MOST_UNTRADED = 0.2
_STAGES = 4  # how often a run stops to see whether criterion 3 has failed already


def judge_batch(seed: int, numbers: range, agents: int, rounds: int) -> list[int]:
    return [judge(random_roles(seed, number), seed, agents, rounds) for number in numbers]


def judge(roles: list[Recipes], seed: int, agents: int, rounds: int) -> int:
    """The first criterion that the economy fails, or `PASSED`."""
    for criterion, side in ((1, 1), (2, 0)):
        if {good for role in roles for recipe in role for good in recipe[side]} != set(GOODS):
            return criterion
    market = Market(Economy.from_text(as_judged(roles)), agents, seed, window=1)
    prices, volumes = np.zeros((2, len(GOODS), rounds))
    for stage in range(1, _STAGES + 1):
        start, stop = market.round, rounds * stage // _STAGES
        history = market.run(stop - start)
        prices[:, start:stop] = list(history.quote.values())
        volumes[:, start:stop] = list(history.volume.values())
        if _stalls(volumes[:, :stop], rounds):
            return 3
    return judge_series(prices, volumes)


def judge_series(prices: NDArray[np.float64], volumes: NDArray[np.float64]) -> int:
    """Criteria 3 to 8, on arrays by good and round."""
    rounds = prices.shape[1]
    changes = np.diff(prices)
    inflections = [_inflections(series) for series in changes]
    held = {
        3: not _stalls(volumes, rounds),
        4: (volumes.mean(axis=1) > 1).all(),
        5: _within(prices.var(axis=1) / prices.max(axis=1), 0.025, 7.5),
        6: _within(np.array([abs(changes).mean(axis=1), changes.var(axis=1)]), 0.02, 0.9),
        7: sum(map(len, inflections)) < 2 * rounds,
        8: all(len(at) > 1 and np.diff(at).var() < 1.2 * rounds for at in inflections),
    }
    return next((criterion for criterion, holds in held.items() if not holds), PASSED)


def _stalls(volumes: NDArray[np.float64], rounds: int) -> bool:
    return bool((volumes == 0).sum(axis=1).max() > _MOST_UNTRADED * rounds)


def _within(values: NDArray[np.float64], low: float, high: float) -> bool:
    return bool(((values >= low) & (values <= high)).all())


def _inflections(changes: NDArray[np.float64]) -> NDArray[np.intp]:
    """The rounds at which the price turns. A flat stretch keeps the direction that it had."""
    moving = np.flatnonzero(changes)
    return np.compress(np.diff(np.sign(changes[moving])) != 0, moving[1:])
