"""First impressions by kind of pair.

Most `buff` rules look only at what two people are to each other, and at a few facts about each.
Then they need be asked only once for each kind of pair, since every such pair gets the same answer.
"""

from collections.abc import Hashable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from folkways.engine.logic import Rulebook
from folkways.engine.logic.effects import ENGINE
from folkways.engine.logic.footprint import Use
from folkways.engine.logic.program import Aggregate, Atom, Chance, walk
from folkways.engine.logic.rows import Rows
from folkways.engine.logic.rulebook import find_predicate
from folkways.engine.state.history import Reaction
from folkways.engine.state.nested import leaves
from folkways.engine.state.relationship import for_anyone
from folkways.engine.state.store import State

_ABOUT_A_PAIR = ("knows", "link", "valence", "history", "favours")
_FIELDS = {"trait": "traits", "gender": "gender", "background": "background", "role": "role"}
_ABOUT_A_PERSON = (*_FIELDS, "age", "born", "person")
_MOST_KINDS = 5000
_MOST_STEPS = 100
"""A precedent is charged to no budget, so rules that take longer are asked of every pair."""


class BuffReads(NamedTuple):
    """All that the `buff` rules can tell about two townspeople, besides which comes first."""

    traits: frozenset[str]
    """Those that they ask for by name."""
    facts: tuple[str, ...]
    """The other predicates about a person that they read."""
    of_pair: list[Use]
    of_states: list[Use]
    named: frozenset[Hashable]
    """Those whom they could know by name."""


def buff_reads(book: Rulebook) -> BuffReads | None:
    """None if the rules may look beyond the pair and the `#state`s, or leave anything to chance."""
    traits, facts, of_pair, of_states = set(), [], [], []
    for use in book.footprint("buff", 5):
        if use.table and not use.table.endswith(ENGINE):
            of_states.append(use)
        elif not use.standard or use.table:
            return None
        elif use.name in _ABOUT_A_PAIR and use.positions[:2] in ((0, 1), (1, 0)):
            of_pair.append(use)
        elif use.name not in _ABOUT_A_PERSON or use.positions[0] not in (0, 1):
            return None
        elif use.name == "trait" and use.constants[1] is not None:
            traits.add(use.constants[1])
        elif use.name not in facts:
            facts.append(use.name)
    reached = [buff] if (buff := find_predicate(book.program, "buff", 5)) else []
    seen, named = set(), {*(book.host.cast or {}).values()}
    for predicate in reached:
        named.update(leaves(list(predicate.facts)))
        for each in (condition for rule in predicate.rules for condition in walk(rule.body)):
            if isinstance(each, Chance) or (isinstance(each, Aggregate) and each.draw):
                return None
            if isinstance(each, Atom) and each.predicate not in seen:
                seen.add(each.predicate)
                reached.append(book.program.predicates[each.predicate])
    return BuffReads(frozenset(traits), tuple(facts), of_pair, of_states, frozenset(named))


class Precedents:
    """The buffs that one set of rules has given each kind of pair of living townspeople."""

    def __init__(self, reads: BuffReads, states: list[Rows]) -> None:
        self.buffs: dict[Hashable, list[tuple[Any, ...]]] = {}
        """Each as the fields of an element that come after its pair."""
        self._traits, self._named = reads.traits.intersection, reads.named
        fields = [_FIELDS[name] for name in reads.facts if name in _FIELDS]
        self._fields = attrgetter(*fields) if fields else None
        self._states = states

    @classmethod
    def of(cls, state: State, book: Rulebook) -> "Precedents | None":
        """None unless a pair's kind can be told at a glance, from one's links to the other."""
        reads = buff_reads(book) if state.holdings else None
        if reads is None or "age" in reads.facts or "born" in reads.facts:
            return None
        if any(e.name not in ("knows", "link") or e.positions[0] != 0 for e in reads.of_pair):
            return None
        if any(e.name == "#held" or e.positions[0] not in (0, 1) for e in reads.of_states):
            return None
        states = [state.facts.tables[e].rows for e in {use.table for use in reads.of_states} if e]
        return cls(reads, states) if all(e.shape.default is None for e in states) else None

    def kind(self, who: Any, toward: Any, links: tuple[str, ...]) -> Hashable:
        """None if either is named in the rules, or has a row of a `#state` that they read."""
        if who in self._named or toward in self._named:
            return None
        for rows in self._states:
            if any(rows.matching((0,), [who])) or any(rows.matching((0,), [toward])):
                return None
        kind = (links, self._traits(who.traits), self._traits(toward.traits), who.id < toward.id)
        return (kind, self._fields(who), self._fields(toward)) if self._fields else kind

    def remember(self, kind: Hashable, buffs: Sequence[Reaction], steps: int) -> None:
        """Keeps a pair's buffs, if any pair of its kind could have them on any day."""
        if kind is None or steps > _MOST_STEPS:
            return
        if all(for_anyone(each).who is None for each in buffs):
            if len(self.buffs) > _MOST_KINDS:
                self.buffs.clear()
            self.buffs[kind] = [each[2:] for each in buffs]
