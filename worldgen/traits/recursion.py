"""Finds the rules whose own conclusions can make their bodies false again.

`q(X) :- n(X), #count { Y : q(Y) } != X` is one. clingo rewrites such a rule into a disjunctive
program, many times the size, and cannot be stopped while it does.
"""

from clingo.ast import AST, AggregateFunction, ASTType, ComparisonOperator, Sign
from networkx import DiGraph, strongly_connected_components

from folkways.worldgen.traits.constraints import descendants

Predicate = tuple[str, int]


def self_defeating(rules: list[AST]) -> list[bool]:
    """For each rule, whether it feeds one of its own aggregates or conditions of that kind."""
    graph: DiGraph[Predicate | int] = DiGraph()
    graph.add_nodes_from(range(len(rules)))
    for number, rule in enumerate(rules):
        conditions = [
            condition
            for node in descendants(rule.head)
            if node.ast_type == ASTType.ConditionalLiteral
            for condition in node.condition
        ]
        graph.add_edges_from((number, derived) for derived in _positive([rule.head]))
        graph.add_edges_from((used, number) for used in _positive([*rule.body, *conditions]))
    cycles = {node: cycle for cycle in strongly_connected_components(graph) for node in cycle}
    return [
        not cycles[number].isdisjoint(_positive(list(filter(_can_turn_false, rule.body))))
        for number, rule in enumerate(rules)
    ]


def _can_turn_false(literal: AST) -> bool:
    """Whether it could hold, then fail, then hold again as more atoms become true."""
    if literal.ast_type == ASTType.ConditionalLiteral:
        return bool(_positive([literal.literal]) and _positive(list(literal.condition)))
    atom = literal.atom
    if atom.ast_type not in (ASTType.Aggregate, ASTType.BodyAggregate):
        return False
    guards = filter(None, (atom.left_guard, atom.right_guard))
    summed = atom.ast_type == ASTType.BodyAggregate and atom.function == AggregateFunction.Sum
    return summed or any(guard.comparison == ComparisonOperator.NotEqual for guard in guards)


def _positive(parts: list[AST]) -> set[Predicate]:
    """The predicates that appear in `parts` without `not`."""
    return {
        (node.atom.symbol.name, len(node.atom.symbol.arguments))
        for part in parts
        for node in descendants(part)
        if node.ast_type == ASTType.Literal
        and node.sign == Sign.NoSign
        and node.atom.ast_type == ASTType.SymbolicAtom
    }
