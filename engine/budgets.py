"""The budget for a whole day, act or founding, so that no rule file can keep a game waiting."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from folkways.engine.logic import Rulebook
from folkways.engine.logic.meter import SharedBudget
from folkways.engine.logic.source import whole
from folkways.engine.logic.syntax import Const

STEPS_A_PERSON = 20_000
"""Added to one query's budget for each living person."""
EVENT_STEPS, EFFECT_STEPS = 3000, 150
"""What judging an event and applying an effect are charged: about their time, in steps."""

# A question that keeps every row holds 25 bytes a step, so the engine's get less than a game's.
_QUESTION_STEPS = 10_000_000


def budget_for(what: str, book: Rulebook, people: int) -> SharedBudget:
    steps = book.budget + STEPS_A_PERSON * people
    return SharedBudget(
        what, steps, left=steps, each=max(min(book.budget, _QUESTION_STEPS), book.budget // 4)
    )


@contextmanager
def charged_to(book: Rulebook, budget: SharedBudget | None) -> Iterator[None]:
    """With None, the queries in the block are held only to their own budgets."""
    outer = book.meter.share(budget)
    try:
        yield
    finally:
        book.meter.share(outer)


def charge_event(book: Rulebook, action: str, effects: Sequence[object]) -> None:
    """Raises RuleError, at a rule that brings such events about, if the budget has run out."""
    if not book.meter.charge(EVENT_STEPS + EFFECT_STEPS * len(effects)):
        causes = [rule for rule in book.program.rules if rule.name in ("follows", "wants")]
        named = [r for r in causes if any(type(a) is Const and a.value == action for a in r.head)]
        rules = sorted(named or causes, key=lambda rule: (rule.span.source.shipped, rule.name))
        span, name = (rules[0].span, rules[0].name) if rules else (whole("<rules>"), "reacts")
        raise book.meter.exhausted(span, name)
