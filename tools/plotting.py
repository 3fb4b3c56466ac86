"""The figure that a command's `--plot` writes. Needs the `report` extra."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from folkways.engine.errors import InputError
from folkways.engine.libraries import PLOTS, require

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = (".png", ".svg", ".pdf")
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "font.size": 9,
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def check_drawable(path: Path) -> None:
    """Refuses now, before a long run, what `figure_at` would refuse after it."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"{path}: a plot's name must end in {', '.join(_FORMATS)}")
    require(PLOTS)


@contextmanager
def figure_at(path: Path, height: float) -> Iterator["Figure"]:
    """An empty figure, `height` inches high, which is saved when the block ends."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context(_STYLE), warnings.catch_warnings():
        # A name that the font lacks is drawn as boxes, except in an SVG, which holds it as text.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure(figsize=(9, height), layout="constrained")
        yield figure
        figure.savefig(path, dpi=90)
