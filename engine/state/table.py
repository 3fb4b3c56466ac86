"""The rows of one `#state`, and the only code that changes them."""

import sys
from collections.abc import Callable, Iterable
from operator import attrgetter, itemgetter
from typing import Any, Protocol

from folkways.engine.logic.effects import FOREVER, FOUNDING
from folkways.engine.logic.rows import Rows, rows_run_out
from folkways.engine.logic.syntax import Shape
from folkways.engine.schema import NO_EVENT
from folkways.engine.state.calendar import Calendar
from folkways.engine.state.changes import ChangeRecord
from folkways.engine.state.contributions import (
    Cell,
    Contents,
    Contribution,
    Contributions,
    Ending,
    Row,
    Source,
    has_expiry,
    outlasts,
    total,
    with_addition,
)
from folkways.engine.state.events import EventLog
from folkways.engine.state.trail import Trail

ENDING_MEMORY = 365
"""For how many days `why_not` can say what ended a row."""

Due = tuple[str, Row]
"""A table's name and a key, for a day on which something about it may run out."""

_BY_SERIAL, _VALUE = attrgetter("serial"), itemgetter(0)
_new = tuple.__new__  # Skips a named tuple's Python constructor.


def topic_of(table: str) -> str:
    """The topic under which a table's changes are noted, each by its key."""
    return f"state {table}"


def events_kept(shape: Shape, key: Row, contribution: Contribution) -> list[int]:
    """The event behind a contribution, and those among its arguments."""
    kept = [] if contribution.source.event is None else [contribution.source.event]
    if "event" in shape.kinds:
        for kind, value in zip(shape.kinds, (*key, contribution.value), strict=False):
            if kind == "event" and type(value) is int:
                kept.append(value)
    return kept


def events_kept_by(contents: Contents) -> list[int]:
    """What `events_kept` gives for every contribution that the contents hold."""
    shape, cells, run_out = contents.shape, contents.cells, contents.run_out
    held = [(row, each) for row, _, layers, additions in cells for each in layers + additions]
    held += [(ending.row, ending.started) for ending in run_out]
    kept = [event for _, each in held if (event := each.source.event) is not None]
    for place, kind in enumerate(shape.kinds):
        if kind == "event":
            in_key = place < shape.keys
            values = [row[place] if in_key else each.value for row, each in held]
            kept += [value for value in values if type(value) is int]
    return kept


class Dated(Protocol):
    day: int


