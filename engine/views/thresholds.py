"""Finds whether a rule reads valences only to compare them with fixed numbers.

Such a rule's rows can change only when a valence crosses one of those numbers, which few changes
to a relationship do.
"""

from collections.abc import Iterator
from math import inf, nextafter

from folkways.engine.logic.program import (
    Atom,
    Compare,
    Conditions,
    Program,
    Rule,
    bodies,
    names,
    operands,
)
from folkways.engine.logic.syntax import Const, Var
from folkways.engine.logic.values import EXACT, ORDERINGS

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


def thresholds(program: Program, rule: Rule) -> frozenset[float] | None:
    """The least valence on the upper side of each test that the rule can reach.

    None if it reads a valence in any other way, or can tell one of 0 from having none.
    """
    found, queue, seen = set[float](), [rule], set[str]()
    for each in queue:
        inner = (body for condition in each.conditions for body in bodies(condition))
        for body in (each.body, *inner):
            for atom in (condition for condition in body if isinstance(condition, Atom)):
                predicate = program.predicates[atom.predicate]
                primitive = predicate.primitive
                if primitive and primitive.standard and predicate.name == "valence":
                    if not (tested := _tested(each, body, atom)):
                        return None
                    found.update(tested)
                if atom.predicate not in seen:
                    seen.add(atom.predicate)
                    queue += predicate.rules
    return frozenset(found)


def _tested(rule: Rule, body: Conditions, atom: Atom) -> list[float]:
    """The thresholds for one `valence` in a body of the rule; none if it has some other use."""
    valence = atom.args[2]
    if not isinstance(valence, Var):
        return []
    tests = list(_tests(body, valence.name))
    uses = [*rule.head, *(value for _, value in rule.details)]
    uses += [operand for condition in rule.conditions for operand in operands(condition)]
    if names(uses).count(valence.name) > len(tests) + 1:
        return []
    if all(ORDERINGS[op](0, number) for op, number in tests):
        return []
    return [number if op in ("<", ">=") else nextafter(number, inf) for op, number in tests]


def _tests(body: Conditions, name: str) -> Iterator[tuple[str, float]]:
    """Each comparison of the variable with a number, as if the variable were on its left."""
    for test in body:
        if isinstance(test, Compare) and test.op in ORDERINGS:
            sides = (test.left, test.op, test.right), (test.right, _MIRRORED[test.op], test.left)
            for one, op, other in sides:
                number = other.value if isinstance(other, Const) else None
                if (
                    names([one]) == [name]
                    and isinstance(number, int | float)
                    and abs(number) < EXACT
                ):
                    yield op, number
