"""Draws series by round, one panel above another. Needs the `report` extra."""

import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from folkways.engine.errors import InputError
from folkways.engine.market import History

Series = Mapping[str, NDArray[Any]]

_FORMATS = (".png", ".svg", ".pdf")
_MOST_POINTS = 1000
_SMOOTHING = 20
_STYLE: dict[Any, Any] = {"text.parse_math": False, "font.size": 9, "svg.fonttype": "none"}


def check_drawable(path: Path) -> None:
    """Refuses now, before a long run, what `draw` would refuse after it."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"{path}: a plot's name must end in {', '.join(_FORMATS)}")
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise InputError(
            'plots need matplotlib: in the Folkways folder, run pip install ".[report]"'
        ) from None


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
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    every = slice(None, None, -(-len(rounds) // _MOST_POINTS))
    with rc_context(_STYLE), warnings.catch_warnings():
        # A name that the font lacks is drawn as boxes, except in an SVG, which holds it as text.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure(figsize=(9, 0.4 + 2 * len(panels)), layout="constrained")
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
            axes.spines[["top", "right"]].set_visible(False)
            axes.margins(x=0)
            columns = 1 + len(series) // 10
            axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False, ncols=columns)
        axes.set_xlabel("round")
        figure.savefig(path, dpi=90)
