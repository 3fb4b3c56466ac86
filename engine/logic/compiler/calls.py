"""What the compiler knows of each call: a predicate with certain positions given."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from folkways.engine.logic import limits
from folkways.engine.logic.compiler.constants import Constants
from folkways.engine.logic.compiler.runtime import index
from folkways.engine.logic.errors import RuleError
from folkways.engine.logic.estimates import SCAN_ROWS
from folkways.engine.logic.graph import components
from folkways.engine.logic.plan import Call, Plan, Planner, Step, all_steps, estimate
from folkways.engine.logic.primitives import Mode
from folkways.engine.logic.program import (
    Aggregate,
    Atom,
    Condition,
    Conditions,
    Operand,
    Or,
    Predicate,
    Row,
    Rule,
    bodies,
    names,
    operands,
    variables,
    walk,
)
from folkways.engine.logic.syntax import Const

_WORTH_REMEMBERING = 50.0
_ORS_TAKEN_APART = 3
_SAVING = 4
_HEAVIEST = 1_000
_LIGHT, _LIGHT_WORK = 10, 30.0
TINY = 5
"""The weight of a call whose code is hardly longer than the call itself."""


@dataclass(frozen=True, slots=True, eq=False)
class Planned:
    """A rule with one order for its conditions."""

    rule: Rule
    plan: Plan


Supplier = Planned | Mode | None
"""Where some of a predicate's rows come from: a rule, its primitive, or (None) its listed facts."""


def call_of(step: Step) -> Call | None:
    return (step.condition.predicate, step.given) if isinstance(step.condition, Atom) else None


def arguments(step: Step, given: bool) -> list[Operand]:
    """An atom's given arguments, or its others."""
    args = operands(step.condition)
    return [arg for place, arg in enumerate(args) if (place in step.given) == given]


def produced(step: Step) -> list[str]:
    return [name for name in variables(step.condition) if name not in step.bound]


