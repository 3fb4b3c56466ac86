"""Turns the trail of a solution into steps, proving each derived row once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from folkways.engine.logic.explain.causes import Causes, is_state
from folkways.engine.logic.explain.draws import odds, of_chance
from folkways.engine.logic.explain.search import (
    Env,
    Search,
    Trail,
    unsteady,
    values_of,
)
from folkways.engine.logic.explain.tree import Step
from folkways.engine.logic.explain.wording import Wording, named, some
from folkways.engine.logic.plan import Plan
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
    Row,
    Rule,
)
from folkways.engine.logic.syntax import (
    Aggregation,
    Comparison,
    Const,
    Term,
    Var,
    Written,
)

Link = tuple[Planned, Env]

_ROWS_PROVED = 5
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}


class Proofs:
    def __init__(self, search: Search, wording: Wording) -> None:
        self._search = search
        self._wording = wording
        self._program = search.loaded.program
        self.causes = Causes(self._program, wording)
        self._proved: dict[tuple[str, Row], Step] = {}

    def of_goal(self, rule: Rule, bindings: Env) -> tuple[Step, ...]:
        plan = self._search.loaded.planner.body(rule.body, frozenset(bindings))
        for trail in self._search.solve(plan, Trail(bindings), rule):
            return self.of_links(trail.links(), rule)
        raise unsteady(rule)

    def of_links(
        self, links: Iterable[Link], rule: Rule, within: Written | None = None
    ) -> tuple[Step, ...]:
        """The steps for conditions that were met, in the order in which they are written.

        The terms of an aggregate belong to the condition that it is `within`, which is not a step.
        """
        groups: dict[Written, list[Link]] = {}
        for link in links:
            groups.setdefault(link[0].condition.written, []).append(link)
        steps: list[Step] = []
        for written in sorted(groups, key=lambda each: each.span.start):
            parts = self.of_parts(groups[written], rule)
            if isinstance(written, Comparison) and written is not within:
                parts = self._comparison(written, groups[written], parts)
            steps += parts
        return tuple(steps)

    def of_atom(self, atom: Atom, env: Env, rule: Rule) -> Step:
        row = values_of(atom.args, env)
        if not self._program.predicates[atom.predicate].rules:
            return self._stored(atom, row, env)
        # A stack of our own, because a chain of derivations can be any length.
        pending = [(atom, env, rule)]
        opened: dict[tuple[str, Row], tuple[Rule, Trail] | None] = {}
        while pending:
            call, known, caller = pending[-1]
            key = (call.predicate, values_of(call.args, known))
            if key in self._proved:
                pending.pop()
            elif key not in opened:
                if found := opened.setdefault(key, self._search.derivation(call, key[1], caller)):
                    pending.extend(self._derived_atoms(*found))
            elif found := opened.pop(key):
                self._proved[key] = self._derived(call.predicate, key[1], *found)
            else:
                self._proved[key] = self._stored(call, key[1], known)
        return self._proved[atom.predicate, row]

    def of_row(self, atom: Atom, row: Row, rule: Rule) -> Step:
        """As `of_atom`, for a row that holds in place of the one that the atom asked for."""
        args = tuple(Const(value, arg.span) for value, arg in zip(row, atom.args, strict=True))
        return self.of_atom(replace(atom, args=args), {}, rule)

    def _derived_atoms(self, rule: Rule, trail: Trail) -> Iterator[tuple[Atom, Env, Rule]]:
        for step, env in trail.links():
            atom = step.condition
            if isinstance(atom, Atom) and self._program.predicates[atom.predicate].rules:
                yield atom, env, rule

    def _derived(self, key: str, row: Row, rule: Rule, trail: Trail) -> Step:
        return Step(
            "rule",
            True,
            self._wording.fact(key, row),
            rule.span.file,
            rule.span.line,
            predicate=rule.name,
            args=row,
            bindings=named(trail.env),
            sentence=self._wording.sentence(rule.sentence, trail.env),
            says=self._wording.sentence(rule.says, trail.env),
            steps=self.of_links(trail.links(), rule),
        )

    def _stored(self, atom: Atom, row: Row, env: Env) -> Step:
        predicate = self._program.predicates[atom.predicate]
        listed = self.causes.written_at(predicate, row)
        text, span = self._wording.fact(predicate.key, row), listed or atom.span
        if predicate.primitive and predicate.primitive.function and atom.as_function:
            result = self._wording.value(row[-1], atom.args[-1].span)
            text = f"{self._wording.atom(atom, env)} is {result}"
        return Step(
            "fact" if listed else "state" if is_state(predicate) else "primitive",
            True,
            text,
            span.file,
            span.line,
            predicate=predicate.name,
            args=row,
            sentence=self._wording.primitive_sentence(atom, env),
            steps=() if listed else self.causes.of_row(predicate, row),
        )

    def of_parts(self, links: Iterable[Link], rule: Rule) -> tuple[Step, ...]:
        """The steps within one written condition, whose functions are conditions of their own."""
        steps = []
        for step, env in links:
            match condition := step.condition:
                case Atom():
                    steps.append(self.of_atom(condition, env, rule))
                case Aggregate():
                    steps.append(self.of_aggregate(step, env, rule))
                case Chance():
                    steps.append(of_chance(condition, env, self._program.dice, self._wording))
                case Not(written=written):
                    text = self._wording.term(written, outer(condition, env))
                    note = self._failed_roll(step.inner[0], env, rule)
                    steps.append(Step("negation", True, text, *place(written), note=note))
        return tuple(steps)

    def _failed_roll(self, denied: Plan, env: Env, rule: Rule) -> str:
        """The roll behind `not #chance(...)`. Under any other `not`, there is none to give."""
        chance = denied[-1].condition
        if isinstance(chance, Chance) and all(
            s.condition.written is chance.written for s in denied
        ):
            for trail in self._search.solve(denied[:-1], Trail(env), rule):
                return of_chance(chance, trail.env, self._program.dice, self._wording).note
        return ""

    def _comparison(
        self, written: Comparison, links: Sequence[Link], parts: tuple[Step, ...]
    ) -> tuple[Step, ...]:
        env, conditions = links[-1][1], [step.condition for step, _ in links]
        compare = next((each for each in conditions if isinstance(each, Compare)), None)
        if compare is None:
            sides = written.left.span, written.right.span
            if not any(isinstance(each, Compute) and each.span in sides for each in conditions):
                return parts  # it only names the result of a predicate or an aggregate
            text = self._wording.term(written, env)
            return (Step("comparison", True, text, *place(written), steps=parts),)
        subject, op, other = oriented(compare)
        value, against = self._wording.operand(subject, env), self.described(other, env)
        text = f"{value} {op} {against}"
        if term := term_of(subject):
            text = f"{self._wording.term(term, env)} is {value}, which is {op} {against}"
        args = values_of((subject, other), env)
        return (Step("comparison", True, text, *place(written), op, args, steps=parts),)

    def described(self, operand: Operand, env: Env) -> str:
        """A value, followed by the term that it came from if it was worked out."""
        value = self._wording.operand(operand, env)
        term = term_of(operand)
        return f"{value} ({self._wording.term(term, env)})" if term else value

    def of_aggregate(self, step: Planned, env: Env, rule: Rule) -> Step:
        """What an aggregate comes to, with every row and the proofs of those that matter most."""
        aggregate, values, wording = step.condition, self._program.values, self._wording
        assert isinstance(aggregate, Aggregate)
        trails = self._search.counted(step, env, rule)
        rows = sorted(trails, key=values.order)
        value = self._search.folded(aggregate, rows, env, rule)
        proved = rows[:_ROWS_PROVED]
        if aggregate.kind.endswith(("min", "max")):
            rows.sort(key=lambda row: values.order(row[aggregate.kind.startswith("arg")]))
            rows = rows[::-1] if aggregate.kind.endswith("max") else rows
            proved = [row for row in rows if row[0] == value][:1]
        known, worded = outer(aggregate, env), partial(wording.row, terms=aggregate.terms)
        terms = tuple(map(as_written, aggregate.terms))
        body = tuple(dict.fromkeys(each.written for each in aggregate.body))
        inside = tuple(each for each in body if each is not aggregate.written)
        note = f"from {some(rows, worded, len(rows))}" if rows else "from no rows"
        keys: tuple[Term, ...] = ()
        if draw := aggregate.draw:
            keys = Const(draw.name, draw.span), *map(as_written, aggregate.keys)
            note = odds(aggregate, rows, self._program.dice, wording)
            weighty = (row for row in rows if self._program.dice.weights([row]))
            proved = (
                [row for row in weighty if row[0] == value][:1] if value is not None else proved
            )
        text = wording.term(Aggregation(aggregate.kind, terms, inside, aggregate.span, keys), known)
        return Step(
            "aggregate",
            value is not None,
            f"{text} is {wording.value(value, aggregate.result.span)}"
            if value is not None
            else f"{text} has no value",
            *place(aggregate),
            predicate=f"#{aggregate.kind}",
            args=() if value is None else (value,),
            rows=tuple(rows),
            note=note,
            steps=tuple(
                Step(
                    "row",
                    True,
                    worded(row),
                    *place(aggregate),
                    args=row,
                    bindings=named(trails[row].env),
                    steps=self.of_links(trails[row].links(), rule, aggregate.written),
                )
                for row in proved
            ),
        )


def place(node: Written | Rule | Aggregate | Atom) -> tuple[str, int]:
    return node.span.file, node.span.line


def outer(group: Not | Or | Aggregate, env: Env) -> Env:
    """The variables that a group shares with its rule. Its own stay as names."""
    return {name: env[name] for name in group.outer if name in env}


def term_of(operand: Operand) -> Term | None:
    """The function, arithmetic or aggregate whose value an operand holds."""
    return operand.stands_for if isinstance(operand, Var) else None


def as_written(operand: Operand) -> Term:
    return term_of(operand) or operand


def oriented(compare: Compare) -> tuple[Operand, str, Operand]:
    """A comparison with its subject first: `20 <= V` reads as `V >= 20`."""
    if isinstance(compare.left, Const) and isinstance(compare.right, Var):
        return compare.right, _MIRRORED[compare.op], compare.left
    return compare.left, compare.op, compare.right
