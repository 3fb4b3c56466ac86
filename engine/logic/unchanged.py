"""Finds what an edit has left alone, so that what was worked out about it can be kept."""

from collections.abc import Hashable

from folkways.engine.logic.program import HELD, Predicate, Program, Rule, operands
from folkways.engine.logic.reach import Reach


class Unchanged:
    """What two programs share, down to the facts and primitives beneath it.

    `keys` are the predicates. `rules` maps each such rule of the earlier program to itself in the
    later one, even where other rules of its predicate differ. A rule that was read again has new
    conditions, so whatever holds their places is good only where the two have the very same `body`.
    """

    def __init__(self, earlier: Program, later: Program, reach: Reach) -> None:
        twins: dict[Rule, Rule] = {}
        before, edited = earlier.predicates, []
        for key, predicate in later.predicates.items():
            old = before.get(key)
            if old and predicate.rules:
                twins |= _twins(old.rules, predicate.rules)
            if not (old and _same(old, predicate, twins)):
                edited.append(key)
        changed = reach.with_users([*edited, *(HELD + key for key in edited)])
        self.keys = later.predicates.keys() - changed
        self.rules = {old: rule for rule, old in twins.items() if changed.isdisjoint(rule.uses)}


def _twins(earlier: tuple[Rule, ...], later: tuple[Rule, ...]) -> dict[Rule, Rule]:
    """For each of a predicate's later rules, the earlier one that says the same, if any does."""
    if earlier == later:
        return dict(zip(later, earlier, strict=True))
    by_text = {rule.span.text: rule for rule in earlier}
    pairs = ((rule, by_text.get(rule.span.text)) for rule in later)
    return {
        rule: old
        for rule, old in pairs
        if old
        and ((old.body is rule.body and old.head is rule.head) or _sense(old) == _sense(rule))
    }


def _sense(rule: Rule) -> object:
    """What can differ between rules of one text: what its names, `@id`s and sentences mean."""
    parts = [(type(each), operands(each), getattr(each, "outer", ())) for each in rule.conditions]
    return rule.head, rule.details, rule.uses, rule.change, rule.span.source.shipped, parts


def _same(one: Predicate, other: Predicate, twins: dict[Rule, Rule]) -> bool:
    return (
        one.rules == tuple(map(twins.get, other.rules))
        and _declared(one) == _declared(other)
        and [*one.facts] == [*other.facts]
        # Facts that were parsed again may have 1.0 for 1.
        and (one.facts == other.facts or repr([*one.facts]) == repr([*other.facts]))
    )


def _declared(predicate: Predicate) -> Hashable:
    supplied = predicate.primitive
    return (
        (predicate.arity, predicate.shape, predicate.declarations and predicate.declared_modes),
        supplied and (supplied.standard, supplied.function, supplied.table, supplied.spread),
        supplied and tuple([(m.marks, m.single, m.usual, m.lists) for m in supplied.modes]),
    )
