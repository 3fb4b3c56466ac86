"""Assembles the page.

Text from a save reaches it in two ways only: through the template, which escapes it, and as JSON,
which the scripts put into text nodes. The page's policy lets nothing but its own script run, and
lets it fetch nothing.
"""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from folkways.engine import Society, World
from folkways.engine.collector import building
from folkways.tools.report.charts import census, market_charts
from folkways.tools.report.feelings import Feelings
from folkways.tools.report.feuds import Feuds
from folkways.tools.report.people import Opinions, everyone, stored_rows
from folkways.tools.report.record import Record

_SCRIPTS = (
    "town", "visits", "charts", "tree", "opinions", "state", "lists", "events", "timeline",
    "causes", "stories", "feuds", "views",
)  # fmt: skip


@building()
def render(society: Society, *, late_chronicle: bool = False) -> str:
    """A `late_chronicle` was begun just now, so the page says that it lacks what was forgotten."""
    world = society if isinstance(society, World) else None
    feelings = Feelings(society)
    record = Record(society, feelings, from_the_start=not late_chronicle)
    feuds = Feuds(society, feelings, record).gather()
    record.include(deed for feud in feuds for deed in feud["deeds"] + feud["aftermath"])
    opinions = Opinions(society.view, record.shown).gather()
    charts = market_charts(world) if world else []
    script = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return environment.from_string(_asset("page.html")).render(
        title=world.setting if world else "A society",
        day=society.day,
        totals=[
            (len(society.people), "person", "people"),
            (sum(map(len, opinions["opinions"])), "relationship", "relationships"),
            (len(feelings.grudges), "grudge", "grudges"),
            (len(feuds), "feud", "feuds"),
        ],
        charts=charts,
        census=census(world) if world else [],
        town={
            "day": society.day,
            "people": everyone(society),
            "feuds": feuds,
            "harms": sorted(map(str, feelings.harms)),
            "wrongs": sorted(map(str, feelings.wrongs)),
            "state": stored_rows(society),
            "plots": [chart.plot for chart in charts if chart.plot],
            **record.gather(),
            **opinions,
        },
        style=_asset("page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
