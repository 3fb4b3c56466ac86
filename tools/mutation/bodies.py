"""Compiles each rule's conditions once, for every test and every edit that has them.

The conditions call *relays*: primitives that pass each call on to the rules then in force.
"""

from collections import ChainMap
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from folkways.engine.logic import RuleError
from folkways.engine.logic.compiler import CompiledBackend
from folkways.engine.logic.dice import Dice
from folkways.engine.logic.errors import GOAL
from folkways.engine.logic.likeness import used_by
from folkways.engine.logic.plan import Planner
from folkways.engine.logic.primitives import Mode
from folkways.engine.logic.program import Conditions, Program, Row, Rule, bodies, operands
from folkways.engine.logic.syntax import Var
from folkways.engine.logic.values import Values
from folkways.tools.mutation.modes import Places, any_mode

Run = Callable[..., Iterable[Row]]
_BUDGET = 50_000
_ROWS_OF_A_TEST, _ROWS_OF_A_LOOK_UP, _ROWS_OF_A_SCAN = 0.5, 1.5, 6.0
"""The same in every test, so that a plan never depends on which test came first."""


class Bodies:
    """`read` takes a predicate's key, the given places and their values, and answers as a mode."""

    def __init__(self, read: Callable[..., Any]) -> None:
        self._read = read
        self._planner: Planner
        self._forced = ChainMap[str, Any]()
        self._values = Values((self._label,), (self._key,))
        self._by_shape: dict[Hashable, dict[Hashable, Run]] = {}
        self._by_body: dict[Conditions, dict[Hashable, Run]] = {}

    def follow(self, program: Program) -> None:
        """Takes this program's modes, draws and labels from now on."""
        self._planner = Planner(program, as_declared=True)
        self._forced.maps[:] = [program.dice.forced]  # type: ignore[list-item]

    def stop(self) -> None:
        """Lets go of the program, and so of its society."""
        vars(self).pop("_planner", None)

    def compiled(self, rule: Rule, given: Sequence[str], wanted: Sequence[str]) -> Run:
        """From the values of some variables to those of others. Raises RuleError."""
        if (ways := self._by_body.get(rule.body)) is None:
            ways = self._by_shape.setdefault(_shape(rule.body), {})
            if rule.index >= 0:  # The conditions of a goal are made afresh each time.
                self._by_body[rule.body] = ways
        if (key := (*given, None, *wanted)) not in ways:
            head = tuple([Var(name, rule.span) for name in (*given, *wanted)])
            whole = Rule(GOAL, head, rule.body, rule.span)
            ways[key] = self._prepared(whole, len(given))
        return ways[key]

    def _prepared(self, rule: Rule, given: int) -> Run:
        """Keeps to the declared modes if it can, since every test's rules answer in those."""
        with suppress(RuleError):
            return self._backend(rule).prepare([rule], given)
        declared, self._planner = self._planner, Planner(self._planner.program, standalone=True)
        try:
            return self._backend(rule).prepare([rule], given)
        finally:
            self._planner = declared

    def _backend(self, rule: Rule) -> CompiledBackend:
        real, values = self._planner.program, self._values
        predicates = {
            key: any_mode(key, real.predicates[key].arity, partial(self._mode, key))
            for key in used_by([rule])
        }
        dice, strata = Dice(real.dice.seed, self._forced, values), dict.fromkeys(predicates, 0)
        program = Program(predicates, (), strata, frozenset(), 1, values, (), {}, None, dice)
        return CompiledBackend(program, Planner(program), _BUDGET)

    def _mode(self, key: str, marks: str, given: Places) -> Mode | None:
        if not self._planner.answerable(key, given):
            return None
        some = _ROWS_OF_A_LOOK_UP if given else _ROWS_OF_A_SCAN
        rows = some if "-" in marks else _ROWS_OF_A_TEST
        return Mode(marks, partial(self._read, key, given), usual=(1 + rows, rows))

    def _label(self, value: Any) -> str:
        return self._planner.program.values.label(value)

    def _key(self, value: Any) -> Any:
        keys = (function(value) for function in self._planner.program.values.keys)
        return next((each for each in keys if each is not None), None)


def _shape(body: Conditions) -> tuple[Any, ...]:
    """Equal for conditions that say the same, wherever they are written."""
    return tuple(
        [
            (
                type(each),
                *[getattr(each, field, None) for field in ("predicate", "op", "kind", "outer")],
                (draw := getattr(each, "draw", None)) and draw.name,
                *[a.name if isinstance(a, Var) else (type(a.value), a) for a in operands(each)],
                *map(_shape, bodies(each)),
            )
            for each in body
        ]
    )
