"""Where the compiler may save work: by inlining, stopping early, and dropping repeats."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from folkways.engine.logic.compiler.calls import TINY, Calls, produced
from folkways.engine.logic.compiler.writer import Writer
from folkways.engine.logic.plan import Call, Plan, Step, all_steps
from folkways.engine.logic.program import Aggregate, Atom, Compare, names, variables

Env = dict[str, str]
"""A rule's bound variables, and the Python names that hold them."""

_INLINE_DEPTH = 5
_INLINE_STEPS, _INLINE_STEPS_ONCE = 12, 30
_INLINE_LINES, _LINES_A_RULE = 150, 40
_LIKELY = 0.1
_SLIGHT_WORK = 40.0
_DEAR_WORK = 20.0
_LOOPS_WORTH_A_SIEVE = 2


@dataclass(frozen=True, slots=True)
class Then:
    """What to do with each solution, and the variables that it reads.

    If it is `final`, it is short and minds no repeats, so it may be written more than once.
    `depth` counts the inlined calls that it lies within. One that is `searching` ends the loops.
    """

    write: Callable[[Env], None]
    needs: frozenset[str]
    final: bool = True
    depth: int = 0
    searching: bool = False


def needs_of(plan: Iterable[Step]) -> frozenset[str]:
    return frozenset(name for step in plan for name in variables(step.condition))


def inlines(calls: Calls, out: Writer, call: Call, then: Then) -> bool:
    """Whether to write a predicate's rules in place, rather than call their function.

    Unless they are tiny, that is worth the longer code only where it is likely to be reached.
    """
    if calls.cycle(call) or then.depth >= _INLINE_DEPTH:
        return False
    if out.runs_once and then.final and then.depth == 0 and out.odds >= 1:
        return True  # It is the whole query.
    if calls.is_timeless(call) or out.size > _INLINE_LINES + _LINES_A_RULE * out.rules:
        return False
    if calls.costly(call) and not out.runs_once:
        return False
    if is_tiny(calls, call):
        return True
    size = sum(1 + len([*all_steps(each.plan)]) for each in calls.rules(call))
    return out.odds >= _LIKELY and size <= (_INLINE_STEPS_ONCE if out.runs_once else _INLINE_STEPS)


def is_tiny(calls: Calls, call: Call) -> bool:
    return calls.weight(call) <= TINY


def is_straight(calls: Calls, call: Call) -> bool:
    """Whether it is one rule whose steps only nest, so that it needs no flag."""
    rules = calls.rules(call)
    plain = (not (step.inner or calls.forks(step)) for each in rules for step in each.plan)
    return len(calls.suppliers(call)) == 1 and all(plain)


def may_repeat(calls: Calls, step: Step, rest: Plan) -> bool:
    """Whether the `rest` of a plan is so slight that it can follow each way of meeting a step.

    That costs less than gathering the step's distinct rows, or setting a flag.
    """
    if len(rest) > 1 or step.estimate.likely.work > _SLIGHT_WORK or produced(rest[0]):
        return False
    last = rest[0].condition
    if isinstance(last, Atom):
        predicate = calls.program.predicates[last.predicate]
        return not (predicate.rules or calls.planner.calls_game(last))
    return isinstance(last, Compare)


def tested_late(calls: Calls, aggregate: Aggregate, plan: Plan) -> Plan:
    """The tests that an aggregate need put only to a row that could win.

    For an extreme, that is a row which is no worse than the best so far. In a `#pick` each
    candidate has a roll of its own, so dear tests of the candidate can go down the ranking.
    """
    if calls.planner.calls_game(aggregate):
        return ()
    spared = [
        place + 1
        for place, step in enumerate(plan)
        if calls.forks(step) or (produced(step) and step.estimate.likely.work >= _DEAR_WORK)
    ]
    tests = [step for step in plan[max(spared, default=len(plan)) :] if not produced(step)]
    if aggregate.kind.endswith(("min", "max")):
        return tuple(step for step in tests if not isinstance(step.condition, Compare))
    if not aggregate.draw or not names(aggregate.terms[:1]):
        return ()
    known = {*aggregate.outer, *names(aggregate.terms[:1])}
    dear = (step for step in tests if step.estimate.likely.work >= _DEAR_WORK)
    return tuple(step for step in dear if known.issuperset(variables(step.condition)))


def gives_each_once(calls: Calls, call: Call) -> bool:
    """Whether its one rule has one way to derive a row, so that what follows is not repeated."""
    rules = calls.rules(call)
    return len(calls.suppliers(call)) == 1 and all(
        set(produced(step)) <= set(names(rules[0].rule.head))
        for step in rules[0].plan
        if calls.forks(step)
    )


def unused_stretch(calls: Calls, plan: Plan, then: Then) -> int:
    """How many steps at the start loop for values that nothing later reads, so that one will do."""
    if not isinstance(plan[0].condition, Atom) or not calls.forks(plan[0]):
        return 0
    last_use = {name: n for n, step in enumerate(plan, 1) for name in variables(step.condition)}
    end = 1
    for length, step in enumerate(plan, 1):
        if not then.needs.isdisjoint(found := produced(step)):
            return 0
        end = max([end, *(last_use[name] for name in found)])
        if end <= length:
            return 0 if then.searching and length == len(plan) else length
    return 0


def sieved(calls: Calls, plan: Plan, then: Then) -> Iterator[tuple[Step, list[str]]]:
    """The steps of a long join that should run once for each distinct row of these variables.

    Without that, the ways of reaching the same partial row multiply at every step.
    """
    places = [place for place, step in enumerate(plan) if calls.forks(step)]
    for place in places[_LOOPS_WORTH_A_SIEVE:-1]:
        found = [name for step in plan[:place] for name in produced(step)]
        needs = needs_of(plan[place:]) | then.needs
        if not needs.issuperset(found):
            yield plan[place], [name for name in dict.fromkeys(found) if name in needs]
