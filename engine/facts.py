"""`society.facts`: how a game writes the rows that effects write."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from folkways.engine import arguments
from folkways.engine.acts.effects import EndRow, RowEffect, StartRow
from folkways.engine.acts.learning import is_belief
from folkways.engine.answers import Misfit
from folkways.engine.errors import InputError, unknown
from folkways.engine.locking import all_locked
from folkways.engine.logic.effects import BELIEFS, ENGINE, RELATIONS, STOCK
from folkways.engine.logic.program import states
from folkways.engine.logic.syntax import Shape
from folkways.engine.parts import Parts
from folkways.engine.schema import NOBODY
from folkways.engine.state.contributions import Row, Source
from folkways.engine.state.events import Event


@all_locked
class FactWriter:
    """Each call is all or nothing, raises no event of its own, and takes effect at once.

    `name` is that of a `#state`. `add` and `remove` also take the engine's own relations.
    """

    def __init__(self, parts: Parts, check_person: Callable[[str, Any], None]) -> None:
        self._parts, self._state, self._lock = parts, parts.state, parts.state.lock
        self._check_person = check_person
        self._tables: tuple[object, dict[str, tuple[str, Shape]]] = (None, {})

    def add(self, name: str, /, *row: Hashable, days: float | None = None) -> None:
        """Starts a row, for good or for some days, as `starts` does."""
        table, shape = self._find(name)
        if days is not None and table == STOCK:
            raise InputError("goods change hands for good, so `stock` takes no `days`")
        checked = self._checked(name, shape, row)
        start = StartRow(table, checked, Source(self._state.day), self._state.expiry(days))
        self._write(shape, [start])

    def remove(self, name: str, /, *row: Hashable) -> None:
        """Ends a row, if it holds, as `ends` does. A key alone ends whatever value it has."""
        table, shape = self._find(name)
        checked = self._checked(name, shape, row, key_will_do=True)
        self._write(shape, [EndRow(table, checked, Source(self._state.day))])

    def replace(self, name: str, rows: Iterable[Any], /) -> None:
        """Makes these the only rows, for good. Where a row has one argument, it may be bare."""
        table, shape = self._find(name)
        if table.endswith(ENGINE):
            raise InputError(
                f"`replace` is for a `#state`: change `{name}` with `add` and `remove`"
            )
        if table == BELIEFS:
            raise InputError("people respond to each belief: change them with `add` and `remove`")
        wanted: dict[Row, Row] = {}
        for given in arguments.several("rows", rows):
            is_row = isinstance(given, tuple | list) and (len(shape.kinds) != 1 or len(given) == 1)
            row = self._checked(name, shape, given if is_row else (given,))
            if wanted.setdefault(key := row[: shape.keys], row) != row:
                raise InputError(f"`{name}` is given two values for {self._parts.book.label(key)}")
        stored, source = self._state.facts.tables[table], Source(self._state.day)
        self._refuse_on_trial()
        self._state.events.put_off_forgetting()  # Applying the new rows resumes it.
        for key, cell in list(stored.cells.items()):
            if (
                wanted.get(key) == cell.row
                and not cell.additions
                and cell.layers[-1].expires is None
            ):
                del wanted[key]
            else:
                stored.end(key, None)
        self._write(shape, [StartRow(table, row, source, None) for row in wanted.values()])

    def _write(self, shape: Shape, changes: Sequence[RowEffect]) -> None:
        self._refuse_on_trial()
        parts, left_out = self._parts, list[str]()
        if not changes or not (changes[0].table.endswith(ENGINE) or is_belief(changes[0])):
            parts.apply(self._admitting(shape, changes))
            return
        with parts.limited("this change"):
            effects = parts.judge.judge_changes(
                lambda: self._admitting(shape, changes), left_out, by_game=True
            )
        # A belief that is started can still have a reaction to it scaled away.
        if left_out and not any(isinstance(e, RowEffect) and is_belief(e) for e in effects):
            raise InputError(left_out[0].partition(": ")[2])
        parts.apply(effects, left_out)
        parts.news.deliver()

    def _admitting(self, shape: Shape, changes: Sequence[RowEffect]) -> Sequence[RowEffect]:
        """In an open society, those whom a new row names join."""
        for each in () if self._parts.judge.closed else changes:
            for kind, value in zip(shape.kinds, each.row, strict=False):
                if kind == "person" and value != NOBODY and isinstance(each, StartRow):
                    self._state.join(value)
        return changes

    def _checked(
        self, name: str, shape: Shape, row: Sequence[Any], *, key_will_do: bool = False
    ) -> Row:
        if len(row) != len(shape.kinds) and not (key_will_do and len(row) == shape.keys):
            kinds = ", ".join(shape.kinds)
            raise InputError(f"a row of `{name}` is ({kinds}), and {tuple(row)!r:.200} is not")
        checks, checked = self._parts.judge.kinds.of_table(self._find(name)[0], shape.kinds), []
        for place, (kind, value) in enumerate(zip(shape.kinds, row, strict=False)):
            if kind == "person" and place >= shape.keys and (value is None or value == NOBODY):
                value = NOBODY
            elif kind == "person":
                self._check_person(name, value)
            try:
                checked.append(
                    checks[place](value.id if type(value) is Event and kind == "event" else value)
                )
            except Misfit as misfit:
                problem = f"argument {place + 1} of `{name}` must be {misfit}, not {value!r:.200}"
                raise InputError(problem) from None
        return tuple(checked)

    def _find(self, name: str) -> tuple[str, Shape]:
        """The user's own state of that name, or else a module's, or else the engine's relation."""
        program, tables = self._parts.book.program, self._tables[1]
        if self._tables[0] is not program:
            tables = {each: (each + ENGINE, shape) for each, shape in RELATIONS.items()}
            for table, each in sorted(states(program).items(), reverse=True):
                tables[each.name] = table, self._state.facts.tables[table].shape
            self._tables = program, tables
        if arguments.text("name", name) not in tables:
            raise InputError(f"{unknown('state', name, tables)} (declare one with `#state`)")
        return tables[name]

    def _refuse_on_trial(self) -> None:
        if self._state.trail.trials:
            raise InputError("a primitive cannot write facts while an event is being judged")
