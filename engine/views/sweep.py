"""The rows of a rule that must be asked afresh each day, found a few people at a time.

A rule that reads the day, or something that changes unrecorded, gains nothing from a view. But it
starts from some list, such as the rows of a `#state`, and only the people there can have a row.
"""

from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Any

from folkways.engine.logic import Rulebook
from folkways.engine.logic.plan import Plan, Planner, estimate
from folkways.engine.logic.program import Aggregate, Atom, Operand, Or, Row, Rule, variables
from folkways.engine.logic.syntax import Var
from folkways.engine.views.strategy import narrowed

_HELPERS_DEEP = 8
_STEPS_TO_ASK = 5
_LEAST_SAVING = 20


class Sweep:
    """For the rules now in force. Only if it `divides` does it ever take more than one `ask`."""

    def __init__(
        self, book: Rulebook, rule: Rule, columns: Iterable[int], *, divides: bool
    ) -> None:
        self.rows: list[Row] = []
        self._book, self._rule = book, rule
        self._whole = book.loaded.backend.prepare([rule], 0)
        self._in_parts = self._division(columns) if divides else None
        self._left: list[Any] | None = None
        """Whom it has still to ask about; None until it has begun."""

    def restart(self) -> None:
        self.rows, self._left = [], None

    def ask(self, most: int) -> bool:
        """Stops once about so many steps of the budget are spent. Returns whether it is done."""
        book, before = self._book, self._book.spent
        if self._left is None:
            if self._in_parts is None:
                self.rows, self._left = list(self._whole()), []
            else:
                self._left = [person for (person,) in self._in_parts[0]()]
        while self._in_parts and self._left and book.spent - before < most:
            self.rows += self._in_parts[1](self._left[-1])
            self._left.pop()
            before -= _STEPS_TO_ASK
        return not self._left

    def _division(
        self, columns: Iterable[int]
    ) -> tuple[Callable[..., Any], Callable[..., Any]] | None:
        """What lists the values that one column could have, and what gives the rows for one."""
        book, rule = self._book, self._rule
        plan = book.planner.rule(rule, ())
        for column in columns:
            listing = _listing(book.planner, rule, plan, rule.head[column], _HELPERS_DEEP)
            if not listing:
                continue
            for_one = narrowed(rule, 0, (column,))
            work = estimate(book.planner.rule(for_one, (0,))).likely.work
            if work * _LEAST_SAVING <= estimate(plan).likely.work:
                prepare = book.loaded.backend.prepare
                return prepare(listing, 0), prepare([for_one], 1)
        return None


def _listing(planner: Planner, rule: Rule, plan: Plan, wanted: Operand, depth: int) -> list[Rule]:
    """Rules that give every value that a variable has in the plan, and perhaps more.

    There are none if it comes from anything but a predicate, or only after an aggregate.
    """
    if type(wanted) is not Var:
        return []
    before = [*takewhile(lambda step: wanted.name not in variables(step.condition), plan)]
    step, ways = plan[len(before)], list[tuple[Rule, Plan, Operand]]()
    source, body = step.condition, (*[each.condition for each in before], step.condition)
    if type(source) not in (Atom, Or) or any(type(each) is Aggregate for each in body):
        return []
    if depth and step.bound.isdisjoint(variables(source)):
        if type(source) is Or:
            ways = [(rule, branch, wanted) for branch in step.inner]
        elif (
            type(source) is Atom
            and not step.given
            and source.predicate not in planner.program.recursive
        ):
            helper, place = planner.program.predicates[source.predicate], source.args.index(wanted)
            if not (helper.facts or helper.primitive):
                ways = [(each, planner.rule(each, ()), each.head[place]) for each in helper.rules]
    inner = [_listing(planner, *way, depth - 1) for way in ways]
    if inner and all(inner):
        return [each for rules in inner for each in rules]
    return [Rule(rule.name, (wanted,), body, rule.span)]
