"""The rows of a spreadsheet of ties: who is linked to whom, and what they feel at the start."""

from dataclasses import dataclass, field
from functools import partial

from folkways.engine.amounts import LARGEST
from folkways.engine.errors import unknown
from folkways.engine.logic.words import is_name
from folkways.engine.schema import MAX_DAYS
from folkways.engine.sheets import Cell, Row
from folkways.worldgen.cast.columns import Columns, as_name, each_of, number_in, on_one_line
from folkways.worldgen.cast.members import Member, Members

COLUMNS = ("who", "toward", "link", "feels", "days", "because")
_FAMILY_TREE = ("parent", "child", "spouse")


@dataclass(frozen=True, slots=True)
class Tie:
    """A side that is None is the player. With no `days`, the link and the feeling last for good."""

    who: Member | None
    toward: Member | None
    link: str
    feels: float
    days: float | None
    because: str
    row: Row = field(repr=False)


def read_ties(columns: Columns, members: Members) -> list[Tie]:
    """In an order that does not depend on that of the rows. Raises `SettingError`."""

    def check_heading(name: str) -> None:
        if name not in COLUMNS:
            raise columns.headings[name].error(unknown("column", name, COLUMNS))

    each_of(columns.headings, check_heading)
    if "toward" not in columns.headings:
        raise columns.headings["who"].error("a column `toward` must go with this one")
    places = {member: place for place, member in enumerate((None, *members.in_order))}
    return sorted(
        each_of(columns.sheet.rows, partial(_tie, columns, members)),
        key=lambda t: (places[t.who], places[t.toward], t.link, t.feels, t.days or 0, t.because),
    )


def _tie(columns: Columns, members: Members, row: Row) -> Tie:
    who, toward, link, feels, days, because = (columns.cell(row, name) for name in COLUMNS)
    sides = _side(who, members), _side(toward, members)
    if sides[0] is sides[1]:
        raise toward.error("nobody has a tie with themselves")
    if not (link or feels):
        raise who.error("this tie has neither a `link` nor a number under `feels`")
    if as_name(link.text) in _FAMILY_TREE:
        raise link.error("family goes in the cast's columns `parents` and `spouse`")
    if link and not is_name(as_name(link.text)):
        raise link.error("expected one word, such as `friend`; give each link a row")
    lasts = number_in(days, 1, MAX_DAYS) if days.text.lower() not in ("", "forever") else None
    delta = number_in(feels, -LARGEST) if feels else 0
    return Tie(*sides, as_name(link.text), delta, lasts, on_one_line(because.text), row)


def _side(cell: Cell, members: Members) -> Member | None:
    if not cell:
        raise cell.error("this cell needs the id of one of the cast")
    is_player = cell.text.lower() == "player" and not members.named(cell)
    return None if is_player else members.find(cell)
