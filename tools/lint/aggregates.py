"""Aggregates over a variable that already has its value."""

from collections.abc import Iterator

from folkways.engine.logic import Problem
from folkways.engine.logic.syntax import Aggregation, Body, Call, Term, Var
from folkways.tools.lint.written import groups, nodes, variables_of


def over_one_value(head: tuple[Term, ...], body: Body) -> Iterator[Problem]:
    """A fixed term that the braces do not look up, such as a price for each item, is sound."""
    for group, outside in groups(head, body):
        if not isinstance(group, Aggregation):
            continue
        looked_up = variables_of(group.body) & outside
        for terms in _varying(group):
            parts = list(nodes(terms))
            names = variables_of(terms)
            # A predicate that is used as a function may have many results for one argument.
            if names & looked_up and names <= outside and Call not in map(type, parts):
                var = next(v for v in parts if isinstance(v, Var) and v.name in looked_up)
                yield Problem(
                    var.span,
                    f"`{var.name}` is fixed outside the braces, "
                    f"so this `#{group.kind}` sees only that one value",
                    "give it another name inside the braces",
                )
                break


def _varying(aggregate: Aggregation) -> list[tuple[Term, ...]]:
    """The sets of terms that must each be able to vary, for the aggregate to mean anything."""
    if aggregate.kind in ("count", "all"):
        return [aggregate.terms]
    used = 2 if aggregate.kind in ("argmin", "argmax") else 1
    return [(term,) for term in aggregate.terms[:used]]
