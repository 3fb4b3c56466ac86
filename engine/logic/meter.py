"""Counts the steps that a rulebook's queries use, and holds a run of them to one shared budget."""

from dataclasses import dataclass

from folkways.engine.logic.errors import RuleError, over_budget, rule_name
from folkways.engine.logic.source import Span

WORTH_A_REVIEW = 10_000
"""After a query of more steps than this, what is left of a shared budget is worked out again."""


@dataclass(slots=True)
class SharedBudget:
    """`steps` for all the queries of something, such as "day 12", of which some are `left`.

    No one of them may use more than `each`.
    """

    of: str
    steps: int
    left: int
    each: int


class Meter:
    __slots__ = ("_budget", "_reviewed", "_shared", "fuel", "spent")

    def __init__(self, budget: int) -> None:
        self.spent = 0
        """Each query adds its own steps when it ends, even if it fails."""
        self.fuel = self._budget = budget
        """The steps that the next query may use."""
        self._shared: SharedBudget | None = None
        self._reviewed = 0

    def share(self, shared: SharedBudget | None) -> SharedBudget | None:
        """Charges later queries to `shared`, or to nothing. Returns what they were charged to."""
        self.review()
        before, self._shared = self._shared, shared
        self.review()
        return before

    def charge(self, steps: int) -> bool:
        """Charges the shared budget for work that is no query's. False if it has run out."""
        self._reviewed -= steps
        return self.spent - self._reviewed < WORTH_A_REVIEW * 3 or self.review()

    def review(self) -> bool:
        """Charges the shared budget what has been spent. False if it has run out."""
        shared, left, most = self._shared, self._budget, self._budget
        if shared is not None:
            left = shared.left = shared.left - self.spent + self._reviewed
            most = shared.each
        self._reviewed, self.fuel = self.spent, max(0, min(left, most))
        return left > 0

    def exhausted(self, span: Span, rule: str) -> RuleError:
        """The error for a query whose fuel ran out while it was working on the rule at `span`."""
        if self._shared is None or self.fuel == self._shared.each:
            return over_budget(span, rule, self.fuel)
        return RuleError.at(
            span,
            f"{rule_name(rule)} used up the budget of {self._shared.steps:,} steps "
            f"for {self._shared.of}",
            "make the rule apply to fewer people, or give the world a larger budget=",
        )
