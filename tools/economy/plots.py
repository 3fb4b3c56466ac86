"""Draws series by round, one panel above another. Needs the `report` extra."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from folkways.engine.market import History
from folkways.tools.plotting import figure_at

Series = Mapping[str, NDArray[Any]]

_MOST_POINTS = 1000
_SMOOTHING = 20


def overview(history: History) -> dict[str, Series]:
    return {
        "Price": history.price,
        "Supply / demand": balance(history),
        "Profit a round": {role: smooth(profit) for role, profit in history.profit.items()},
        "Traders": history.census,
    }


def price_ranges(history: History) -> dict[str, tuple[Series, Series]]:
    """The lowest and highest price of each round, for `draw` to shade in the overview."""
    return {"Price": (history.low, history.high)}


def balance(history: History) -> Series:
    return {
        good: smooth(supply) / np.maximum(smooth(history.demand[good]), 1)
        for good, supply in history.supply.items()
    }


def smooth(values: NDArray[Any]) -> NDArray[Any]:
    """The mean of the last few rounds, at each round."""
    ones = np.ones(_SMOOTHING)
    sums, counts = np.convolve(values, ones), np.convolve(np.ones(len(values)), ones)
    return (sums / counts)[: len(values)]


def draw(
    path: Path,
    rounds: NDArray[Any],
    panels: Mapping[str, Series],
    shaded: tuple[int, int] | None = None,
    ranges: Mapping[str, tuple[Series, Series]] | None = None,
) -> None:
    """`ranges` gives some panels a low and a high for each series, with a band between them."""
    every = slice(None, None, -(-len(rounds) // _MOST_POINTS))
    with figure_at(path, 0.4 + 2 * len(panels)) as figure:
        grid = figure.subplots(len(panels), sharex=True, squeeze=False)
        for axes, (title, series) in zip(grid[:, 0], panels.items(), strict=True):
            for name, values in series.items():
                (line,) = axes.plot(rounds[every], values[every], label=name, linewidth=1)
                if ranges and title in ranges:
                    low, high = (side[name][every] for side in ranges[title])
                    colour = line.get_color()
                    axes.fill_between(rounds[every], low, high, color=colour, alpha=0.2, lw=0)
            if shaded:
                axes.axvspan(*shaded, color="0.9")
            axes.set_title(title, loc="left")
            axes.margins(x=0)
            columns = 1 + len(series) // 10
            axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, ncols=columns)
        axes.set_xlabel("round")
