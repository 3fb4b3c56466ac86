"""Finds how a body is met, a condition at a time, keeping the trail of each solution.

Derived predicates are answered by the back end. Recursive ones are also tabled here, because a
well-founded proof needs the derivation by which each row was first found.
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from folkways.engine.logic.backend import Loaded
from folkways.engine.logic.errors import RuleError, host_failure, over_budget, rule_name
from folkways.engine.logic.flow import Tuples
from folkways.engine.logic.functions import operation
from folkways.engine.logic.limits import DEFAULT_BUDGET
from folkways.engine.logic.plan import Plan, known
from folkways.engine.logic.plan import Step as Planned
from folkways.engine.logic.program import (
    Aggregate,
    Atom,
    Chance,
    Compare,
    Compute,
    Not,
    Operand,
    Or,
    Predicate,
    Row,
    Rule,
    operands,
)
from folkways.engine.logic.questions import asking
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Const, Var
from folkways.engine.logic.work import (
    LONG_DRAW,
    LONG_DRAW_STEPS,
    Allowance,
    ordering,
    size,
    text_steps,
)

Env = Mapping[str, Any]
Question = tuple[str, tuple[int, ...], Row]  # a predicate, the positions given, and their values

# A step here is slower than a compiled one and keeps its trail, so it uses more of the budget.
_STEP_COST = 10
_CHEAP_STEPS = 100_000
_TRIAL_STEPS = 200_000
_HASHED_IN_A_STEP = 8
# A proof asks again for each level of what the goal asked once.
_BUDGETS_FOR_QUESTIONS = 4
_NOTED = 8  # sets of values, for each condition


class Trail(NamedTuple):
    """The variables after `step` was met, and the trail that led up to it."""

    env: Env
    step: Planned | None = None
    before: "Trail | None" = None

    def links(self) -> list[tuple[Planned, Env]]:
        """Each step that was met, in order, with the variables just after it."""
        links, trail = [], self
        while trail.step is not None and trail.before is not None:
            links.append((trail.step, trail.env))
            trail = trail.before
        return links[::-1]


def value_of(operand: Operand, env: Env) -> Any:
    return operand.value if isinstance(operand, Const) else env[operand.name]


def values_of(operands: Iterable[Operand], env: Env) -> Row:
    return tuple([value_of(operand, env) for operand in operands])


def question_of(atom: Atom, step: Planned, env: Env) -> Question:
    return atom.predicate, step.given, values_of([atom.args[i] for i in step.given], env)


def bind(operands: Iterable[Operand], values: Iterable[Any]) -> dict[str, Any] | None:
    """The variables that make `operands` equal to `values`, if any do."""
    env: dict[str, Any] = {}
    for operand, value in zip(operands, values, strict=True):
        held = operand.value if isinstance(operand, Const) else env.setdefault(operand.name, value)
        if held is not value and held != value:
            return None
    return env


@dataclass(slots=True)
class _Table:
    rows: dict[Row, None] = field(default_factory=dict)
    waiting: "list[_Job]" = field(default_factory=list)


class _Job(NamedTuple):
    """A rule part-way through, whose rows go to `table`."""

    table: _Table
    rule: Rule
    key: str
    todo: Plan
    trail: Trail


class Search:
    """The state of one explanation. It assumes that the objects do not change meanwhile."""

    def __init__(self, loaded: Loaded, goal: Rule) -> None:
        self.loaded = loaded
        self.work = 0
        self._allowed = max(loaded.budget // _STEP_COST, min(loaded.budget, _CHEAP_STEPS))
        self._program = loaded.program
        # Reading the game's rows and large tuples is counted apart, since `work` steers the search.
        self._reading = Allowance(loaded.budget, least=_CHEAP_STEPS)
        questions = max(_BUDGETS_FOR_QUESTIONS * loaded.budget, DEFAULT_BUDGET)
        self._meter_limit = loaded.backend.meter.spent + questions
        if "tuples" not in loaded.memo:
            loaded.memo["tuples"] = Tuples(loaded.program)
        self._tuples: Mapping[str, frozenset[str]] = loaded.memo["tuples"].variables([goal])
        self._sizes: dict[Any, Any] = {}
        self._answers: dict[Question, Sequence[Row]] = {}
        self._tables: dict[Question, _Table] = {}
        self._jobs: dict[int, deque[_Job]] = {}
        self._first: dict[tuple[str, Row], tuple[Rule, Trail] | None] = {}
        self.unmet: dict[tuple[Atom, Rule], dict[Question, None]] = {}
        """A few of the questions to which each atom had no answer."""
        self.compared: dict[tuple[Span, Rule], dict[tuple[Any, Any], None]] = {}
        """A few of the pairs, with an enum in them, that were compared at each place."""

    @contextmanager
    def trial(self, steps: int = _TRIAL_STEPS) -> Iterator[None]:
        """For work that the query itself may never have done, and that can fail or run away.

        It stops early, with a RuleError, and then leaves no trace and costs nothing.
        """
        work, allowed, read = self.work, self._allowed, self._reading.spent
        self._allowed = min(allowed, work + steps)
        try:
            yield
        except RuleError:
            self.close()
            self.work, self._tables, self._jobs = work, {}, {}
            self._reading.spent = read
            raise
        finally:
            self._allowed = allowed

    def solve(self, plan: Plan, start: Trail, rule: Rule) -> Iterator[Trail]:
        """Each way to meet `plan`, lazily."""
        pending = [iter([start])]
        while pending:
            trail = next(pending[-1], None)
            if trail is None:
                pending.pop()
            elif len(pending) > len(plan):
                yield trail
            else:
                pending.append(self.meet(plan[len(pending) - 1], trail, rule))

    def meet(self, step: Planned, trail: Trail, rule: Rule) -> Iterator[Trail]:
        """Each way to meet one more condition. An `or` leaves the trail of its branch."""
        self._spend(rule)
        condition, env = step.condition, trail.env
        self._weigh(rule, env)
        match condition:
            case Atom():
                question, met = question_of(condition, step, env), None
                rows = self.rows(question, condition, rule)
                for met in self._join(step, condition, trail, rows, rule):
                    yield met
                if (
                    met is None
                    and len(noted := self.unmet.setdefault((condition, rule), {})) < _NOTED
                ):
                    noted[question] = None
            case Or():
                ways = (way for branch in step.inner for way in self.solve(branch, trail, rule))
                yield from islice(ways, 1 if step.bound.issuperset(condition.outer) else None)
            case Not():
                if not any(self.solve(step.inner[0], Trail(env), rule)):
                    yield Trail(env, step, trail)
            case Compare(op=op, left=left, right=right):
                if not known(left, step.bound):
                    yield from _settle(step, trail, left, value_of(right, env))
                elif not known(right, step.bound):
                    yield from _settle(step, trail, right, value_of(left, env))
                else:
                    one, other = value_of(left, env), value_of(right, env)
                    self._note_enums(condition.span, rule, one, other)
                    if self._program.values.compare(op, one, other):
                        yield Trail(env, step, trail)
            case Chance():
                self.charge_for_ordering([args := values_of(operands(condition), env)], rule)
                if self._program.dice.comes_up(condition.draw, *args):
                    yield Trail(env, step, trail)
            case Compute() | Aggregate():
                if (value := self.result(step, env, rule)) is not None:
                    if known(condition.result, step.bound):
                        self._note_enums(
                            condition.span, rule, value, value_of(condition.result, env)
                        )
                    yield from _settle(step, trail, condition.result, value)

    def result(self, step: Planned, env: Env, rule: Rule) -> Any:
        """What a computation or an aggregate comes to, or None if it is undefined."""
        condition = step.condition
        if isinstance(condition, Compute):
            value = operation(condition.op, self._program.values)(*values_of(condition.args, env))
            self._reading.spend(condition.span, rule.name, text_steps(value))
            return value
        assert isinstance(condition, Aggregate)
        return self.folded(condition, self.counted(step, env, rule), env, rule)

    def folded(self, aggregate: Aggregate, rows: Collection[Row], env: Env, rule: Rule) -> Any:
        """What an aggregate makes of the rows that it `counted`."""
        if not aggregate.draw:
            return self._program.values.aggregate(aggregate.kind, rows)
        self.charge_for_ordering([keys := values_of(aggregate.keys, env)], rule)
        return self._program.dice.pick(aggregate.draw, rows, *keys)

    def counted(self, step: Planned, env: Env, rule: Rule) -> dict[Row, Trail]:
        """An aggregate's distinct rows, each with one way in which it was found."""
        assert isinstance(step.condition, Aggregate)
        rows: dict[Row, Trail] = {}
        for trail in self.solve(step.inner[0], Trail(env), rule):
            row = values_of(step.condition.terms, trail.env)
            self.charge_for_ordering([row], rule)
            rows.setdefault(row, trail)
        return rows

    def rows(self, question: Question, atom: Atom, rule: Rule) -> Iterable[Row]:
        """The whole rows that answer a question, which `atom` in `rule` asks."""
        key, given, values = question
        predicate = self._program.predicates[key]
        if not predicate.rules:
            return self.stored(question, atom, rule)
        if len(given) == predicate.arity and key in self._program.recursive:
            # Tables shared between such questions keep a long run of them linear.
            return [values] if self._reaches(question, atom, rule) else []
        if question not in self._answers:
            if self.loaded.backend.meter.spent > self._meter_limit:
                raise over_budget(rule.span, rule.name, self.loaded.budget)
            found = list(self._prepared(predicate, given, atom)(*values))
            self.charge_for_ordering(found, rule)
            self._answers[question] = sorted(found, key=self._program.values.order)
        return self._answers[question]

    def stored(self, question: Question, atom: Atom, rule: Rule) -> Iterator[Row]:
        """The answers that are listed facts or come from a primitive."""
        key, given, values = question
        predicate = self._program.predicates[key]
        try:
            yield from predicate.listed(given, values)
            if predicate.primitive:
                spend = partial(self._reading.spend, atom.span, rule.name)
                rows = predicate.primitive.rows(dict(zip(given, values, strict=True)), spend)
                for drawn, row in enumerate(rows):
                    spend(1 if drawn < LONG_DRAW else LONG_DRAW_STEPS)
                    yield row
        except RuleError:
            raise
        except Exception as error:
            raise host_failure(atom.span, rule.name, predicate.name, error) from error

    def derivation(self, atom: Atom, row: Row, rule: Rule) -> tuple[Rule, Trail] | None:
        """A rule and trail that give a true row without resting on it; None if it is stored."""
        predicate = self._program.predicates[atom.predicate]
        question = (predicate.key, tuple(range(len(row))), row)
        if not predicate.rules or any(True for _ in self.stored(question, atom, rule)):
            return None
        if predicate.key in self._program.recursive:
            if self._reaches(question, atom, rule):
                return self._first[predicate.key, row]
        else:
            for each, plan, start in self.starts(question):
                for trail in self.solve(plan, start, each):
                    return each, trail
        raise unsteady(rule)

    def starts(self, question: Question) -> Iterator[tuple[Rule, Plan, Trail]]:
        """Each rule whose head fits a question, ready to `solve`."""
        key, given, values = question
        for rule in self._program.predicates[key].rules:
            if (env := bind([rule.head[place] for place in given], values)) is not None:
                yield rule, self.loaded.planner.rule(rule, given), Trail(env)

    def _reaches(self, question: Question, atom: Atom, rule: Rule) -> bool:
        """Works breadth first, and only until the row is found. The rest waits for later calls."""
        key, _, row = question
        if (key, row) not in self._first:
            jobs = self._jobs.setdefault(self._program.component[key], deque())
            self._table(question, atom, rule, jobs)
            while jobs and (key, row) not in self._first:
                self._run(jobs.popleft(), jobs)
        return (key, row) in self._first

    def _table(self, question: Question, atom: Atom, rule: Rule, jobs: deque[_Job]) -> _Table:
        if question not in self._tables:
            key = question[0]
            table = self._tables[question] = _Table(
                dict.fromkeys(self.stored(question, atom, rule))
            )
            for row in table.rows:
                self._first.setdefault((key, row), None)
            for each, plan, start in self.starts(question):
                jobs.append(_Job(table, each, key, plan, start))
        return self._tables[question]

    def _run(self, job: _Job, jobs: deque[_Job]) -> None:
        table, rule, key, todo, trail = job
        if not todo:
            row = values_of(rule.head, trail.env)
            self._first.setdefault((key, row), (rule, trail))
            if row not in table.rows:
                table.rows[row] = None
                jobs.extend(chain(*(self._resume(waiter, [row]) for waiter in table.waiting)))
            return
        step, component = todo[0], self._program.component
        condition = step.condition
        if isinstance(condition, Or):
            jobs.extend(job._replace(todo=branch + todo[1:]) for branch in step.inner)
        elif isinstance(condition, Atom) and component[condition.predicate] == component[key]:
            source = self._table(question_of(condition, step, trail.env), condition, rule, jobs)
            source.waiting.append(job)
            jobs.extend(self._resume(job, source.rows))
        else:
            rest = todo[1:]
            jobs.extend(_Job(table, rule, key, rest, met) for met in self.meet(step, trail, rule))

    def _resume(self, job: _Job, rows: Iterable[Row]) -> Iterator[_Job]:
        step = job.todo[0]
        assert isinstance(step.condition, Atom)
        for trail in self._join(step, step.condition, job.trail, rows, job.rule):
            yield _Job(job.table, job.rule, job.key, job.todo[1:], trail)

    def _join(
        self, step: Planned, atom: Atom, trail: Trail, rows: Iterable[Row], rule: Rule
    ) -> Iterator[Trail]:
        places = [place for place in range(len(atom.args)) if place not in step.given]
        free = [atom.args[place] for place in places]
        for row in rows:
            self._spend(rule)
            if (found := bind(free, [row[place] for place in places])) is not None:
                self._weigh(rule, env := {**trail.env, **found})
                yield Trail(env, step, trail)

    def _prepared(self, predicate: Predicate, given: tuple[int, ...], atom: Atom) -> Any:
        memo, name = self.loaded.memo, ("explain", predicate.key, given)
        if name not in memo:
            rule = asking(predicate, given, atom.span)
            memo[name] = self.loaded.backend.prepare([rule], len(given))
        return memo[name]

    def charge_for_ordering(self, rows: Iterable[Row], rule: Rule) -> None:
        if rule.name in self._tuples:
            self._reading.spend(rule.span, rule.name, ordering(rows))

    def _note_enums(self, span: Span, rule: Rule, one: Any, other: Any) -> None:
        if isinstance(one, Enum) or isinstance(other, Enum):
            noted = self.compared.setdefault((span, rule), {})
            if len(noted) < _NOTED:
                noted[one, other] = None

    def _weigh(self, rule: Rule, env: Env) -> None:
        for name in self._tuples.get(rule.name, ()):
            steps = size(env.get(name), self._sizes) // _HASHED_IN_A_STEP
            self._reading.spend(rule.span, rule.name, steps)

    def _spend(self, rule: Rule) -> None:
        self.work += 1
        if self.work > self._allowed:
            raise over_budget(rule.span, rule.name, self.loaded.budget)

    def close(self) -> None:
        """Breaks the cycles between tables and the jobs that wait on them."""
        for table in self._tables.values():
            table.waiting.clear()


def unsteady(rule: Rule) -> RuleError:
    """The error for a row that was true a moment ago and cannot be found again."""
    return RuleError.at(
        rule.span,
        f"cannot explain {rule_name(rule.name)}: the game's answers changed during the explanation",
        "a primitive must give the same rows by every mode, and objects that tie need a key=",
    )


def _settle(step: Planned, trail: Trail, operand: Operand, value: Any) -> Iterator[Trail]:
    if isinstance(operand, Var) and operand.name not in step.bound:
        yield Trail({**trail.env, operand.name: value}, step, trail)
    elif value_of(operand, trail.env) == value:
        yield Trail(trail.env, step, trail)
