"""Written rules to flat ones: nested terms become conditions, and variables get their scopes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from folkways.engine.errors import near_name
from folkways.engine.logic import limits
from folkways.engine.logic.cast import member
from folkways.engine.logic.dice import Draw
from folkways.engine.logic.effects import as_call
from folkways.engine.logic.errors import GOAL, Mend, Problem, respelt
from folkways.engine.logic.program import (
    HELD,
    Aggregate,
    Atom,
    Chance,
    Change,
    Compare,
    Compute,
    Condition,
    Conditions,
    Goal,
    Not,
    Operand,
    Or,
    Rule,
    names,
    operands,
    walk,
)
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import (
    Aggregation,
    Arithmetic,
    Body,
    Call,
    CastId,
    Clause,
    Comparison,
    Const,
    Disjunction,
    Negation,
    Term,
    Var,
    Written,
)

Resolver = Callable[[Call, bool], str | None]
"""The key of the predicate that a call names, as a function if flagged; None if built in."""


class Flattener:
    """Flattens one rule or goal. Faults are added to `problems`.

    `meanings` may be an object that is the very same only while `resolve` gives the same keys.
    """

    def __init__(
        self,
        resolve: Resolver,
        problems: list[Problem],
        cast: Mapping[str, Any] | None,
        constants: Callable[[Const], object] | None = None,
        meanings: object = None,
    ) -> None:
        self._meanings = meanings
        self._cast = cast
        self._resolve = resolve
        self._problems = problems
        self._constants = constants
        self._numbers = count(1)
        self._resolved: list[tuple[Call, bool, str | None]] = []
        self._names_cast = False

    def rule(self, clause: Clause, index: int, change: Change | None = None) -> Rule:
        """A sound clause is flattened only once, for as long as its names keep their meanings."""
        memo, faults = clause.span.source.memo, len(self._problems)
        if known := memo.get(clause):
            resolved: list[tuple[Call, bool, str | None]] = known[0]
            rule: Rule = known[1]
            is_as_before = known[2] is self._meanings is not None
            same = is_as_before or all(self._resolve(c, flag) == key for c, flag, key in resolved)
            if same and len(self._problems) == faults and rule.change == change:
                if rule.index != index:
                    rule = replace(rule, index=index)
                memo[clause] = resolved, rule, self._meanings
                return rule
            del self._problems[faults:]
        rule = self._rule(clause, index, change)
        if len(self._problems) == faults and not self._names_cast:
            memo[clause] = self._resolved, rule, self._meanings
        return rule

    def _key_of(self, call: Call, as_function: bool) -> str | None:
        key = self._resolve(call, as_function)
        self._resolved.append((call, as_function, key))
        return key

    def _rule(self, clause: Clause, index: int, change: Change | None) -> Rule:
        body = list(self._body(clause.body))
        head = tuple([self._operand(term, clause.head, body) for term in clause.head.args])
        details = [(key, self._operand(term, clause.head, body)) for key, term in clause.details]
        outputs = [*head, *(operand for _, operand in details)]
        visible = {*names(head), *_exposed(body)}
        spoken: list[str] = []
        for sentence in filter(None, (clause.sentence, clause.says)):
            spoken += sentence.names
            for name in set(sentence.names) - visible:
                near = near_name(name, [each for each in visible if "#" not in each])
                hint = f"did you mean `{{{near}}}`?" if near else ""
                gap = re.search(rf"\{{{re.escape(name)}[}}:]", sentence.span.text)
                start = sentence.span.start + (gap.start() if gap else 0)
                place = Span(sentence.span.source, start, start + len(name) + 2)
                word = Span(place.source, start + 1, place.end - 1)
                mends = respelt(word, near) if gap else ()
                self._fault(
                    place, f"the rule gives no value to `{name}` for its sentence", hint, *mends
                )
        used = Counter([*names(outputs), *_mentioned(body)])
        for var in outputs:
            if isinstance(var, Var) and used[var.name] == 1 and not var.name.startswith("_"):
                near = near_name(var.name, [n for n in used if n != var.name and "#" not in n])
                hint = f"did you mean `{near}`?" if near else "add a condition that does"
                mends = respelt(var.span, near)
                if not clause.body:
                    mends = (Mend(var.name.lower(), var.span), Mend(f'"{var.name}"', var.span))
                    hint = f'a name starts in lower case, or stands in quotes: "{var.name}"'
                self._fault(
                    var.span,
                    f"unsafe variable `{var.name}`: nothing gives it a value",
                    hint,
                    *mends,
                )
        scoped = self._checked(body, {*names(outputs), *spoken}, clause.span)
        extras = clause.sentence, clause.says, (*details,), change, clause.is_story
        return Rule(clause.head.name, head, scoped, clause.span, index, *extras)

    def goal(self, written: Body, given: Sequence[str], span: Span) -> Goal:
        body = self._body(written)
        mentioned = _mentioned(body)
        for name in given:
            if name not in mentioned:
                own = ", ".join(dict.fromkeys(each for each in mentioned if "#" not in each))
                self._fault(span, f"the goal has no variable `{name}`", f"it has {own or 'none'}")
        free = {name for name in _certain(body) if name[0] not in "_#" and name not in given}
        first = sorted(_occurrences(body), key=lambda var: var.span.start)
        columns = tuple(dict.fromkeys(var.name for var in first if var.name in free))
        places = {var.name: var.span for var in reversed(first)}
        head = tuple(Var(name, places.get(name, span)) for name in (*given, *columns))
        scoped = self._checked(body, {*given, *columns}, span)
        return Goal(Rule(GOAL, head, scoped, span), tuple(given), columns)

    def _fault(self, span: Span, message: str, hint: str = "", *mends: Mend) -> None:
        self._problems.append(Problem(span, message, hint, mends))

    def _checked(self, body: Sequence[Condition], outside: set[str], span: Span) -> Conditions:
        if sum(1 for _ in walk(tuple(body))) > limits.CONDITIONS:
            message = f"this rule has more than the limit of {limits.CONDITIONS} conditions"
            self._fault(span, message, "split it into several rules")
            return ()
        return self._scoped(body, outside)

    def _body(self, body: Body) -> Conditions:
        flat: list[Condition] = []
        for written in body:
            match written:
                case Call(name="#held"):
                    self._held(written, flat)
                case Call(name="#chance"):
                    probability = self._operand(written.args[0], written, flat)
                    draw, keys = self._draw(written.args[1:], written, flat)
                    flat.append(Chance(probability, draw, keys, written.span, written))
                case Call():
                    self._atom(written, written, flat)
                case Comparison(
                    "=", Var() | Const() as result, Call() | Arithmetic() | Aggregation() as term
                ):
                    self._compute(term, self._operand(result, written, flat), written, flat)
                case Comparison(
                    "=", Call() | Arithmetic() | Aggregation() as term, Var() | Const() as result
                ):
                    self._compute(term, self._operand(result, written, flat), written, flat)
                case Comparison():
                    left = self._operand(written.left, written, flat)
                    right = self._operand(written.right, written, flat)
                    flat.append(Compare(written.op, left, right, written.span, written))
                case Negation():
                    flat.append(Not(self._body(written.body), (), written.span, written))
                case Disjunction():
                    branches = tuple([self._body(branch) for branch in written.branches])
                    flat.append(Or(branches, (), written.span, written))
        return tuple(flat)

    def _held(self, written: Call, flat: list[Condition]) -> None:
        row = as_call(written.args[0])
        if row is None or len(written.args) != 3:
            hint = "as in `#held(jailed(P), Event, DaysLeft)`"
            self._fault(written.span, "`#held` takes a row, its event and its days left", hint)
            return
        self._atom(Call(HELD + row.name, (*row.args, *written.args[1:]), row.span), written, flat)

    def _atom(self, call: Call, written: Call, flat: list[Condition]) -> None:
        args = tuple([self._operand(term, written, flat) for term in call.args])
        key = self._key_of(call, False)
        assert key is not None
        flat.append(Atom(key, args, written.span, written))

    def _draw(
        self, terms: Sequence[Term], written: Written, flat: list[Condition]
    ) -> tuple[Draw, tuple[Operand, ...]]:
        name, *others = terms
        assert isinstance(name, Const)
        keys = tuple([self._operand(term, written, flat) for term in others])
        return Draw(name.value, name.span), keys

    def _operand(self, term: Term, written: Written, flat: list[Condition]) -> Operand:
        if isinstance(term, Const):
            if type(term.value) is CastId:
                self._names_cast = True
                term = Const(member(term.value, term.span, self._cast, self._problems), term.span)
            return Const(self._constants(term), term.span) if self._constants else term
        if isinstance(term, Var):
            return Var(f"_#{next(self._numbers)}", term.span) if term.name == "_" else term
        result = Var(f"#{next(self._numbers)}", term.span, term)
        self._compute(term, result, written, flat)
        return result

    def _compute(
        self,
        term: Call | Arithmetic | Aggregation,
        result: Operand,
        written: Written,
        flat: list[Condition],
    ) -> None:
        if isinstance(term, Call):
            args = [self._operand(arg, written, flat) for arg in term.args]
            if (key := self._key_of(term, True)) is None:
                flat.append(Compute(term.name, (*args,), result, term.span, written))
            else:
                flat.append(Atom(key, (*args, result), term.span, written, True))
        elif isinstance(term, Arithmetic):
            left = self._operand(term.left, written, flat)
            right = self._operand(term.right, written, flat)
            flat.append(Compute(term.op, (left, right), result, term.span, written))
        else:
            drawn = self._draw(term.keys, written, flat) if term.keys else (None, ())
            inner = list(self._body(term.body))
            terms = tuple([self._operand(each, written, inner) for each in term.terms])
            flat.append(
                Aggregate(term.kind, terms, tuple(inner), result, (), term.span, written, *drawn)
            )

    def _scoped(self, body: Sequence[Condition], outside: set[str]) -> Conditions:
        """Fill in `outer`: a group shares the variables that the conditions around it can see."""
        visible = outside | set(_exposed(body))
        everywhere = Counter(_mentioned(body))
        scoped: list[Condition] = []
        for each in body:
            if isinstance(each, Or):
                here = Counter(_mentioned([each]))
                shared = outside | {name for name in visible if everywhere[name] > here[name]}
                outer = tuple(name for name in here if name in shared)
                branches = tuple([self._scoped(branch, set(outer)) for branch in each.branches])
                each = replace(each, branches=branches, outer=outer)
            elif isinstance(each, Not | Aggregate):
                terms = names([*each.keys, *each.terms]) if isinstance(each, Aggregate) else []
                inside = dict.fromkeys([*terms, *_mentioned(each.body)])
                outer = tuple(name for name in inside if name in visible)
                each = replace(each, body=self._scoped(each.body, {*outer, *terms}), outer=outer)
                self._refuse_stray(each, visible)
            scoped.append(each)
        return tuple(scoped)

    def _refuse_stray(self, group: Not | Aggregate, visible: set[str]) -> None:
        """`not knows(X, Y)` with Y nowhere else is more often a slip than "knows nobody"."""
        if isinstance(group.written, Negation) and len(group.written.body) == 1:
            for each in group.body:
                for var in each.args if isinstance(each, Atom) else ():
                    if (
                        isinstance(var, Var)
                        and var.name[0] not in "_#"
                        and var.name not in group.outer
                    ):
                        self._stray(var, visible.difference(group.outer))

    def _stray(self, var: Var, others: set[str]) -> None:
        """Reports a variable that is only under a `not`. It may be a slip for one of `others`."""
        near = near_name(var.name, sorted(name for name in others if name[0] != "#"))
        self._fault(
            var.span,
            f"unsafe variable `{var.name}`: it appears only under `not`",
            f"did you mean `{near}`? For anything at all, write `_`"
            if near
            else "give it a value outside the `not`, or write `_` for anything",
            *([Mend(near, var.span)] if near else []),
            Mend("_", var.span),
        )


def _occurrences(body: Iterable[Condition]) -> list[Var]:
    return [var for each in walk(tuple(body)) for var in operands(each) if isinstance(var, Var)]


def _mentioned(body: Iterable[Condition]) -> list[str]:
    return names(_occurrences(body))


def _exposed(body: Iterable[Condition]) -> list[str]:
    """The variables that appear outside any `not` or aggregate."""
    found: list[str] = []
    for each in body:
        if isinstance(each, Or):
            found += [name for branch in each.branches for name in _exposed(branch)]
        else:
            found += names(
                [*each.keys, each.result] if isinstance(each, Aggregate) else operands(each)
            )
    return found


def _certain(body: Conditions) -> set[str]:
    """The exposed variables that every branch of an `or` has."""
    found = set(_exposed(each for each in body if not isinstance(each, Or)))
    for each in body:
        if isinstance(each, Or):
            found |= set.intersection(*map(_certain, each.branches))
    return found
