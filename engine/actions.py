"""The actions for which a rule about an event can hold, so that other events can skip it."""

from collections.abc import Iterable
from typing import Any

from folkways.engine.domains import domains_of, kinds, of_operand
from folkways.engine.logic.program import (
    Atom,
    Conditions,
    Operand,
    Or,
    Predicate,
    Program,
    Rule,
    variables,
)
from folkways.engine.logic.syntax import Const

Actions = frozenset[Any] | None
"""None stands for any action."""

_HELPERS_DEEP = 8


def actions_of(program: Program, rule: Rule) -> Actions:
    """For a rule whose first argument is an event. The predicates that it calls are looked into."""
    return _of_body(program, rule.body, rule.head[0], _HELPERS_DEEP)


def actions_in_head(program: Program, rule: Rule) -> Actions:
    """For a rule whose second argument is an action, as in `wants`."""
    return _listed(program, rule.body, rule.head[1])


def norms_in_head(program: Program, rule: Rule) -> Actions:
    """The same for the norms of a `scales_reaction` rule."""
    return _listed(program, rule.body, rule.head[3])


def _of_body(program: Program, body: Conditions, event: Operand, depth: int) -> Actions:
    if isinstance(event, Const):
        return None
    found: list[Actions] = []
    for each in body:
        if isinstance(each, Or) and event.name in each.outer:
            found.append(_any(_of_body(program, b, event, depth) for b in each.branches))
        elif isinstance(each, Atom) and event in each.args:
            predicate, place = program.predicates[each.predicate], each.args.index(event)
            if place == 0 and _is_the_event_log(predicate):
                found.append(_listed(program, body, each.args[1]))
            elif depth and not (predicate.facts or predicate.primitive):
                found.append(_of_helper(program, predicate, place, depth - 1))
    known = [each for each in found if each is not None]
    return frozenset.intersection(*known) if known else None


def _of_helper(program: Program, predicate: Predicate, place: int, depth: int) -> Actions:
    known: dict[tuple[str, int], Actions] = program.memo.setdefault("actions", {})
    if (key := (predicate.key, place)) not in known:
        known[key] = None  # All that a recursive call can be sure of.
        known[key] = _any(
            _of_body(program, rule.body, rule.head[place], depth) for rule in predicate.rules
        )
    return known[key]


def _listed(program: Program, body: Conditions, action: Operand) -> Actions:
    if isinstance(action, Const):
        return frozenset({action.value})
    about_it = tuple(each for each in body if action.name in variables(each))
    domain = of_operand(action, domains_of(program).scope(about_it))
    return None if kinds(domain) else domain


def _any(alternatives: Iterable[Actions]) -> Actions:
    found: set[Any] = set()
    for each in alternatives:
        if each is None:
            return None
        found |= each
    return frozenset(found)


def _is_the_event_log(predicate: Predicate) -> bool:
    ours = predicate.primitive is not None and predicate.primitive.standard
    altered = predicate.facts or predicate.rules or predicate.shape
    return predicate.name == "event" and ours and not altered
