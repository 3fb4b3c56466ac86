"""Which rules an edit can affect. An answer can change only through one of them."""

from collections.abc import Hashable
from dataclasses import dataclass

from folkways.engine.logic.lexer import code_tokens
from folkways.engine.logic.program import HELD, Atom, Predicate, Program, Rule, walk
from folkways.tools.lint.unused import uses


@dataclass(frozen=True, slots=True)
class Edit:
    """Predicates by key: those `rewritten`, and as `affected` also all that rest on them."""

    rewritten: frozenset[str]
    affected: frozenset[str]

    @classmethod
    def between(cls, old: Program, new: Program) -> "Edit":
        rewritten = {
            key
            for key in old.predicates.keys() | new.predicates.keys()
            if _essence(old.predicates.get(key)) != _essence(new.predicates.get(key))
        }
        rewritten |= {HELD + key for key in rewritten} & {*old.predicates, *new.predicates}
        users: dict[str, list[str]] = {}
        for program in (old, new):
            for key, predicate in program.predicates.items():
                for used in uses(predicate):
                    users.setdefault(used, []).append(key)
        affected, pending = set(rewritten), list(rewritten)
        while pending:
            fresh = set(users.get(pending.pop(), ())) - affected
            affected |= fresh
            pending += fresh
        return cls(frozenset(rewritten), frozenset(affected))

    def rules_of(self, predicate: Predicate, other: Predicate | None) -> list[Rule]:
        """Its rules that the `other` version lacks, or that ask something affected."""
        shared = {_wording(rule) for rule in other.rules} if other else set()
        return [
            rule
            for rule in predicate.rules
            if _wording(rule) not in shared or not self.affected.isdisjoint(_asked(rule))
        ]


def _asked(rule: Rule) -> tuple[str, ...]:
    return tuple(each.predicate for each in walk(rule.body) if isinstance(each, Atom))


def _wording(rule: Rule) -> Hashable:
    """Spacing and comments make no difference."""
    return tuple(each.text for each in code_tokens(rule.span.text)), _asked(rule)


def _essence(predicate: Predicate | None) -> Hashable:
    if predicate is None:
        return None
    rules = frozenset(map(_wording, predicate.rules))
    facts = frozenset((*predicate.facts, *predicate.starting))
    return predicate.arity, bool(predicate.primitive), predicate.shape, facts, rules
