"""Writes recursive calls: linear ones as a breadth-first search, and any other with tables."""

from collections.abc import Callable

from folkways.engine.logic.compiler import calls
from folkways.engine.logic.compiler.calls import Planned, Supplier, arguments, call_of
from folkways.engine.logic.compiler.loops import Loops
from folkways.engine.logic.compiler.runtime import Site
from folkways.engine.logic.compiler.shortcuts import Env, Then, needs_of
from folkways.engine.logic.compiler.stored import Receive
from folkways.engine.logic.compiler.terms import Unit
from folkways.engine.logic.compiler.writer import Writer, as_tuple, pack
from folkways.engine.logic.plan import Call, Plan, Step
from folkways.engine.logic.program import names

# A row or a task that recursion keeps costs far more memory and time than a turn of a loop.
_ROW_STEPS = 16
_TASK_STEPS = 40
_CALLS_IN_ONE_SEARCH = 16


def search(loops: Loops, call: Call, inputs: list[str], memo: str) -> str | None:
    """Answer a linearly recursive call, if it is one. Returns the name of its table."""
    known = loops.unit.calls
    cycle = known.cycle(call)
    ends, goes_on = known.split(call)
    loops.out.site = Site(goes_on[0].rule.name, goes_on[0].rule.span)
    if len(cycle) == 1:
        if all(calls.keeps_given(call, each) for each in goes_on):
            return _grow_answers(loops, call, inputs, ends, goes_on)
        if not loops.unit.profile and all(calls.closes_over(call, each, ends) for each in goes_on):
            return _close(loops, call, inputs, ends)
    if len(cycle) <= _CALLS_IN_ONE_SEARCH and all(
        calls.passes_answers(member, each, cycle)
        # This search skips the recursive call, which may be the guard of a function after it.
        and not known.calls_function(_around(each.plan, cycle)[2])
        for member in cycle
        for each in known.split(member)[1]
    ):
        return _grow_questions(loops, call, inputs, memo)
    return None


def _enqueue(out: Writer, seen: str, queue: str) -> Receive:
    def add(values: list[str]) -> None:
        out.charge_in_advance(paid=_ROW_STEPS)
        row = values[0] if len(values) == 1 else out.assign(pack(values))
        with out.block(f"if {row} not in {seen}"):
            out.charge(max(_ROW_STEPS, 2 * len(values)))
            out.line(f"{seen}[{row}] = None; {queue}.append({row})")

    return add


def _grow_answers(
    loops: Loops, call: Call, inputs: list[str], ends: list[Supplier], goes_on: list[Planned]
) -> str:
    out = loops.out
    answers, queue = out.assign("{}"), out.assign("[]")
    add = _enqueue(out, answers, queue)
    for supplier in ends:
        loops.supplier(call, supplier, inputs, add)

    def extend(planned: Planned, row: list[str]) -> None:
        before, step, after = _around(planned.plan, frozenset([call]))
        assert step is not None
        derive = _deriving(loops, planned, call, add)

        def from_row(env: Env) -> None:
            _resume(loops, step, row, env, lambda env: loops.plan(after, env, derive))

        then = Then(from_row, derive.needs | needs_of((step, *after)), final=False)
        loops.enter(planned, call[1], inputs, lambda env: loops.plan(before, env, then))

    with out.loop(len(loops.unit.calls.free(call)), queue, steps=0) as row:
        for planned in goes_on:
            extend(planned, row)
    return answers


def _close(loops: Loops, call: Call, inputs: list[str], ends: list[Supplier]) -> str:
    out = loops.out
    answers, queue = out.assign("{}"), out.assign(f"[{inputs[0]}]")
    with out.loop(1, queue, steps=0) as reached:
        for supplier in ends:
            loops.supplier(call, supplier, reached, _enqueue(out, answers, queue))
    return answers


