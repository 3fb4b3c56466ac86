"""Finds the events that an answer rests on, in all of its derivations.

Each rule that can reach an event is asked again with its head given, for the rows that met its
conditions. The back end does the work. Where the rule is known to hold, only the conditions that
find something more are run.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from folkways.engine.logic.backend import Loaded
from folkways.engine.logic.program import (
    HELD,
    Aggregate,
    Atom,
    Condition,
    Conditions,
    Not,
    Operand,
    Or,
    Predicate,
    Row,
    Rule,
    bodies,
    names,
    variables,
)
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Const, Var

MOST_FOLLOWED = 200
"""How many derived rows are followed for one answer. The nearest come first."""
_LEVELS_READ = 3
_CHOOSING = ("min", "max", "argmin", "argmax", "pick")

Fixed = tuple[tuple[int, Any], ...]
"""Some places in a head, each with its value."""
Way = tuple[Sequence[Operand], Conditions, Span]
"""Some conditions, and the operands whose values will be given."""


@dataclass(slots=True, eq=False)
class _Question:
    """About the rules of a predicate, or the inside of an `or` or an aggregate."""

    ways: Sequence[Way]
    place: tuple[str, int]
    holds: bool
    """Whether it has one way, which is known to hold of whatever it is asked about."""
    ask: Callable[..., Iterable[Row]] | None = None


_Target = _Question | Callable[[Row], Iterable[int]]
_Lead = tuple[_Target, Sequence[Operand]]


@dataclass(frozen=True, slots=True, eq=False)
class _Leads:
    """Heads each row of a question, and says where each part of the rest of that row goes."""

    parts: tuple[tuple[_Target, slice], ...]


class Evidence:
    """For one loaded program. What a `not` denies is no evidence."""

    def __init__(self, loaded: Loaded) -> None:
        self._loaded, self._program = loaded, loaded.program
        self._questions: dict[object, _Question] = {}
        self._may_reach = cache(self._read_for_reach)
        self._reaching = {
            key for key, each in self._program.predicates.items() if self._tells(each)
        }
        ordered = sorted(self._program.predicates.values(), key=self._component)
        while [each for each in ordered if self._comes_to_reach(each)]:
            pass  # Only a recursion can need more than one round.

    def of(self, rule: Rule, values: Row) -> set[int]:
        """`values` are those of the rule's head, and then of its details."""
        events: set[int] = set()
        if not (question := self._of_rule(rule)).ways:
            return events
        level, seen = [(question, values)], set[tuple[_Question, Row]]()
        while level:
            found = {
                (target, row[part])
                for question, given in level
                for row in (question.ask or self._prepare(question))(*given)
                for target, part in row[0].parts
            }
            level, room = [], MOST_FOLLOWED - len(seen)
            for target, args in found:
                if not isinstance(target, _Question):
                    events.update(target(args))
                elif (target, args) not in seen:
                    level.append((target, args))
            if len(level) > room:
                level = sorted(level, key=self._precedence)[:room]
            seen.update(level)
        return events

    def may_find_any(self, rule: Rule, place: int, value: Any) -> bool:
        """False if no row of the rule with that value at that place can rest on an event.

        It spares the questions for small talk, say, whose rule also gives other actions.
        """
        return self._may_reach(rule, ((place, value),), _LEVELS_READ)

    def warm_up(self, rules: Iterable[Rule]) -> None:
        """Compiles every question that these rules can lead to."""
        for rule in rules:
            self._of_rule(rule)
        while waiting := [each for each in self._questions.values() if each.ways and not each.ask]:
            for each in waiting:
                self._prepare(each)

    def _tells(self, predicate: Predicate) -> bool:
        """A role, say, has an event behind it only where some rule gives roles."""
        account = predicate.primitive and predicate.primitive.account
        if not (account and account.events):
            return False
        return not account.by_effects or HELD + predicate.key in self._program.predicates

    def _component(self, predicate: Predicate) -> int:
        return self._program.component[predicate.key]

    def _comes_to_reach(self, predicate: Predicate) -> bool:
        known = predicate.key in self._reaching
        if not known and any(self._reaches(c) for rule in predicate.rules for c in rule.body):
            self._reaching.add(predicate.key)
            return True
        return False

    def _reaches(self, condition: Condition) -> bool:
        if isinstance(condition, Atom):
            return condition.predicate in self._reaching
        inside = () if isinstance(condition, Not) else bodies(condition)
        return any(self._reaches(each) for body in inside for each in body)

    def _read_for_reach(self, rule: Rule, fixed: Fixed, levels: int) -> bool:
        if not _fits(rule.head, fixed):
            return False
        known = {rule.head[n]: value for n, value in fixed if isinstance(rule.head[n], Var)}
        reached = False
        for each in rule.body:
            if not isinstance(each, Atom):
                reached = reached or self._reaches(each)
                continue
            predicate = self._program.predicates[each.predicate]
            args = tuple([(n, known[arg]) for n, arg in enumerate(each.args) if arg in known])
            rules = [inner for inner in predicate.rules if _fits(inner.head, args)]
            listed = predicate.listed((*dict(args),), (*dict(args).values(),))
            if not (rules or listed or predicate.primitive):
                return False
            if not reached and self._reaches(each):
                settled = not (args and levels) or self._tells(predicate)
                reached = settled or any(self._may_reach(r, args, levels - 1) for r in rules)
        return reached

    def _of_rule(self, rule: Rule) -> _Question:
        if (question := self._questions.get(rule)) is None:
            given = (*rule.head, *(operand for _, operand in rule.details))
            question = self._question(rule, [(given, rule.body, rule.span)], holds=True)
        return question

    def _question(self, key: object, ways: Sequence[Way], *, holds: bool = False) -> _Question:
        if key not in self._questions:
            span = ways[0][2]
            useful = [way for way in ways if any(map(self._reaches, way[1]))]
            self._questions[key] = _Question(useful, (span.source.portable, span.start), holds)
        return self._questions[key]

    def _prepare(self, question: _Question) -> Callable[..., Iterable[Row]]:
        rows, known = [], list[Operand]()
        for given, body, span in question.ways:
            for group in _grouped([lead for each in body for lead in self._leads(each)], given):
                parts, operands = [], list[Operand]()
                for target, args in group:
                    parts.append((target, slice(1 + len(operands), 1 + len(operands) + len(args))))
                    operands += args
                row = (Const(_Leads(tuple(parts)), span), *operands)
                needed = _finding(body, operands, given) if question.holds else body
                if needed:
                    rows.append(((*given, *row), needed, span))
                else:
                    known = [*row]
        width = max((len(head) for head, _, _ in rows), default=0)
        rules = [
            Rule("causes", (*head, *[Const(0, span)] * (width - len(head))), body, span)
            for head, body, span in rows
        ]
        given = question.ways[0][0]
        ask = self._loaded.backend.prepare(rules, len(given)) if rules else lambda *_: ()
        question.ask = _with_row(ask, known, given) if known else ask
        return question.ask

    def _leads(self, condition: Condition) -> Iterable[_Lead]:
        if not self._reaches(condition):
            return
        if isinstance(condition, Atom):
            predicate = self._program.predicates[condition.predicate]
            account = predicate.primitive and predicate.primitive.account
            if account and account.events and self._tells(predicate):
                yield account.events, condition.args
            ways = [(rule.head, rule.body, rule.span) for rule in predicate.rules]
            holds = len(ways) == 1 and not (predicate.facts or predicate.primitive)
            if ways and (question := self._question(predicate.key, ways, holds=holds)).ways:
                yield question, condition.args
        elif isinstance(condition, Or | Aggregate):
            span = condition.span
            args: list[Operand] = [Var(name, span) for name in condition.outer]
            given = [*args]
            if isinstance(condition, Aggregate) and condition.kind in _CHOOSING:
                args.append(condition.result)
                given.append(condition.terms[0])
            ways = [((*given,), body, span) for body in bodies(condition)]
            yield self._question(condition, ways), args

    def _precedence(self, call: tuple[_Question, Row]) -> tuple[Any, ...]:
        return call[0].place, self._program.values.order(call[1])


