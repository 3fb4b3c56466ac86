"""Draws an experiment: a panel for each quantity, with its towns, means and intervals."""

from pathlib import Path
from textwrap import fill, shorten
from typing import Any

from folkways.tools.experiments.design import label, shown
from folkways.tools.experiments.quantities import Count, Quantity
from folkways.tools.experiments.results import Results, Row, per_year
from folkways.tools.experiments.wording import heading, headline
from folkways.tools.plotting import figure_at

_PANEL = 2.6  # inches
_TALLEST = 100  # inches
_MOST_IN_LEGEND = 10
_TOWN = {"marker": "o", "markersize": 5, "fillstyle": "none", "linestyle": "", "alpha": 0.5}
_MOST_TICKS = 12
_DODGE = 0.04  # of the axis, over which the series at one value are spread


def draw(results: Results, path: Path) -> None:
    """The axis is the dial with the most values. Each setting of the other dials is a series."""
    rows = results.variants
    values = {name: {shown(r.dials[name]): r.dials[name] for r in rows} for name in rows[0].dials}
    across = max(values, key=lambda name: len(values[name]), default="")
    ticks = values.get(across, {"": ""})
    numeric = all(type(each) in (int, float) for each in ticks.values())
    places = ticks if numeric else {text: place for place, text in enumerate(ticks)}
    series: dict[str, list[tuple[float, Row]]] = {}
    for row in rows:
        others = {k: v for k, v in row.dials.items() if k != across and len(values[k]) > 1}
        name = ("fresh seeds" if row.fresh else "search") if results.target else label(others)
        series.setdefault(name, []).append((places[shown(row.dials.get(across, ""))], row))
    step = _DODGE * (max(places.values()) - min(places.values()) or 1) / len(series)
    with figure_at(path, min(0.8 + _PANEL * len(results.quantities), _TALLEST)) as figure:
        figure.suptitle(
            f"{headline(results)}. Rings are towns; bars are 95% intervals of the mean."
        )
        grid = figure.subplots(len(results.quantities), sharex=True, squeeze=False)
        for axes, quantity in zip(grid[:, 0], results.quantities, strict=True):
            for number, (name, points) in enumerate(series.items()):
                shift = 0 if results.target else step * (number - (len(series) - 1) / 2)
                moved = [(place + shift, row) for place, row in points]
                _series(axes, quantity, results.days, moved, f"C{number}", name, joined=numeric)
            if (target := results.target) and target.quantity == quantity.name:
                axes.axhspan(target.low, target.high, color="0.9", zorder=0, label="target")
            if axes.dataLim.y0 == axes.dataLim.y1 == 0:
                axes.set_ylim(-0.05, 1)  # Left alone, the axis would be centred on 0.
            axes.set_title(fill(heading(quantity, results.days), 100), loc="left")
            axes.set_ylabel("a year" * isinstance(quantity, Count))
            if (results.target or len(series) > 1) and len(series) <= _MOST_IN_LEGEND:
                axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
        if not numeric or (len(places) <= _MOST_TICKS and not results.target):
            axes.set_xticks(list(places.values()), [fill(shorten(t, 90), 30) for t in places])
        if not numeric:
            axes.set_xlim(-0.5, len(places) - 0.5)
        axes.set_xlabel(across)


def _series(
    axes: Any,
    quantity: Quantity,
    days: int,
    points: list[tuple[float, Row]],
    colour: str,
    name: str,
    *,
    joined: bool,
) -> None:
    scale = per_year(1, days) if isinstance(quantity, Count) else 1
    places, means = [], []
    for place, row in sorted(points, key=lambda point: point[0]):
        towns = [scale * each for each in row.values(quantity.name).values()]
        axes.plot([place] * len(towns), towns, color=colour, **_TOWN)
        if found := row.summaries[quantity.name].aimed_at:
            places.append(place)
            means.append(found.mean)
            if found.low is not None:
                axes.plot([place, place], [found.low, found.high], "_-", color=colour, ms=9)
    axes.plot(places, means, "o-" if joined else "o", color=colour, linewidth=1, label=name)
