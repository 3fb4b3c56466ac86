"""Writes the code that folds an aggregate's rows."""

import math
from collections.abc import Callable
from typing import Protocol

from folkways.engine.logic.compiler import bindings
from folkways.engine.logic.compiler.stored import Receive
from folkways.engine.logic.compiler.writer import Writer, as_tuple, pack
from folkways.engine.logic.dice import Draw
from folkways.engine.logic.program import Aggregate
from folkways.engine.logic.values import PLAIN_NUMBERS
from folkways.engine.logic.work import LONG_DRAW, ORDERING_STEPS, ROLL_STEPS

_RIVAL_STEPS = 8  # It is kept, and later given a key to be ordered by.

Gate = Callable[[list[str]], str]
"""From a row's terms, to the expression for whether it could change the result."""


class EachRow(Protocol):
    """Writes an aggregate's body, which may save some of its tests for the rows that could win."""

    def __call__(self, receive: Receive, could_win: Gate | None = None) -> None: ...


def write(out: Writer, aggregate: Aggregate, each_row: EachRow) -> str:
    """Returns the name of the result, which is None if there is none."""
    kind = aggregate.kind
    if kind.endswith(("min", "max")):
        return _extreme(out, kind, each_row)
    rows = out.assign("{}")
    each_row(lambda terms: out.store(rows, pack(terms) if kind == "count" else as_tuple(terms)))
    if kind == "count":
        return out.assign(f"len({rows})")
    if kind == "all":
        steps = len(aggregate.terms) * ORDERING_STEPS
        out.charge(f"max(len({rows}) - {LONG_DRAW}, 0) * {steps}")
    return out.assign(f"{out.bound(bindings.aggregate, kind)}({rows})")


def write_pick(
    out: Writer,
    draw: Draw,
    keys: list[str],
    each_row: EachRow,
    passes: Callable[[str], str] | None,
) -> str:
    """As `write`, for a `#pick`. `passes` writes a test that the winner must also pass."""
    rows = out.assign("{}")
    each_row(lambda terms: out.store(rows, as_tuple(terms)))
    out.charge(f"len({rows}) * {ROLL_STEPS}")
    given = ", ".join([rows, *keys])
    if passes is None:
        return out.assign(f"{out.bound(bindings.pick, draw)}({given})")
    winner, ranked = out.assign("None"), f"{out.bound(bindings.ranked, draw)}({given})"
    with out.loop(2, ranked) as (candidate, fault), out.block(f"if {passes(candidate)}"):
        out.line(f"if {fault}: raise {fault}")
        out.line(f"{winner} = {candidate}; break")
    return winner


def _extreme(out: Writer, kind: str, each_row: EachRow) -> str:
    """Plain numbers are compared as they come; ties and other scores are left to `settle`."""
    worse, better, start = ("<", ">", -math.inf) if kind.endswith("max") else (">", "<", math.inf)
    pick, best = out.assign("None"), out.assign(out.constant(start))
    ties, rivals = out.assign("None"), out.assign("None")
    plain = out.constant(PLAIN_NUMBERS)

    def offer(terms: list[str]) -> None:
        first, score = terms[0], terms[kind.startswith("arg")]

        def defer(header: str, rows: str) -> None:
            with out.block(header):
                out.charge(_RIVAL_STEPS)
                out.line(f"if {rows} is None: {rows} = []")
                out.line(f"{rows}.append(({first}, {score}))")

        out.charge_in_advance()
        with out.block("try"), out.block(f"if not {score} {worse} {best}"):
            defer(f"if type({score}) not in {plain}", rivals)
            with out.block(f"elif {score} {better} {best}"):
                out.line(f"{pick} = {first}; {best} = {score}; {ties} = None")
            defer(f"elif {score} == {best}", ties)
            defer("else", rivals)
        defer("except TypeError", rivals)

    def could_win(terms: list[str]) -> str:
        test = out.local()
        out.line(f"try: {test} = not {terms[kind.startswith('arg')]} {worse} {best}")
        out.line(f"except TypeError: {test} = True")
        return test

    each_row(offer, could_win)
    finish = out.bound(bindings.extreme, kind)
    out.line(f"if {ties} or {rivals}: {pick} = {finish}({pick}, {best}, {ties}, {rivals})")
    return pick
