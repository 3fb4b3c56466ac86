"""What each argument of each predicate can hold, worked out from the rules alone.

A domain may say that an argument can hold more than it ever will, but never less.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from folkways.engine.logic import Rulebook
from folkways.engine.logic.functions import CONCAT
from folkways.engine.logic.graph import components
from folkways.engine.logic.link import APART
from folkways.engine.logic.program import (
    HELD,
    Aggregate,
    Atom,
    Compare,
    Compute,
    Conditions,
    Operand,
    Or,
    Predicate,
    Program,
    Rule,
    bodies,
)
from folkways.engine.logic.syntax import Const, Var
from folkways.engine.logic.unchanged import Unchanged
from folkways.engine.schema import MARKET_STATES, PRIMITIVES, Kind, Signature

Domain = frozenset[Any]
"""Kinds and constants."""
Scope = Mapping[str, Domain]
"""The domains of a rule's variables. One that is left out can hold anything."""

OPEN: Domain = frozenset({Kind.ANYTHING})

_LISTED_BY = {
    Kind.EVENT: "event",
    Kind.TRAIT: "trait",
    Kind.ROLE: "role",
    Kind.GOOD: "good",
    Kind.BACKGROUND: "background",
}
STATE_KINDS = {
    "person": Kind.PERSON,
    "event": Kind.EVENT,
    "word": Kind.TEXT,
    "number": Kind.NUMBER,
    "any": Kind.ANYTHING,
}
_PASSES = 20  # A recursion that has not settled by then is taken to hold anything.
_KINDS = frozenset(Kind)
_PICKS_A_TERM = ("min", "max", "argmin", "argmax", "pick")


def kinds(domain: Domain) -> Domain:
    return domain & _KINDS


def market_state(table: str) -> Signature | None:
    """What the table may hold, if it is that of a shipped `#state` which the market uses."""
    return MARKET_STATES.get(table.removesuffix(APART)) if table.endswith(APART) else None


def standard_kinds(predicate: Predicate) -> list[Kind]:
    """The kind of each argument, if this is a standard primitive or a `#state`."""
    if not (predicate.primitive and predicate.primitive.standard):
        return []
    if signature := market_state(predicate.primitive.table or ""):
        return list(signature.kinds) if predicate.shape else [Kind.ANYTHING] * predicate.arity
    if predicate.primitive.table:
        kinds = predicate.shape.kinds if predicate.shape else ["any"] * predicate.arity
        return [STATE_KINDS[kind] for kind in kinds]
    return list(PRIMITIVES[predicate.name].kinds) if predicate.name in PRIMITIVES else []


def values_of(kind: Kind, book: Rulebook) -> list[Any]:
    """The values of a kind that a town holds now, as its standard primitives list them."""
    name = _LISTED_BY.get(kind)
    rows = (row for each in book.standard if each.name == name for row in each.rows({}))
    place = PRIMITIVES[name].kinds.index(kind) if name else 0
    return list(dict.fromkeys(row[place] for row in rows))


