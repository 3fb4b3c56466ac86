"""Writes one function for each call that a query can make, and an entry that runs the query."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from types import CellType

from folkways.engine.logic.compiler import recursion, runtime, stored
from folkways.engine.logic.compiler.calls import Calls, Planned, call_of
from folkways.engine.logic.compiler.loops import Loops
from folkways.engine.logic.compiler.runtime import Site
from folkways.engine.logic.compiler.writer import Writer, pack
from folkways.engine.logic.errors import GOAL
from folkways.engine.logic.flow import Tuples
from folkways.engine.logic.limits import CONDITIONS, stack_room
from folkways.engine.logic.meter import Meter
from folkways.engine.logic.plan import Call, Planner
from folkways.engine.logic.profile import Profile
from folkways.engine.logic.program import Program, Row, Rule, names, operands
from folkways.engine.logic.source import whole

_WRITING_FRAMES = 60 * CONDITIONS
_FRAMES_TO_SPARE = 200
_CONDITIONS_PER_FRAME = 4


class CompiledBackend:
    """With a `profile`, the code also counts and times what it does."""

    def __init__(
        self,
        program: Program,
        planner: Planner,
        budget: int,
        profile: Profile | None = None,
        meter: Meter | None = None,
    ) -> None:
        self._calls = Calls(planner)
        self._profile = profile
        self.meter = meter or Meter(budget)
        self._tuples = Tuples(program)
        self._fuel = CellType(budget)
        self._written: dict[tuple[Call, bool], Writer] = {}
        longest = max((len(rule.body) for rule in program.rules), default=0)
        self._frames = program.depth * (3 + longest // _CONDITIONS_PER_FRAME)

    def prepare(self, rules: Sequence[Rule], given: int) -> Callable[..., Iterable[Row]]:
        unit = _Unit(self._calls, self._profile, self._tuples.variables(rules), self._written)
        with stack_room(_WRITING_FRAMES), self._calls.planner.one_task():
            entry = unit.entry(rules, given, self.meter)
            self._written |= unit.finish(self._fuel, self.meter.kept)
        assert entry.function is not None
        if self._frames > _FRAMES_TO_SPARE:
            return partial(_with_room, self._frames, entry.function)
        return entry.function


def _with_room(frames: int, run: Callable[..., Iterable[Row]], *given: object) -> Iterable[Row]:
    with stack_room(frames):
        return run(*given)


class _Unit:
    """The functions that one `prepare` adds. None is shared until all of them are built."""

    def __init__(
        self,
        calls: Calls,
        profile: Profile | None,
        tuples: Mapping[str, frozenset[str]],
        written: dict[tuple[Call, bool], Writer],
    ) -> None:
        self.calls = calls
        self.profile = profile
        self.tuples = tuples
        self._written = written
        self._added: dict[tuple[Call, bool], Writer] = {}
        self._unwritten: list[tuple[Call, bool]] = []
        self._helpers: list[Writer] = []

    def function(self, call: Call) -> Writer:
        """Takes the given values, and returns a table of the others, or with none, a truth."""
        return self._wanted(call, piece=False)

    def first_piece(self, call: Call) -> Writer:
        return self._wanted(call, piece=True)

    def helper(self, site: Site, entry: bool = False) -> Writer:
        self._helpers.append(Writer(site, entry))
        return self._helpers[-1]

    def entry(self, rules: Sequence[Rule], given: int, meter: Meter) -> Writer:
        site = Site(rules[0].name, rules[0].span) if rules else Site(GOAL, whole("<goal>"))
        out = self.helper(site, entry=True)
        inputs = [out.parameter() for _ in range(given)]
        plans = [each for rule in rules for each in self.calls.plans(rule, tuple(range(given)))]
        gauge = out.constant(meter)
        out.line(f"outer_fuel = fuel; full = fuel = {gauge}.fuel; T = {{}}; found = {{}}")
        with out.block("try"):
            for planned in plans:
                if len(plans) == 1 and (table := self._passed_on(out, planned, inputs)):
                    out.line(f"found = {table}")
                    continue
                Loops(self, out).rule(
                    planned, range(given), inputs, lambda row: out.store("found", pack(row))
                )
        with out.block("except Exception as error"):
            out.line(f"{out.constant(runtime.fail)}(error, {gauge})")
        with out.block("finally"):
            out.line(f"{gauge}.spent = spent = {gauge}.spent + full - fuel")
            out.line(f"if spent > {gauge}.review_at: {gauge}.review()")
            out.line("fuel = outer_fuel")
        one_column = rules and len(rules[0].head) == given + 1
        out.line("return found and zip(found)" if one_column else "return found")
        return out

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
        return f"{out.callee(self.function(call))}({', '.join(['T', *given])})"

    def finish(self, fuel: CellType, kept: CellType) -> dict[tuple[Call, bool], Writer]:
        while self._unwritten:
            call, piece = self._unwritten.pop()
            if piece:
                recursion.first_piece(self, self._added[call, piece], call)
            else:
                self._write(self._added[call, piece], call)
        writers = [*self._helpers, *self._added.values()]
        for writer in writers:
            writer.build(fuel, kept)
        for writer in writers:
            writer.link()
        return self._added

    def _wanted(self, call: Call, piece: bool) -> Writer:
        key = call, piece
        if key not in self._written and key not in self._added:
            predicate = self.calls.predicate(call)
            span = (
                predicate.rules[0].span if predicate.rules else next(iter(predicate.facts.values()))
            )
            self._added[key] = Writer(Site(predicate.name, span))
            self._unwritten.append(key)
        return self._written.get(key) or self._added[key]

    def _write(self, out: Writer, call: Call) -> None:
        calls, loops = self.calls, Loops(self, out)
        inputs = [out.parameter() for _ in call[1]]
        width = len(calls.free(call))
        if not self.profile and calls.ignores_given(call):
            rows = f"{out.callee(self.function((call[0], ())))}(T)"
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
                start = out.callee(self.first_piece(call))
                result = f"{out.constant(runtime.solve)}(T, {start}, {pack(inputs)})"
        elif width:
            result = table = out.assign("{}")
            for supplier in calls.suppliers(call):
                loops.supplier(call, supplier, inputs, lambda row: out.store(table, pack(row)))
        else:
            result = loops.any_supplier(call, inputs)
        return out.line(f"result = {keep}{result}; return result")
