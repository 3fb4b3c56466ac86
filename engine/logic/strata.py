"""Puts predicates in the order in which they depend on one another, and refuses a bad cycle."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from folkways.engine.logic.errors import Problem
from folkways.engine.logic.graph import components
from folkways.engine.logic.limits import PREDICATE_DEPTH
from folkways.engine.logic.program import Aggregate, Atom, Not, Predicate, walk


def stratify(
    predicates: Mapping[str, Predicate], problems: list[Problem]
) -> tuple[Mapping[str, int], frozenset[str], int]:
    """A program's `component`, `recursive` and `depth`."""
    uses = tuple([(key, *[rule.uses for rule in each.rules]) for key, each in predicates.items()])
    component, recursive, depth, too_deep = _layers(uses)
    for key in recursive:
        problems += _negative_cycles(predicates[key], component)
    for key in too_deep:
        message = f"predicates use one another more than {PREDICATE_DEPTH:,} deep, the limit"
        problems.append(Problem(predicates[key].rules[0].span, message))
    return component, frozenset(recursive), depth


@lru_cache(maxsize=8)
def _layers(
    by_rule: tuple[tuple[str, *tuple[tuple[str, ...], ...]], ...],
) -> tuple[dict[str, int], list[str], int, list[str]]:
    """From each key with what its rules use, which few edits and no given facts change."""
    uses = {key: [used for each in rules for used in each] for key, *rules in by_rule}
    component: dict[str, int] = {}
    depth: dict[str, int] = {}
    recursive, too_deep = list[str](), list[str]()
    for number, members in enumerate(components(uses, uses.__getitem__)):
        below = max((depth.get(used, 0) for key in members for used in uses[key]), default=0)
        depth |= dict.fromkeys(members, below + len(members))
        component |= dict.fromkeys(members, number)
        if len(members) > 1 or members[0] in uses[members[0]]:
            recursive += members
        if below <= PREDICATE_DEPTH < below + len(members):
            too_deep.append(members[0])
    return component, recursive, max(depth.values(), default=0), too_deep


def _negative_cycles(predicate: Predicate, component: Mapping[str, int]) -> Iterator[Problem]:
    groups = (each for rule in predicate.rules for each in rule.conditions)
    for group in groups:
        if isinstance(group, Not | Aggregate):
            through = "`not`" if isinstance(group, Not) else f"the aggregate `#{group.kind}`"
            for atom in walk(group.body):
                if isinstance(atom, Atom) and component[atom.predicate] == component[predicate.key]:
                    via = "" if atom.predicate == predicate.key else f" and `{atom.predicate}`"
                    yield Problem(
                        atom.span,
                        f"`{predicate.name}` depends on itself through {through}{via}, "
                        "so the rules cannot be stratified",
                        "this must be settled without the rule that uses it",
                    )
