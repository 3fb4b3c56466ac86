"""Finds what an edit has left alone, so that what was worked out about it can be kept."""

from collections.abc import Hashable

from folkways.engine.logic.program import HELD, Atom, Predicate, Program, Rule
from folkways.engine.logic.reach import Reach


class Unchanged:
    """What two programs share, down to the facts and primitives beneath it.

    `keys` are the predicates. `rules` maps each such rule of the earlier program to itself in the
    later one, even where other rules of its predicate differ. Rules are the same only if they come
    from the same parsed file, so the places in what is kept are still right.
    """

    def __init__(self, earlier: Program, later: Program, reach: Reach) -> None:
        before, after = earlier.predicates, later.predicates
        edited = [k for k, each in after.items() if k not in before or not _same(before[k], each)]
        changed = reach.with_users([*edited, *(HELD + key for key in edited)])
        self.keys = after.keys() - changed
        self.rules: dict[Rule, Rule] = {}
        by_body = {id(rule.body): rule for rule in earlier.rules if rule.body}
        for rule in reach.owner:
            if (old := by_body.get(id(rule.body))) and changed.isdisjoint(
                [each.predicate for each in rule.conditions if type(each) is Atom]
            ):
                self.rules[old] = rule


def _same(one: Predicate, other: Predicate) -> bool:
    return (
        len(one.rules) == len(other.rules)
        and all(
            a.body is b.body and a.head is b.head
            for a, b in zip(one.rules, other.rules, strict=True)
        )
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
