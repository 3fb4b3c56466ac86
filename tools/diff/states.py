"""The rows of each `#state` as they would be once a save was loaded under some version."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache

from folkways.engine import Rulebook, Society
from folkways.engine.logic import Bundle
from folkways.engine.logic.effects import ENGINE
from folkways.engine.logic.primitives import Primitive
from folkways.engine.logic.program import HELD, Predicate, Row, call_text, states
from folkways.engine.logic.row_modes import held_primitive, stored_primitive
from folkways.engine.logic.rows import Rows, rows_run_out
from folkways.engine.logic.syntax import Shape
from folkways.tools.console.subject import Subject

_EXAMPLES = 3


@dataclass(frozen=True, slots=True)
class Redeclared:
    """A `#state` whose declaration or starting facts differ. One that is absent is ""."""

    state: str
    before: str
    after: str
    lost: int
    examples: list[str]
    """Of the rows that would be lost."""


def book_for(society: Society, bundle: Bundle) -> Rulebook:
    """These rules over the society as it is, with its seed and cast. The society is unchanged.

    A state that they declare as the save does is read from the save. For any other, the rules are
    loaded for a moment, and its rows are copied.
    """
    saved = society.rules
    shapes = {table: each.shape for table, each in states(saved.program).items()}

    @cache
    def copies() -> dict[str, dict[Row, list[Row]]]:
        with society.supposing():
            saved.reload(bundle=bundle, lose_state=True)
            return {table: held_rows(saved, each) for table, each in states(saved.program).items()}

    def supply(
        name: str, table: str, shape: Shape, starting: Collection[Row]
    ) -> tuple[Primitive, Primitive]:
        if table.endswith(ENGINE) or shapes.get(table) == shape:
            return saved.host.state(name, table, shape, starting)
        rows, held = Rows(shape), copies().get(table, {})
        for serial, row in enumerate(held):
            rows.add(row, serial)
        return (
            stored_primitive(rows, name, table, lambda: society.view.members),
            held_primitive(rows, table, held.__getitem__, rows_run_out(shape)),
        )

    host = replace(saved.host, state=supply)
    return Rulebook(bundle, primitives=saved.primitives, standard=saved.standard, host=host)


def held_rows(book: Rulebook, state: Predicate) -> dict[Row, list[Row]]:
    """Each stored row, with the event and the days left of each contribution to it."""
    held: dict[Row, list[Row]] = {}
    for row in book.relation(HELD + state.key)():
        if row[-1] != 0:
            held.setdefault(row[:-2], []).append(row[-2:])
    return held


def redeclared(old: Rulebook, new: Rulebook, town: Subject) -> Iterator[Redeclared]:
    earlier, later = states(old.program), states(new.program)
    for table, state in (earlier | later).items():
        before, after = earlier.get(table), later.get(table)
        if before and after and before.shape == after.shape:
            if before.starting.keys() != after.starting.keys():
                yield Redeclared(state.name, _declared(before), _declared(after), 0, [])
            continue
        kept = held_rows(new, after) if after else {}
        lost = [row for row in (held_rows(old, before) if before else ()) if row not in kept]
        examples = [call_text(state.name, map(town.show, row)) for row in lost[:_EXAMPLES]]
        yield Redeclared(state.name, _declared(before), _declared(after), len(lost), examples)


def _declared(state: Predicate | None) -> str:
    if state is None or (shape := state.shape) is None:
        return ""
    value = f" -> {shape.kinds[-1]}" if shape.valued else ""
    default = "" if shape.default is None else f" = {shape.default}"
    return f"#state {call_text(state.name, shape.kinds[: shape.keys])}{value}{default}."
