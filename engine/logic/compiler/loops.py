"""Turns a plan into nested loops and tests.

Each method writes the code that finds solutions, and calls back to write what happens for each.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from folkways.engine.logic.compiler import aggregates, bindings, merging, stored
from folkways.engine.logic.compiler.calls import Planned, Supplier, call_of, produced
from folkways.engine.logic.compiler.counting import Counting
from folkways.engine.logic.compiler.merging import Asked, Begun, Guard, Use
from folkways.engine.logic.compiler.runtime import Site
from folkways.engine.logic.compiler.shortcuts import (
    Env,
    Then,
    gives_each_once,
    inlines,
    is_straight,
    is_tiny,
    may_repeat,
    needs_of,
    sieved,
    unused_stretch,
)
from folkways.engine.logic.compiler.stored import Receive
from folkways.engine.logic.compiler.terms import Terms, Unit
from folkways.engine.logic.compiler.writer import Writer, pack
from folkways.engine.logic.estimates import SCAN_ROWS, TEST_ROWS
from folkways.engine.logic.plan import Call, Plan, Step, all_steps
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
_FEW_FACTS = 20
_LAST = Then(lambda _: None, frozenset())
"""The setting of rules whose rows are only stored."""


class Loops(Terms):
    """Writes into one function. Given its `rules`, it can tell what they ask more than once."""

    def __init__(self, unit: Unit, out: Writer, rules: Sequence[Planned] = ()) -> None:
        super().__init__(unit, out)
        self.count = Counting(out, unit.profile)
        self._calls = unit.calls
        self._holding: dict[Asked, list[str]] = {}
        """The calls that the open blocks have found to hold, each with its one row."""
        made = [c for each in rules for step in all_steps(each.plan) if (c := call_of(step))]
        inner = [rule for call in dict.fromkeys(made) for rule in unit.calls.rules(call)]
        self._uses = Counter([*made, *(call_of(s) for r in inner for s in all_steps(r.plan))])

    def supplier(
        self, call: Call, supplier: Supplier, inputs: list[str], receive: Receive, at: Then = _LAST
    ) -> None:
        """The rows that one supplier gives a call, perhaps with repeats.

        `at` says what manner of thing `receive` writes; its own `write` is not used.
        """
        out, free = self.out, self._calls.free(call)
        if isinstance(supplier, Planned):
            return self._rule(supplier, call[1], inputs, receive, at)
        predicate = self._calls.predicate(call)

        def note(places: Sequence[int], values: list[str]) -> None:
            out.numbers |= {
                v: MODEST for place, v in zip(free, values, strict=True) if place in places
            }
            receive(values)

        if supplier is not None:
            assert predicate.primitive is not None
            noting = partial(note, predicate.primitive.numbers)
            return stored.primitive(out, predicate, supplier, call[1], inputs, noting)
        noting = partial(note, () if predicate.rules else predicate.numeric)
        if free and predicate.facts and self._calls.is_single(call):
            return stored.only_row(out, call, inputs, len(free), noting)
        rows = stored.indexed(out.bound(bindings.listed, call), inputs, len(free))
        few = len(predicate.facts) <= _FEW_FACTS and not predicate.rules
        return stored.each(out, rows, len(free), noting, 1 if few else math.inf)

    def suppliers(self, call: Call, inputs: list[str], receive: Receive, at: Then = _LAST) -> None:
        """The rows of all a call's suppliers, perhaps with repeats."""
        for supplier in self._calls.suppliers(call):
            if not isinstance(supplier, Planned):
                self.supplier(call, supplier, inputs, receive)
        self.rules(self._calls.rules(call), call[1], inputs, receive, at)

    def search_suppliers(self, call: Call, inputs: list[str], depth: int) -> None:
        """Within a search, test a call that has every argument given."""
        self._each_until_found(call, inputs, lambda _: self.out.found(), self._stop(depth))

    def _each_until_found(self, call: Call, inputs: list[str], receive: Receive, at: Then) -> None:
        for number, supplier in enumerate(self._calls.suppliers(call)):
            with self.out.when(self.out.unfound() if number else []):
                self.supplier(call, supplier, inputs, receive, at)

    def rules(
        self,
        rules: Sequence[Planned],
        given: Sequence[int],
        inputs: list[str],
        receive: Receive,
        at: Then = _LAST,
    ) -> None:
        """The rows of several rules, which are merged where they have conditions in common."""
        if self.unit.profile or self.unit.tuples or len(rules) == 1:
            for planned in rules:
                self._rule(planned, given, inputs, receive, at)
            return
        begun = []
        for planned in rules:
            env, tests = self.bind([planned.rule.head[place] for place in given], inputs, {})
            then = self._deriving(planned, given, receive, at)
            begun.append(Begun(planned, env, tuple(tests), planned.plan, then))
        self._merged(begun)

    def _merged(self, rules: Sequence[Begun]) -> None:
        out = self.out
        outside, odds = out.site, out.odds
        for branch in rules if out.crowded else merging.branches(self, rules):
            if isinstance(branch, Begun):
                out.site = Site(branch.planned.rule.name, branch.planned.rule.span)
                out.odds = odds * TEST_ROWS ** len(branch.tests)
                with out.when(branch.tests):
                    self.plan(branch.plan, branch.env, branch.then)
            else:
                self._guard(*branch)
            out.site, out.odds = outside, odds

    def _guard(self, guard: Guard, uses: list[Use]) -> None:
        out, step, rule = self.out, uses[0].step, uses[0].rule.planned.rule
        out.site = Site(rule.name, step.condition.span if step else rule.span)
        odds = out.odds * max(u.step.estimate.likely.rows if u.step else TEST_ROWS for u in uses)

        def go_on(values: list[str]) -> None:
            out.odds = odds
            self._merged([merging.past(self, guard, use, values) for use in uses])

        if isinstance(guard, str):
            with out.block(f"if {guard}"):
                return go_on([])
        self._uses[guard[0]] -= len(uses) - 1
        return self._rows(guard, go_on, replace(uses[0].rule.then, final=False), pure=True)

    def _rule(
        self, planned: Planned, given: Sequence[int], inputs: list[str], receive: Receive, at: Then
    ) -> None:
        then = self._deriving(planned, given, receive, at)
        self.enter(planned, given, inputs, lambda env: self.plan(planned.plan, env, then))

    def _deriving(self, planned: Planned, given: Sequence[int], receive: Receive, at: Then) -> Then:
        free = [arg for place, arg in enumerate(planned.rule.head) if place not in given]

        def derive(env: Env) -> None:
            self.count.fired(planned.rule)
            receive(self.values(free, env))

        return Then(derive, frozenset(names(free)), at.final, at.depth, at.searching)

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
        rest = plan[length or 1 :]

        def go_on(env: Env) -> None:
            inside = out.site, out.odds
            out.site, out.odds = (
                site,
                odds * (TEST_ROWS if length else plan[0].estimate.likely.rows),
            )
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

    def _stop(self, depth: int) -> Then:
        return Then(lambda _: self.out.found(), frozenset(), True, depth, searching=True)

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

    def _as_test(self, plan: Plan, env: Env, depth: int) -> str | None:
        """A plan as one expression, if it is one atom that needs no search of its own."""
        atom, call, calls = plan[0].condition, call_of(plan[0]), self._calls
        if self.unit.profile or len(plan) > 1 or not isinstance(atom, Atom) or not call:
            return None
        if calls.is_empty(call):
            return "False"
        if produced(plan[0]):
            return None
        supplier, *others = calls.suppliers(call)
        inputs = self.values(atom.args, env)
        if others or isinstance(supplier, Planned):
            pure, at = not calls.planner.calls_game(atom), self._stop(depth)
            nests = is_straight(calls, call) and inlines(calls, self.out, call, at)
            return None if nests else self._result((call, tuple(inputs)), at, pure=pure)
        if supplier is None:
            return None
        outside = self.out.site
        self.out.site = replace(outside, primitive=calls.predicate(call).name)
        test = stored.test(self.out, calls.predicate(call), supplier, inputs)
        if test is None:
            self.out.site = outside
        return test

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
        if aggregate.kind == "count":
            self.out.numbers[result] = MODEST
        with self.out.when([] if aggregate.kind == "count" else [f"{result} is not None"]):
            self.match([aggregate.result], [result], env, then.write)

    def _atom(self, atom: Atom, given: tuple[int, ...], env: Env, then: Then) -> None:
        call = self._calls.narrowed((atom.predicate, given))
        inputs = self.values([atom.args[place] for place in call[1]], env)
        free = [arg for place, arg in enumerate(atom.args) if place not in call[1]]
        self._rows(
            (call, tuple(inputs)),
            lambda values: self.match(free, values, env, then.write),
            then,
            pure=not (self.unit.profile or self._calls.planner.calls_game(atom)),
        )

    def _rows(self, asked: Asked, receive: Receive, at: Then, *, pure: bool) -> None:
        """The rows of a call. A `pure` one gives the same whenever it is asked in a query."""
        calls, (call, inputs) = self._calls, asked
        if asked in self._holding:
            return receive(self._holding[asked])
        if calls.is_empty(call):
            return None
        if pure and calls.is_single(call):
            receive = partial(self._hold, asked, receive)
        supplier, *others = calls.suppliers(call)
        if not (others or isinstance(supplier, Planned)):
            return self.supplier(call, supplier, list(inputs), receive)
        if not self._passes_on(asked, at, pure=pure):
            rows = self._result(asked, at, pure=pure)
            # Its rows were charged as they were kept, which pays for reading them once.
            usual = 1 if self.out.runs_once else math.inf
            return stored.each(self.out, rows, len(calls.free(call)), receive, usual)
        write = self._each_until_found if at.searching else self.suppliers
        return write(call, list(inputs), receive, replace(at, depth=at.depth + 1))

    def _hold(self, asked: Asked, receive: Receive, values: list[str]) -> None:
        before = self._holding
        self._holding = before | {asked: values}
        receive(values)
        self._holding = before

    def _passes_on(self, asked: Asked, at: Then, *, pure: bool) -> bool:
        """Whether to inline a call so that it hands on each row as it is found, and keeps none."""
        calls, call = self._calls, asked[0]
        if self.unit.profile or not inlines(calls, self.out, call, at):
            return False
        if is_straight(calls, call) and is_tiny(calls, call):
            return True
        if calls.free(call) and calls.is_single(call):
            return True
        if pure and (self._uses[call] > 1 or self.out.has_shared(asked)):
            return False
        if not calls.free(call):
            return at.searching or (len(calls.suppliers(call)) == 1 and self._never_forks(call))
        return at.final or gives_each_once(calls, call)

    def _never_forks(self, call: Call) -> bool:
        return not any(map(self._calls.forks, self._calls.rules(call)[0].plan))

    def _result(self, asked: Asked, at: Then, *, pure: bool) -> str:
        """The expression for a call's table, or for its truth if it has every argument given."""
        out, calls, (call, inputs) = self.out, self._calls, asked
        repeated = out.has_shared(asked) and not is_tiny(calls, call)

        def in_place() -> str:
            if not calls.free(call):
                return out.outcome(lambda: self.search_suppliers(call, [*inputs], at.depth + 1))
            table, inside = out.assign("{}"), replace(_LAST, depth=at.depth + 1)
            self.suppliers(call, [*inputs], lambda row: out.store(table, pack(row)), inside)
            return table

        if self.unit.profile or repeated or not inlines(calls, out, call, at):
            if pure and out.is_sure(asked):
                return out.once(asked, inputs, "")
            made = f"{out.function(call)}({', '.join(['T', *inputs])})"
            if calls.is_timeless(call):
                known, key = out.bound(bindings.remembered, call), pack(inputs)
                made = f"({known}[{key}] if {key} in {known} else {made})"
            return out.once(asked, inputs, made) if pure else made
        return out.once(asked, inputs, in_place) if pure else in_place()


def _work(condition: Condition) -> int:
    if not isinstance(condition, Compute):
        return 1
    return _ARITHMETIC_WORK if condition.op in ARITHMETIC else _FUNCTION_WORK
