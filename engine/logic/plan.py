"""Chooses the order of a rule's conditions for the arguments that are given.

Binding more variables never makes a condition unable to run, so taking the cheapest ready condition
at each step finds an order whenever there is one. Over the engine's own primitives, whose usual
costs are known, the written order stands unless that one is clearly better.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import inf
from typing import Any

from folkways.engine.logic import estimates
from folkways.engine.logic.errors import Problem, RuleError
from folkways.engine.logic.estimates import SCAN_ROWS, TEST_ROWS, Estimate
from folkways.engine.logic.guards import Guards, Pending
from folkways.engine.logic.likeness import Likenesses
from folkways.engine.logic.limits import PLANNING_STEPS, stack_room
from folkways.engine.logic.program import (
    Aggregate,
    Atom,
    Chance,
    Compare,
    Compute,
    Condition,
    Conditions,
    Not,
    Operand,
    Or,
    Predicate,
    Program,
    Rule,
    names,
    operands,
    variables,
)
from folkways.engine.logic.reach import Reach
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Const
from folkways.engine.logic.trust import Trust
from folkways.engine.logic.unanswerable import Stuck, explain_stuck
from folkways.engine.logic.unchanged import Unchanged

_FRAMES_PER_CALL = 8
# Calls that wait on one another: a predicate comes once for each set of given arguments.
_NESTED_CALLS = 500
_NESTED_CALLS_PER_PREDICATE = 4
# Trying a condition is one step of planning. A rule that is planned will also be compiled.
_STEPS_PER_RULE = 100
_PLANS_PER_RULE = 8
_MODES_LISTED_UP_TO = 8
_WORK_OF_UNEQUAL = 0.6  # It seldom fails, so it goes after a look among listed facts.
# Estimates are rough, and the author may know better. So the written order may look this many
# times as dear as the planner's own, so long as the difference is less than any scan.
_DOUBT, _MOST_DOUBTED_WORK = 3, 300
# Authors write a rule as a search, so their order says less about testing a row that is given.
_DOUBT_OF_A_TEST = 1.2

Call = tuple[str, tuple[int, ...]]
"""A predicate's key, and the positions that are given."""


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """A condition in its place: the variables `bound` before it, and an atom's `given` positions.

    `inner` has one plan for a `not` or an aggregate, and one for each branch of an `or`.
    """

    condition: Condition
    bound: frozenset[str]
    estimate: Estimate
    given: tuple[int, ...] = ()
    inner: "tuple[Plan, ...]" = ()


Plan = tuple[Step, ...]


def estimate(plan: Plan) -> Estimate:
    return estimates.joined([step.estimate for step in plan])


def all_steps(plan: Plan) -> Iterator[Step]:
    """Every step of a plan, at any depth."""
    for step in plan:
        yield step
        for inner in step.inner:
            yield from all_steps(inner)


def known(operand: Operand, bound: Collection[str]) -> bool:
    return isinstance(operand, Const) or operand.name in bound


class TooTangled(RuleError):
    """Planning was given up."""


