"""The globals of compiled code that belong to one program, and are filled in when it is linked."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from folkways.engine.logic import functions
from folkways.engine.logic.compiler.calls import Calls
from folkways.engine.logic.compiler.runtime import settle
from folkways.engine.logic.dice import Draw
from folkways.engine.logic.inline import Inline
from folkways.engine.logic.meter import Meter
from folkways.engine.logic.plan import Call
from folkways.engine.logic.primitives import Mode


@dataclass(frozen=True, slots=True)
class Slot:
    """The global that is being filled: its `name` in the `scope` of one function."""

    calls: Calls
    meter: Meter
    scope: dict[str, Any]
    name: str

    def mode(self, key: str, marks: str) -> Mode:
        primitive = self.calls.program.predicates[key].primitive
        assert primitive is not None
        return primitive.mode(marks)


def primitive(slot: Slot, key: str, marks: str) -> Callable[..., Any]:
    """A primitive's function, whose first result is vetted."""
    mode, scope, name = slot.mode(key, marks), slot.scope, slot.name

    if isinstance(mode.call, Inline):
        return mode.call.function

    def first_call(*inputs: Any) -> Any:
        result = mode.vetted(mode.call(*inputs))
        scope[name] = mode.call
        return result

    return mode.call if mode.single else first_call


def until_vetted(slot: Slot, key: str, marks: str) -> Callable[..., Any]:
    """A primitive's function, which gives way to None once a result has been vetted."""
    mode, scope, name = slot.mode(key, marks), slot.scope, slot.name

    def first_call(*inputs: Any) -> Any:
        result = mode.vetted(mode.call(*inputs))
        scope[name] = None
        return result

    return first_call


def read_inline(slot: Slot, key: str, marks: str, name: str) -> Any:
    """One of the objects that a mode's expression reads."""
    inline = slot.mode(key, marks).call
    assert isinstance(inline, Inline)
    return inline.value(name)


def listed(slot: Slot, call: Call) -> dict[Any, Any]:
    return slot.calls.listed(call)


def only_rows(slot: Slot, call: Call) -> dict[Any, Any]:
    """The listed facts, where each row of given values has one."""
    return {key: next(iter(rows)) for key, rows in slot.calls.listed(call).items()}


def only_fact(slot: Slot, key: str, place: int) -> Any:
    """An argument of a predicate's one fact."""
    return next(iter(slot.calls.program.predicates[key].facts))[place]


def remembered(slot: Slot, call: Call) -> dict[Any, Any]:
    return slot.calls.remembered.setdefault(call, {})


def meter(slot: Slot) -> Meter:
    return slot.meter


def operation(slot: Slot, op: str) -> Callable[..., Any]:
    return functions.operation(op, slot.calls.program.values)


def comparison(slot: Slot, op: str) -> Callable[..., Any]:
    return partial(slot.calls.program.values.compare, op)


def aggregate(slot: Slot, kind: str) -> Callable[..., Any]:
    return partial(slot.calls.program.values.aggregate, kind)


def extreme(slot: Slot, kind: str) -> Callable[..., Any]:
    return partial(settle, slot.calls.program.values, kind)


def chance(slot: Slot, draw: Draw) -> Callable[..., Any]:
    return partial(slot.calls.program.dice.comes_up, draw)


def pick(slot: Slot, draw: Draw) -> Callable[..., Any]:
    return partial(slot.calls.program.dice.pick, draw)


def ranked(slot: Slot, draw: Draw) -> Callable[..., Any]:
    return partial(slot.calls.program.dice.ranked, draw)