class Domains:
    """Each predicate's are worked out when they are first wanted."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._held: dict[str, list[Domain]] = {}
        self.notes: dict[Rule, dict[Any, Any]] = defaultdict(dict)
        """Where others keep what they have worked out from a rule and its domains."""

    def take_over(self, earlier: "Domains", same: Unchanged) -> None:
        """Keep what was found for an earlier version of the program, where it still holds."""
        held, notes = earlier._held.items(), earlier.notes.items()  # noqa: SLF001
        self._held.update({key: each for key, each in held if key in same.keys})
        for old, each in notes:
            if (rule := same.rules.get(old)) and rule.body is old.body and rule.head is old.head:
                self.notes[rule] = each

    def of(self, key: str, place: int) -> Domain:
        if key not in self._held and key in self._program.predicates:
            for group in list(components([key], self._unsettled)):
                self._settle(group)
        held = self._held.get(key, ())
        return held[place] if place < len(held) else OPEN

    def scope(self, body: Conditions, outside: Scope | None = None) -> Scope:
        """What the variables can hold once all of `body` holds."""
        scope = dict(outside or {})

        def narrow(operand: Operand, domain: Domain) -> None:
            if isinstance(operand, Var):
                scope[operand.name] = _meet(scope.get(operand.name, OPEN), domain)

        for each in sorted(body, key=lambda each: not isinstance(each, Atom)):
            match each:
                case Atom():
                    for place, arg in enumerate(each.args):
                        narrow(arg, self.of(each.predicate, place))
                case Compare(op="="):
                    narrow(each.left, of_operand(each.right, scope))
                    narrow(each.right, of_operand(each.left, scope))
                case Aggregate(kind=kind) if kind in _PICKS_A_TERM:
                    narrow(each.result, of_operand(each.terms[0], self.scope(each.body, scope)))
                case Compute(op=op) if op == CONCAT:
                    narrow(each.result, frozenset({Kind.TEXT}))
                case Compute() | Aggregate(kind="count" | "sum" | "mean"):
                    narrow(each.result, frozenset({Kind.NUMBER}))
                case Or():
                    branches = [self.scope(branch, scope) for branch in each.branches]
                    for name in each.outer:
                        scope[name] = _union(branch.get(name, OPEN) for branch in branches)
        return scope

    def levels(
        self, body: Conditions, outside: Scope | None = None, *, atoms_only: bool = False
    ) -> Iterator[tuple[Conditions, Scope]]:
        """The body and then each group inside it, with what the variables can hold there."""
        narrowing = tuple(each for each in body if not atoms_only or isinstance(each, Atom))
        scope = self.scope(narrowing, outside)
        yield body, scope
        for inner in (inner for each in body for inner in bodies(each)):
            yield from self.levels(inner, scope, atoms_only=atoms_only)

    def _unsettled(self, key: str) -> list[str]:
        used = (each for rule in self._program.predicates[key].rules for each in rule.uses)
        return [each for each in used if each not in self._held]

    def _settle(self, keys: list[str]) -> None:
        """For predicates that are recursive together, once those beneath them are settled."""
        predicates = self._program.predicates
        group = [predicates[key] for key in sorted(keys)]
        for predicate in group:
            held = self._held[predicate.key] = _listed(predicate)
            read = predicates.get(predicate.key.removeprefix(HELD))
            if read and predicate.key.startswith(HELD):
                row = standard_kinds(read)[: predicate.arity - 2]
                held[: len(row)] = [frozenset({kind}) for kind in row]
                held[-1] = frozenset({Kind.DAYS})
        for _ in range(_PASSES):
            if not sum(map(self._widen, group)) or keys[0] not in self._program.recursive:
                return
        self._held |= {each.key: [OPEN] * each.arity for each in group}

    def _widen(self, predicate: Predicate) -> bool:
        before = self._held[predicate.key]
        scopes = [(rule.head, self.scope(rule.body)) for rule in predicate.rules]
        self._held[predicate.key] = after = [
            domain.union(*(of_operand(head[place], scope) for head, scope in scopes))
            for place, domain in enumerate(before)
        ]
        return after != before


def domains_of(program: Program) -> Domains:
    """Worked out once for each program."""
    if "domains" not in program.memo:
        program.memo["domains"] = Domains(program)
    domains: Domains = program.memo["domains"]
    return domains


def listed_actions(program: Program, domains: Domains) -> Domain | None:
    """What `action/1` lists, if the rules have such a list."""
    predicate = program.predicates.get("action")
    if predicate is None or predicate.arity != 1 or kinds(domains.of("action", 0)):
        return None
    return domains.of("action", 0)


def of_operand(operand: Operand, scope: Scope) -> Domain:
    if isinstance(operand, Const):
        return frozenset({operand.value})
    return scope.get(operand.name, OPEN)


def _listed(predicate: Predicate) -> list[Domain]:
    supplied: list[set[Kind]] = [{kind} for kind in standard_kinds(predicate)]
    if len(supplied) != predicate.arity:
        # A predicate that is only declared is waiting for a game or a mod to fill it.
        closed = not predicate.primitive and (predicate.facts or predicate.rules)
        supplied = [set() if closed else {Kind.ANYTHING}] * predicate.arity
    return [
        frozenset(row[place] for row in predicate.facts).union(held)
        for place, held in enumerate(supplied)
    ]


def _union(domains: Iterable[Domain]) -> Domain:
    return frozenset().union(*domains)


def _meet(one: Domain, other: Domain) -> Domain:
    if not kinds(one):
        return one if kinds(other) else one & other
    return other if not kinds(other) or Kind.ANYTHING in one else one
