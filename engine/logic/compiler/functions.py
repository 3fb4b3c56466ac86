"""Writes one function for each call that a query can make, and an entry that runs the query."""

from collections.abc import Mapping, Sequence

from folkways.engine.logic.compiler import bindings, recursion, runtime, stored
from folkways.engine.logic.compiler.calls import Calls, Planned, call_of
from folkways.engine.logic.compiler.loops import Loops
from folkways.engine.logic.compiler.runtime import Site
from folkways.engine.logic.compiler.templates import Target, Template
from folkways.engine.logic.compiler.writer import Writer, pack
from folkways.engine.logic.errors import GOAL
from folkways.engine.logic.plan import Call
from folkways.engine.logic.profile import Profile
from folkways.engine.logic.program import Rule, names, operands
from folkways.engine.logic.source import whole


class Unit:
    """Writes the functions that one `prepare` needs."""

    def __init__(
        self, calls: Calls, profile: Profile | None, tuples: Mapping[str, frozenset[str]]
    ) -> None:
        self.calls = calls
        self.profile = profile
        self.tuples = tuples

    def entry(self, rules: Sequence[Rule], given: int) -> Template:
        site = Site(rules[0].name, rules[0].span) if rules else Site(GOAL, whole("<goal>"))
        out = Writer(site, entry=True)
        inputs = [out.parameter() for _ in range(given)]
        plans = [each for rule in rules for each in self.calls.plans(rule, tuple(range(given)))]
        gauge = out.bound(bindings.meter)
        with out.block("try"):
            if len(plans) == 1 and (table := self._passed_on(out, plans[0], inputs)):
                out.line(f"found = {table}")
            else:
                Loops(self, out, plans).rules(
                    plans, range(given), inputs, lambda row: out.store("found", pack(row))
                )
        with out.block("except Exception as error"):
            out.line(f"{out.constant(runtime.fail)}(error, {gauge})")
        out.first_line("found = {}; T = {}" if out.mentions("T") else "found = {}")
        if out.mentions("fuel", "tank", "T"):
            out.first_line(f"outer_fuel = fuel; full = fuel = {gauge}.fuel")
            with out.block("finally"):
                with out.block("if fuel is not full"):
                    out.line(f"{gauge}.spent = spent = {gauge}.spent + full - fuel")
                    out.line(f"if spent > {gauge}.review_at: {gauge}.review()")
                out.line("fuel = outer_fuel")
        one_column = rules and len(rules[0].head) == given + 1
        out.line("return found and zip(found)" if one_column else "return found")
        return out.template()

    def _passed_on(self, out: Writer, goal: Planned, inputs: list[str]) -> str | None:
        """The table of a recursive call, if the goal's answers are just that, and need no copy."""
        head = goal.rule.head
        call = call_of(goal.plan[0]) if len(goal.plan) == 1 else None
        if call is None or not self.calls.cycle(call) or len(set(names(head))) < len(head):
            return None
        args = operands(goal.plan[0].condition)
        free = tuple(args[place] for place in self.calls.free(call))
        if not free or free != head[len(inputs) :] or goal.rule.index >= 0:
            return None
        env = dict(zip(names(head), inputs, strict=False))
        given = Loops(self, out).values([args[place] for place in call[1]], env)
        return f"{out.function(call)}({', '.join(['T', *given])})"

    def write(self, target: Target) -> Template:
        call, is_piece = target
        predicate = self.calls.predicate(call)
        span = predicate.rules[0].span if predicate.rules else next(iter(predicate.facts.values()))
        out = Writer(Site(predicate.name, span))
        if is_piece:
            recursion.first_piece(self, out, call)
        else:
            self._write(out, call)
        return out.template()

    def _write(self, out: Writer, call: Call) -> None:
        calls, loops = self.calls, Loops(self, out, self.calls.rules(call))
        inputs = [out.parameter() for _ in call[1]]
        width = len(calls.free(call))
        if not self.profile and calls.ignores_given(call):
            rows = f"{out.function((call[0], ()))}(T)"
            table = stored.index_once(out, object(), rows, len(inputs) + width, call[1])
            return out.line(f"return {stored.indexed(table, inputs, width)}")
        memo, keep = out.constant(object()), ""
        if calls.cycle(call) or calls.costly(call):
            key = out.assign(f"({', '.join([memo, *inputs])},)")
            out.line(f"if {key} in T: return T[{key}]")
            out.charge_for_keeping(len(inputs) + 1)
            keep = f"T[{key}] = "
        if calls.cycle(call):
            result = recursion.search(loops, call, inputs, memo)
            if result is None:
                start = out.first_piece(call)
                result = f"{out.constant(runtime.solve)}(T, {start}, {pack(inputs)})"
        elif width:
            result = table = out.assign("{}")
            loops.suppliers(call, inputs, lambda row: out.store(table, pack(row)))
        elif keep or self.profile or calls.is_timeless(call):
            result = out.outcome(lambda: loops.search_suppliers(call, inputs, 0))
        else:
            with out.returning():
                return loops.search_suppliers(call, inputs, 0)
        if keep or not result.isidentifier():
            result = out.assign(keep + result)
        if calls.is_timeless(call):
            known = out.bound(bindings.remembered, call)
            out.line(f"{out.constant(runtime.remember)}({known}, {inputs[0]}, {result})")
        return out.line(f"return {result}")
