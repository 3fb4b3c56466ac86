"""Writes the conditions that are about values alone: matches, comparisons, arithmetic and draws."""

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Protocol

from folkways.engine.logic.compiler import bindings
from folkways.engine.logic.compiler.calls import Calls
from folkways.engine.logic.compiler.shortcuts import Env, Then
from folkways.engine.logic.compiler.writer import Writer
from folkways.engine.logic.functions import CONCAT
from folkways.engine.logic.profile import Profile
from folkways.engine.logic.program import Chance, Compare, Compute, Operand, names, operands
from folkways.engine.logic.syntax import Const
from folkways.engine.logic.values import EXACT, PLAIN_NUMBERS
from folkways.engine.logic.work import ORDERING_STEPS, ROLL_STEPS, size, text_steps

_PLAIN = 1e150
"""Two plain numbers below this size have a product that is defined."""
_SIZES: dict[tuple[str, int], Callable[..., float]] = {
    ("+", 2): operator.add,
    ("-", 2): operator.add,
    ("*", 2): operator.mul,
    ("abs", 1): abs,
    ("floor", 1): lambda size: size + 1,
    ("min", 2): max,
    ("max", 2): max,
}
"""Operations that are defined for all such numbers, each with a bound on its result."""
_IN_PLACE = {
    "abs": "abs({0})",
    "floor": "{floor}({0})",
    "min": "{1} if {1} < {0} else {0}",
    "max": "{1} if {1} > {0} else {0}",
}


class Unit(Protocol):
    """What the functions that are compiled together have in common."""

    calls: Calls
    profile: Profile | None
    tuples: Mapping[str, frozenset[str]]
    """By the name of a rule, the variables that may hold the result of an `#all`."""


class Terms:
    """Writes into one function."""

    def __init__(self, unit: Unit, out: Writer) -> None:
        self.unit = unit
        self.out = out

    def value(self, operand: Operand, env: Env) -> str:
        if not isinstance(operand, Const):
            return env[operand.name]
        name = self.out.constant(operand.value)
        if type(operand.value) in PLAIN_NUMBERS:
            self.out.numbers[name] = min(_PLAIN, abs(operand.value))
        return name

    def values(self, operands: Iterable[Operand], env: Env) -> list[str]:
        return [self.value(operand, env) for operand in operands]

    def bind(
        self, args: Iterable[Operand], values: Iterable[str], env: Env
    ) -> tuple[Env, list[str]]:
        """Each argument bound to its value, and the tests for those that were known already."""
        env, tests = dict(env), []
        for arg, value in zip(args, values, strict=True):
            if isinstance(arg, Const) or arg.name in env:
                tests.append(f"{value} == {self.value(arg, env)}")
            else:
                env[arg.name] = value
        return env, tests

    def match(
        self, args: Iterable[Operand], values: Iterable[str], env: Env, then: Callable[[Env], None]
    ) -> None:
        """Bind each argument to its value, or compare the two if the argument is known."""
        env, tests = self.bind(args, values, env)
        with self.out.when(tests):
            then(env)

    def comparison(self, compare: Compare, env: Env) -> str | None:
        """A comparison as one expression, unless it binds, or Python might refuse to make it."""
        sides = compare.left, compare.right
        if not env.keys() >= {*names(sides)}:
            return None
        left, right = self.values(sides, env)
        if compare.op in ("=", "!=") or self.out.numbers.keys() >= {left, right}:
            return f"{left} {'==' if compare.op == '=' else compare.op} {right}"
        return None

    def _compare(self, compare: Compare, env: Env, then: Then) -> None:
        out, sides = self.out, [compare.left, compare.right]
        test = self.comparison(compare, env)
        if test is None and compare.op == "=":
            if not isinstance(compare.left, Const) and compare.left.name not in env:
                sides.reverse()
            return self.match(sides[1:], self.values(sides[:1], env), env, then.write)
        if test is None:
            test, (left, right) = out.local(), self.values(sides, env)
            slowly = f"{out.bound(bindings.comparison, compare.op)}({left}, {right})"
            out.line(f"try: {test} = {left} {compare.op} {right}")
            out.line(f"except TypeError: {test} = {slowly}")
        with out.block(f"if {test}"):
            return then.write(env)

    def _compute(self, compute: Compute, env: Env, then: Then) -> None:
        out, args = self.out, self.values(compute.args, env)
        op, sizes = compute.op, [out.numbers.get(each, math.inf) for each in args]
        bound = _SIZES.get((op, len(args))) if max(sizes) < _PLAIN else None
        reach = bound(*sizes) if bound else math.inf
        if bound and op in _IN_PLACE:
            floor = out.constant(math.floor) if op == "floor" else None
            expression = _IN_PLACE[op].format(*args, floor=floor)
        elif max(reach, *sizes) < EXACT:  # Beyond that, an int and its equal float part ways.
            expression = f" {op} ".join(args)
        elif op == "mod" and max(sizes) < EXACT and _is_divisor(compute.args[1]):
            expression, reach = " % ".join(args), sizes[1]
        else:
            expression = f"{out.bound(bindings.operation, op)}({', '.join(args)})"
        result = out.shared(expression)
        if op == CONCAT:
            out.charge(f"{out.constant(text_steps)}({result})")
        else:
            out.numbers[result] = reach
        with out.when([f"{result} is not None"] if reach == math.inf else []):
            self.match([compute.result], [result], env, then.write)

    def _chance(self, chance: Chance, env: Env, then: Then) -> None:
        out, args = self.out, ", ".join(self.values(operands(chance), env))
        self._charge_for_keys(chance.keys, env)
        comes_up = out.bound(bindings.chance, chance.draw)
        with out.block(f"if {comes_up}({args})"):
            then.write(env)

    def _charge_for_keys(self, keys: Iterable[Operand], env: Env) -> None:
        sizes = self._sizes(frozenset(names(keys)), env)
        self.out.charge(f"{ROLL_STEPS} + {sizes} * {ORDERING_STEPS}" if sizes else ROLL_STEPS)

    def _sizes(self, used: frozenset[str], env: Env) -> str:
        """The expression for the total size of the `#all` tuples among some variables, if any."""
        tuples = used.intersection(env, self.unit.tuples.get(self.out.site.rule, ()))
        sizes = [f"{self.out.constant(size)}({env[name]}, T)" for name in sorted(tuples)]
        return f"({' + '.join(sizes)})" if sizes else ""


def _is_divisor(operand: Operand) -> bool:
    return isinstance(operand, Const) and operand.value != 0
