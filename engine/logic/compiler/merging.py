"""Finds the conditions that several rules have in common, so that each is written once.

The rules then form a tree, in which a guard that fails skips every rule beneath it. A condition
that is not a rule's first moves up only if it is cheap, gives at most one row, and runs none of the
game's code. So no rule does much more than it would alone.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from folkways.engine.logic.compiler.calls import Planned
from folkways.engine.logic.compiler.shortcuts import Env, Then, sieved, unused_stretch
from folkways.engine.logic.compiler.terms import Terms
from folkways.engine.logic.estimates import TEST_ROWS
from folkways.engine.logic.plan import Call, Plan, Step
from folkways.engine.logic.program import Atom, Compare, variables

_MOVABLE_STEPS = 16
_MOVABLE_WORK = 20.0

Asked = tuple[Call, tuple[str, ...]]
"""A call, and the names of its given values."""
Guard = Asked | str
"""A call, or a test as its expression."""


@dataclass(frozen=True, slots=True, eq=False)
class Begun:
    """A rule with the variables that it has bound, and the `tests` and steps that are left."""

    planned: Planned
    env: Env
    tests: tuple[str, ...]
    plan: Plan
    then: Then


@dataclass(frozen=True, slots=True)
class Use:
    """Where a rule has a guard: its step, or None among its tests; and the odds of coming to it."""

    rule: Begun
    step: Step | None
    odds: float


def branches(terms: Terms, rules: Sequence[Begun]) -> Iterator[Begun | tuple[Guard, list[Use]]]:
    """Each rule, alone or under a guard with others, in about the order in which they came."""
    uses: dict[Guard, dict[Begun, Use]] = defaultdict(dict)
    for rule in rules if len(rules) > 1 else ():
        for guard, use in _guards(terms, rule):
            uses[guard].setdefault(rule, use)
    placed: dict[Begun, tuple[Guard, list[Use]]] = {}
    for guard in sorted(uses, key=lambda each: -sum(use.odds for use in uses[each].values())):
        left = [use for use in uses[guard].values() if use.rule not in placed]
        if len(left) > 1 and sum(use.odds for use in left) >= 1:
            placed |= dict.fromkeys([use.rule for use in left], (guard, left))
    for rule in rules:
        if rule not in placed:
            yield rule
        elif placed[rule][1][0].rule is rule:
            yield placed[rule]


def past(terms: Terms, guard: Guard, use: Use, values: list[str]) -> Begun:
    """What is left of a rule once its guard has held, and has given these values."""
    rule = use.rule
    rest = tuple(step for step in rule.plan if step is not use.step)
    if isinstance(guard, str):
        return Begun(
            rule.planned, rule.env, tuple(t for t in rule.tests if t != guard), rest, rule.then
        )
    assert use.step is not None and isinstance(use.step.condition, Atom)
    free = [arg for place, arg in enumerate(use.step.condition.args) if place not in guard[0][1]]
    env, tests = terms.bind(free, values, rule.env)
    return Begun(rule.planned, env, (*rule.tests, *tests), rest, rule.then)


def _guards(terms: Terms, rule: Begun) -> Iterator[tuple[Guard, Use]]:
    calls, odds = terms.unit.calls, 1.0
    for test in rule.tests:
        yield test, Use(rule, None, odds)
        odds *= TEST_ROWS
    for step in rule.plan:
        condition, first = step.condition, step is rule.plan[0] and not rule.tests
        ready = all(name in rule.env for name in variables(condition) if name in step.bound)
        if ready and isinstance(condition, Compare) and first:
            if comparison := terms.comparison(condition, rule.env):
                yield comparison, Use(rule, step, odds)
        elif ready and isinstance(condition, Atom) and not calls.planner.calls_game(condition):
            call = calls.narrowed((condition.predicate, step.given))
            if calls.is_single(call):
                cheap = step.estimate.work <= _MOVABLE_WORK
                fits = first or (cheap and calls.weight(call) <= _MOVABLE_STEPS)
            else:  # A loop that the rule would cut short, or sieve, must stay its own.
                fits = first and not unused_stretch(calls, rule.plan, rule.then)
                fits = fits and not any(sieved(calls, rule.plan, rule.then))
            if fits:
                inputs = terms.values([condition.args[place] for place in call[1]], rule.env)
                yield (call, tuple(inputs)), Use(rule, step, odds)
        odds *= min(step.estimate.likely.rows, 1.0)
