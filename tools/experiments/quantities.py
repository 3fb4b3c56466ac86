"""What an experiment finds out about each town: counts of events, and measures."""

import math
from collections.abc import Collection
from typing import TYPE_CHECKING

from msgspec import Struct

from folkways.engine.domains import OPEN, domains_of
from folkways.engine.errors import InputError, unknown
from folkways.engine.logic import RuleError
from folkways.engine.logic.check import check_goal
from folkways.engine.logic.parse import parse_goal
from folkways.engine.logic.syntax import Comparison, Const, Var
from folkways.engine.schema import Kind
from folkways.tools.console.entries import as_goal, typed
from folkways.tools.console.subject import Subject

if TYPE_CHECKING:
    from folkways.engine import World


class Count(Struct, frozen=True, tag="count", tag_field="kind"):
    """The events of some actions, over all the days."""

    name: str
    actions: tuple[str, ...]

    @classmethod
    def of(cls, text: str, known: Collection[str]) -> "Count":
        """`text` is an action, or several joined by `+`."""
        actions = [text] if text in known else [each.strip() for each in text.split("+")]
        for action in actions:
            if action not in known:
                raise InputError(unknown("action", action, known))
        return cls("+".join(actions), tuple(dict.fromkeys(actions)))


class Measure(Struct, frozen=True, tag="measure", tag_field="kind"):
    """A goal, asked after the last day: the number in its `variable`, or else its answers."""

    name: str
    goal: str
    variable: str | None = None

    @classmethod
    def of(cls, name: str, goal: str, world: "World") -> "Measure":
        """The goal's form decides which it is, so that every run is measured alike.

        It gives a number if that is its only variable, or if it ends by working one out.
        """
        span, program = as_goal(typed(goal, f"--measure {name}")), world.rules.program
        try:
            Subject(world).answers(span, 1)  # A fault is worded as `query` words it.
        except RuleError as error:
            faults = ("; ".join(filter(None, (e.message, e.hint))) for e in error.problems)
            raise InputError("\n".join(f"--measure {name}={goal}: {e}" for e in faults)) from None
        checked = check_goal(program, span, ())
        scope = domains_of(program).scope(checked.rule.body)
        match parse_goal(span)[-1]:
            case Comparison("=", Var(variable), other) | Comparison("=", other, Var(variable)) if (
                variable in checked.columns and not isinstance(other, Var | Const)
            ):
                held = scope.get(variable, OPEN) - OPEN
            case _ if len(checked.columns) == 1:
                (variable,) = checked.columns
                held = scope.get(variable) or OPEN
            case _:
                return cls(name, span.text)
        numeric = all(each in (Kind.NUMBER, Kind.DAYS) or _is_number(each) for each in held)
        return cls(name, span.text, variable if numeric else None)

    def take(self, world: "World") -> float | None:
        """None where a number is wanted, and the goal has no answer."""
        goal = typed(self.goal, f"--measure {self.name}")
        answers = Subject(world).answers(goal, 1)
        if self.variable is None:
            return answers.total
        if answers.total > 1:
            raise InputError(
                f"the measure `{self.name}` needs one number, but `{self.goal}` has "
                f"{answers.total:,} answers; sum them up with an aggregate, as in "
                "`N = #mean { A, P : age(P, A) }` or `N = #count { P : age(P, 30) }`"
            )
        for row in answers.rows:
            value: float = getattr(row, self.variable)
            if not _is_number(value):
                found = world.rules.label(value)
                raise InputError(f"the measure `{self.name}` needs a number, but gave `{found}`")
            return value if type(value) is int else float(value)
        return None


Quantity = Count | Measure


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and math.isfinite(value)
