"""What the names in a test file stand for: which are predicates, and which are people."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from folkways.engine.logic.syntax import (
    Aggregation,
    Arithmetic,
    Call,
    Clause,
    Comparison,
    Const,
    Declaration,
    Disjunction,
    Fact,
    Negation,
    Statement,
    Term,
    Var,
    Written,
)
from folkways.engine.schema import NOBODY, PRIMITIVES, QUESTIONS, Kind

Place = tuple[Any, ...]
"""An argument of a predicate, or a variable of one rule."""
Usage = tuple[str, tuple[Term, ...]]


class Names:
    """Read from the rules as written, so it is at hand even when they lack a predicate."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self.defined: set[str] = set()
        self.used: set[tuple[str, int]] = set()
        self.own: set[str] = set()
        """The names that the user's files have taken for themselves."""
        shared: dict[Place, list[Place]] = defaultdict(list)
        for each in statements:
            if isinstance(each, Clause | Fact | Declaration):
                name = each.head.name if isinstance(each, Clause) else each.name
                self.defined.add(name)
                declares_primitive = isinstance(each, Declaration) and each.kind == "primitive"
                if not each.span.source.shipped and not declares_primitive:
                    self.own.add(name)
            if isinstance(each, Clause):
                found = list(usages([each.head, *each.body]))
                self.used.update((name, len(args)) for name, args in found)
                for place, variable in _joins(each, found):
                    shared[place].append(variable)
                    shared[variable].append(place)
        self._personal = _reachable(shared)

    def people_in(self, name: str, row: tuple[Any, ...]) -> list[Any]:
        """The values that stand where some rule would put a person."""
        key = row[1] if len(row) > 1 else None
        return [
            value
            for at, value in enumerate(row)
            if _place(name, len(row), at, key) in self._personal
            and isinstance(value, str)
            and value != NOBODY
        ]


def usages(conditions: Iterable[Written]) -> Iterator[Usage]:
    """Each predicate that is called, with its arguments. A function's result is its last."""
    pending: list[tuple[Written | Term, bool]] = [(each, False) for each in conditions]
    while pending:
        node, is_term = pending.pop()
        terms: Iterable[Term] = ()
        inner: Iterable[Written] = ()
        match node:
            case Call():
                yield node.name, (*node.args, node) if is_term else node.args
                terms = node.args
            case Comparison() | Arithmetic():
                terms = node.left, node.right
            case Aggregation():
                terms, inner = node.terms, node.body
            case Negation():
                inner = node.body
            case Disjunction():
                inner = [each for branch in node.branches for each in branch]
        pending += [(each, True) for each in terms] + [(each, False) for each in inner]


def _joins(rule: Clause, found: list[Usage]) -> Iterator[tuple[Place, Place]]:
    for name, args in found:
        key = args[1].value if len(args) > 1 and isinstance(args[1], Const) else None
        for at, arg in enumerate(args):
            if isinstance(arg, Var) and arg.name != "_":
                yield _place(name, len(args), at, key), (rule, arg.name)


def _place(name: str, arity: int, at: int, key: Any) -> Place:
    # A detail's value is a person under some keys, such as `to`, and not under others.
    return name, arity, at, key if (name, at) == ("detail", 2) else None


def _reachable(shared: dict[Place, list[Place]]) -> set[Place]:
    questions = [each for each in QUESTIONS.values() if each.introduces_people]
    kinds = {
        each.name: each.kinds for each in (*PRIMITIVES.values(), *questions) if not each.module
    }
    # `kin` is standard too, but is made of rules.
    kinds["kin"] = (Kind.PERSON, Kind.PERSON)
    pending = [
        _place(name, len(arguments), at, None)
        for name, arguments in kinds.items()
        for at, kind in enumerate(arguments)
        if kind is Kind.PERSON
    ]
    found = set(pending)
    while pending:
        fresh = set(shared[pending.pop()]) - found
        found |= fresh
        pending += fresh
    return found
