"""The columns of a cast that are a `#state` about one person."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from folkways.engine.errors import unknown
from folkways.engine.logic.program import Program
from folkways.engine.logic.syntax import CastId, Shape
from folkways.engine.logic.tables import cell_value
from folkways.engine.logic.words import is_name
from folkways.engine.schema import NOBODY
from folkways.engine.sheets import Cell
from folkways.worldgen.cast.columns import Columns, as_name, each_of, spelt_as
from folkways.worldgen.cast.members import FIELDS, Member, Members


@dataclass(frozen=True, slots=True)
class StateRow:
    """A row of the `#state` called `name`. Each person in `values` is a `Member`."""

    name: str
    values: tuple[Any, ...]
    cell: Cell


def state_rows(columns: Columns, members: Members, program: Program) -> list[StateRow]:
    shapes = {
        key: each.shape for key, each in program.predicates.items() if each.shape and is_name(key)
    }

    def state_for(heading: Cell) -> str:
        name = spelt_as(heading.text, shapes)
        if name is None:
            known = [*FIELDS, *(each for each, shape in shapes.items() if _fits(shape))]
            problem = unknown("column", as_name(heading.text), known)
            declare = f"; or declare `#state {as_name(heading.text)}(person) -> word.`"
            raise heading.error(problem + declare * (not problem.endswith("?")))
        if not _fits(shapes[name]):
            raise heading.error(
                f"`{name}` cannot be a column, which takes a `#state` of a person and at most "
                "one more argument; give its rows with `#table`"
            )
        return name

    headings = [cell for name, cell in columns.headings.items() if name not in FIELDS]
    states = sorted(
        zip(each_of(headings, state_for), (each.place for each in headings), strict=True)
    )

    def rows_of(member: Member) -> list[StateRow]:
        return [
            StateRow(name, (member, *rest), cell)
            for name, place in states
            if (cell := columns.sheet.cell(member.row, place))
            for rest in _rests(cell, shapes[name], members)
        ]

    return [row for rows in each_of(members.in_order, rows_of) for row in rows]


def _fits(shape: Shape) -> bool:
    kinds = shape.kinds
    return kinds[: shape.keys][:1] == ("person",) and len(kinds) <= 2 and "event" not in kinds


def _rests(cell: Cell, shape: Shape, members: Members) -> Iterator[tuple[Any, ...]]:
    """What follows the person, in each row that the cell stands for."""
    if len(shape.kinds) == 1:
        yield from [()] * cell.yes()
        return
    kind = shape.kinds[1]
    items = cell.items(";," if kind == "word" and not shape.valued else ";")
    if shape.valued and len(items) > 1:
        raise cell.error("this `#state` has one value for each person, and not a list")
    yield from ((_value(item, kind, members),) for item in items)


def _value(cell: Cell, kind: str, members: Members) -> Any:
    if kind == "number":
        return cell.number()
    if kind == "person":
        return NOBODY if cell.text.lower() == NOBODY else members.find(cell)
    value = cell_value(cell)
    if kind == "any":
        return members.find(cell) if type(value) is CastId else value
    if type(value) is not str:
        raise cell.error(f"expected a word, but found `{cell.text}`")
    # A rule cannot write a bare word with a capital, so one here is the spreadsheet's habit.
    return value.lower() if is_name(cell.text) else value
