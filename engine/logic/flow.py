"""Which variables and arguments can pass values to one another."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator

from folkways.engine.logic.graph import components
from folkways.engine.logic.program import (
    Aggregate,
    Atom,
    Compare,
    Operand,
    Program,
    Rule,
    names,
    operands,
)
from folkways.engine.logic.syntax import Var

Holder = Hashable
"""Something that holds values: a predicate's key with a position, or the result of `holder`."""

_RETURNS_ITS_TERM = ("min", "max", "argmin", "argmax", "pick")


def holder(rule: Rule, operand: Operand) -> Holder:
    """One variable of a rule, wherever it is written, or one written constant."""
    return (rule.span, operand.name) if isinstance(operand, Var) else operand.span


def arguments(key: str, rule: Rule) -> Iterator[tuple[tuple[str, int], Holder]]:
    """Each argument position that a rule for `key` fills or reads, with what stands there."""
    atoms = [(each.predicate, each.args) for each in rule.conditions if isinstance(each, Atom)]
    for predicate, args in [(key, rule.head), *atoms]:
        for place, arg in enumerate(args):
            yield (predicate, place), holder(rule, arg)


def all_operands(rule: Rule) -> list[Operand]:
    return [*rule.head, *(arg for each in rule.conditions for arg in operands(each))]


def keyed_rules(program: Program) -> list[tuple[str, Rule]]:
    return [(key, rule) for key, each in program.predicates.items() for rule in each.rules]


def groups(
    rules: Iterable[tuple[str, Rule]], apart: Container[Holder] = ()
) -> Iterator[list[Holder]]:
    """The holders that the rules pass values between, or compare. Those `apart` join nothing."""
    joined: dict[Holder, list[Holder]] = defaultdict(list)
    for key, rule in rules:
        pairs: list[tuple[Holder, Holder]] = [
            (held if place in apart else place, held) for place, held in arguments(key, rule)
        ]
        for each in rule.conditions:
            pairs += [(holder(rule, arg), holder(rule, arg)) for arg in operands(each)]
            if isinstance(each, Compare):
                pairs.append((holder(rule, each.left), holder(rule, each.right)))
            elif isinstance(each, Aggregate) and each.kind in _RETURNS_ITS_TERM:
                pairs.append((holder(rule, each.result), holder(rule, each.terms[0])))
        for one, other in pairs:
            joined[one].append(other)
            joined[other].append(one)
    return components(joined, joined.__getitem__)


class Tuples:
    """Finds the variables that may hold the result of an `#all`, which can be of any size."""

    def __init__(self, program: Program) -> None:
        rules = keyed_rules(program)
        self._rules = rules if _collected(rules) else []

    def variables(self, asked: Iterable[Rule]) -> dict[str, frozenset[str]]:
        """By the name of a rule, for the program's rules and those `asked` of it."""
        extra = [("", rule) for rule in asked]
        if not self._rules and not _collected(extra):
            return {}
        return _holding_tuples([*self._rules, *extra])


def _collected(rules: Iterable[tuple[str, Rule]]) -> set[Holder]:
    return {
        holder(rule, each.result)
        for _, rule in rules
        for each in rule.conditions
        if isinstance(each, Aggregate) and each.kind == "all"
    }


def _holding_tuples(rules: list[tuple[str, Rule]]) -> dict[str, frozenset[str]]:
    results = _collected(rules)
    tuples = {each for group in groups(rules) if not results.isdisjoint(group) for each in group}
    found: dict[str, set[str]] = defaultdict(set)
    for _, rule in rules:
        found[rule.name].update(names(a for a in all_operands(rule) if holder(rule, a) in tuples))
    return {name: frozenset(each) for name, each in found.items() if each}
