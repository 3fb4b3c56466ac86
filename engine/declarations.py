"""Brings a society's tables into line with what its rules declare, when the rules are loaded."""

from collections.abc import Collection, Mapping

from folkways.engine.acts.changes import hint_for
from folkways.engine.acts.effects import RowEffect, StartRow
from folkways.engine.acts.membership import was_removed
from folkways.engine.acts.reasons import place_of
from folkways.engine.answers import Misfit
from folkways.engine.domains import market_state
from folkways.engine.logic import Bundle, Problem, RuleError
from folkways.engine.logic.effects import ENGINE
from folkways.engine.logic.link import APART
from folkways.engine.logic.program import HELD, states
from folkways.engine.logic.source import whole
from folkways.engine.logic.syntax import Const, Shape
from folkways.engine.parts import Parts
from folkways.engine.questions import Question
from folkways.engine.schema import NOBODY
from folkways.engine.state.contributions import Cell, Contents, Row, Source
from folkways.engine.state.table import Table, events_kept_by


def adopt_tables(parts: Parts) -> dict[str, Table]:
    """Puts in use a table for each `#state` in the rules. Returns those that were in use."""
    _check_market_effects(parts)
    held = (each for key, each in parts.book.program.predicates.items() if key.startswith(HELD))
    names = [each.primitive.table or "" for each in held if each.primitive]
    return parts.state.facts.adopt([name for name in names if not name.endswith(ENGINE)])


def begin(parts: Parts) -> None:
    """For a new society, once its people are there: applies every starting row."""
    write_starting_facts(parts)
    found(parts)
    _see_triggers(parts)
    parts.judge.chronicler.follow_rules()


def follow_reload(parts: Parts, old: Bundle, lose_state: bool) -> None:
    """If it raises, the tables are as they were."""
    with parts.state.trail.all_or_nothing():
        before, tables = adopt_tables(parts), parts.state.facts.tables
        kept = [name for name, table in before.items() if tables.get(name) is table]
        held = {name: table.contents() for name, table in before.items() if name not in kept}
        resume(parts, held, old, lose_state=lose_state, kept=kept)


def resume(
    parts: Parts,
    held: Mapping[str, Contents],
    old: Bundle,
    *,
    lose_state: bool,
    kept: Collection[str] = (),
) -> None:
    """Fills the tables with what was `held` under the `old` rules, whose events are held still.

    A table that is neither among those nor `kept` is new, and gets its starting rows.
    """
    tables, losses, started = parts.state.facts.tables, [], {*kept}
    for name, contents in held.items():
        table = tables.get(name)
        fitting = _fitting(parts, contents, table.shape) if table else None
        # A game that replaces a shipped setting's rules never declared that setting's state.
        goes_with_its_file = table is None and name.endswith(APART)
        lost = len(contents.cells) - len(fitting.cells if fitting else ())
        if lost and not goes_with_its_file:
            losses.append(_loss(parts, name, lost))
        if table and fitting:
            table.fill(fitting)
            started.add(name)
        if fitting is not contents:
            for number in events_kept_by(fitting) if fitting else ():
                parts.state.events.hold(number)
            for number in events_kept_by(contents):
                parts.state.events.release(number)
    if losses and not lose_state:
        raise RuleError(*losses)
    new = parts.book.bundle
    with parts.limited("the starting rows"):
        if fresh := [name for name in tables if name not in started and not name.endswith(ENGINE)]:
            write_starting_facts(parts, fresh)
            found(parts, fresh)
        if new is not old and new.files != old.files:
            _see_triggers(parts)
    with parts.limited("the chronicle", len(parts.state.events.events)):
        parts.judge.chronicler.follow_rules()


def write_starting_facts(parts: Parts, tables: Collection[str] | None = None) -> None:
    """For some tables, or for all. It goes before `found`, whose rules see the facts."""
    wanted = parts.state.facts.tables if tables is None else tables
    parts.apply(parts.judge.judge_changes(lambda: _starting_facts(parts, wanted), []))


