"""Prices and the census of roles, drawn as SVG images that the page holds within itself."""

from base64 import b64encode
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from itertools import cycle
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from folkways.engine import World

_COLOURS = ("#2f6f8f", "#c9822b", "#4c8a5a", "#b5403a", "#7a5c9e", "#8a6d4b", "#c76f9b", "#5d6670")
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "folkways",
    "font.size": 9,
    "font.sans-serif": ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"],
    "axes.edgecolor": "#cfc8ba",
    "axes.labelcolor": "#6f695e",
    "xtick.color": "#6f695e",
    "ytick.color": "#6f695e",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "ytick.major.size": 0,
}


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    image: str | None
    """A data URL; None before the market's first round."""
    key: list[tuple[str, str, str]]
    """The name, colour and latest value of each line."""
    plot: dict[str, Any] | None = None
    """What the page needs to give the values under the pointer: where the axes lie in the image,
    as fractions from its top left; their ranges; the first day; and the values of each line."""


def market_charts(world: World) -> list[Chart]:
    market, history = world.market, world.market.history
    prices = {good: f"{market.price(good):.2f}" for good in market.economy.goods}
    traders = {role: f"{count:,}" for role, count in market.census().items()}
    days = history.rounds + 1
    return [
        _chart("Prices", days, history.quote, prices, decimals=2),
        _chart("Traders by role", days, history.census, traders, decimals=0),
    ]


def census(world: World) -> list[tuple[str, int]]:
    """How many hold each role today, posts outside the market included; the commonest first."""
    counts = Counter(person.role for person in world.people if person.role)
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _chart(
    title: str, days: Any, series: Mapping[str, Any], latest: Mapping[str, str], decimals: int
) -> Chart:
    colours = dict(zip(latest, cycle(_COLOURS), strict=False))
    key = [(name, colours[name], value) for name, value in latest.items()]
    if not len(days):
        return Chart(title, None, key)
    with rc_context(_STYLE):
        figure = Figure(figsize=(3.7, 2.2), layout="constrained")
        axes = figure.subplots()
        marker = "o" if len(days) == 1 else ""
        for name, values in series.items():
            axes.plot(days, values, color=colours[name], linewidth=1.2, marker=marker)
        axes.set_xlabel("day")
        axes.set_ylim(bottom=0)
        axes.margins(x=0)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=not decimals))
        axes.grid(axis="y", color="#ebe6db")
        svg = BytesIO()
        figure.savefig(svg, format="svg", transparent=True, metadata={"Date": None})
    box = axes.get_position()
    plot = {
        "box": [round(float(each), 4) for each in (box.x0, 1 - box.y1, box.width, box.height)],
        "days": [float(each) for each in axes.get_xlim()],
        "top": float(axes.get_ylim()[1]),
        "first": int(days[0]),
        "decimals": decimals,
        "lines": [
            (name, colours[name], [round(each, decimals) for each in values.tolist()])
            for name, values in series.items()
        ],
    }
    image = f"data:image/svg+xml;base64,{b64encode(svg.getvalue()).decode()}"
    return Chart(title, image, key, plot)
