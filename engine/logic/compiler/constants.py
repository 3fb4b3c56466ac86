"""Finds the predicates whose rows are settled once the rules are loaded.

Those are the empty ones, and those that only gather lists of facts, as in
`hostile(A) :- violent(A) or spiteful(A)`. The verdicts go by the rules and by how many facts there
are, never by their values, so they hold for any program with the same likeness.
"""

from collections.abc import Collection, Iterator
from typing import Any

from folkways.engine.logic.functions import CONCAT
from folkways.engine.logic.graph import components
from folkways.engine.logic.likeness import used_by
from folkways.engine.logic.program import (
    Atom,
    Compute,
    Conditions,
    Or,
    Predicate,
    Program,
    Row,
    Rule,
    names,
)
from folkways.engine.logic.syntax import Const

_ROWS_GATHERED = 2_000


class Constants:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._most: dict[str, int | None] = {}
        self._rows: dict[str, Collection[Row]] = {}
        self._timeless: set[str] = set()

    def most_rows(self, key: str) -> int | None:
        """A bound on a predicate's rows if they are constant, and else None."""
        if key not in self._most:
            for members in components([key], lambda each: self._beneath(each, self._most)):
                for member in members:
                    self._most[member] = self._count(self._program.predicates[member])
                    if self._reads_only_facts(self._program.predicates[member]):
                        self._timeless.add(member)
        return self._most[key]

    def is_timeless(self, key: str) -> bool:
        """Whether it rests on listed facts alone, so an answer about a word holds for good."""
        self.most_rows(key)
        return key in self._timeless

    def _reads_only_facts(self, predicate: Predicate) -> bool:
        if predicate.primitive or predicate.key in self._program.recursive:
            return False
        # A draw can be forced, and `concat` reads labels, which can change.
        return self._timeless.issuperset(used_by(predicate.rules)) and not any(
            getattr(each, "draw", None) or (isinstance(each, Compute) and each.op == CONCAT)
            for rule in predicate.rules
            for each in rule.conditions
        )

    def can_hold(self, body: Conditions) -> bool:
        """False if the conditions need a row of an empty predicate."""
        return not any(
            self.most_rows(each.predicate) == 0
            if isinstance(each, Atom)
            else isinstance(each, Or) and not any(map(self.can_hold, each.branches))
            for each in body
        )

    def rows(self, key: str) -> Collection[Row]:
        """Those of a constant predicate."""
        if key not in self._rows:
            for (member,) in components([key], self._gathered_from):
                predicate = self._program.predicates[member]
                gathered = [row for rule in self._live(predicate) for row in self._derive(rule)]
                self._rows[member] = (
                    dict.fromkeys([*predicate.facts, *gathered]) if gathered else predicate.facts
                )
        return self._rows[key]

    def _beneath(self, key: str, done: Collection[str]) -> list[str]:
        rules = () if key in self._program.recursive else self._program.predicates[key].rules
        return [each for each in used_by(rules) if each not in done]

    def _gathered_from(self, key: str) -> list[str]:
        atoms = (a for r in self._live(self._program.predicates[key]) for a in self._sources(r))
        return [atom.predicate for atom in atoms if atom.predicate not in self._rows]

    def _live(self, predicate: Predicate) -> list[Rule]:
        return [rule for rule in predicate.rules if self.can_hold(rule.body)]

    def _count(self, predicate: Predicate) -> int | None:
        if predicate.primitive or predicate.key in self._program.recursive:
            return None
        total = len(predicate.facts)
        for rule in self._live(predicate):
            counts = [self._most[atom.predicate] for atom in self._sources(rule)]
            total += sum(each or 0 for each in counts)
            if not counts or None in counts or total > _ROWS_GATHERED:
                return None
        return total

    def _sources(self, rule: Rule) -> list[Atom]:
        """The atoms whose rows the rule passes on, if that is all that it does."""
        first = rule.body[0] if len(rule.body) == 1 else None
        branches = first.branches if isinstance(first, Or) else (rule.body,)
        atoms = [
            atom
            for branch in branches
            if len(branch) == 1
            and isinstance(atom := branch[0], Atom)
            and {*names(rule.head)} <= {*names(atom.args)}
        ]
        return atoms if len(atoms) == len(branches) else []

    def _derive(self, rule: Rule) -> Iterator[Row]:
        for atom in self._sources(rule):
            for row in self._rows[atom.predicate]:
                found: dict[str, Any] = {}
                if all(
                    value == (a.value if isinstance(a, Const) else found.setdefault(a.name, value))
                    for a, value in zip(atom.args, row, strict=True)
                ):
                    yield tuple(
                        a.value if isinstance(a, Const) else found[a.name] for a in rule.head
                    )