class Planner:
    """Plans for one program.

    A `#primitive` that the game has not supplied cannot be asked, unless the rules are `standalone`
    (its facts then answer in any mode) or are being checked `as_declared`. A program that
    `is_vetted` is known to answer all that it will be asked, so a user's rules are trusted too.
    """

    def __init__(
        self,
        program: Program,
        standalone: bool = False,
        as_declared: bool = False,
        *,
        is_vetted: bool = False,
    ) -> None:
        self.program = program
        self.is_vetted = is_vetted
        self._standalone = standalone
        self._as_declared = as_declared
        self._deepest = _NESTED_CALLS + _NESTED_CALLS_PER_PREDICATE * program.depth
        sizes = (len(rule.conditions) for rule in program.rules)
        self._allowed = PLANNING_STEPS + _PLANS_PER_RULE * sum(
            _STEPS_PER_RULE + size**2 for size in sizes
        )
        self._spent: int | None = None
        self._rules: dict[tuple[Rule, tuple[int, ...]], Plan | Stuck] = {}
        self._calls: dict[Call, Estimate | None] = {}
        self._groups: dict[tuple[Condition, frozenset[str]], tuple[Plan, ...] | None] = {}
        self._caches: list[dict[Any, Any]] = [self._rules, self._calls, self._groups]
        self._assumed: dict[Call, bool] = {}
        self._thresholds: dict[Compare, Estimate] = {}

    @cached_property
    def _reach(self) -> Reach:
        return Reach(self.program)

    @cached_property
    def trust(self) -> Trust:
        return Trust(self._reach, self.program.predicates.values(), self.missing, self.is_vetted)

    @cached_property
    def likenesses(self) -> Likenesses:
        return Likenesses(self.program, self.trust)

    def take_over(self, earlier: "Planner") -> Unchanged:
        """Keep the plans of a like planner for an earlier version, where they still hold."""
        same = Unchanged(earlier.program, self.program, self._reach)
        calls, plans = earlier._calls.items(), earlier._rules.items()  # noqa: SLF001
        self._calls.update({call: cost for call, cost in calls if call[0] in same.keys})
        for (old, given), plan in plans:
            if (rule := same.rules.get(old)) and rule.body is old.body:
                self._rules[rule, given] = plan
            elif rule and not isinstance(plan, Stuck):
                twins = dict(zip(old.conditions, rule.conditions, strict=True))
                self._rules[rule, given] = _moved(plan, twins)
        return same

    @contextmanager
    def one_task(self) -> Iterator[None]:
        """All the planning inside shares one allowance, in proportion to the program's size."""
        if self._spent is not None:
            yield
            return
        self._spent = 0
        try:
            with stack_room(_FRAMES_PER_CALL * self._deepest):
                yield
        finally:
            self._spent = None

    def rule(self, rule: Rule, given: tuple[int, ...]) -> Plan:
        """The plan for a rule when the head positions `given` are known, or a RuleError."""
        if isinstance(plan := self._rules.get((rule, given)), tuple):
            return plan
        with self.one_task():
            plan = self.attempt(rule, given)
            if isinstance(plan, Stuck):
                raise explain_stuck(self, plan, rule)
        return plan

    def body(self, body: Conditions, bound: frozenset[str]) -> Plan:
        """The plan for some conditions when the variables `bound` are known, or a RuleError."""
        with self.one_task():
            plan = self.order(body, bound, ())
            if isinstance(plan, Stuck):
                raise explain_stuck(self, plan, None)
        return plan

    def answerable(self, key: str, given: tuple[int, ...]) -> bool:
        return self.call(key, given) is not None

    def call(self, key: str, given: tuple[int, ...]) -> Estimate | None:
        """The cost of asking a predicate with these positions given, if it can be asked so."""
        if (key, given) in self._calls:
            return self._calls[key, given]
        with self.one_task():
            return self._call(key, given)

    def modes(self, key: str) -> list[str]:
        """The least that must be given, as marks such as "+-". More may always be given."""
        arity = self.program.predicates[key].arity
        found: list[set[int]] = []
        sizes = range(arity + 1) if arity <= _MODES_LISTED_UP_TO else (0, 1, 2, arity)
        with self.one_task():
            for given in (each for size in sizes for each in combinations(range(arity), size)):
                if not any(less <= set(given) for less in found) and self.answerable(key, given):
                    found.append(set(given))
        return ["".join("-+"[place in given] for place in range(arity)) for given in found]

    def missing(self, predicate: Predicate) -> bool:
        """Whether this is a `#primitive` that nothing supplies."""
        supplied = predicate.primitive or predicate.facts or predicate.rules
        return bool(predicate.declared_modes) and not supplied and not self._standalone

    def calls_function(self, condition: Condition) -> bool:
        """Whether running a condition may call one of the game's functions."""
        return self._reach.function(condition)

    def calls_game(self, condition: Condition) -> bool:
        """Whether running a condition may call any of the game's primitives."""
        return self._reach.game(condition)

    def attempt(self, rule: Rule, given: tuple[int, ...]) -> Plan | Stuck:
        plan = self._rules.get((rule, given))
        if plan is None:
            bound = frozenset(names(rule.head[place] for place in given))
            owner = self._reach.owner.get(rule)
            self._spend(_STEPS_PER_RULE, rule.span)
            plan = self.order(rule.body, bound, names(rule.head), (owner or "", given))
            if owner:
                self._rules[rule, given] = plan
        return plan

    def order(
        self,
        body: Conditions,
        bound: frozenset[str],
        needed: Collection[str],
        own: Call | None = None,
    ) -> Plan | Stuck:
        """Order conditions so as to bind `needed`. `own` is the call that they are answering."""
        self._thresholds.update(estimates.of_thresholds(body, self.program.predicates))
        plan = self._cheapest_first(body, bound, needed, own)
        if isinstance(plan, Stuck) or tuple([step.condition for step in plan]) == body:
            return plan
        # A lookup pays off in the tests after it, which choosing step by step cannot see.
        if (usual := estimate(plan).usual) is None:
            return plan
        doubt = _DOUBT_OF_A_TEST if bound.issuperset(needed) else _DOUBT
        most = min(usual.work * doubt, usual.work + _MOST_DOUBTED_WORK)
        return self._as_written(body, bound, most) or plan

    def _as_written(self, body: Conditions, bound: frozenset[str], most: float) -> Plan | None:
        """Each condition as early as it can run; None if that takes over `most` likely work."""
        if any(self._reach.game(each) or self._reach.recursion(each) for each in body):
            return None
        pending, plan, work, rows = list(body), [], 0.0, 1.0
        while pending:
            step = next(filter(None, (self._step(each, bound) for each in pending)), None)
            if step is None or (work := work + rows * step.estimate.likely.work) > most:
                return None
            plan.append(step)
            pending.remove(step.condition)
            rows, bound = rows * step.estimate.likely.rows, bound.union(variables(step.condition))
        return tuple(plan)

    def _cheapest_first(
        self, body: Conditions, bound: frozenset[str], needed: Iterable[str], own: Call | None
    ) -> Plan | Stuck:
        pending = {each: frozenset(variables(each)) for each in body}
        guards = Guards(self._reach, pending)
        computed: set[str] = set()
        plan: list[Step] = []
        while pending:
            ready = guards.ready(bound, self._step)
            if not ready:
                return Stuck(tuple(pending), bound, ())
            # A recursive call on a computed value goes after any condition that could bound it.
            tame = [
                step
                for step in ready
                if computed.isdisjoint(pending[step.condition])
                or not self._reach.recursion(step.condition)
            ]
            plan.append(step := self._cheapest(tame or ready, pending, own))
            found = pending.pop(step.condition) - bound
            if isinstance(step.condition, Compute):
                computed |= found
            bound |= found
        unbound = tuple(name for name in needed if name not in bound)
        return Stuck((), bound, unbound) if unbound else tuple(plan)

    def _spend(self, steps: int, span: Span) -> None:
        if self._spent is not None:
            self._spent += steps
            if self._spent > self._allowed or len(self._assumed) > self._deepest:
                raise _too_tangled(span)

    def _cheapest(self, ready: list[Step], pending: Pending, own: Call | None) -> Step:
        first = ready[0].condition
        leads = first is next(iter(pending)) and ready[0].estimate.rows > 1
        if leads and isinstance(first, Atom) and (first.predicate, ready[0].given) == own:
            return ready[0]  # Left recursion reads the answers that are being found anyway.

        def rank(step: Step) -> tuple[float, float, float]:
            cost = step.estimate.likely
            size = cost.size
            if _scans(step) and size < smallest:
                size *= self._rows_opened(step, pending)
            elif _scans(step):
                size = inf
            return size, cost.work_to_rule_out, cost.rows

        if len(ready) == 1:
            return ready[0]
        smallest = min((s.estimate.likely.size for s in ready if not _scans(s)), default=inf)
        return min(ready, key=rank)

    def _rows_opened(self, scan: Step, pending: Pending) -> float:
        """A scan is worth taking early only if it opens a cheaper way into another predicate."""
        found = pending[scan.condition]
        bound, rows = scan.bound | found, SCAN_ROWS**2
        for other, mentioned in pending.items():
            if other is not scan.condition and not found.isdisjoint(mentioned):
                before, after = self._step(other, scan.bound), self._step(other, bound)
                if after and (not before or after.estimate.work < before.estimate.work):
                    rows = min(
                        rows, SCAN_ROWS if mentioned <= bound else max(after.estimate.rows, 1.0)
                    )
        return rows

    def _step(self, condition: Condition, bound: frozenset[str]) -> Step | None:
        self._spend(1, condition.span)
        match condition:
            case Atom():
                return self._atom(condition, bound)
            case Compare():
                sides = known(condition.left, bound) + known(condition.right, bound)
                if sides == 2 and condition in self._thresholds:
                    return Step(condition, bound, self._thresholds[condition])
                if sides == 2 or (sides == 1 and condition.op == "="):
                    work = _WORK_OF_UNEQUAL if condition.op == "!=" else 0.1
                    return Step(condition, bound, Estimate(work, TEST_ROWS if sides == 2 else 1.0))
            case Compute():
                if all(known(arg, bound) for arg in condition.args):
                    return Step(condition, bound, Estimate(1.0, 1.0))
            case Chance():
                if all(known(arg, bound) for arg in operands(condition)):
                    return Step(condition, bound, estimates.of_chance())
            case _:
                if isinstance(condition, Or) or bound.issuperset(condition.outer):
                    return self._group(condition, bound)
        return None

    def _group(self, group: Not | Or | Aggregate, bound: frozenset[str]) -> Step | None:
        shared = bound.intersection(group.outer)
        if (group, shared) not in self._groups:
            needed = names(group.terms) if isinstance(group, Aggregate) else group.outer
            branches = group.branches if isinstance(group, Or) else (group.body,)
            tried = [self.order(branch, shared, needed) for branch in branches]
            planned = tuple(plan for plan in tried if not isinstance(plan, Stuck))
            self._groups[group, shared] = planned if len(planned) == len(tried) else None
        plans = self._groups[group, shared]
        if plans is None:
            return None
        costs = [estimate(plan) for plan in plans]
        cost = estimates.of_group(costs, type(group), binds=len(shared) < len(group.outer))
        if isinstance(group, Aggregate) and group.draw:
            cost = estimates.with_draws(cost, costs[0])
        return Step(group, bound, cost, (), plans)

    def _atom(self, atom: Atom, bound: frozenset[str]) -> Step | None:
        given = tuple([place for place, arg in enumerate(atom.args) if known(arg, bound)])
        try:
            cost = self._call(atom.predicate, given)
        except RecursionError:  # Brackets deep within a long chain of calls.
            raise _too_tangled(atom.span) from None
        if cost is None:
            return None
        predicate = self.program.predicates[atom.predicate]
        if atom in self._reach.inward:
            # A fixed guess, so that a plan never depends on which questions were asked before.
            cost = estimates.of_recursion(predicate.arity, len(given))
        constant = given and all(isinstance(atom.args[place], Const) for place in given)
        if constant and (predicate.primitive or predicate.rules):
            cost = estimates.by_constants(cost)
        return Step(atom, bound, cost, given)

    def _call(self, key: str, given: tuple[int, ...]) -> Estimate | None:
        call = key, given
        if call in self._calls:
            return self._calls[call]
        predicate = self.program.predicates[key]
        if call in self._assumed:
            # A recursive call is taken to be answerable until its rules show otherwise.
            self._assumed[call] = True
            return estimates.of_recursion(predicate.arity, len(given))
        # What is found inside a recursion may rest on an assumption that is later taken back.
        lasting = predicate.rules and key not in self.program.recursive and not self._as_declared
        likeness = self.likenesses.of(key) if lasting else None
        if likeness and call in likeness.costs:
            return likeness.costs[call]
        sizes = [len(cache) for cache in self._caches]
        self._assumed[call] = False
        cost = None
        try:
            cost = self._measure(predicate, given)
        finally:
            if self._assumed.pop(call) and cost is None:
                self._forget_since(sizes)
        self._calls[call] = cost
        if likeness:
            likeness.costs[call] = cost
        return cost

    def _forget_since(self, sizes: list[int]) -> None:
        """Drop what rested on a false assumption. A refusal stands, since it was optimistic."""
        refused = [call for call, cost in list(self._calls.items())[sizes[1] :] if cost is None]
        for cache, size in zip(self._caches, sizes, strict=True):
            while len(cache) > size:
                cache.popitem()
        self._calls |= dict.fromkeys(refused)

    def _measure(self, predicate: Predicate, given: tuple[int, ...]) -> Estimate | None:
        parts: list[Estimate] = []
        if predicate.primitive:
            mode = predicate.primitive.mode_for(given)
            if mode is None:
                return None
            parts.append(estimates.of_mode(mode, len(given)))
        elif self._as_declared and predicate.declared_modes:
            offered = predicate.declared_modes
            if not any(all(m == "-" or p in given for p, m in enumerate(each)) for each in offered):
                return None
        elif self.missing(predicate):
            return None
        if predicate.facts:
            parts.append(estimates.of_facts(predicate, given))
        for rule in predicate.rules:
            plan = self.attempt(rule, given)
            if isinstance(plan, Stuck):
                return None
            parts.append(estimate(plan))
        return estimates.of_union(predicate, len(given), parts)


def _moved(plan: Plan, twins: Mapping[Condition, Condition]) -> Plan:
    """The same plan, for conditions that were read again."""
    steps = []
    for step in plan:
        inner = tuple([_moved(each, twins) for each in step.inner])
        steps.append(Step(twins[step.condition], step.bound, step.estimate, step.given, inner))
    return tuple(steps)


def _too_tangled(span: Span) -> TooTangled:
    message = "the rules can be asked in too many ways to plan: this is past the limit"
    hint = "pass fewer arguments from rule to rule, or keep them in their places"
    return TooTangled(Problem(span, message, hint))


def _scans(step: Step) -> bool:
    return isinstance(step.condition, Atom) and not step.given and step.estimate.rows > 1
