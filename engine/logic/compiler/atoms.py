"""Writes the rows of a call: from a table, a primitive, a function, or its rules in place."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from folkways.engine.logic.compiler import bindings, merging, stored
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
)
from folkways.engine.logic.compiler.stored import Receive
from folkways.engine.logic.compiler.terms import Terms, Unit
from folkways.engine.logic.compiler.writer import Writer, pack
from folkways.engine.logic.estimates import TEST_ROWS
from folkways.engine.logic.plan import Call, Plan, all_steps
from folkways.engine.logic.primitives import MODEST
from folkways.engine.logic.program import (
    Atom,
    names,
)

_FEW_FACTS = 20
_LAST = Then(lambda _: None, frozenset())
"""The setting of rules whose rows are only stored."""


class Atoms(Terms, ABC):
    """Given the function's own `rules`, it can tell what they ask more than once."""

    def __init__(self, unit: Unit, out: Writer, rules: Sequence[Planned] = ()) -> None:
        super().__init__(unit, out)
        self.count = Counting(out, unit.profile)
        self._calls = unit.calls
        self._holding: dict[Asked, list[str]] = {}
        """The calls that the open blocks have found to hold, each with its one row."""
        made = [c for each in rules for step in all_steps(each.plan) if (c := call_of(step))]
        inner = [rule for call in dict.fromkeys(made) for rule in unit.calls.rules(call)]
        self._uses = Counter([*made, *(call_of(s) for r in inner for s in all_steps(r.plan))])

    @abstractmethod
    def plan(self, plan: Plan, env: Env, then: Then) -> None:
        """Write the steps of a plan, and within them what follows each solution."""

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
        self.out.rules = max(self.out.rules, len(rules))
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

    def _stop(self, depth: int) -> Then:
        return Then(lambda _: self.out.found(), frozenset(), True, depth, searching=True)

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
