"""Finds the variables of a goal that stand for people, by reading only the rules that it calls."""

from folkways.engine.logic import Rulebook
from folkways.engine.logic.program import (
    Atom,
    Compare,
    Condition,
    Conditions,
    Operand,
    Or,
    Predicate,
    Rule,
)
from folkways.engine.logic.syntax import Var

_DEEPEST = 40  # predicates, beyond which nothing is known


class PersonFinder:
    """It is good until the rules are reloaded."""

    def __init__(self, book: Rulebook) -> None:
        self._predicates = book.program.predicates
        self._declared = book.cast.places if book.cast else {}
        self._found: dict[tuple[str, int], bool] = {}

    def in_goal(self, goal: Rule, name: str) -> bool:
        """Whether the variable stands where only a person can, even under `not` or in a count."""
        return self._in_body(goal.conditions, name, 0)

    def _in_body(self, body: Conditions, name: str, depth: int) -> bool:
        return any(self._in_condition(each, name, depth) for each in body)

    def _in_condition(self, condition: Condition, name: str, depth: int) -> bool:
        if isinstance(condition, Or):
            return all(self._in_body(branch, name, depth) for branch in condition.branches)
        return isinstance(condition, Atom) and any(
            self._at(condition.predicate, place, depth + 1)
            for place, argument in enumerate(condition.args)
            if isinstance(argument, Var) and argument.name == name
        )

    def _at(self, key: str, place: int, depth: int) -> bool:
        if (key, place) not in self._found:
            self._found[key, place] = True  # A recursion leaves it to the other rules.
            self._found[key, place] = depth < _DEEPEST and self._is_person(
                self._predicates[key], place, depth
            )
        return self._found[key, place]

    def _is_person(self, predicate: Predicate, place: int, depth: int) -> bool:
        if predicate.shape:
            return predicate.shape.kinds[place : place + 1] == ("person",)
        declared = self._declared.get((predicate.name, predicate.arity))
        if declared and declared[place] is not None:
            return bool(declared[place])
        if predicate.primitive or predicate.facts or not predicate.rules:
            return False
        return all(self._in_head(rule, rule.head[place], depth) for rule in predicate.rules)

    def _in_head(self, rule: Rule, argument: Operand, depth: int) -> bool:
        if not isinstance(argument, Var):
            return False
        equal = [
            side.name
            for each in rule.body
            if isinstance(each, Compare) and each.op == "=" and argument in (each.left, each.right)
            for side in (each.left, each.right)
            if isinstance(side, Var)
        ]
        return any(self._in_body(rule.body, name, depth) for name in {argument.name, *equal})
