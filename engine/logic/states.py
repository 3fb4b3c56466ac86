"""Turns each `#state` into two predicates, the rows and `#held` of them, which a host answers."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from folkways.engine.logic.effects import ENGINE, FOREVER, FOUNDING, RELATIONS, TIMED, table_of
from folkways.engine.logic.errors import Problem
from folkways.engine.logic.kinds import misfit
from folkways.engine.logic.link import Draft, shipped_key
from folkways.engine.logic.primitives import Primitive
from folkways.engine.logic.program import HELD, Change, Row
from folkways.engine.logic.row_modes import held_primitive, stored_primitive
from folkways.engine.logic.rows import Rows, rows_run_out
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Declaration, Fact, Shape
from folkways.engine.logic.values import Values
from folkways.engine.viewpoint import Viewpoint

Supply = Callable[[str, str, Shape, Collection[Row]], tuple[Primitive, Primitive]]
"""From a state's name, table, shape and starting rows, to its primitive and that of `#held`."""


def starting_rows_only(
    name: str, table: str, shape: Shape, starting: Collection[Row]
) -> tuple[Primitive, Primitive]:
    """Where nothing happens, as in a rulebook by itself, state stays as it starts."""
    return (
        _listing(name, table, shape, starting)
        if starting
        else _empty(name, table, shape, repr(shape.default))
    )


@lru_cache(maxsize=512)
def _empty(name: str, table: str, shape: Shape, _spelling: str) -> tuple[Primitive, Primitive]:
    """The spelling tells a default of 1 from 1.0."""
    return _listing(name, table, shape, ())


def _listing(
    name: str, table: str, shape: Shape, starting: Collection[Row]
) -> tuple[Primitive, Primitive]:
    rows = Rows(shape)
    for serial, row in enumerate(starting):
        rows.add(row, serial)
    held = held_primitive(rows, table, lambda _: [(FOUNDING, FOREVER)], rows_run_out(shape))
    return stored_primitive(rows, name, table, tuple), held


@dataclass(frozen=True, slots=True)
class Host:
    """What a society gives its rules, besides the standard primitives."""

    state: Supply = starting_rows_only
    cast: Mapping[str, Any] | None = None
    """Whom each `@id` stands for. With None, an id is a plain word."""
    seed: int = 0
    """With its written keys, decides each `#chance` and `#pick`."""
    forced: dict[str, Any] = field(default_factory=dict)
    """Draws that are not left to the seed, by name, as a rule test sets them.

    For a `#chance`, True or False is its outcome, whatever its keys and probability. For a `#pick`,
    the value is the candidate that it takes; where that is no candidate, it draws as usual. The
    dict is read at each draw, so an edit needs no recompiling, and explanations say what was
    forced. It is not saved, and answers that were kept before an edit, such as a watch's, stay.
    """
    viewpoint: Viewpoint = field(default_factory=Viewpoint)
    """Whose beliefs the primitives over events show."""
    is_vetted: bool = False
    """Whether every rule and question is known to be answerable, so that none is planned ahead."""


def add_states(
    drafts: dict[str, Draft],
    changes: Iterable[Change],
    given: Collection[Fact],
    host: Host,
    values: Values,
    problems: list[Problem],
) -> None:
    """Gives each draft of a `#state` its primitive and starting rows, and adds its `#held`."""
    for key, draft in list(drafts.items()):
        declared = [d for d in draft.definitions if isinstance(d, Declaration) and d.shape]
        if not declared or not (shape := declared[0].shape):
            continue
        first = declared[0]
        for other in declared:
            if other.shape != shape:
                message = f"`{draft.name}` is declared otherwise at {first.span}"
                problems.append(Problem(other.span, message, "a `#state` has one declaration"))
        if draft.primitive and first.span.source.shipped:  # The game has taken over the reading.
            held = host.state(draft.name, table_of(first), shape, ())[1]
            drafts[HELD + key] = Draft(HELD + draft.name, held.arity, draft.shipped, held)
            continue
        if draft.primitive or any(
            isinstance(d, Declaration) and d.marks is not None for d in draft.definitions
        ):
            message = f"`{draft.name}` is already a primitive, so it cannot be a `#state`"
            hint = "`starts` and `ends` change it as it is" if draft.name in RELATIONS else ""
            problems.append(Problem(first.span, message, hint or "choose another name"))
        # Shipped facts for a name that the user has made a `#state` go on holding, as its rules do.
        facts = [
            each
            for each in draft.definitions
            if isinstance(each, Fact)
            and (first.span.source.shipped or not each.span.source.shipped)
        ]
        taken = set(facts)
        draft.definitions = [each for each in draft.definitions if each not in taken]
        draft.shape, draft.starting = shape, _starting(facts, shape, given, values, problems)
        draft.primitive, held = host.state(draft.name, table_of(first), shape, draft.starting)
        drafts[HELD + key] = Draft(HELD + draft.name, held.arity, draft.shipped, held)
    for name in {each.relation for each in changes if each.table.endswith(ENGINE)} & {*TIMED}:
        held = host.state(name, name + ENGINE, RELATIONS[name], ())[1]
        drafts[HELD + shipped_key(name, drafts)] = Draft(HELD + name, held.arity, True, held)


def _starting(
    facts: list[Fact],
    shape: Shape,
    given: Collection[Fact],
    values: Values,
    problems: list[Problem],
) -> dict[Row, Span]:
    """One row for each key: the last that is given, or else the lowest that is written."""
    by_key: dict[Row, Fact] = {}
    overriding = set(given)
    for fact in facts:
        for place, (kind, value) in enumerate(zip(shape.kinds, fact.row, strict=True), 1):
            if expected := misfit(kind, value):
                message = f"argument {place} of `{fact.name}` must be {expected}"
                problems.append(Problem(fact.span, f"{message}, not `{values.label(value)}`"))
        other = by_key.setdefault(key := fact.row[: shape.keys], fact)
        if other is not fact and (
            fact in overriding or values.order(fact.row) < values.order(other.row)
        ):
            by_key[key] = fact
    return {fact.row: fact.span for fact in by_key.values()}
