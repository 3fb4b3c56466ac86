"""Turns a plan into nested loops and tests.

Each method writes the code that finds solutions, and calls back to write what happens for each.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from folkways.engine.logic.compiler import aggregates, bindings, stored
from folkways.engine.logic.compiler.aggregates import Gate
from folkways.engine.logic.compiler.atoms import Atoms
from folkways.engine.logic.compiler.calls import call_of, produced
from folkways.engine.logic.compiler.runtime import Site
from folkways.engine.logic.compiler.shortcuts import (
    Env,
    Then,
    may_repeat,
    needs_of,
    sieved,
    tested_late,
    unused_stretch,
)
from folkways.engine.logic.compiler.stored import Receive
from folkways.engine.logic.compiler.writer import Writer, pack
from folkways.engine.logic.estimates import SCAN_ROWS, TEST_ROWS
from folkways.engine.logic.plan import Plan, Step
from folkways.engine.logic.primitives import MODEST
from folkways.engine.logic.program import (
    Aggregate,
    Atom,
    Chance,
    Compare,
    Compute,
    Condition,
    Not,
    Or,
    names,
    variables,
)
from folkways.engine.logic.values import ARITHMETIC
from folkways.engine.logic.work import ORDERING_STEPS

Sieves = dict[Step, tuple[str, list[str]]]

_ARITHMETIC_WORK = 6  # As many plain conditions take as long.
_FUNCTION_WORK = 12
_HASHED_IN_A_STEP = 8


class Loops(Atoms):
    """Writes into one function."""

    def plan(self, plan: Plan, env: Env, then: Then) -> None:
        self._steps(plan, env, then, None)

    def _steps(self, plan: Plan, env: Env, then: Then, sieves: Sieves | None) -> None:
        """The `sieves` are made at the plan's first loop."""
        out = self.out
        if self.unit.tuples and (sizes := self._sizes(then.needs | needs_of(plan), env)):
            out.charge(f"{sizes} // {_HASHED_IN_A_STEP}")
        if not plan:
            return then.write(env)
        if out.crowded:
            return self._outline(plan, env, then, sieves)
        if sieves is None and len(plan) > 1 and self._calls.forks(plan[0]):
            wanted = sieved(self._calls, plan, then)
            sieves = {step: (out.assign("set()"), live) for step, live in wanted}
        if sieves and plan[0] in sieves:
            seen, live = sieves[plan[0]]
            key = out.assign(pack([env[name] for name in live]))
            with out.block(f"if {key} not in {seen}"):
                out.charge_for_keeping(len(live))
                out.line(f"{seen}.add({key})")
                others = {step: sieve for step, sieve in sieves.items() if step is not plan[0]}
                return self._steps(plan, env, then, others)
        outside, odds = out.site, out.odds
        site = out.site = Site(outside.rule, plan[0].condition.span)
        length = unused_stretch(self._calls, plan, then)
        rest, rows = plan[length or 1 :], TEST_ROWS if length else plan[0].estimate.likely.rows

        def go_on(env: Env) -> None:
            inside = out.site, out.odds
            out.site, out.odds = site, odds * rows
            self._steps(rest, env, then, sieves)
            out.site, out.odds = inside

        if length:
            with out.block(f"if {self._any([plan[:length]], env, then.depth)}"):
                go_on(env)
        else:
            final = then.final and (not rest or may_repeat(self._calls, plan[0], rest))
            searching = then.searching and final and not self.unit.profile
            after = Then(go_on, then.needs | needs_of(rest), final, then.depth, searching)
            self.count.step(plan[0], after, lambda after: self._step(plan[0], env, after))
        out.site = outside
        return None

    def _outline(self, plan: Plan, env: Env, then: Then, sieves: Sieves | None) -> None:
        """Go on in a generator of its own, since Python limits how deeply one function nests."""
        helper = Writer(self.out.site)
        inner = {name: helper.parameter() for name in env}
        ahead = {step: sieves[step] for step in plan if sieves and step in sieves}
        passed = {step: (helper.parameter(), live) for step, (_, live) in ahead.items()}
        wanted = sorted((then.needs & needs_of(plan)) - env.keys())

        def give(found: Env) -> None:
            helper.line(f"yield {pack([found[name] for name in wanted])}")

        continued = Loops(self.unit, helper)
        giving = replace(then, write=give, searching=False)
        continued._steps(plan, inner, giving, None if sieves is None else passed)
        arguments = ", ".join(["T", *env.values(), *(seen for seen, _ in ahead.values())])
        with self.out.loop(len(wanted), f"{self.out.helper(helper)}({arguments})") as values:
            then.write(env | dict(zip(wanted, values, strict=True)))

    def _any(self, plans: Sequence[Plan], env: Env, depth: int) -> str:
        """The expression for whether any of the plans has a solution. It is to be used at once."""
        tests = [test for plan in plans if (test := self._plain_test(plan, env))]
        if len(tests) == len(plans):
            return f"({' or '.join(tests)})"
        return self.out.outcome(lambda: self._until_found(plans, env, self._stop(depth)))

    def _until_found(self, plans: Sequence[Plan], env: Env, then: Then) -> None:
        for number, plan in enumerate(plans):
            with self.out.when(self.out.unfound() if number else []):
                self.plan(plan, env, then)

    def _plain_test(self, plan: Plan, env: Env) -> str | None:
        """A plan as one expression, if it only compares, or looks among listed facts."""
        if self.unit.profile or len(plan) > 1 or produced(plan[0]):
            return None
        condition, call = plan[0].condition, call_of(plan[0])
        if isinstance(condition, Compare):
            return self.comparison(condition, env)
        if isinstance(condition, Atom) and call and self._calls.suppliers(call) == [None]:
            row = pack(self.values(condition.args, env))
            return f"{row} in {self.out.bound(bindings.listed, call)}"
        return None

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

    def _not(self, step: Step, env: Env, then: Then) -> None:
        shared = {name: env[name] for name in variables(step.condition)}
        test = self._as_test(step.inner[0], shared, then.depth)
        if test is None:
            search = partial(self._any, step.inner, shared, then.depth)
            scans = step.estimate.work >= SCAN_ROWS
            test = stored.once_for(self.out, [*shared.values()], search) if scans else search()
        with self.out.when([] if test == "False" else [f"not {test}"]):
            then.write(env)

    def _or(self, step: Step, env: Env, then: Then) -> None:
        out, wanted = self.out, [name for name in produced(step) if name in then.needs]
        if then.searching and not all(self._plain_test(plan, env) for plan in step.inner):
            self._until_found(step.inner, env, then)
        elif not wanted:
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
        late = () if self.unit.profile else tested_late(self._calls, aggregate, plan)
        early = tuple(step for step in plan if step not in late)
        shared = {name: env[name] for name in aggregate.outer}

        def passes(candidate: str) -> str:
            return self._any([late], shared | {names(aggregate.terms)[0]: candidate}, then.depth)

        def each_row(receive: Receive, could_win: Gate | None = None) -> None:
            needs = frozenset(names(aggregate.terms))

            def collect(found: Env) -> None:
                if aggregate.kind != "count" and (sizes := self._sizes(needs, found)):
                    self.out.charge(f"{sizes} * {ORDERING_STEPS}")
                receive(self.values(aggregate.terms, found))

            def screen(found: Env) -> None:
                assert could_win is not None
                with self.out.block(f"if {could_win(self.values(aggregate.terms, found))}"):
                    self.plan(late, found, collecting)

            collecting = Then(collect, needs, True, then.depth)
            screening = Then(screen, needs | needs_of(late), False, then.depth)
            self.plan(early, shared, screening if late and could_win else collecting)

        def fold() -> str:
            if not aggregate.draw:
                return aggregates.write(self.out, aggregate, each_row)
            self._charge_for_keys(aggregate.keys, env)
            keys, test = self.values(aggregate.keys, env), passes if late else None
            return aggregates.write_pick(self.out, aggregate.draw, keys, each_row, test)

        result = stored.once_for(self.out, [env[name] for name in aggregate.outer], fold)
        if aggregate.kind == "count":
            self.out.numbers[result] = MODEST
        with self.out.when([] if aggregate.kind == "count" else [f"{result} is not None"]):
            self.match([aggregate.result], [result], env, then.write)


def _work(condition: Condition) -> int:
    if not isinstance(condition, Compute):
        return 1
    return _ARITHMETIC_WORK if condition.op in ARITHMETIC else _FUNCTION_WORK
