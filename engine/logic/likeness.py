"""Recognises a predicate that another program has had, so that work done for it can be reused.

Two predicates share a *likeness* if they have the very same rules, and the same kinds of facts and
primitives, all the way down. That is all that the planner and the compiler read, so what is kept
under a likeness cannot go stale. Only trusted rules have one: others are seldom loaded twice.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from inspect import isgeneratorfunction
from typing import Any

from folkways.engine.logic.estimates import Estimate
from folkways.engine.logic.graph import components
from folkways.engine.logic.inline import Inline
from folkways.engine.logic.primitives import Mode
from folkways.engine.logic.program import Operand, Predicate, Program, Rule, operands
from folkways.engine.logic.syntax import Var
from folkways.engine.logic.trust import Trust

_KEPT = 10_000
_FACTS_COMPARED = 500
_PLAIN = (str, int, float)


@dataclass(frozen=True, slots=True, eq=False)
class Likeness:
    """Predicates that are recursive together have one between them."""

    costs: dict[tuple[str, tuple[int, ...]], Estimate | None] = field(default_factory=dict)
    """What planners have found for each call."""


_described: dict[Hashable, Likeness] = {}


class Likenesses:
    """Those of one program's predicates, each found when it is first wanted."""

    def __init__(self, program: Program, trust: Trust) -> None:
        self._predicates, self._trust = program.predicates, trust
        self._known: dict[str, Likeness | None] = {}

    def of(self, key: str) -> Likeness | None:
        if key not in self._known:
            if not self._trust.predicate(self._predicates[key]):
                return None
            for members in components([key], self._unknown_beneath):
                self._known |= dict.fromkeys(members, self._of_component(sorted(members)))
        return self._known[key]

    def _unknown_beneath(self, key: str) -> list[str]:
        return [each for each in used_by(self._predicates[key].rules) if each not in self._known]

    def _of_component(self, keys: list[str]) -> Likeness | None:
        members = [self._predicates[key] for key in keys]
        rules = [rule for each in members for rule in each.rules]
        beneath = tuple([self._known[key] for key in used_by(rules) if key not in keys])
        if None in beneath or any(len(each.facts) > _FACTS_COMPARED for each in members):
            return None
        description = (*map(_description, members), beneath)
        if (likeness := _described.get(description)) is None:
            if not all(is_plain(rule.head) and has_plain_body(rule) for rule in rules):
                return None
            if len(_described) >= _KEPT:
                _described.clear()
            likeness = _described[description] = Likeness()
        return likeness


def used_by(rules: Iterable[Rule]) -> dict[str, None]:
    """The keys of the predicates that the rules call."""
    return {key: None for rule in rules for key in rule.uses}


def is_plain(args: Iterable[Operand]) -> bool:
    """Whether none is an object, such as one of the cast, which belongs to a single world."""
    return all(isinstance(arg, Var) or type(arg.value) in _PLAIN for arg in args)


def has_plain_body(rule: Rule) -> bool:
    return all(is_plain(operands(each)) for each in rule.conditions)


def spelt(arg: Operand) -> Hashable:
    """Equal only for the same variable or plain constant. It tells 1 from 1.0."""
    if isinstance(arg, Var):
        return arg.name
    return (repr(arg.value),) if type(arg.value) in _PLAIN else None


def _description(predicate: Predicate) -> Hashable:
    """Code reaches facts through a table, so only which of their values are equal matters."""
    numbers: dict[Any, int] = {}
    facts = [numbers.setdefault(each, len(numbers)) for row in predicate.facts for each in row]
    return (
        (predicate.key, predicate.name, predicate.arity, len(predicate.facts), *facts),
        predicate.primitive and tuple(map(_kind_of, predicate.primitive.modes)),
        predicate.primitive and (predicate.primitive.spread, predicate.primitive.numbers),
        predicate.numeric,
        *[(rule.span, rule.body, *map(spelt, rule.head)) for rule in predicate.rules],
    )


def _kind_of(mode: Mode) -> Hashable:
    call = mode.call
    way = (call.inputs, call.text) if type(call) is Inline else isgeneratorfunction(call)
    return mode.marks, mode.single, mode.usual, mode.lists, way
