"""The primitives through which rules read a `Rows`: that of the `#state`, and that of `#held`.

In the expressions, `a0`, `a1` and so on are the arguments of a row.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import product
from typing import Any, NamedTuple

from folkways.engine.logic.effects import FOREVER
from folkways.engine.logic.inline import Inline, OnDemand, packed
from folkways.engine.logic.primitives import Mode, Primitive
from folkways.engine.logic.program import Row
from folkways.engine.logic.rows import Places, Rows, other_places
from folkways.engine.logic.syntax import Shape

Everyone = Callable[[], Iterable[Any]]
Contributions = Callable[[Row], Iterable[Row]]
"""From a stored row, to the event and the days left of each contribution to it."""


class Sole(NamedTuple):
    """A quicker way than `Contributions`, where each row has just one."""

    by_serial: OnDemand
    """A table of each row's event and last day, which is None if it has none."""
    now: Any
    """Its `day` is today."""


_OF_ONE_PERSON = 0.3, 0.2
"""The usual work and rows of a lookup by a person: most people have no row of most states."""
_HELD_BY_ONE_PERSON = 1.5, 0.2
_OF_EVERYONE = 500, 500


def stored_primitive(rows: Rows, name: str, table: str, everyone: Everyone) -> Primitive:
    """A default for a person is listed for each of `everyone`."""
    shape, whole_key = rows.shape, "+" * rows.shape.keys
    inputs, key = _named(tuple(range(shape.keys)))
    scope = {"values": rows.values, "default": shape.default}
    if shape.default is not None:
        modes = [Mode(whole_key + "-", Inline(inputs, f"values.get({key}, default)", scope), True)]
        if shape.kinds[:-1] == ("person",):
            modes.append(Mode("--", partial(_with_defaults, rows, everyone)))
            modes.append(Mode("-+", partial(_keys_of, rows, everyone)))
        return Primitive(name, len(shape.kinds), tuple(modes), standard=True, table=table)

    marks = whole_key + "-" * shape.valued
    by_key = Inline(inputs, f"values.get({key})" if shape.valued else f"{key} in values", scope)
    modes = [Mode(marks, by_key, shape.valued, _usual(shape, marks, _OF_ONE_PERSON))]
    for marks, given in _all_marks(len(shape.kinds)):
        if not marks.startswith(whole_key):
            inputs, key = _named(given)
            index = {"index": OnDemand(partial(rows.index, given))}
            by_index = Inline(inputs, f"index[{key}] if {key} in index else ()", index)
            modes.append(Mode(marks, by_index, usual=_usual(shape, marks, _OF_ONE_PERSON)))
    return Primitive(name, len(shape.kinds), tuple(modes), standard=True, table=table)


def held_primitive(
    rows: Rows, table: str, contributions: Contributions, run_out: Rows, sole: Sole | None = None
) -> Primitive:
    """`run_out` has the rows that show with 0 days left, each followed by its event."""
    shape, arity = rows.shape, len(rows.shape.kinds)

    def searched(given: Places) -> dict[Any, Any]:
        return rows.values if _gives_key(shape, given) else rows.index(given)

    def stored(given: Places, lists: bool) -> Callable[..., Iterable[Row]]:
        scope: dict[str, Any] = {"table": searched(given), "contributions": contributions}
        if sole and not _gives_key(shape, given):
            text, scope = _sole_rows(arity, given), scope | sole._asdict() | {"FOREVER": FOREVER}
        else:
            text = _held_rows(shape, given)
        return Inline(_named(given)[0], f"[{text}]" if lists else text, scope).function

    def with_run_out(given: Places, lists: bool) -> Callable[..., Iterable[Row]]:
        listed, table, others = stored(given, False), searched(given), other_places(arity, given)
        width = shape.keys if _gives_key(shape, given) else len(given)

        def held(*values: Any) -> Iterator[Row]:
            if (values[0] if width == 1 else values[:width]) in table:
                yield from listed(*values)
            for row in run_out.matching(given, values):
                yield (*[row[place] for place in others], row[-1], 0)

        return (lambda *values: [*held(*values)]) if lists else held

    def with_days_left(days: Any) -> Iterable[Any]:
        if days == 0:
            found: Iterable[Row] = run_out.in_order()
        else:
            found = (row[:-1] for row in with_run_out((), False)() if row[-1] == days)
        return found if arity else [row[0] for row in found]

    def mode(marks: str, given: Places) -> Mode:
        lists = _gives_key(shape, given) or "person" in [shape.kinds[place] for place in given]
        scope = {
            "run_out": run_out.values,
            "table": OnDemand(partial(searched, given)),
            "stored": OnDemand(partial(stored, given, lists)),
            "with_run_out": OnDemand(partial(with_run_out, given, lists)),
        }
        inline = Inline(_named(given)[0], _held_call(shape, given), scope)
        usual = _usual(shape, marks, _HELD_BY_ONE_PERSON)
        return Mode(marks + "--", inline, usual=usual, lists=lists)

    modes = [*(mode(*each) for each in _all_marks(arity)), Mode("-" * arity + "-+", with_days_left)]
    return Primitive("#held", arity + 2, tuple(modes), standard=True, table=table)