class Calls:
    """Recursion is judged between calls, so a mode that only uses another mode is not recursive.

    If it `folds`, a constant predicate is one table, and a rule that cannot hold is left out.
    """

    def __init__(self, planner: Planner, *, folds: bool) -> None:
        self._constants = Constants(planner.program) if folds else None
        self.remembered: dict[Call, dict[Any, Any]] = {}
        """The answers so far of each timeless call."""
        self._weights: dict[Call, int] = {}
        self._single: dict[Call, bool] = {}
        self.planner = planner
        self.program = planner.program
        self._suppliers: dict[Call, list[Supplier]] = {}
        self._cycles: dict[Call, frozenset[Call]] = {}
        self._listed: dict[Call, dict[Any, Any]] = {}

    def predicate(self, call: Call) -> Predicate:
        return self.program.predicates[call[0]]

    def free(self, call: Call) -> list[int]:
        return [place for place in range(self.predicate(call).arity) if place not in call[1]]

    def suppliers(self, call: Call) -> list[Supplier]:
        if call not in self._suppliers:
            predicate = self.predicate(call)
            found: list[Supplier] = [None] if predicate.facts else []
            if predicate.primitive:
                found.append(predicate.primitive.mode_for(call[1]))
            if self._most_rows(call) is None:
                found += [each for rule in predicate.rules for each in self.plans(rule, call[1])]
            self._suppliers[call] = found or [None]
        return self._suppliers[call]

    def _most_rows(self, call: Call) -> int | None:
        return self._constants.most_rows(call[0]) if self._constants else None

    def is_empty(self, call: Call) -> bool:
        return self._most_rows(call) == 0

    def is_timeless(self, call: Call) -> bool:
        """Whether to remember its answers from one query to the next."""
        if not self._constants or len(call[1]) != 1 or self.weight(call) <= TINY:
            return False
        return self._constants.is_timeless(call[0])

    def narrowed(self, call: Call) -> Call:
        """The call with only the places given that a primitive's one row is found by."""
        first, *others = self.suppliers(call)
        is_one_row = isinstance(first, Mode) and first.single and not others
        return (call[0], first.inputs) if isinstance(first, Mode) and is_one_row else call

    def is_single(self, call: Call) -> bool:
        """Whether it is sure to give at most one row."""
        self._survey(call)
        return self._single[call]

    def forks(self, step: Step) -> bool:
        """Whether a step may give several rows."""
        if not (isinstance(step.condition, Atom | Or) and produced(step)):
            return False
        return (call := call_of(step)) is None or not self.is_single(call)

    def weight(self, call: Call) -> int:
        """The steps that it would come to if everything beneath it were inlined, up to a limit."""
        self._survey(call)
        return self._weights[call]

    def _survey(self, call: Call) -> None:
        if call in self._weights:
            return
        for (each,) in components([call], self._unsurveyed):
            suppliers, single = self.suppliers(each), not self.free(each)
            if each[0] in self.program.recursive:
                self._single[each], self._weights[each] = single, _HEAVIEST
                continue
            if not single and len(suppliers) == 1:
                single = self._gives_one(each, suppliers[0])
            made = [call_of(step) for rule in self.rules(each) for step in all_steps(rule.plan)]
            weight = sum(self._weights[inner] if inner else 1 for inner in made)
            weight += len(suppliers) - len(self.rules(each))
            self._single[each], self._weights[each] = single, min(max(weight, 1), _HEAVIEST)

    def _unsurveyed(self, call: Call) -> list[Call]:
        rules = [] if call[0] in self.program.recursive else self.rules(call)
        made = (call_of(step) for each in rules for step in all_steps(each.plan))
        return [each for each in made if each and each not in self._weights]

    def _gives_one(self, call: Call, supplier: Supplier) -> bool:
        if isinstance(supplier, Planned):
            return not any(map(self.forks, supplier.plan))
        if supplier is not None:
            return supplier.single
        predicate = self.predicate(call)
        keys = {tuple([row[place] for place in call[1]]) for row in predicate.facts}
        return not predicate.rules and len(keys) == len(predicate.facts)

    def plans(self, rule: Rule, given: tuple[int, ...]) -> list[Planned]:
        """Plans whose rows together are the rule's."""
        plan = self.planner.rule(rule, given)
        if self._constants and not self._constants.can_hold(rule.body):
            return []
        plans = self._by_branch(rule.body, plan, _ORS_TAKEN_APART) if plan else [plan]
        return [Planned(rule, each) for each in plans]

    def _by_branch(self, body: Conditions, plan: Plan, levels: int) -> list[Plan]:
        """Plan a rule once for each branch of an `or`, where that saves a scan.

        In `(A = P or B = P), kin(A, B)` the `or` as a whole is sure to bind neither variable, yet
        each branch gives `kin` a place to start.
        """
        work = estimate(plan).work
        if not levels or work < SCAN_ROWS:
            return [plan]
        late = [step.condition for step in plan if not produced(step)]
        for place, choice in enumerate(body):
            if isinstance(choice, Or) and choice in late:
                variants = [(*body[:place], *each, *body[place + 1 :]) for each in choice.branches]
                plans = [self.planner.body(each, plan[0].bound) for each in variants]
                if sum(estimate(each).work for each in plans) * _SAVING < work:
                    pairs = zip(variants, plans, strict=True)
                    return [each for pair in pairs for each in self._by_branch(*pair, levels - 1)]
        return [plan]

    def rules(self, call: Call) -> list[Planned]:
        return [each for each in self.suppliers(call) if isinstance(each, Planned)]

    def listed(self, call: Call) -> dict[Any, Any]:
        """The listed facts, indexed for this call."""
        if call not in self._listed:
            predicate = self.predicate(call)
            facts: Collection[Row] = predicate.facts
            if self._constants and self._most_rows(call):
                facts = self._constants.rows(call[0])
            rows = [row[0] for row in facts] if predicate.arity == 1 else facts
            self._listed[call] = index(rows, predicate.arity, call[1])
        return self._listed[call]

    def cycle(self, call: Call) -> frozenset[Call]:
        """The calls that are recursive together with this one; none if it is not recursive."""
        if call[0] not in self.program.recursive:
            return frozenset()
        if call not in self._cycles:
            for members in list(components([call], self._unsettled)):
                loops = len(members) > 1 or members[0] in self._unsettled(members[0])
                self._cycles |= dict.fromkeys(members, frozenset(members if loops else ()))
        return self._cycles[call]

    def _unsettled(self, call: Call) -> list[Call]:
        component = self.program.component
        made = (call_of(step) for each in self.rules(call) for step in all_steps(each.plan))
        return [
            other
            for other in made
            if other and component[other[0]] == component[call[0]] and other not in self._cycles
        ]

    def costly(self, call: Call) -> bool:
        """Whether to keep its answers for the rest of the query."""
        cost = self.planner.call(*call)
        light = cost is None or (cost.likely.work < _LIGHT_WORK and self.weight(call) <= _LIGHT)
        steps = (step for each in self.rules(call) for step in all_steps(each.plan))
        return (cost is not None and not light and cost.work >= _WORTH_REMEMBERING) or any(
            isinstance(step.condition, Aggregate)
            or (
                isinstance(step.condition, Atom)
                and step.condition.predicate in self.program.recursive
            )
            for step in steps
        )

    def ignores_given(self, call: Call) -> bool:
        """Whether every call would make the same scan, so that one scan and an index do better."""
        key, given = call
        suppliers = self.suppliers(call)
        if not given or key in self.program.recursive or not self.costly(call):
            return False
        if any(isinstance(each, Mode) for each in suppliers) or not self.planner.answerable(
            key, ()
        ):
            return False
        if any(self.calls_function(each.plan) for each in self.rules(call)):
            return False  # The scan would hand the function values that the caller has ruled out.
        narrow, wide = (
            [self._route(each.plan) for each in self.rules(c)] for c in (call, (key, ()))
        )
        return narrow == wide

    def calls_function(self, plan: Plan) -> bool:
        return any(self.planner.calls_function(step.condition) for step in plan)

    def _route(self, plan: Plan) -> list[tuple[Condition, object]]:
        """The order of a plan, with the way into each atom that is more than one lookup."""
        route: list[tuple[Condition, object]] = []
        for step in all_steps(plan):
            way: object = None
            if (call := call_of(step)) and max(step.estimate.work, step.estimate.rows) > 1:
                suppliers = self.suppliers(call)
                way = suppliers if all(isinstance(each, Mode) for each in suppliers) else step.given
            route.append((step.condition, way))
        return route

    def split(self, call: Call) -> tuple[list[Supplier], list[Planned]]:
        """A recursive call's suppliers: those that end the recursion, and those that go on with it.

        An `or` that holds a recursive call is multiplied out, so every such call is a plain step.
        """
        cycle = self.cycle(call)
        ends: list[Supplier] = []
        goes_on: list[Planned] = []
        for supplier in self.suppliers(call):
            if not isinstance(supplier, Planned):
                ends.append(supplier)
                continue
            for plan in _multiplied(supplier.plan, cycle, supplier.rule):
                recursive = any(call_of(step) in cycle for step in plan)
                (goes_on if recursive else ends).append(Planned(supplier.rule, plan))
        return ends, goes_on