def _grouped(leads: Sequence[_Lead], given: Sequence[Operand]) -> Iterable[list[_Lead]]:
    """A group has no more rows than its first lead, so unrelated conditions never multiply."""
    groups: dict[frozenset[str], list[_Lead]] = {}
    free = [(frozenset(names(lead[1])).difference(names(given)), lead) for lead in leads]
    for unknown, lead in sorted(free, key=lambda each: -len(each[0])):
        wider = next((each for each in groups if unknown <= each), unknown)
        groups.setdefault(wider, []).append(lead)
    return groups.values()


def _finding(body: Conditions, wanted: Sequence[Operand], given: Sequence[Operand]) -> Conditions:
    """The conditions that bear on the `wanted` values, by way of variables that are not given."""
    fixed, kept = set(names(given)), set[Condition]()
    free = set(names(wanted)) - fixed
    while more := [e for e in body if e not in kept and not free.isdisjoint(variables(e))]:
        kept.update(more)
        free |= {name for each in more for name in variables(each)} - fixed
    return tuple([each for each in body if each in kept])


def _with_row(
    ask: Callable[..., Iterable[Row]], row: Sequence[Operand], given: Sequence[Operand]
) -> Callable[..., Iterable[Row]]:
    """Adds to the answers one row that is made of constants and given values alone."""
    constants = [each.value if isinstance(each, Const) else None for each in row]
    places = [len(given) + n if type(e) is Const else given.index(e) for n, e in enumerate(row)]

    def with_row(*values: Any) -> list[Row]:
        known = (*values, *constants)
        return [tuple([known[place] for place in places]), *ask(*values)]

    return with_row


def _fits(head: Sequence[Operand], fixed: Fixed) -> bool:
    return all(head[n] == Const(v, head[n].span) or type(head[n]) is Var for n, v in fixed)


def evidence_for(loaded: Loaded) -> Evidence:
    if Evidence not in loaded.memo:
        loaded.memo[Evidence] = Evidence(loaded)
    evidence: Evidence = loaded.memo[Evidence]
    return evidence