@lru_cache(maxsize=1024)
def _held_call(shape: Shape, given: Places) -> str:
    """Most calls find nothing, and one lookup shows that."""
    inputs = ", ".join(_named(given)[0])
    key = _named(given[: shape.keys] if _gives_key(shape, given) else given)[1]
    return f"(with_run_out if run_out else stored)({inputs}) if {key} in table or run_out else ()"


def _held_rows(shape: Shape, given: Places) -> str:
    """The inside of a comprehension over the stored rows, for given values that `table` has."""
    arity = len(shape.kinds)
    others, rest = _named(other_places(arity, given))
    row = "".join([f"a{place}, " for place in range(arity)])
    key = _named(given[: shape.keys] if _gives_key(shape, given) else given)[1]
    each = f"for event, days in contributions(({row}))"
    if not _gives_key(shape, given):
        clauses = f"for {rest} in table[{key}] {each}"
    elif others:
        clauses = f"for {rest} in [table[{key}]] {each}"
    else:
        clauses = f"for value in [table[{key}]] if value in (a{arity - 1},) " * shape.valued + each
    return f"{packed([*others, 'event', 'days'])} {clauses}"


def _sole_rows(arity: int, given: Places) -> str:
    """As `_held_rows`, from an index."""
    others, rest = _named(other_places(arity, given))
    row = packed([*others, "event", "FOREVER if ends is None else ends - now.day"])
    rows = f"for {rest}, serial in table[{_named(given)[1]}].items()"
    return f"{row} {rows} for event, ends in [by_serial[serial]]"


def _gives_key(shape: Shape, given: Places) -> bool:
    return given[: shape.keys] == tuple(range(shape.keys))


def _usual(shape: Shape, marks: str, by_person: tuple[float, float]) -> tuple[float, float] | None:
    """What the planner is told of a mode, if the state is about people."""
    people = [mark for mark, kind in zip(marks, shape.kinds, strict=True) if kind == "person"]
    if "+" in people:
        return by_person
    return _OF_EVERYONE if people and "+" not in marks and shape.keys else None


def _with_defaults(rows: Rows, everyone: Everyone) -> Iterator[Row]:
    yield from rows.index(()).get((), ())
    yield from ((each, rows.shape.default) for each in everyone() if each not in rows.values)


def _keys_of(rows: Rows, everyone: Everyone, value: Any) -> Iterable[Any]:
    if value == rows.shape.default:
        return [key for key, each in _with_defaults(rows, everyone) if each == value]
    found: Iterable[Any] = rows.index((1,)).get(value, ())
    return found


@lru_cache(maxsize=1024)
def _named(places: Places) -> tuple[tuple[str, ...], str]:
    """The names of these arguments, and the expression that packs them."""
    names = tuple([f"a{place}" for place in places])
    return names, packed(names)


@lru_cache(maxsize=16)
def _all_marks(arity: int) -> list[tuple[str, Places]]:
    """Each with the places that it gives."""
    return [
        ("".join(marks), tuple([place for place, mark in enumerate(marks) if mark == "+"]))
        for marks in product("-+", repeat=arity)
    ]
