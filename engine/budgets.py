"""The budget for a whole day, act or founding, so that no rule file can keep a game waiting."""

from collections.abc import Iterator
from contextlib import contextmanager

from folkways.engine.logic import Rulebook, RuleError
from folkways.engine.logic.meter import SharedBudget
from folkways.engine.logic.program import Rule
from folkways.engine.logic.source import whole
from folkways.engine.logic.syntax import Const

STEPS_A_PERSON = 20_000
"""Added to one query's budget for each living person."""
_MAKERS_OF_WORK = ("follows", "triggers", "starts", "adds", "reacts", "meets", "wants")
EVENT_STEPS, EFFECT_STEPS = 1500, 150
"""What judging an event and applying an effect are charged: about their time, in steps."""


def budget_for(what: str, book: Rulebook, people: int) -> SharedBudget:
    steps = book.budget + STEPS_A_PERSON * people
    return SharedBudget(what, steps, left=steps)


@contextmanager
def charged_to(book: Rulebook, budget: SharedBudget | None) -> Iterator[None]:
    """With None, the queries in the block are held only to their own budgets."""
    outer = book.meter.share(budget)
    try:
        yield
    finally:
        book.meter.share(outer)


def refuse_flood(book: Rulebook, effects: int, rule: Rule) -> None:
    """Raises RuleError at the rule if the budget could not pay for so many effects."""
    book.meter.review()
    if book.meter.shared and book.meter.shared.left < EFFECT_STEPS * effects:
        book.meter.charge(EFFECT_STEPS * effects)
        raise book.meter.exhausted(rule.span, rule.name)


def out_of_budget(book: Rulebook, action: str, *, follows: bool) -> RuleError:
    """The error for an event that the budget cannot pay for, at a user's rule that makes them.

    `follows` says whether this event was planned by an earlier one.
    """
    names = ("follows",) if follows else _MAKERS_OF_WORK
    suspects = [r for r in book.program.rules if r.name in names and not r.span.source.shipped]
    named = [r for r in suspects if any(type(a) is Const and a.value == action for a in r.head)]
    if rules := sorted(named or suspects, key=lambda rule: names.index(rule.name)):
        return book.meter.exhausted(rules[0].span, rules[0].name)
    return RuleError.at(
        whole("<events>"),
        f"so many events, such as `{action}`, have used up the budget",
        "tick again to go on, or give up those that were planned with skip_step()",
    )