def _multiplied(plan: Plan, cycle: frozenset[Call], rule: Rule) -> list[Plan]:
    plans: list[Plan] = [()]
    for step in plan:
        choices: list[Plan] = [(step,)]
        if isinstance(step.condition, Or) and any(call_of(s) in cycle for s in all_steps((step,))):
            choices = [each for inner in step.inner for each in _multiplied(inner, cycle, rule)]
        if len(plans) * len(choices) > limits.RECURSIVE_ALTERNATIVES:
            raise RuleError.at(
                rule.span,
                f"this rule recurses in over {limits.RECURSIVE_ALTERNATIVES} ways, the limit",
                "give each `or` a rule of its own",
            )
        plans = [start + choice for start in plans for choice in choices]
    return plans


def _only_recursion(planned: Planned, cycle: Collection[Call]) -> Step | None:
    steps = [step for step in planned.plan if call_of(step) in cycle]
    return steps[0] if len(steps) == 1 else None


def keeps_given(call: Call, planned: Planned) -> bool:
    """Left recursion, `t(X, Y) :- t(X, Z), e(Z, Y)`: it asks only what it was asked."""
    step = _only_recursion(planned, [call])
    if step is None:
        return False
    args, before = operands(step.condition), planned.plan[: planned.plan.index(step)]
    same = all(args[place] == planned.rule.head[place] for place in call[1])
    return same and all(each.estimate.rows <= 1 for each in before)


def passes_answers(call: Call, planned: Planned, cycle: Collection[Call]) -> bool:
    """Right recursion, `t(X, Y) :- e(X, Z), t(Z, Y)`: inner answers are the outer ones."""
    step, head = _only_recursion(planned, cycle), planned.rule.head
    free = [arg for place, arg in enumerate(head) if place not in call[1]]
    if step is None or not free or free != arguments(step, given=False):
        return False
    uses = Counter(names([*head, *_operands_of(planned.plan)]))
    return all(not isinstance(var, Const) and uses[var.name] == 2 for var in free)


def closes_over(call: Call, planned: Planned, ends: list[Supplier]) -> bool:
    """Whether the rule only joins paths made of `ends`, which makes it their transitive closure."""
    head = planned.rule.head
    if len(set(names(head))) != 2 or len(head) != 2 or len(call[1]) != 1:
        return False
    start, finish = head[call[1][0]], head[1 - call[1][0]]
    links = [operands(step.condition) for step in planned.plan if call_of(step) == call]
    links = [(args[call[1][0]], args[1 - call[1][0]]) for args in links]
    middle = links[-1][0]
    if isinstance(middle, Const) or middle in head or links[-1][1] != finish:
        return False
    if len(links) == 2:
        return len(planned.plan) == 2 and links[0] == (start, middle)
    if (
        len(ends) != 1
        or not isinstance(end := ends[0], Planned)
        or not passes_answers(call, planned, [call])
    ):
        return False
    rest = [step.condition for step in planned.plan if call_of(step) != call]
    ending = end.rule.head[call[1][0]], end.rule.head[1 - call[1][0]]
    return _shape((start, middle), rest) == _shape(ending, [step.condition for step in end.plan])


def _operands_of(plan: Plan) -> Iterator[Operand]:
    return (arg for each in walk(tuple(step.condition for step in plan)) for arg in operands(each))


def _shape(ends: tuple[Operand, ...], body: list[Condition]) -> list[object]:
    """Equal for two bodies that differ only in the names of their variables."""
    numbers: dict[str, int] = {}

    def numbered(args: tuple[Operand, ...]) -> object:
        return tuple(
            arg if isinstance(arg, Const) else numbers.setdefault(arg.name, len(numbers))
            for arg in args
        )

    shape: list[object] = [numbered(ends)]
    for each in walk(tuple(body)):
        detail = [getattr(each, field, None) for field in ("predicate", "op", "kind")]
        shape.append((type(each), *detail, *map(len, bodies(each)), numbered(operands(each))))
    return shape
