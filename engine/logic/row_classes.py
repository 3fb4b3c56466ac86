"""A game's own class for the rows of a prepared query, matched to the goal's variables."""

import inspect
from dataclasses import replace
from functools import partial
from itertools import repeat, starmap
from typing import Any

from folkways.engine.errors import InputError, near_name
from folkways.engine.logic.backend import Loaded
from folkways.engine.logic.errors import RuleError
from folkways.engine.logic.program import Goal


def row_class_parts(loaded: Loaded, goal: Goal, row: type) -> dict[str, Any]:
    """As `goal_parts`. The goal is compiled to give its values in the order of the fields."""
    fields = _fields(row)
    count = len(goal.given)
    operands = dict(zip(goal.columns, goal.rule.head[count:], strict=True))
    columns = _columns(goal, row.__name__, [each.name for each in fields])
    head = (*goal.rule.head[:count], *[operands[each] for each in columns])
    run = loaded.backend.prepare([replace(goal.rule, head=head)], count)
    # A named tuple has no code of its own, so its constructor can be passed over.
    if tuple in row.__bases__ and hasattr(row, "_fields"):
        return {"run": run, "Row": repeat(row), "each": partial(map, tuple.__new__)}
    if any(each.kind is each.KEYWORD_ONLY for each in fields):
        names = [each.name for each in fields]
        return {"run": run, "Row": lambda values: row(**dict(zip(names, values, strict=True)))}
    return {"run": run, "Row": row, "each": starmap}


def _fields(row: type) -> list[inspect.Parameter]:
    """The named arguments of its constructor."""
    try:
        fields = list(inspect.signature(row).parameters.values()) if isinstance(row, type) else None
    except ValueError:  # A built-in class may have no signature.
        fields = None
    if fields is None or any(
        each.kind not in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY) for each in fields
    ):
        raise InputError(f"row= takes a NamedTuple class or a dataclass, not {row!r:.80}")
    return fields


def _columns(goal: Goal, name: str, fields: list[str]) -> list[str]:
    """The variable for each field. Raises RuleError unless each has one, and none is left over."""
    refusal = partial(RuleError.at, goal.rule.span)
    listed = ", ".join(f"`{each}`" for each in goal.columns)
    known = f"the goal's free variables are {listed}" if listed else "the goal has no free variable"
    taken: dict[str, str] = {}
    for field in fields:
        alike = [each for each in goal.columns if _plain(each) == _plain(field)]
        alike = [field] if field in alike else alike
        if len(alike) > 1:
            raise refusal(
                f"`{name}.{field}` could be `{alike[0]}` or `{alike[1]}`", "rename one of them"
            )
        if not alike and _plain(field) in map(_plain, goal.given):
            raise refusal(f"`{name}.{field}` is given, so it is no part of a row", known)
        if not alike:
            near = near_name(field.capitalize(), goal.columns)
            hint = f"did you mean `{near}`?" if near else known
            raise refusal(f"`{name}.{field}` is not a variable of this goal", hint)
        if (other := taken.setdefault(alike[0], field)) != field:
            raise refusal(f"`{name}.{other}` and `{name}.{field}` are both `{alike[0]}`", known)
    for column in goal.columns:
        if column not in taken:
            raise refusal(
                f"`{name}` has no field for `{column}`",
                "add one, or write `_` in the goal for a value that you do not need",
            )
    return list(taken)


def _plain(name: str) -> str:
    """The same for `DaysLeft` and `days_left`."""
    return name.replace("_", "").casefold()
