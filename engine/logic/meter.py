"""Counts the steps that a rulebook's queries use, and holds a run of them to one shared budget."""

from dataclasses import dataclass
from types import CellType

from folkways.engine.logic.errors import RuleError, over_budget, rule_name
from folkways.engine.logic.source import Span

KEPT_ROW_STEPS = 4
_SHARED_KEPT_ROW_STEPS = 16
"""A kept row takes about 100 bytes. Under a shared budget, that holds a query to about 250 MB."""
_REVIEW_EVERY = 30_000


@dataclass(slots=True)
class SharedBudget:
    """`steps` for all the queries of something, such as "day 12", of which some are `left`."""

    of: str
    steps: int
    left: int


class Meter:
    __slots__ = ("_budget", "_reviewed", "fuel", "kept", "review_at", "shared", "spent")

    def __init__(self, budget: int) -> None:
        self.spent = 0
        """Each query adds its own steps when it ends, and past `review_at` calls `review`."""
        self.review_at = _REVIEW_EVERY
        self.fuel = self._budget = budget
        """The steps that the next query may use."""
        self.kept = CellType(KEPT_ROW_STEPS)
        """What compiled code charges for a row that it keeps."""
        self.shared: SharedBudget | None = None
        self._reviewed = 0

    def share(self, shared: SharedBudget | None) -> SharedBudget | None:
        """Charges later queries to `shared`, or to nothing. Returns what they were charged to."""
        self.review()
        before, self.shared = self.shared, shared
        self.kept.cell_contents = _SHARED_KEPT_ROW_STEPS if shared else KEPT_ROW_STEPS
        self.review()
        return before

    def charge(self, steps: int) -> bool:
        """Charges the shared budget for work that is no query's. False if it has run out."""
        self._reviewed -= steps
        self.review_at -= steps
        return self.spent <= self.review_at or self.review()

    def review(self) -> bool:
        """Charges the shared budget what has been spent. False if it has run out."""
        shared, left = self.shared, self._budget
        if shared is not None:
            left = shared.left = shared.left - self.spent + self._reviewed
        self._reviewed, self.review_at = self.spent, self.spent + _REVIEW_EVERY
        self.fuel = max(0, min(left, self._budget))
        return left > 0

    def exhausted(self, span: Span, rule: str) -> RuleError:
        """The error for a query whose fuel ran out while it was working on the rule at `span`."""
        if self.shared is None or self.fuel == self._budget:
            return over_budget(span, rule, self._budget)
        return RuleError.at(
            span,
            f"{rule_name(rule)} used up the budget of {self.shared.steps:,} steps "
            f"for {self.shared.of}",
            "make the rule apply to fewer people, or give the world a larger budget=",
        )