class Table:
    """On trial, only the rows change: no day passes, and no event is forgotten."""

    def __init__(
        self,
        name: str,
        shape: Shape,
        trail: Trail,
        changes: ChangeRecord,
        events: EventLog,
        calendar: Calendar[Due],
        forgetting: Calendar[Due],
    ) -> None:
        self.name, self.shape = name, shape
        self.rows = Rows(shape)
        self.cells: dict[Row, Cell] = {}
        """By key, in no fixed order."""
        self.endings: dict[Row, Ending] = {}
        """The latest of each key. It says nothing about a row that has since started again."""
        self.run_out = rows_run_out(shape)
        """What ran out this morning, until the triggers have seen it."""
        self.endings_today: list[Ending] = []
        """The endings behind those rows."""
        self._covering: set[Row] = set()
        """The keys that have more than one layer."""
        self._sole: dict[int, Row] | None = None
        self._keys, self._latest_serial = shape.keys, 0
        self._trail, self._events = trail, events
        self._calendar, self._forgetting = calendar, forgetting
        self._changed = changes.log(topic_of(name))

    def start(self, row: Row, expires: int | None, source: Source) -> None:
        """Makes a row hold, over any other value of its key, and clears the key's additions."""
        key, value = (row[:-1], row[-1]) if self.shape.valued else (row, True)
        new, old = _new(Contribution, (value, expires, source)), self.cells.get(key)
        if old is None:
            self._write(key, (new,), (), (new,), ())
        elif (
            old.layers
            and old.layers[-1].value == value
            and not outlasts(expires, old.layers[-1][1])
        ):
            if old.additions:
                self._write(key, old.layers, (), (), old.additions)
        else:
            beneath = tuple([each for each in old.layers if outlasts(each.expires, expires)])
            dropped = (*old.layers[len(beneath) :], *old.additions)
            self._write(key, (*beneath, new), (), (new,), dropped)

    def add(self, key: Row, amount: float, expires: int | None, source: Source) -> None:
        new, old = _new(Contribution, (amount, expires, source)), self.cells.get(key)
        if old is None:
            self._write(key, (), (new,), (new,), ())
        else:
            additions, merged = with_addition(old.additions, new)
            whole = type(amount) is int and type(old.row[-1]) is int  # So no pass over the rest.
            row = (*key, old.row[-1] + amount) if whole else None
            self._write(key, old.layers, additions, (new,), merged, row=row)

    def end(self, row: Row, source: Source | None) -> None:
        """Ends a row, which uncovers any value beneath; or, given just a key, all its values.

        With no `source`, nothing is remembered of how it ended.
        """
        key = row[: self._keys]
        old = self.cells.get(key)
        if old is None:
            return
        layers: Contributions = ()
        if len(row) > len(key) and row == old.row:
            layers = tuple([each for each in old.layers[:-1] if each.value != row[-1]])
        elif len(row) > len(key):
            layers = tuple([each for each in old.layers if each.value != row[-1]])
            if len(layers) == len(old.layers):
                return
        kept = set(map(id, layers))
        dropped = [each for each in (*old.layers, *old.additions) if id(each) not in kept]
        self._write(key, layers, (), (), dropped)
        if source is None and key in self.endings:
            self._trail.pop(self.endings, key)
        elif source and not self._trail.trials and old.row not in self.rows.serials:
            started = (old.additions or old.layers)[-1]
            self._remember(key, Ending(old.row, old.serial, source.day, started, source))

    def expire(self, key: Row, today: int) -> None:
        """Removes what has run out of one key."""
        old = self.cells.get(key)
        if old is None:
            return
        due: list[Contribution] = []
        layers, additions = _lasting(old.layers, today, due), _lasting(old.additions, today, due)
        if not due:
            return
        if not self._trail.trials:
            for each in due:
                ending = _new(Ending, (old.row, old.serial, today, each, None))
                self._hold(key, each)
                self._show_run_out(ending)
            self._remember(key, ending)
        # The serial stays, so that the order in which keys expire can have no effect.
        self._write(key, layers, additions, (), due, old.serial)

    def forget_run_out(self, most: int = sys.maxsize) -> int:
        """Forgets up to so many of the `endings_today`. Returns how many it forgot."""
        kept = max(len(self.endings_today) - most, 0)
        if endings := self.endings_today[kept:]:
            del self.endings_today[kept:]
            self._trail.on_undo(self.endings_today.extend, endings)
        for ending in endings:
            key, row = ending.row[: self._keys], _as_run_out(ending)
            if (serial := self.run_out.serials.get(row)) is not None:
                self.run_out.remove(row)
                self._trail.on_undo(self.run_out.add, row, serial)
                self._note(key)
            self._release(key, ending.started)
        return len(endings)

    def forget_ending(self, key: Row, today: int) -> None:
        """Forgets how a key's row ended if that is too old, or else comes back to it later."""
        if (ending := self.endings.get(key)) is None:
            return
        if ending.day + ENDING_MEMORY <= today:
            self._trail.pop(self.endings, key)
        else:
            self._forgetting.add(ending.day + ENDING_MEMORY, (self.name, key))

    def drop_rows_naming(self, named: Callable[[Row], bool]) -> None:
        """Leaves no trace of a row, or a covered value, that is `named`."""
        for key, cell in list(self.cells.items()):
            if named(key):
                self.end(key, None)
            elif self.shape.valued and (
                dropped := [e for e in cell.layers if named((*key, e.value))]
            ):
                layers = tuple([each for each in cell.layers if each not in dropped])
                self._write(key, layers, cell.additions, (), dropped, cell.serial)
        for key in [key for key, ending in self.endings.items() if named(ending.row)]:
            self._trail.pop(self.endings, key)
        if any(named(ending.row) for ending in self.endings_today):
            others = [ending for ending in self.endings_today if not named(ending.row)]
            for ending in others:
                self._hold(ending.row[: self._keys], ending.started)
            self.forget_run_out()
            for ending in others:
                self._show_run_out(ending)

    def contributions(self, now: Dated) -> Callable[[Row], Iterable[Row]]:
        """A function from a stored row, to the event and the days left of each that counts."""
        cells, keys = self.cells, self._keys

        def held(row: Row) -> Iterable[Row]:
            _, _, layers, additions = cells[row[:keys]]
            if additions:
                return [_shown(each, now.day) for each in (*layers[-1:], *additions)]
            _, expires, source = layers[-1]
            days = FOREVER if expires is None else expires - now.day
            return ((source.event or _event_shown(source), days),)

        return held

    def sole_contributions(self) -> dict[int, Row]:
        """For a state that cannot be added to: each row's event and expiry, by its serial.

        It is kept from the first call on.
        """
        if self._sole is None:
            self._sole = {cell.serial: _sole(cell) for cell in self.cells.values()}
        return self._sole

    def rows_like(self, pattern: Row, blanks: tuple[int, ...]) -> list[Row]:
        """The rows, covered ones included, that equal the pattern but at its `blanks`."""
        given = tuple([place for place in range(len(pattern)) if place not in blanks])
        fixed = tuple([place for place in given if place < self._keys])
        if fixed and self._covering:
            alike = self.rows.matching(fixed, [pattern[place] for place in fixed])
            keys = [row[:-1] for row in alike if row[:-1] in self._covering]
        else:
            keys = sorted(self._covering, key=lambda key: self.cells[key].serial)
        covered = [
            row
            for key in keys
            for layer in self.cells[key].layers[:-1]
            if (row := (*key, layer.value)) and all(row[n] == pattern[n] for n in given)
        ]
        return [*self.rows.matching(given, [pattern[place] for place in given]), *covered]

    def contents(self) -> Contents:
        cells = sorted(self.cells.values(), key=_BY_SERIAL)
        endings = sorted(self.endings.values(), key=_BY_SERIAL)
        run_out = sorted(self.endings_today, key=_BY_SERIAL)
        return Contents(self.shape, self._latest_serial, cells, endings, run_out)

    def fill(self, contents: Contents) -> None:
        """Sets up an empty table. The events that the contents keep must be held already."""
        self._latest_serial = contents.latest_serial
        name, keys, valued = self.name, self._keys, self.shape.valued
        cells, add, plan = self.cells, self.rows.add, self._calendar.add
        for cell in contents.cells:
            row, serial, layers, additions = cell
            key = row[:keys]
            if additions or len(layers) > 1 or (valued and row[-1] is not layers[0].value):
                self._swap(key, Cell(self._row(key, layers, additions), serial, layers, additions))
                for day in {each.expires for each in layers + additions}:
                    if day is not None:
                        plan(day, (name, key))
                continue
            cells[key] = cell  # Nearly all have one value, which their row shows.
            add(row, serial)
            if self._sole is not None:
                self._sole[serial] = _sole(cell)
            if layers[0].expires is not None:
                plan(layers[0].expires, (name, key))
        if self._changed.followed:
            self._changed.keys.extend(cells)
        for ending in contents.endings:
            self.endings[key := ending.row[:keys]] = ending
            self._forgetting.add(ending.day + ENDING_MEMORY, (name, key))
        for ending in contents.run_out:
            self._show_run_out(ending)

    def _row(self, key: Row, layers: Contributions, additions: Contributions) -> Row:
        if additions:
            base = layers[-1].value if layers else self.shape.default or 0
            return (*key, total([base, *map(_VALUE, additions)]))
        return (*key, layers[-1].value) if self.shape.valued else key

    def _write(
        self,
        key: Row,
        layers: Contributions,
        additions: Contributions,
        added: Contributions,
        dropped: Iterable[Contribution],
        serial: int = 0,
        row: Row | None = None,
    ) -> None:
        old, new, trail, latest = self.cells.get(key), None, self._trail, self._latest_serial
        if layers or additions:
            row = row or self._row(key, layers, additions)
            serial = serial or (old.serial if old and old.row == row else 0)
            if not serial:
                serial = self._latest_serial = latest + 1
            new = _new(Cell, (row, serial, layers, additions))
        self._swap(key, new)
        if trail.log is not None:
            trail.log.append((self._revert, (key, old, latest)))
        if not trail.trials:
            for each in added:
                self._hold(key, each)
                if each.expires is not None and not (
                    old and old.additions and has_expiry(old.additions, each.expires)
                ):
                    self._calendar.add(each.expires, (self.name, key))
            for each in dropped:
                self._release(key, each)

    def _revert(self, key: Row, cell: Cell | None, latest_serial: int) -> None:
        self._latest_serial = latest_serial
        self._swap(key, cell)

    def _swap(self, key: Row, new: Cell | None) -> None:
        old = self.cells.pop(key, None)
        if self._covering:
            self._covering.discard(key)
        if new is not None:
            self.cells[key] = new
            if len(new.layers) > 1:
                self._covering.add(key)
        if self._sole is not None:
            if old is not None:
                self._sole.pop(old.serial, None)
            if new is not None:
                self._sole[new.serial] = _sole(new)
        if old is None or new is None or old.serial != new.serial or old.row != new.row:
            if old is not None:
                self.rows.remove(old.row)
            if new is not None:
                self.rows.add(new.row, new.serial)
        if self._changed.followed and not self._trail.trials:
            self._changed.keys.append(key)

    def _remember(self, key: Row, ending: Ending) -> None:
        if key not in self.endings:
            self._forgetting.add(ending.day + ENDING_MEMORY, (self.name, key))
        self._trail.put(self.endings, key, ending)

    def _show_run_out(self, ending: Ending) -> None:
        self.endings_today.append(ending)
        self._trail.on_undo(self.endings_today.pop)
        if (row := _as_run_out(ending)) not in self.run_out.serials:
            self.run_out.add(row, ending.serial)
            self._trail.on_undo(self.run_out.remove, row)

    def _note(self, key: Row) -> None:
        self._changed.add(key)
        self._trail.on_undo(self._changed.add, key)

    def _hold(self, key: Row, contribution: Contribution) -> None:
        for number in events_kept(self.shape, key, contribution):
            self._events.hold(number)

    def _release(self, key: Row, contribution: Contribution) -> None:
        for number in events_kept(self.shape, key, contribution):
            self._events.release(number)


def _lasting(group: Contributions, today: int, due: list[Contribution]) -> Contributions:
    """Those that outlast today. The others are added to `due`."""
    kept: list[Contribution] = []
    for each in group:
        (kept if each.expires is None or each.expires > today else due).append(each)
    return tuple(kept)


def _as_run_out(ending: Ending) -> Row:
    return *ending.row, _event_shown(ending.started.source)


def _sole(cell: Cell) -> Row:
    _, expires, source = cell.layers[-1]
    return _event_shown(source), expires


def _shown(contribution: Contribution, today: int) -> Row:
    _, expires, source = contribution
    return _event_shown(source), FOREVER if expires is None else expires - today


def _event_shown(source: Source) -> Any:
    if source.event is not None:
        return source.event
    return FOUNDING if source.rule else NO_EVENT
