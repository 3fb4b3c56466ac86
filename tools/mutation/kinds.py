"""Guesses what kind of value each argument holds, so that only like arguments are swapped."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from folkways.engine.domains import STATE_KINDS
from folkways.engine.logic.effects import RELATIONS
from folkways.engine.logic.syntax import (
    Aggregation,
    Arithmetic,
    Call,
    CastId,
    Clause,
    Comparison,
    Const,
    Declaration,
    Fact,
    Statement,
    Term,
    Var,
)
from folkways.engine.schema import PRIMITIVES, QUESTIONS, Kind
from folkways.tools.testing.names import nodes

_WORD = "a word of no known kind"
_EFFECTS = {"starts": Kind.DAYS, "adds": Kind.NUMBER, "ends": Kind.ANYTHING}


class Kinds:
    """Arguments that share a variable hold one kind. The schema and the constants say which."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self._leader: dict[Hashable, Hashable] = {}
        self._seeds: list[tuple[Hashable, object]] = []
        self._mixed: set[Hashable] = set()
        """The places that hold values of any kind, and so tell nothing about a variable."""
        statements = list(statements)
        for signature in (*PRIMITIVES.values(), *QUESTIONS.values()):
            self._declare(signature.name, signature.kinds)
        for verb, last in _EFFECTS.items():
            self._declare(verb, (Kind.EVENT, Kind.ANYTHING, last))
        for each in statements:
            if isinstance(each, Declaration) and each.shape and each.name not in RELATIONS:
                self._declare(each.name, [STATE_KINDS[kind] for kind in each.shape.kinds])
        for each in statements:
            if isinstance(each, Clause):
                self._read(each)
            elif isinstance(each, Fact):
                self._seeds += [((each.name, n), _kind_of(v)) for n, v in enumerate(each.row)]
        self._kinds: dict[Hashable, set[object]] = defaultdict(set)
        for place, kind in self._seeds:
            if place not in self._mixed:
                self._kinds[self._find(place)].add(kind)

    def alike(self, name: str, one: int, other: int) -> bool:
        """Whether two places of a predicate may hold the same values."""
        if {(name, one), (name, other)} & self._mixed:
            return False
        first, second = (self._of((name, place)) for place in (one, other))
        if first and second:
            return bool(first & second)
        return first | second <= {Kind.PERSON, _WORD}

    def _of(self, place: Hashable) -> set[object]:
        kinds = self._kinds[self._find(place)]
        return {Kind.DAYS} if Kind.DAYS in kinds else kinds - {_WORD} or kinds

    def _declare(self, name: str, kinds: Iterable[Kind]) -> None:
        for place, kind in enumerate(kinds):
            self._seeds.append(((name, place), kind))
            if kind is Kind.ANYTHING:
                self._mixed.add((name, place))

    def _read(self, rule: Clause) -> None:
        for node, _ in nodes([rule.head, *rule.body]):
            if isinstance(node, Call) and not node.name.startswith("#"):
                for place, arg in enumerate(node.args):
                    self._join((node.name, place), arg, rule)
            elif isinstance(node, Arithmetic):
                for side in (node.left, node.right):
                    self._join((node,), side, rule)
                self._seeds.append(((node,), Kind.NUMBER))
            elif isinstance(node, Comparison):
                for side in (node.left, node.right):
                    self._join((node,), side, rule)

    def _join(self, place: Hashable, term: Term, rule: Clause) -> None:
        other: Hashable = None
        match term:
            case Const(value):
                self._seeds.append((place, _kind_of(value)))
            case Var(name) if name != "_":
                other = rule, name
            case Call(name, args):
                other = name, len(args)
            case Arithmetic() | Aggregation("count" | "sum" | "mean"):
                self._seeds.append((place, Kind.NUMBER))
            case Aggregation(terms=(chosen, *_)):
                self._join(place, chosen, rule)
        if other and not {place, other} & self._mixed:
            self._leader[self._find(place)] = self._find(other)

    def _find(self, place: Hashable) -> Hashable:
        while (leader := self._leader.get(place, place)) != place:
            self._leader[place] = self._leader.get(leader, leader)
            place = leader
        return place


def _kind_of(value: object) -> object:
    return Kind.PERSON if type(value) is CastId else _WORD if type(value) is str else Kind.NUMBER
