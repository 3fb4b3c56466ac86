"""Says why a rule cannot be planned: the argument to give, or the mode that is missing."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from folkways.engine.logic.errors import Problem, RuleError
from folkways.engine.logic.program import (
    Aggregate,
    Atom,
    Condition,
    Conditions,
    Not,
    Or,
    Predicate,
    Program,
    Rule,
    bodies,
    names,
    operands,
    variables,
    walk,
)
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Const, Var

_WILDCARD = "`_` has no value: write a value there, or a variable that has one"


@dataclass(frozen=True, slots=True)
class Stuck:
    """Planning stopped with conditions `pending`, or ended with needed variables `unbound`."""

    pending: Conditions
    bound: frozenset[str]
    unbound: tuple[str, ...]


class Planning(Protocol):
    """What a diagnosis asks of the planner. `order` and `attempt` give a plan, or a `Stuck`."""

    program: Program

    def order(self, body: Conditions, bound: frozenset[str], needed: Collection[str]) -> object: ...

    def attempt(self, rule: Rule, given: tuple[int, ...]) -> object: ...

    def modes(self, key: str) -> list[str]: ...

    def missing(self, predicate: Predicate) -> bool: ...


class Unanswerable(RuleError):
    """No order of a rule's conditions gives each the values that it needs."""


def explain_stuck(planner: Planning, stuck: Stuck, rule: Rule | None) -> RuleError:
    problem = _diagnose(planner, stuck, rule, set())
    if rule is None:
        return Unanswerable(problem)
    free = [name for name in dict.fromkeys(names(rule.head)) if name not in stuck.bound]
    enough = [
        name
        for name in free
        if not isinstance(planner.order(stuck.pending, stuck.bound | {name}, free), Stuck)
    ]
    if enough and rule.index < 0:
        give = " or ".join(f"`{name}`" for name in enough)
        problem = Problem(problem.span, problem.message, f"give {give}")
    return Unanswerable(problem)


def _diagnose(
    planner: Planning, stuck: Stuck, rule: Rule | None, seen: set[tuple[str, tuple[int, ...]]]
) -> Problem:
    if not stuck.pending:
        assert rule is not None
        var = next(v for v in rule.head if isinstance(v, Var) and v.name == stuck.unbound[0])
        return _no_value(var)
    # The first atom is the likeliest cause: tests that follow it wait on what it would produce.
    condition = min(stuck.pending, key=lambda each: _rank(each, stuck.bound))
    if isinstance(condition, Atom):
        return _atom(planner, condition, stuck.bound, seen)
    waiting = [name for name in variables(condition) if name not in stuck.bound]
    if isinstance(condition, Or) or (
        _is_group(condition) and stuck.bound.issuperset(_outer(condition))
    ):
        needed = names(condition.terms) if isinstance(condition, Aggregate) else _outer(condition)
        for body in bodies(condition):
            inner = planner.order(body, stuck.bound.intersection(_outer(condition)), needed)
            if isinstance(inner, Stuck) and inner.pending:
                return _diagnose(planner, inner, None, seen)
            if isinstance(inner, Stuck):
                part = "this branch of the `or`" if isinstance(condition, Or) else "this aggregate"
                message = f"unsafe variable `{_shown(inner.unbound[0])}`: {part} gives it no value"
                return Problem(_extent(body), message, "add a condition that does")
    own = [var for each in walk((condition,)) for var in operands(each) if isinstance(var, Var)]
    var = next(each for each in own if each.name == waiting[0])
    if isinstance(condition, Aggregate) and condition.result == var and var.name in condition.outer:
        message = f"`{var.name}` is both this aggregate's result and a variable inside it"
        return Problem(condition.span, message, "use another name inside the braces")
    return _no_value(var)


def _is_group(condition: Condition) -> bool:
    return isinstance(condition, Not | Aggregate)


def _outer(condition: Condition) -> tuple[str, ...]:
    return condition.outer if isinstance(condition, Not | Or | Aggregate) else ()


def _rank(condition: Condition, bound: frozenset[str]) -> int:
    if _is_group(condition) and bound.issuperset(_outer(condition)):
        return 0
    if isinstance(condition, Atom):
        waits = any(
            isinstance(a, Var) and a.stands_for and a.name not in bound for a in condition.args[:-1]
        )
        return 3 if waits else 1
    return 2 if isinstance(condition, Or) else 3


def _extent(body: Conditions) -> Span:
    spans = [each.written.span for each in body]
    return Span(spans[0].source, min(s.start for s in spans), max(s.end for s in spans))


def _shown(name: str) -> str:
    return name.partition("#")[0] or name


def _no_value(var: Var) -> Problem:
    message = f"unsafe variable `{var.span.text or var.name}`: nothing gives it a value"
    wildcard = var.name.startswith("_#")
    return Problem(var.span, message, _WILDCARD if wildcard else "add a condition that produces it")


def _atom(
    planner: Planning, atom: Atom, bound: frozenset[str], seen: set[tuple[str, tuple[int, ...]]]
) -> Problem:
    predicate = planner.program.predicates[atom.predicate]
    given = tuple(
        p for p, arg in enumerate(atom.args) if isinstance(arg, Const) or arg.name in bound
    )
    marks = "".join("-+"[place in given] for place in range(predicate.arity))
    name, primitive = predicate.name, predicate.primitive
    modes = planner.modes(predicate.key)
    if planner.missing(predicate) and not modes:
        message = (
            f"`{name}/{predicate.arity}` is declared a #primitive, but the game has not supplied it"
        )
        return Problem(atom.span, message, "load the rules with primitives= that include it")
    needs = " or ".join(
        " and ".join(
            _argument(atom, place)
            for place, mark in enumerate(mode)
            if mark == "+" and place not in given
        )
        for mode in modes
    )
    wanted = {place for mode in modes for place, mark in enumerate(mode) if mark == "+"}
    hint = _WILDCARD if any(atom.args[place].span.text == "_" for place in wanted) else ""
    if (primitive and primitive.mode_for(given) is None) or not predicate.rules:
        offered = (
            [mode.marks for mode in primitive.modes] if primitive else predicate.declared_modes
        )
        listed = ", ".join(f"`{each}`" for each in offered)
        message = f"primitive `{name}` has no mode `{marks}` (it has {listed})"
        if primitive and primitive.function:
            message = f"function `{name}` cannot run backwards"
        if predicate.shape:
            message = (
                f"only `#held` lists the stored rows of `{name}`: it has a default for any key"
            )
        message += f", so it needs {needs} given" if needs else ""
        return Problem(atom.span, message, hint)
    cause = ""
    if (predicate.key, given) not in seen:
        seen.add((predicate.key, given))
        for rule in predicate.rules:
            inner = planner.attempt(rule, given)
            if isinstance(inner, Stuck):
                problem = _diagnose(planner, inner, rule, seen)
                if not modes:
                    return problem
                root = problem.message.rpartition("; at ")
                cause = f"; at {root[2]}" if root[1] else f"; at {problem.span}, {problem.message}"
                break
    needs = needs or "more arguments"
    return Problem(
        atom.span, f"`{name}/{predicate.arity}` can be asked only with {needs} given{cause}", hint
    )


def _argument(atom: Atom, place: int) -> str:
    arg = atom.args[place]
    if isinstance(arg, Var) and "#" not in arg.name:
        return f"`{arg.name}`"
    return f"argument {place + 1}" if arg.span.text in ("", "_") else f"`{arg.span.text}`"