def _grow_questions(loops: Loops, first: Call, inputs: list[str], memo: str) -> str:
    """One table for the first question alone. A table for each would be quadratic on a chain."""
    out, known = loops.out, loops.unit.calls
    cycle = known.cycle(first)
    answers = out.assign("{}")
    asked = {call: out.assign("{}") for call in sorted(cycle)}
    queues = {call: out.assign("[]") for call in asked}

    def move(call: Call, planned: Planned, question: list[str]) -> None:
        before, step, after = _around(planned.plan, cycle)
        assert step is not None
        args, inner = arguments(step, given=True), call_of(step)
        assert inner is not None

        def ask(env: Env) -> None:
            loops.count.fired(planned.rule)
            _enqueue(out, asked[inner], queues[inner])(loops.values(args, env))

        then = Then(lambda env: _resume(loops, step, None, env, ask), frozenset(names(args)))
        loops.enter(planned, call[1], question, lambda env: loops.plan(before + after, env, then))

    def answer(row: list[str]) -> None:
        out.store(answers, pack(row))

    _enqueue(out, asked[first], queues[first])(inputs)
    with out.block(f"while {' or '.join(queues.values())}"):
        for call, queue in queues.items():
            with out.loop(len(call[1]), queue, steps=0) as question:
                if call == first:
                    earlier = out.assign(f"T.get({as_tuple([memo, *question])})")
                    with out.block(f"if {earlier} is not None"):
                        out.charge(f"len({earlier})")
                        out.line(f"{answers}.update({earlier}); continue")
                ends, goes_on = known.split(call)
                for supplier in ends:
                    loops.supplier(call, supplier, question, answer)
                for planned in goes_on:
                    move(call, planned, question)
            out.line(f"{queue}.clear()")
    return answers


def first_piece(unit: Unit, out: Writer, call: Call) -> None:
    """The function with which `runtime.solve` starts on a call."""
    loops = Loops(unit, out)
    ends, goes_on = unit.calls.split(call)
    out.site = Site(goes_on[0].rule.name, goes_on[0].rule.span)
    inputs = _open_piece(out, len(call[1]))
    for supplier in ends:
        loops.supplier(call, supplier, inputs, lambda row: out.store("found", pack(row)))

    def start(planned: Planned) -> None:
        loops.enter(
            planned,
            call[1],
            inputs,
            lambda env: _piece(unit, loops, call, planned, planned.plan, env),
        )

    for planned in goes_on:
        start(planned)
    out.line("return found")


def _open_piece(out: Writer, width: int) -> list[str]:
    out.parameters += ["asks", "held", "rows"]
    held = out.locals(width)
    out.line(f"found = {{}}; {pack(held)} = held")
    out.charge(_TASK_STEPS)
    return held


def _piece(unit: Unit, loops: Loops, call: Call, planned: Planned, plan: Plan, env: Env) -> None:
    out = loops.out
    before, step, after = _around(plan, unit.calls.cycle(call))
    derive = _deriving(loops, planned, call, lambda row: out.store("found", pack(row)))
    if step is None:
        return loops.plan(plan, env, derive)
    asked, args = call_of(step), arguments(step, given=True)
    assert asked is not None
    bound = needs_of(before).union(env)
    live = sorted(bound & (derive.needs | needs_of(after)))

    sequel = Writer(Site(planned.rule.name, planned.rule.span))
    going_on = Loops(unit, sequel)
    held = dict(zip(live, _open_piece(sequel, len(live)), strict=True))

    width = len(arguments(step, given=False))
    with going_on.count.timed(planned.rule), sequel.loop(width, "rows") as row:
        _resume(
            going_on,
            step,
            row,
            held,
            lambda env: _piece(unit, going_on, call, planned, after, env),
        )
    sequel.line("return found")

    def ask(env: Env) -> None:
        question = f"{out.first_piece(asked)}, {pack(loops.values(args, env))}"
        out.charge(max(_ROW_STEPS, len(args) + len(live)))
        out.line(f"asks.append(({question}, {out.helper(sequel)}, {pack([env[n] for n in live])}))")

    return loops.plan(before, env, Then(ask, frozenset([*live, *names(args)])))


def _around(plan: Plan, cycle: frozenset[Call]) -> tuple[Plan, Step | None, Plan]:
    """The steps before the first recursive call, that call, and the steps after it."""
    for place, step in enumerate(plan):
        if call_of(step) in cycle:
            return plan[:place], step, plan[place + 1 :]
    return plan, None, ()


def _resume(
    loops: Loops, step: Step, row: list[str] | None, env: Env, then: Callable[[Env], None]
) -> None:
    """Go on past a recursive call, with one of its answers if any is wanted."""
    args = arguments(step, given=False) if row else []
    loops.count.step(
        step, Then(then, frozenset()), lambda on: loops.match(args, row or [], env, on.write)
    )


def _deriving(loops: Loops, planned: Planned, call: Call, receive: Receive) -> Then:
    free = [planned.rule.head[place] for place in loops.unit.calls.free(call)]

    def derive(env: Env) -> None:
        loops.count.fired(planned.rule)
        receive(loops.values(free, env))

    return Then(derive, frozenset(names(free)))
