"""Random numbers as pure functions of a key and an index (SplitMix64).

Each trader draws under its own key, so one trader's luck never depends on what another did.
"""

from typing import Any

import numpy as np

from folkways.engine.market.kernels.compiler import kernel


def counters(count: int) -> list[Any]:
    """0, 1, 2... as NumPy integers: numba compiles a function anew for each Python constant."""
    return list(np.arange(count, dtype=np.int64))


PRODUCTION, OFFERS, HOUSEHOLDS, TIES, MOODS, TURNOUT, SWITCHES = counters(7)


@kernel
def subkey(key: int, index: int) -> int:
    bits = np.uint64(key) + np.uint64(index + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@kernel
def draw(key: int, index: int) -> float:
    """Uniform in [0, 1)."""
    return (subkey(key, index) >> 10) / 2.0**53
