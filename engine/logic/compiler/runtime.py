"""What compiled rules call while they run."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from operator import itemgetter
from typing import Any, NoReturn

from folkways.engine.logic.compiler import drawing
from folkways.engine.logic.errors import RuleError, host_failure, misshapen
from folkways.engine.logic.meter import Meter
from folkways.engine.logic.source import Span
from folkways.engine.logic.values import Values

SITES = "__sites__"
_WORDS_REMEMBERED, _ROWS_REMEMBERED = 256, 16

Table = dict[Any, None]
Scored = list[tuple[Any, Any]]
Piece = Callable[..., Table]


@dataclass(frozen=True, slots=True)
class Site:
    """The part of a rule that a line of generated code came from."""

    rule: str
    span: Span
    primitive: str | None = None


def fail(error: Exception, meter: Meter) -> NoReturn:
    """Raise `error` as a fault of the rule that was running. The traceback says which that was."""
    if isinstance(error, RuleError):
        raise error
    trace, inside_host = error.__traceback__, False
    sites: list[Site] = []
    while trace is not None:
        lines = trace.tb_frame.f_globals.get(SITES)
        inside_host = lines is None and trace.tb_frame.f_globals is not vars(drawing)
        if lines is not None and trace.tb_lineno in lines:
            sites.append(lines[trace.tb_lineno])
        trace = trace.tb_next
    site = sites[-1]
    if isinstance(error, drawing.Spent):
        raise meter.exhausted(site.span, site.rule) from None
    of_shape = "object is not iterable" in str(error) or "unpack" in str(error)
    fault = misshapen(error) if site.primitive and of_shape and not inside_host else error
    raise host_failure(site.span, site.rule, site.primitive, fault) from error


def index(rows: Iterable[Any], arity: int, given: tuple[int, ...]) -> dict[Any, Any]:
    """Packed rows by their `given` positions: a table of the other positions for each key."""
    if len(given) in (0, arity):
        return dict.fromkeys(rows if arity == 1 else map(tuple, rows))
    key = itemgetter(*given)
    rest = itemgetter(*(place for place in range(arity) if place not in given))
    tables: dict[Any, Table] = {}
    for row in rows:
        tables.setdefault(key(row), {})[rest(row)] = None
    return tables


def remember(known: dict[Any, Any], given: Any, answer: Any) -> None:
    """Keeps a short answer about a word, while there is room."""
    short = type(answer) is not dict or len(answer) <= _ROWS_REMEMBERED
    if type(given) is str and short and len(known) < _WORDS_REMEMBERED:
        known[given] = answer


def settle(
    values: Values, kind: str, pick: Any, best: Any, ties: Scored | None, rivals: Scored | None
) -> Any:
    """Finish an extreme whose plain winner met `ties`, or `rivals` that are not plain numbers."""
    picked = best != (-inf if kind.endswith("max") else inf)
    if rivals or not picked:
        return values.aggregate(kind, [*(ties or ()), *(rivals or ()), *[(pick, best)] * picked])
    for other, _ in ties or ():
        if values.precedes(other, pick):
            pick = other
    return pick


def solve(tables: dict[Any, Any], start: Piece, key: Any) -> Table:
    """Answer a recursive call, and every call of the same cycle that it leads to.

    A piece is the stretch of a rule up to its next recursive call. It adds that call to `asks`,
    with the piece that goes on from there, and returns the rows that it completed. Each piece meets
    each answer once, which makes this semi-naive, and a queue takes the place of Python's stack.
    """
    first = start, key
    if first in tables:
        return tables[first]  # type: ignore[no-any-return]
    result: Table = {}
    tables[first] = result
    waiting: dict[Any, dict[tuple[Piece, Any, Any], None]] = {first: {}}
    tasks: deque[tuple[Piece, Any, Any, Any]] = deque([(start, first, key, None)])
    asks: list[tuple[Piece, Any, Piece, Any]] = []
    while tasks:
        piece, call, held, rows = tasks.popleft()
        found = piece(tables, asks, held, rows)
        answers = tables[call]
        if found and (fresh := [row for row in found if row not in answers]):
            answers.update(found)
            tasks.extend([(*consumer, fresh) for consumer in waiting[call]])
        for start, key, piece, held in asks:
            asked = start, key
            if asked not in tables:
                tables[asked], waiting[asked] = {}, {}
                tasks.append((start, asked, key, None))
            if (consumers := waiting.get(asked)) is not None:
                if (piece, call, held) in consumers:
                    continue
                consumers[piece, call, held] = None
            if tables[asked]:
                tasks.append((piece, call, held, list(tables[asked])))
        asks.clear()
    return result
