"""Bounds the size of a designer's rules before clingo grounds them, which cannot be interrupted.

Atoms hold only constants and variables, and every variable ranges over a positive atom, so no rule
can make a new value. A rule then has at most as many instances as its variables have combinations.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import prod

from clingo import Number, String, Symbol, SymbolType
from clingo.ast import (
    AST,
    AggregateFunction,
    ASTType,
    ComparisonOperator,
    Sign,
    UnaryOperator,
)

from folkways.engine.errors import unknown
from folkways.worldgen.traits.constraints import (
    MAX_NUMBER,
    OPERATIONS,
    children,
    descendants,
    fault,
    from_ascii,
    is_number,
    to_ascii,
)
from folkways.worldgen.traits.recursion import self_defeating
from folkways.worldgen.traits.spec import Spec

MAX_INSTANCES = 300_000
MAX_INTERVAL = 1000
# clingo rewrites two kinds of rule at a cost that grows with the square of their width.
MAX_SELF_DEFEATING = 200_000
MAX_DISJUNCTIVE = 10_000_000

_GIVEN = ("has/1", "trait/1")
_ELEMENTS = (ASTType.ConditionalLiteral, ASTType.BodyAggregateElement)

Column = tuple[str, int]


@dataclass(slots=True)
class _Scope:
    """A rule, or an element of one of its aggregates, which may have variables of its own."""

    variables: dict[str, None] = field(default_factory=dict)
    columns: dict[str, list[Column]] = field(default_factory=dict)
    counts: set[str] = field(default_factory=set)
    heads: list[tuple[str, Column]] = field(default_factory=list)
    elements: list["_Scope"] = field(default_factory=list)
    arithmetic: list[AST] = field(default_factory=list)
    copies: int = 1
    atoms: int = 0


def check_bounds(spec: Spec, rules: list[AST]) -> None:
    """Refuses unknown names, rules that could ground too far, and arithmetic that could wrap."""
    survey = _Survey(spec)
    scopes = [survey.read(rule) for rule in rules]
    for predicate, rule in survey.used.items():
        if predicate not in survey.defined:
            raise fault(spec, rule, unknown("predicate", predicate, survey.defined))
    total = circular = disjunctive = 0
    for rule, scope, defeats in zip(rules, scopes, self_defeating(rules), strict=True):
        instances = survey.instances(scope)
        total += instances
        if total > MAX_INSTANCES:
            problem = f"this could expand past the limit of {MAX_INSTANCES:,} atoms"
            raise fault(spec, rule, f"{problem}; use fewer variables, or `#count`")
        circular += instances * survey.inside(scope) if defeats else 0
        if circular > MAX_SELF_DEFEATING:
            problem = "this counts or tests what it derives itself, which takes clingo too long"
            raise fault(spec, rule, f"{problem}; write it as a constraint, or derive another name")
        if rule.head.ast_type == ASTType.Disjunction:
            disjunctive += instances * survey.inside(scope)
        if disjunctive > MAX_DISJUNCTIVE:
            problem = "a head with this many alternatives takes clingo too long"
            raise fault(spec, rule, f"{problem}; write it as a choice: `1 {{ ... }} 1`")
        survey.check_arithmetic(scope)


class _Survey:
    """Collects the values that each column can hold. Columns that feed each other share a set."""

    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self.defined = set(_GIVEN)
        self.used: dict[str, AST] = {}
        traits = {String(to_ascii(name)) for name in spec.names}
        self._values: dict[Column, set[Symbol]] = {(given, 0): set(traits) for given in _GIVEN}
        self._merged: dict[Column, Column] = {}
        self._extents: dict[Column, tuple[int, int]] = {}

    def read(self, rule: AST) -> _Scope:
        scope = _Scope()
        self._walk(rule, rule.head, scope, head=True, binds=False)
        for literal in rule.body:
            self._walk(rule, literal, scope, head=False, binds=True)
        self._connect(rule, scope, _Scope())
        for element in scope.elements:
            self._connect(rule, element, scope)
        return scope

    def instances(self, scope: _Scope) -> int:
        inside = self.inside(scope)
        totals: int = (inside + 1) ** len(scope.counts)
        return scope.copies * self._combinations(scope, ()) * totals * (scope.atoms + inside + 1)

    def inside(self, scope: _Scope) -> int:
        """How far the aggregates and conditions of one instance could expand."""
        return sum(
            element.copies * (element.atoms + 1) * self._combinations(element, scope.variables)
            for element in scope.elements
        )

    def check_arithmetic(self, scope: _Scope) -> None:
        for inner in (scope, *scope.elements):
            for term in inner.arithmetic:
                if max(map(abs, self._range(term, (scope, inner)))) > MAX_NUMBER:
                    problem = f"`{term}` may be too large: clingo's numbers stop at {MAX_NUMBER:,}"
                    raise fault(self._spec, term, f"{problem}; use smaller ones")

    def _range(self, term: AST, scopes: tuple[_Scope, _Scope]) -> tuple[int, int]:
        """The least and the greatest number that a term could come to."""
        if term.ast_type == ASTType.Variable:
            columns = [column for scope in scopes for column in scope.columns.get(term.name, ())]
            if not columns:
                return 0, self.inside(scopes[0])  # It is a count.
            return min(map(self._extent, columns), key=lambda ends: ends[1] - ends[0])
        if term.ast_type == ASTType.BinaryOperation:
            left, right = self._range(term.left, scopes), self._range(term.right, scopes)
            ends = [OPERATIONS[term.operator_type](a, b) for a in left for b in right]
            return min(ends), max(ends)
        if term.ast_type == ASTType.UnaryOperation:
            low, high = self._range(term.argument, scopes)
            if term.operator_type == UnaryOperator.Absolute:
                return 0, max(-low, high)
            complement = term.operator_type == UnaryOperator.Negation
            return -high - complement, -low - complement
        return (term.symbol.number, term.symbol.number) if is_number(term) else (0, 0)

    def _extent(self, column: Column) -> tuple[int, int]:
        if column not in self._extents:
            numbers = [v.number for v in self._held(column) if v.type == SymbolType.Number]
            self._extents[column] = min(numbers, default=0), max(numbers, default=0)
        return self._extents[column]

    def _combinations(self, scope: _Scope, fixed: Iterable[str]) -> int:
        return prod(
            max(1, *(len(self._held(column)) for column in columns))
            for variable, columns in scope.columns.items()
            if variable not in fixed
        )

    def _walk(self, rule: AST, node: AST, scope: _Scope, head: bool, binds: bool) -> None:
        kind = node.ast_type
        if kind == ASTType.SymbolicAtom:
            self._atom(rule, node.symbol, scope, head, binds)
        elif kind == ASTType.Variable:
            scope.variables[node.name] = None
        elif kind == ASTType.Interval:
            raise fault(self._spec, rule, "`..` is allowed only in an atom, as in `level(1..3)`")
        elif kind in _ELEMENTS:
            self._element(rule, node, scope, head, binds=False)
        elif kind in (ASTType.Aggregate, ASTType.BodyAggregate):
            for guard in filter(None, (node.left_guard, node.right_guard)):
                self._walk(rule, guard.term, scope, head=False, binds=False)
                if guard.comparison == ComparisonOperator.Equal and not head:
                    self._assignment(rule, node, guard.term, scope)
            for element in node.elements:
                self._element(rule, element, scope, head, binds=not head)
        else:
            if kind in (ASTType.BinaryOperation, ASTType.UnaryOperation):
                scope.arithmetic.append(node)
            binds = binds and (kind != ASTType.Literal or node.sign == Sign.NoSign)
            for child in children(node):
                self._walk(rule, child, scope, head, binds)

    def _element(self, rule: AST, node: AST, scope: _Scope, head: bool, binds: bool) -> None:
        inner = _Scope()
        scope.elements.append(inner)
        for part in [node.literal] if node.ast_type == ASTType.ConditionalLiteral else node.terms:
            self._walk(rule, part, inner, head, binds)
        for condition in node.condition:
            self._walk(rule, condition, inner, head=False, binds=True)

    def _assignment(self, rule: AST, aggregate: AST, term: AST, scope: _Scope) -> None:
        """A count has few possible results. A sum can have one for every subset."""
        assigned = {part.name for part in descendants(term) if part.ast_type == ASTType.Variable}
        counts = (
            aggregate.ast_type == ASTType.Aggregate or aggregate.function == AggregateFunction.Count
        )
        if assigned and not counts:
            problem = "only `#count` can be given to a variable; compare this one with `<=` or `>=`"
            raise fault(self._spec, rule, problem)
        scope.counts |= assigned

    def _atom(self, rule: AST, atom: AST, scope: _Scope, head: bool, binds: bool) -> None:
        if atom.ast_type != ASTType.Function:
            raise fault(self._spec, rule, f"write `not` for the `-` in `{atom}`")
        predicate = f"{from_ascii(atom.name)}/{len(atom.arguments)}"
        if not head:
            self.used.setdefault(predicate, rule)
        elif predicate.startswith("_") or predicate == "trait/1":
            raise fault(self._spec, rule, f"`{predicate}` is reserved; choose another name")
        else:
            self.defined.add(predicate)
        scope.atoms += 1
        for index, argument in enumerate(atom.arguments):
            column = (predicate, index)
            if argument.ast_type != ASTType.Variable:
                values = self._constants(rule, predicate, argument)
                scope.copies *= max(1, len(values))
                if head:
                    self._held(column).update(values)
            elif head or argument.name != "_":
                scope.variables[argument.name] = None
                if head:
                    scope.heads.append((argument.name, column))
                elif binds:
                    scope.columns.setdefault(argument.name, []).append(column)

    def _constants(self, rule: AST, predicate: str, term: AST) -> list[Symbol]:
        if term.ast_type == ASTType.SymbolicTerm:
            values = [term.symbol]
        elif term.ast_type == ASTType.Interval and all(map(is_number, children(term))):
            numbers = range(term.left.symbol.number, term.right.symbol.number + 1)
            if numbers.stop - numbers.start > MAX_INTERVAL:
                raise fault(self._spec, rule, f"a range is limited to {MAX_INTERVAL:,} numbers")
            if MAX_NUMBER in numbers:  # clingo would count past it, and round for ever.
                raise fault(self._spec, rule, f"a range must end below {MAX_NUMBER:,}")
            values = [Number(number) for number in numbers]
        else:
            problem = f"`{term}`: an argument must be a name, a number or a variable"
            raise fault(self._spec, rule, problem)
        for value in values if predicate in _GIVEN else ():
            name = from_ascii(value.string) if value.type == SymbolType.String else str(value)
            if value.type != SymbolType.String or self._spec.find(name) is None:
                raise fault(self._spec, rule, unknown("trait", name, self._spec.names))
        return values

    def _connect(self, rule: AST, scope: _Scope, outer: _Scope) -> None:
        in_head = [variable for variable, _ in scope.heads]
        for variable in scope.variables:
            owner = outer if variable in outer.variables else scope
            counted = variable in owner.counts and variable not in in_head
            if variable not in owner.columns and not counted:
                problem = f"`{variable}` must also appear in an atom without `not`"
                raise fault(self._spec, rule, f"{problem}, such as `trait({variable})`")
        for variable, column in scope.heads:
            owner = outer if variable in outer.variables else scope
            source, sink = self._root(owner.columns[variable][0]), self._root(column)
            if source != sink:
                self._held(source).update(self._values.pop(sink, ()))
                self._merged[sink] = source

    def _root(self, column: Column) -> Column:
        while column in self._merged:
            column = self._merged[column]
        return column

    def _held(self, column: Column) -> set[Symbol]:
        return self._values.setdefault(self._root(column), set())
