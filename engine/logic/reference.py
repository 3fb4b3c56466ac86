"""The reference back end: a checked program as pyDatalog clauses.

It shares the planner's order of conditions with the compiler, and the meaning of values. Joins,
recursion and tabling are pyDatalog's, so the two back ends reach their answers independently.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from folkways.engine.logic.dice import Draw
from folkways.engine.logic.errors import RuleError, host_failure
from folkways.engine.logic.flow import Tuples
from folkways.engine.logic.functions import operation
from folkways.engine.logic.meter import Meter
from folkways.engine.logic.plan import Planner, Step, known
from folkways.engine.logic.program import (
    Aggregate,
    Atom,
    Chance,
    Compare,
    Compute,
    Not,
    Operand,
    Or,
    Program,
    Row,
    Rule,
    operands,
)
from folkways.engine.logic.reference_engine import Call, Engine, Slot
from folkways.engine.logic.syntax import Const
from folkways.engine.logic.work import ordering, size, text_steps

# A step takes far longer here than in compiled loops, so a long query is charged more for each.
# Only recursion can run away: its rate stops a runaway in seconds, and leaves room for large joins.
_CHEAP_STEPS = 100_000
_STEP_COST = 10
_RECURSIVE_STEP_COST = 100
_HASHED_IN_A_STEP = 128


class ReferenceBackend:
    """Translates each predicate when first needed, once for each way in which it is asked."""

    def __init__(self, program: Program, planner: Planner, meter: Meter) -> None:
        self._program = program
        self._planner = planner
        self.meter = meter
        self._engine = Engine()
        self._tuples = Tuples(program)
        self._derived: dict[tuple[str, tuple[int, ...]], Any] = {}
        self._untranslated: list[tuple[str, tuple[int, ...]]] = []
        self._recursive = {
            rule for key in program.recursive for rule in program.predicates[key].rules
        }

    def warm_up(self) -> None:
        """Nothing is put off."""

    def prepare(self, rules: Sequence[Rule], given: int) -> Callable[..., Iterable[Row]]:
        if not rules:
            return lambda *values: []
        goal = self._engine.predicate(len(rules[0].head))
        self._define(goal, rules, tuple(range(given)))
        while self._untranslated:
            key, places = wanted = self._untranslated.pop()
            self._define(self._derived[wanted], self._program.predicates[key].rules, places)
        tuples = self._tuples.variables(rules)
        return lambda *values: self._ask(goal, values, rules[0], tuples)

    def _ask(self, goal: Any, values: Row, current: Rule, tuples: Container[str]) -> list[Row]:
        spent, looping, largest = 0, None, 0

        def spend(rule: Rule, steps: int | None = None, collected: int = 0) -> None:
            """Charges one step, or else `steps`. `collected` is the size of a new `#all`."""
            nonlocal spent, current, looping, largest
            current, cost = rule, _STEP_COST
            if rule in self._recursive:
                looping, cost = rule, _RECURSIVE_STEP_COST
            largest = max(largest, collected)
            if steps is None:
                steps = 1 if spent < _CHEAP_STEPS else cost
                if rule.name in tuples:
                    steps += largest // _HASHED_IN_A_STEP
            spent += steps
            if spent > self.meter.fuel:
                # The last step may belong to a rule that merely consumes a runaway's rows.
                blamed = rule if steps > cost else looping or rule
                raise self.meter.exhausted(blamed.span, blamed.name)

        try:
            return self._engine.ask(goal, values, spend)
        except RuleError:
            raise
        except Exception as error:  # from hashing or comparing one of the game's objects
            raise host_failure(current.span, current.name, None, error) from error
        finally:
            self.meter.spent += spent
            self.meter.review()

    def _define(self, predicate: Any, rules: Sequence[Rule], given: tuple[int, ...]) -> None:
        for rule in rules:
            head = (predicate, _given_first(rule.head, given))
            self._clause(head, self._planner.rule(rule, given), rule)

    def _clause(self, head: Call, plan: Sequence[Step], rule: Rule) -> None:
        self._engine.add(head, [self._call(step, rule) for step in plan], rule)

    def _group(self, args: list[object], plans: Iterable[Sequence[Step]], rule: Rule) -> Any:
        predicate = self._engine.predicate(len(args))
        for plan in plans:
            self._clause((predicate, args), plan, rule)
        return predicate

    def _call(self, step: Step, rule: Rule) -> Call:
        condition, engine, values = step.condition, self._engine, self._program.values
        match condition:
            case Atom():
                return self._atom(condition, step.given, rule)
            case Compare(op=op, left=left, right=right):
                sides = [side for side in (left, right) if known(side, step.bound)]
                if len(sides) == 1:
                    args = _args([left, right] if sides[0] is left else [right, left])
                    return engine.builtin(1, 1, lambda row: [row], rule), args
                test = engine.builtin(2, 0, lambda row: [()] * values.compare(op, *row), rule)
                return test, _args(sides)
            case Compute():
                compute = partial(self._compute, operation(condition.op, values), rule)
                made = engine.builtin(len(condition.args), 1, compute, rule)
                return made, _args(operands(condition))
            case Chance():
                args, roll = _args(operands(condition)), partial(self._roll, condition.draw, rule)
                return engine.builtin(len(args), 0, roll, rule), args
        outer: list[object] = [Slot(name) for name in condition.outer]
        match condition:
            case Or():
                return self._group(outer, step.inner, rule), outer
            case Not():
                found = self._group(outer, step.inner, rule)
                return engine.nested(len(outer), 0, found, lambda _, rows: [()] * (not rows)), outer
            case Aggregate():
                found = self._group(outer + _args(condition.terms), step.inner, rule)
                fold = engine.nested(len(outer), 1, found, partial(self._fold, condition, rule))
                return fold, outer + _args([condition.result])

    def _compute(self, apply: Callable[..., Any], rule: Rule, args: Row) -> list[Row]:
        result = apply(*args)
        self._engine.spend(rule, text_steps(result))
        return _defined(result)

    def _roll(self, draw: Draw, rule: Rule, args: Row) -> list[Row]:
        self._engine.spend(rule, ordering([args]))
        return [()] * self._program.dice.comes_up(draw, *args)

    def _fold(self, aggregate: Aggregate, rule: Rule, outer: Row, rows: list[Row]) -> list[Row]:
        spend, env = self._engine.spend, dict(zip(aggregate.outer, outer, strict=True))
        keys = tuple(k.value if isinstance(k, Const) else env[k.name] for k in aggregate.keys)
        if aggregate.kind != "count":
            spend(rule, ordering([keys, *rows]))
        if aggregate.draw:
            result = self._program.dice.pick(aggregate.draw, rows, *keys)
        else:
            result = self._program.values.aggregate(aggregate.kind, rows)
        spend(rule, 0, size(result, {}))
        return _defined(result)

    def _atom(self, atom: Atom, given: tuple[int, ...], rule: Rule) -> Call:
        predicate = self._program.predicates[atom.predicate]
        rest = [place for place in range(predicate.arity) if place not in given]

        def stored(values: Row) -> Iterator[Row]:
            for row in predicate.listed(given, values):
                yield tuple([row[place] for place in rest])
            if predicate.primitive:
                inputs = dict(zip(given, values, strict=True))
                try:
                    for row in predicate.primitive.rows(inputs, partial(self._engine.spend, rule)):
                        yield tuple([row[place] for place in rest])
                except RuleError:
                    raise
                except Exception as error:
                    raise host_failure(atom.span, rule.name, predicate.name, error) from error

        sources = []
        if predicate.facts or predicate.primitive:
            sources.append(self._engine.builtin(len(given), len(rest), stored, rule))
        if predicate.rules:
            wanted = (predicate.key, given)
            if wanted not in self._derived:
                self._derived[wanted] = self._engine.predicate(predicate.arity)
                self._untranslated.append(wanted)
            sources.append(self._derived[wanted])
        if len(sources) == 1:
            return sources[0], _given_first(atom.args, given)
        union = self._engine.predicate(predicate.arity)
        slots = [Slot(str(place)) for place in range(predicate.arity)]
        for source in sources:
            self._engine.add((union, slots), [(source, slots)], rule)
        return union, _given_first(atom.args, given)


def _args(operands: Iterable[Operand]) -> list[object]:
    return [each.value if isinstance(each, Const) else Slot(each.name) for each in operands]


def _given_first(operands: Sequence[Operand], given: tuple[int, ...]) -> list[object]:
    rest = [place for place in range(len(operands)) if place not in given]
    return _args(operands[place] for place in (*given, *rest))


def _defined(value: object) -> list[Row]:
    return [] if value is None else [(value,)]