def found(parts: Parts, tables: Collection[str] | None = None) -> None:
    """Applies the `founding` rules for some tables, or for all and the engine's own relations."""
    judge, left_out = parts.judge, list[str]()
    with parts.limited("the starting rows"):
        effects = judge.judge_changes(lambda: judge.changes.at_founding(tables, left_out), left_out)
    parts.apply(effects, left_out)


def _check_market_effects(parts: Parts) -> None:
    """Refuses a wrong trade, good or number now, and not on the day that its event happens."""
    problems, declared = [], states(parts.book.program)
    for rule in parts.book.program.rules:
        change = rule.change
        if not (change and market_state(change.table) and (shape := declared[change.table].shape)):
            continue
        checks = parts.judge.kinds.of_table(change.table, shape.kinds)
        for place, term in enumerate(rule.head[1 : 1 + change.width]):
            try:
                if isinstance(term, Const) and place not in change.blanks:
                    checks[place](term.value)
            except Misfit as misfit:
                message = f"`{change.relation}` needs {misfit} here, not `{term.span.text}`"
                problems.append(Problem(term.span, message))
    if problems:
        raise RuleError(*problems)


def _starting_facts(parts: Parts, tables: Collection[str]) -> list[RowEffect]:
    """A key that has a value already, as from a cast's spreadsheet, keeps it."""
    state, book = parts.state, parts.book
    effects: list[RowEffect] = []
    for name, predicate in states(book.program).items():
        table = state.facts.tables[name]
        checks = parts.judge.kinds.of_table(name, table.shape.kinds)
        for written, span in predicate.starting.items() if name in tables else ():
            if any(was_removed(value, state, book) for value in written):
                continue
            row = []
            for kind, check, value in zip(table.shape.kinds, checks, written, strict=True):
                try:
                    row.append(check(value))
                except Misfit as misfit:
                    message = f"`{predicate.name}` needs {misfit} here, not `{book.label(value)}`"
                    raise RuleError.at(span, message, hint_for(value, misfit, book)) from None
                if kind == "person" and value != NOBODY:
                    state.join(value)
            if tuple(row[: table.shape.keys]) not in table.cells:
                source = Source(
                    state.day, rule=place_of(span.source.portable or span.file, span.line)
                )
                effects.append(StartRow(name, tuple(row), source, None))
    return effects


def _see_triggers(parts: Parts) -> None:
    defined = parts.book.defines("triggers" + APART, 3)
    parts.state.facts.see_triggers(Question(parts.book, "triggers").ask() if defined else ())


def _fitting(parts: Parts, contents: Contents, shape: Shape) -> Contents | None:
    """What a table of this shape can keep. None if it is another table in all but name."""
    old = contents.shape
    if (old.kinds, old.valued) == (shape.kinds, shape.valued):
        return contents
    if (len(old.kinds), old.valued) != (len(shape.kinds), shape.valued):
        return None

    def fits(row: Row) -> bool:
        return all(map(parts.judge.kinds.fits, shape.kinds, row))

    def whole_cell_fits(cell: Cell) -> bool:
        rows = [(*cell.row[: shape.keys], each.value) for each in cell.layers]
        addable = not cell.additions or shape.kinds[-1] == "number"
        return addable and all(map(fits, [cell.row, *rows]))

    cells = [each for each in contents.cells if whole_cell_fits(each)]
    endings = [each for each in contents.endings if fits(each.row)]
    return Contents(shape, contents.latest_serial, cells, endings, ())


def _loss(parts: Parts, table: str, count: int) -> Problem:
    name, predicate = table.partition("@")[0], states(parts.book.program).get(table)
    rows = f"{count:,} row{'s' * (count != 1)} of `{name}`"
    hint = "put the declaration back as it was, or agree to the loss with lose_state=True"
    if predicate is None:
        return Problem(
            whole("<rules>"), f"these rules would lose {rows}, which they do not declare", hint
        )
    span = next(each.span for each in predicate.declarations if each.shape)
    return Problem(span, f"this declaration has changed, and would lose {rows}", hint)
