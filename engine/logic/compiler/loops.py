"""Turns a plan into nested loops and tests.

Each method writes the code that finds solutions, and calls back to write what happens for each.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from folkways.engine.logic.compiler import aggregates, bindings, stored
from folkways.engine.logic.compiler.calls import Calls, Planned, Supplier, produced
from folkways.engine.logic.compiler.counting import Counting
from folkways.engine.logic.compiler.runtime import Site
from folkways.engine.logic.compiler.shortcuts import (
    Env,
    Then,
    inlines,
    is_loop,
    needs_of,
    sieved,
    unused_stretch,
)
from folkways.engine.logic.compiler.stored import Receive
from folkways.engine.logic.compiler.writer import Writer, pack
from folkways.engine.logic.estimates import SCAN_ROWS
from folkways.engine.logic.functions import CONCAT
from folkways.engine.logic.plan import Call, Plan, Step
from folkways.engine.logic.primitives import Mode
from folkways.engine.logic.profile import Profile
from folkways.engine.logic.program import (
    Aggregate,
    Atom,
    Chance,
    Compare,
    Compute,
    Condition,
    Not,
    Operand,
    Or,
    names,
    operands,
    variables,
)
from folkways.engine.logic.syntax import Const
from folkways.engine.logic.values import ARITHMETIC
from folkways.engine.logic.work import ORDERING_STEPS, ROLL_STEPS, size, text_steps

Sieves = dict[Step, tuple[str, list[str]]]

_ARITHMETIC_WORK = 6  # As many plain conditions take as long.
_FUNCTION_WORK = 24
_HASHED_IN_A_STEP = 8


class Unit(Protocol):
    """What the functions that are compiled together have in common."""

    calls: Calls
    profile: Profile | None
    tuples: Mapping[str, frozenset[str]]
    """By the name of a rule, the variables that may hold the result of an `#all`."""


class Loops:
    """Writes into one function."""

    def __init__(self, unit: Unit, out: Writer) -> None:
        self.unit = unit
        self.out = out
        self.count = Counting(out, unit.profile)
        self._calls = unit.calls

    def value(self, operand: Operand, env: Env) -> str:
        return self.out.constant(operand.value) if isinstance(operand, Const) else env[operand.name]

    def values(self, operands: Iterable[Operand], env: Env) -> list[str]:
        return [self.value(operand, env) for operand in operands]

    def match(
        self, args: Iterable[Operand], values: Iterable[str], env: Env, then: Callable[[Env], None]
    ) -> None:
        """Bind each argument to its value, or compare the two if the argument is known."""
        env, tests = dict(env), []
        for arg, value in zip(args, values, strict=True):
            if isinstance(arg, Const) or arg.name in env:
                tests.append(f"{value} == {self.value(arg, env)}")
            else:
                env[arg.name] = value
        with self.out.when(tests):
            then(env)

    def supplier(
        self,
        call: Call,
        supplier: Supplier,
        inputs: list[str],
        receive: Receive,
        final: bool = True,
        depth: int = 0,
    ) -> None:
        """The rows that one supplier gives a call, perhaps with repeats."""
        if isinstance(supplier, Planned):
            self.rule(supplier, call[1], inputs, receive, final, depth)
        elif isinstance(supplier, Mode):
            stored.primitive(
                self.out, self._calls.predicate(call), supplier, call[1], inputs, receive
            )
        else:
            table = self.out.bound(bindings.listed, call)
            stored.look_up(self.out, table, inputs, len(self._calls.free(call)), receive)

    def rule(
        self,
        planned: Planned,
        given: Sequence[int],
        inputs: list[str],
        receive: Receive,
        final: bool = True,
        depth: int = 0,
    ) -> None:
        head = planned.rule.head
        free = [arg for place, arg in enumerate(head) if place not in given]

        def derive(env: Env) -> None:
            self.count.fired(planned.rule)
            receive(self.values(free, env))

        then = Then(derive, frozenset(names(free)), final, depth)
        self.enter(planned, given, inputs, lambda env: self.plan(planned.plan, env, then))

    def enter(
        self, planned: Planned, given: Sequence[int], inputs: list[str], then: Callable[[Env], None]
    ) -> None:
        """Start on a rule, by matching its head with the given values."""
        out, rule = self.out, planned.rule
        outside, out.site = out.site, Site(rule.name, rule.span)
        self.count.called(rule)
        with self.count.timed(rule):
            self.match([rule.head[place] for place in given], inputs, {}, then)
        out.site = outside

    def plan(self, plan: Plan, env: Env, then: Then) -> None:
        sieves = {step: (self.out.assign("set()"), live) for step, live in sieved(plan, then)}
        self._steps(plan, env, then, sieves)

    def _steps(self, plan: Plan, env: Env, then: Then, sieves: Sieves) -> None:
        out = self.out
        if self.unit.tuples and (sizes := self._sizes(then.needs | needs_of(plan), env)):
            out.charge(f"{sizes} // {_HASHED_IN_A_STEP}")
        if not plan:
            return then.write(env)
        if out.crowded:
            return self._outline(plan, env, then, sieves)
        if plan[0] in sieves:
            seen, live = sieves[plan[0]]
            key = out.assign(pack([env[name] for name in live]))
            with out.block(f"if {key} not in {seen}"):
                out.charge_for_keeping(len(live))
                out.line(f"{seen}.add({key})")
                others = {step: sieve for step, sieve in sieves.items() if step is not plan[0]}
                return self._steps(plan, env, then, others)
        outside = out.site
        site = out.site = Site(outside.rule, plan[0].condition.span)
        length = unused_stretch(plan, then)
        rest = plan[length or 1 :]

        def go_on(env: Env) -> None:
            inside, out.site = out.site, site
            self._steps(rest, env, then, sieves)
            out.site = inside

        if length:
            with out.block(f"if {self._any([plan[:length]], env, then.depth)}"):
                go_on(env)
        else:
            after = Then(go_on, then.needs | needs_of(rest), then.final and not rest, then.depth)
            self.count.step(plan[0], after, lambda after: self._step(plan[0], env, after))
        out.site = outside
        return None

    def _sizes(self, used: frozenset[str], env: Env) -> str:
        """The expression for the total size of the `#all` tuples among some variables, if any."""
        tuples = used.intersection(env, self.unit.tuples.get(self.out.site.rule, ()))
        sizes = [f"{self.out.constant(size)}({env[name]}, T)" for name in sorted(tuples)]
        return f"({' + '.join(sizes)})" if sizes else ""

    def _outline(self, plan: Plan, env: Env, then: Then, sieves: Sieves) -> None:
        """Go on in a generator of its own, since Python limits how deeply one function nests."""
        helper = Writer(self.out.site)
        inner = {name: helper.parameter() for name in env}
        ahead = {step: sieves[step] for step in plan if step in sieves}
        passed = {step: (helper.parameter(), live) for step, (_, live) in ahead.items()}
        wanted = sorted((then.needs & needs_of(plan)) - env.keys())

        def give(found: Env) -> None:
            helper.line(f"yield {pack([found[name] for name in wanted])}")

        continued = Loops(self.unit, helper)
        continued._steps(plan, inner, replace(then, write=give), passed)
        arguments = ", ".join(["T", *env.values(), *(seen for seen, _ in ahead.values())])
        with self.out.loop(len(wanted), f"{self.out.helper(helper)}({arguments})") as values:
            then.write(env | dict(zip(wanted, values, strict=True)))

    def _any(self, plans: Sequence[Plan], env: Env, depth: int) -> str:
        """Look for one solution of any of the plans. Returns the name of the outcome."""
        out = self.out
        stop = Then(lambda _: out.found(), frozenset(), True, depth, searching=True)
        with out.search() as flag:
            for number, plan in enumerate(plans):
                with out.when([f"not {flag}"] if number else []):
                    self.plan(plan, env, stop)
        return flag

    def _step(self, step: Step, env: Env, then: Then) -> None:
        out, condition = self.out, step.condition
        out.tally(_work(condition))
        match condition:
            case Atom():
                self._atom(condition, step.given, env, then)
            case Compare():
                self._compare(condition, env, then)
            case Compute():
                self._compute(condition, env, then)
            case Chance():
                self._chance(condition, env, then)
            case Not():
                self._not(step, env, then)
            case Or():
                self._or(step, env, then)
            case Aggregate():
                self._aggregate(condition, step.inner[0], env, then)

    def _compute(self, compute: Compute, env: Env, then: Then) -> None:
        out, args = self.out, self.values(compute.args, env)
        call = f"{out.bound(bindings.operation, compute.op)}({', '.join(args)})"
        result = out.shared(call) if out.is_steady(args) else out.assign(call)
        if compute.op == CONCAT:
            out.charge(f"{out.constant(text_steps)}({result})")
        with out.block(f"if {result} is not None"):
            self.match([compute.result], [result], env, then.write)

    def _chance(self, chance: Chance, env: Env, then: Then) -> None:
        out, args = self.out, ", ".join(self.values(operands(chance), env))
        self._charge_for_keys(chance.keys, env)
        comes_up = out.bound(bindings.chance, chance.draw)
        with out.block(f"if {comes_up}({args})"):
            then.write(env)

    def _charge_for_keys(self, keys: Iterable[Operand], env: Env) -> None:
        sizes = self._sizes(frozenset(names(keys)), env)
        self.out.charge(f"{ROLL_STEPS} + {sizes} * {ORDERING_STEPS}" if sizes else ROLL_STEPS)

    def _not(self, step: Step, env: Env, then: Then) -> None:
        shared = {name: env[name] for name in variables(step.condition)}
        test = self._as_test(step.inner[0], shared)
        if test is None:
            search = partial(self._any, step.inner, shared, then.depth)
            scans = step.estimate.work >= SCAN_ROWS
            test = stored.once_for(self.out, [*shared.values()], search) if scans else search()
        with self.out.block(f"if not {test}"):
            then.write(env)

    def _as_test(self, plan: Plan, env: Env) -> str | None:
        """A plan as one expression, if it is one stored atom with nothing to produce."""
        atom = plan[0].condition
        if self.unit.profile or len(plan) > 1 or not isinstance(atom, Atom) or produced(plan[0]):
            return None
        call = atom.predicate, plan[0].given
        supplier, *others = self._calls.suppliers(call)
        inputs = self.values(atom.args, env)
        if others or isinstance(supplier, Planned):
            return None
        if supplier is None:
            return f"({pack(inputs)} in {self.out.bound(bindings.listed, call)})"
        self.out.site = replace(self.out.site, primitive=self._calls.predicate(call).name)
        return stored.test(self.out, self._calls.predicate(call), supplier, inputs)

    def _compare(self, compare: Compare, env: Env, then: Then) -> None:
        out, sides = self.out, [compare.left, compare.right]
        if compare.op == "=":
            if not isinstance(compare.left, Const) and compare.left.name not in env:
                sides.reverse()
            return self.match(sides[1:], self.values(sides[:1], env), env, then.write)
        left, right = self.values(sides, env)
        if compare.op == "!=":
            test = f"{left} != {right}"
        else:
            test = out.local()
            slowly = f"{out.bound(bindings.comparison, compare.op)}({left}, {right})"
            out.line(f"try: {test} = {left} {compare.op} {right}")
            out.line(f"except TypeError: {test} = {slowly}")
        with out.block(f"if {test}"):
            return then.write(env)

    def _or(self, step: Step, env: Env, then: Then) -> None:
        out, wanted = self.out, [name for name in produced(step) if name in then.needs]
        if not wanted:
            with out.block(f"if {self._any(step.inner, env, then.depth)}"):
                then.write(env)
        elif then.final:
            for plan in step.inner:
                self.plan(plan, env, then)
        else:
            rows = out.assign("{}")

            def keep(found: Env) -> None:
                out.store(rows, pack([found[name] for name in wanted]))

            for plan in step.inner:
                self.plan(plan, env, Then(keep, frozenset(wanted), True, then.depth))
            with out.loop(len(wanted), rows) as values:
                then.write(env | dict(zip(wanted, values, strict=True)))

    def _aggregate(self, aggregate: Aggregate, plan: Plan, env: Env, then: Then) -> None:
        def each_row(receive: Receive) -> None:
            needs = frozenset(names(aggregate.terms))

            def collect(found: Env) -> None:
                if aggregate.kind != "count" and (sizes := self._sizes(needs, found)):
                    self.out.charge(f"{sizes} * {ORDERING_STEPS}")
                receive(self.values(aggregate.terms, found))

            shared = {name: env[name] for name in aggregate.outer}
            self.plan(plan, shared, Then(collect, needs, True, then.depth))

        def fold() -> str:
            if not aggregate.draw:
                return aggregates.write(self.out, aggregate, each_row)
            self._charge_for_keys(aggregate.keys, env)
            pick = self.out.bound(bindings.pick, aggregate.draw)
            return aggregates.write_pick(self.out, pick, self.values(aggregate.keys, env), each_row)

        result = stored.once_for(self.out, [env[name] for name in aggregate.outer], fold)
        with self.out.block(f"if {result} is not None"):
            self.match([aggregate.result], [result], env, then.write)

    def _atom(self, atom: Atom, given: tuple[int, ...], env: Env, then: Then) -> None:
        out, call = self.out, (atom.predicate, given)
        inputs = self.values([atom.args[place] for place in given], env)
        free = [arg for place, arg in enumerate(atom.args) if place not in given]
        suppliers = self._calls.suppliers(call)

        def receive(values: list[str]) -> None:
            self.match(free, values, env, then.write)

        if len(suppliers) == 1 and not isinstance(suppliers[0], Planned):
            self.supplier(call, suppliers[0], inputs, receive)
        elif self.unit.profile or not inlines(self._calls, out, call, then):
            rows = f"{out.function(call)}({', '.join(['T', *inputs])})"
            if out.is_steady(inputs) and not (
                self.unit.profile or self._calls.planner.calls_game(atom)
            ):
                rows = out.shared(rows)
            stored.each(out, rows, len(free), receive)
        elif free or (
            len(suppliers) == 1 and not any(map(is_loop, self._calls.rules(call)[0].plan))
        ):
            for supplier in suppliers:
                self.supplier(call, supplier, inputs, receive, then.final, then.depth + 1)
        else:
            with out.block(f"if {self.any_supplier(call, inputs, then.depth + 1)}"):
                receive([])

    def any_supplier(self, call: Call, inputs: list[str], depth: int = 0) -> str:
        """Test a call that has every argument given. Returns the name of the outcome."""
        out = self.out
        with out.search() as flag:
            for number, supplier in enumerate(self._calls.suppliers(call)):
                with out.when([f"not {flag}"] if number else []):
                    self.supplier(call, supplier, inputs, lambda _: out.found(), True, depth)
        return flag


def _work(condition: Condition) -> int:
    if not isinstance(condition, Compute):
        return 1
    return _ARITHMETIC_WORK if condition.op in ARITHMETIC else _FUNCTION_WORK
