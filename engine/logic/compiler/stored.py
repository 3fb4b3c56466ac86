"""Writes the code that reads tables and calls primitives."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from inspect import isgeneratorfunction
from math import inf

from folkways.engine.logic.compiler import bindings
from folkways.engine.logic.compiler.accessors import accessor
from folkways.engine.logic.compiler.drawing import among, searchable
from folkways.engine.logic.compiler.runtime import index
from folkways.engine.logic.compiler.writer import Writer, as_tuple, pack
from folkways.engine.logic.inline import Inline
from folkways.engine.logic.plan import Call
from folkways.engine.logic.primitives import Mode
from folkways.engine.logic.program import Predicate

_SEARCHED_FREE = 64

Receive = Callable[[list[str]], None]


def each(out: Writer, rows: str, width: int, receive: Receive, usual: float = inf) -> None:
    """Each of some packed rows. With no width there is only whether there are any."""
    if width:
        with out.loop(width, rows, usual=usual) as values:
            receive(values)
    else:
        with out.block(f"if {rows}"):
            receive([])


def indexed(table: str, inputs: list[str], width: int) -> str:
    """The expression for what a table made by `index` holds for these inputs."""
    if not width:
        return f"{pack(inputs)} in {table}"
    return f"{table}.get({pack(inputs)}, ())" if inputs else table


def look_up(out: Writer, table: str, inputs: list[str], width: int, receive: Receive) -> None:
    each(out, indexed(table, inputs, width), width, receive)


def only_row(out: Writer, call: Call, inputs: list[str], width: int, receive: Receive) -> None:
    """The row of some listed facts that have at most one for any inputs."""
    if not inputs:
        return receive([out.bound(bindings.only_fact, call[0], place) for place in range(width)])
    row = out.shared(f"{out.bound(bindings.only_rows, call)}.get({pack(inputs)})")
    with out.block(f"if {row} is not None"):
        values = out.locals(width) if width > 1 else [row]
        if width > 1:
            out.line(f"{pack(values)} = {row}")
        return receive(values)


def index_once(out: Writer, name: object, rows: str, arity: int, given: tuple[int, ...]) -> str:
    """Index `rows` the first time that a query comes here. Returns the index's local name."""
    key = out.constant(name)
    table = out.assign(f"T.get({key})")
    with out.block(f"if {table} is None"):
        out.line(f"{table} = {{}}")
        with out.loop(arity, rows) as values:
            out.store(table, pack(values))
        out.line(f"{table} = T[{key}] = {out.constant(index)}({table}, {arity}, {given})")
    return table


def once_for(out: Writer, values: list[str], write: Callable[[], str]) -> str:
    """Work something out once a query for each row of `values`. Returns the name of the result."""
    if not out.repeats(values):
        return write()
    key = out.assign(as_tuple([out.constant(object()), *values]))
    with out.block(f"if {key} not in T"):
        out.charge_for_keeping(len(values) + 1)
        out.line(f"T[{key}] = {write()}")
    return out.assign(f"T[{key}]")


def _is_shared(predicate: Predicate, mode: Mode) -> bool:
    """A game's primitive is asked each time, and so is one whose result may be read only once."""
    standard = predicate.primitive is not None and predicate.primitive.standard
    lasting = mode.single or not mode.outputs or mode.lists
    return standard and lasting


def _fields(
    out: Writer, predicate: Predicate, mode: Mode, inline: Inline, inputs: list[str]
) -> dict[str, str]:
    """What this function calls each name in a mode's expression."""
    return dict(zip(inline.inputs, inputs, strict=True)) | {
        name: out.bound(bindings.read_inline, predicate.key, mode.marks, name)
        for name in inline.outline.names
    }


def _in_place(predicate: Predicate, mode: Mode, inputs: list[str]) -> str | None:
    """The body of a game's function, if it only reads an attribute."""
    is_games = predicate.primitive is not None and not predicate.primitive.standard
    return accessor(mode.call, inputs) if is_games else None


def call_of_mode(out: Writer, predicate: Predicate, mode: Mode, inputs: list[str]) -> str:
    """The expression for a primitive's result."""
    if isinstance(inline := mode.call, Inline) and (whole := inline.outline.whole):
        call = whole.format_map(_fields(out, predicate, mode, inline, inputs))
    elif read := _in_place(predicate, mode, inputs):
        first = out.bound(bindings.until_vetted, predicate.key, mode.marks)
        call = (
            f"({read})" if mode.single else f"({first}({', '.join(inputs)}) if {first} else {read})"
        )
    else:
        call = f"{out.bound(bindings.primitive, predicate.key, mode.marks)}({', '.join(inputs)})"
    return out.shared(call) if _is_shared(predicate, mode) else call


