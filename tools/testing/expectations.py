"""Checks one `expect` against a rulebook, and says why it was not met."""

from collections.abc import Callable, Sequence
from textwrap import indent
from typing import TYPE_CHECKING, Any

from folkways.engine.errors import FolkwaysError
from folkways.engine.logic import Problem, Rulebook, RuleError
from folkways.engine.logic.cast import with_members
from folkways.engine.logic.check import check_goal
from folkways.engine.logic.errors import raise_any
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Fact
from folkways.tools.testing.steps import Expect, Recorded

if TYPE_CHECKING:
    from folkways.engine.logic import Explanation

_ROWS_SHOWN = 10

Row = tuple[Any, ...]
_Explain = Callable[[Callable[..., "Explanation"], dict[str, Any]], list[str]]


class Unmet(FolkwaysError):
    """An expectation that failed: its place, what happened instead, and the explanations."""

    def __init__(self, span: Span, message: str, *sections: str) -> None:
        super().__init__("\n\n".join([str(Problem(span, message)), *sections]))
        self.span, self.message = span, message

    def add(self, *sections: str) -> None:
        self.args = ("\n\n".join([str(self), *sections]),)


def check(
    expect: Expect,
    book: Rulebook,
    *,
    when: str = "",
    full: bool = False,
    explains: bool = True,
    meaning: Callable[[Any], Any] = lambda value: value,
) -> None:
    """Raises Unmet. `when` ends its first line; `meaning` gives what a listed value stands for."""
    person = believer(expect, book, meaning)

    def explain(ask: Callable[..., "Explanation"], given: dict[str, Any]) -> list[str]:
        return [ask(expect.goal, **given).text(full)] if explains else []

    book.host.viewpoint.ask_as(person, _check, expect, book, when, explain, meaning)


def believer(expect: Expect | Recorded, book: Rulebook, meaning: Callable[[Any], Any]) -> Any:
    """Whom it is `according to`, or None for the truth."""
    person = expect.according_to
    if person is not None:
        problems: list[Problem] = []
        (person,) = with_members(Fact("", (person,), expect.span), book.program.cast, problems).row
        raise_any(problems)
        if book.cast is None or not book.cast.is_member(person := meaning(person)):
            raise RuleError.at(expect.span, f"nobody here is called `{book.label(person)}`")
    return person


def _check(
    expect: Expect, book: Rulebook, when: str, explain: _Explain, meaning: Callable[[Any], Any]
) -> None:
    goal = expect.goal
    found = book.query(goal)
    if expect.rows is None:
        if not found:
            why_not = explain(book.why_not, {})
            raise Unmet(expect.span, f"expected this to hold, but it does not{when}", *why_not)
    elif not expect.rows:
        if found:
            answers = [_table("answers", found[0]._fields, found, book)] if found[0] else []
            message = f"expected this not to hold, but it does{when}"
            raise Unmet(expect.span, message, *answers, *explain(book.why, {}))
    else:
        problems: list[Problem] = []
        listed = [Fact("", row, expect.span) for row in expect.rows]
        listed = [with_members(each, book.program.cast, problems) for each in listed]
        raise_any(problems)
        wanted = [tuple(map(meaning, each.row)) for each in listed]
        if set(wanted) != set(found):
            raise _differences(expect, wanted, found, book, when, explain)


def _differences(
    expect: Expect,
    wanted: list[Row],
    found: list[Row],
    book: Rulebook,
    when: str,
    explain: _Explain,
) -> FolkwaysError:
    columns = check_goal(book.program, expect.goal, ()).columns
    if not columns:
        return RuleError.at(expect.goal, "`gives` lists the values of variables, and this has none")
    if any(len(row) != len(columns) for row in wanted):
        shape = columns[0] if len(columns) == 1 else f"({', '.join(columns)})"
        return RuleError.at(expect.span, f"each answer after `gives` must have the form `{shape}`")
    tables, explanations = [], []
    for title, rows, ask in (
        ("missing", set(wanted) - set(found), book.why_not),
        ("unexpected", set(found) - set(wanted), book.why),
    ):
        if rows:
            ordered = sorted(map(tuple, rows), key=book.program.values.order)
            tables.append(_table(title, columns, ordered, book))
            example = dict(zip(columns, ordered[0], strict=True))
            explanations += explain(ask, example)
    return Unmet(expect.span, f"the answers differ{when}", "\n".join(tables), *explanations)


def _table(title: str, columns: Sequence[str], rows: Sequence[Row], book: Rulebook) -> str:
    lines = [
        ", ".join(f"{name} = {book.label(value)}" for name, value in zip(columns, row, strict=True))
        for row in rows[:_ROWS_SHOWN]
    ]
    if more := len(rows) - len(lines):
        lines.append(f"... and {more:,} more")
    return f"{title}:\n" + indent("\n".join(lines), "  ")