@contextmanager
def _rows(out: Writer, predicate: Predicate, mode: Mode, inputs: list[str]) -> Iterator[list[str]]:
    """Loop over a mode's rows, and yield an expression for each of their values."""
    inline, width = mode.call, len(mode.outputs)
    usual = mode.usual[1] if mode.usual and mode.inputs else inf
    if (
        not isinstance(inline, Inline)
        or not inline.outline.loops
        or (_is_shared(predicate, mode) and out.outlast_loops(inputs))
    ):
        rows = call_of_mode(out, predicate, mode, inputs)
        with out.loop(width, rows, usual=usual) as values:
            if _in_place(predicate, mode, inputs):
                out.expect_length()
            yield values
        return
    outline, fields = inline.outline, _fields(out, predicate, mode, inline, inputs)
    with ExitStack() as blocks:
        if outline.guard:
            blocks.enter_context(out.block(f"if {outline.guard.format_map(fields)}"))
        free = out.is_free(usual)
        for loop in outline.loops:
            # As for a list, the rows are what is charged.
            steps = int(loop is outline.loops[-1] and not free)
            rows = loop.rows.format_map(fields)
            turns = usual if len(outline.loops) == 1 else inf
            opened = out.loop(len(loop.targets) or width, rows, steps, usual=turns)
            values = blocks.enter_context(opened)
            fields.update(zip(loop.targets, values, strict=False))
        yield [each.format_map(fields) for each in outline.row] or values


def test(out: Writer, predicate: Predicate, mode: Mode, values: list[str]) -> str | None:
    """The expression for whether a primitive holds of a whole row, if there is a direct one."""
    call = call_of_mode(out, predicate, mode, [values[place] for place in mode.inputs])
    if not mode.outputs:
        return call
    # A generator is left to a loop, which runs it no further than the value.
    if len(mode.outputs) > 1 or mode.single or isgeneratorfunction(mode.call):
        return None
    value, keep = values[mode.outputs[0]], f"{out.constant(searchable)}({call}, tank)"
    if mode.lists:
        return f"({value} in {call})"
    if not mode.inputs and not out.runs_once:
        key = out.constant((predicate.key, mode.marks))
        kept = out.assign(f"T.get({key})")
        out.line(f"if {kept} is None: {kept} = T[{key}] = {keep}")
    elif local := out.reset_with([values[place] for place in mode.inputs]):
        kept = local
        out.line(f"if {kept} is None: {kept} = {keep}")
    else:
        rows, kind = out.locals(2)
        quick = (
            f"({kind} := type({rows} := {call})) is set or {kind} is frozenset or {kind} is dict "
            f"or ({kind} is list or {kind} is tuple) and len({rows}) <= {_SEARCHED_FREE}"
        )
        return f"({value} in {rows} if {quick} else {out.constant(among)}({value}, {rows}, tank))"
    return f"({value} in {kept})"


def primitive(
    out: Writer,
    predicate: Predicate,
    mode: Mode,
    given: tuple[int, ...],
    inputs: list[str],
    receive: Receive,
) -> None:
    """A primitive's rows. Whatever is given beyond the mode's inputs filters them."""
    outside, site = out.site, replace(out.site, primitive=predicate.name)
    known = dict(zip(given, inputs, strict=True))
    width = predicate.arity - len(given)

    def leave(values: list[str]) -> None:
        out.site = outside
        receive(values)
        out.site = site

    def sift(values: list[str]) -> None:
        found = dict(zip(mode.outputs, values, strict=True))
        with out.when([f"{found[p]} == {known[p]}" for p in found if p in known]):
            free = [found[place] for place in found if place not in known]
            leave([value if value.isidentifier() else out.assign(value) for value in free])

    out.site = site
    passed = [known[place] for place in mode.inputs]
    if not width and (direct := test(out, predicate, mode, inputs)):
        each(out, direct, 0, leave)
    elif mode.single:
        call = call_of_mode(out, predicate, mode, passed)
        result = call if call.isidentifier() else out.assign(call)
        with out.block(f"if {result} is not None"):
            values = out.locals(len(mode.outputs)) if len(mode.outputs) > 1 else [result]
            if len(values) > 1:
                out.line(f"{pack(values)} = {result}")
            sift(values)
    elif given and not mode.inputs and not out.runs_once:
        call = call_of_mode(out, predicate, mode, passed)
        table = index_once(out, (predicate.key, mode.marks, given), call, predicate.arity, given)
        look_up(out, table, inputs, width, leave)
    elif width:
        with _rows(out, predicate, mode, passed) as values:
            sift(values)
    else:
        with out.search() as flag, _rows(out, predicate, mode, passed) as values:
            tests = [f"{v} == {known[p]}" for p, v in zip(mode.outputs, values, strict=True)]
            with out.when(tests):
                out.found()
        each(out, flag, 0, leave)
    out.site = outside
