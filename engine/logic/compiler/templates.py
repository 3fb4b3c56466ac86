"""Compiled code apart from any one program, so that another with the same rules can reuse it.

A template holds nothing of a world. It is kept under a key that covers all that the compiler
read to write it, so it cannot go stale. Only shipped rules are kept, since a user's files are
parsed afresh each time.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from inspect import isgeneratorfunction
from types import CodeType
from typing import Any

from folkways.engine.logic.compiler.runtime import Site
from folkways.engine.logic.graph import components
from folkways.engine.logic.plan import Call, Planner
from folkways.engine.logic.primitives import Lookup, Mode
from folkways.engine.logic.program import Atom, Operand, Predicate, Rule, operands
from folkways.engine.logic.questions import Origin
from folkways.engine.logic.syntax import Var

_TEMPLATES_KEPT = 3000
_LIKENESSES_KEPT = 10_000
_FACTS_COMPARED = 500
_SHORT_GOAL = 200
_PLAIN = (str, int, float)

Target = tuple[Call, bool]
"""The function for a call; or, if flagged, the first piece of a recursive one."""
Recipe = tuple[Any, ...]
"""A function of `bindings.py`, and its arguments after the first."""


@dataclass(frozen=True, slots=True, eq=False)
class Template:
    """One function's code, and how to fill its globals."""

    code: CodeType
    constants: Mapping[str, Any]
    bound: Mapping[str, Recipe]
    callees: "Mapping[str, Target | Template]"
    sites: Mapping[int, Site]


_templates: dict[Hashable, Template] = {}
_likenesses: dict[Hashable, object] = {}


def template_for(key: Hashable | None, write: Callable[[], Template]) -> Template:
    """The template that is kept under `key`, or else a new one. With None, it is not kept."""
    if key is None:
        return write()
    template = _templates.pop(key, None) or write()
    if len(_templates) >= _TEMPLATES_KEPT:
        for oldest in list(_templates)[: _TEMPLATES_KEPT // 10]:
            _templates.pop(oldest, None)
    _templates[key] = template
    return template


class Keys:
    """For one program. A predicate's *likeness* is an object that it shares with any predicate that
    compiles to the same code: one with the same rules, and the same kinds of facts and primitives
    beneath them. It is None where the code is not to be kept.
    """

    def __init__(self, planner: Planner) -> None:
        self._planner, self._predicates = planner, planner.program.predicates
        self._known: dict[str, object | None] = {}

    def of_function(self, target: Target) -> Hashable | None:
        key = target[0][0]
        # With no rule, the code would name the place of a fact, which a likeness leaves out.
        likeness = self._likeness(key) if self._predicates[key].rules else None
        return likeness and (likeness, target)

    def of_entry(self, rules: Sequence[Rule], given: int) -> Hashable | None:
        keys = [self._of_asked(rule) for rule in rules]
        return None if None in keys else (given, *keys)

    def _of_asked(self, rule: Rule) -> Hashable | None:
        used = tuple([self._likeness(key) for key in _used([rule])])
        head, source = _spelt(rule.head), rule.span.source
        if None in used or head is None:
            return None
        if rule.index >= 0 and source.shipped and _has_plain_constants(rule):
            return rule.name, rule.span, head, rule.body, used
        atom = rule.body[0] if len(rule.body) == 1 else None
        if isinstance(atom, Atom) and len(source.text) <= _SHORT_GOAL and not source.shipped:
            places = [
                (s.source.name, s.source.text, s.start, s.end) for s in (rule.span, atom.span)
            ]
            args = _spelt(atom.args)
            return None if args is None else (rule.name, *places, head, atom.predicate, args, used)
        return None

    def _likeness(self, key: str) -> object | None:
        if key not in self._known:
            for members in components([key], self._unknown_beneath):
                self._known |= dict.fromkeys(members, self._of_component(sorted(members)))
        return self._known[key]

    def _unknown_beneath(self, key: str) -> list[str]:
        return [each for each in _used(self._predicates[key].rules) if each not in self._known]

    def _of_component(self, keys: list[str]) -> object | None:
        members = [self._predicates[key] for key in keys]
        rules = [rule for each in members for rule in each.rules]
        beneath = tuple([self._known[key] for key in _used(rules) if key not in keys])
        if None in beneath or not all(map(self._can_be_kept, members)):
            return None
        description = (*map(_described, members), beneath)
        if (likeness := _likenesses.get(description)) is None:
            if not all(map(_has_plain_constants, rules)):
                return None
            if len(_likenesses) >= _LIKENESSES_KEPT:
                _likenesses.clear()
            likeness = _likenesses[description] = object()
        return likeness

    def _can_be_kept(self, predicate: Predicate) -> bool:
        return self._planner.trust.predicate(predicate) and len(predicate.facts) <= _FACTS_COMPARED


def _used(rules: Iterable[Rule]) -> dict[str, None]:
    return {each.predicate: None for r in rules for each in r.conditions if type(each) is Atom}


def _described(predicate: Predicate) -> Hashable:
    """Code reaches facts through a table, so only which of their values are equal matters."""
    numbers: dict[Any, int] = {}
    facts = [numbers.setdefault(each, len(numbers)) for row in predicate.facts for each in row]
    return (
        (predicate.key, predicate.name, predicate.arity, len(predicate.facts), *facts),
        predicate.primitive and tuple(map(_kind_of, predicate.primitive.modes)),
        *[(rule.span, _spelt(rule.head), rule.body) for rule in predicate.rules],
    )


def _kind_of(mode: Mode) -> Hashable:
    call = mode.call
    reads = (
        (call.tests, call.missing is None) if type(call) is Lookup else isgeneratorfunction(call)
    )
    return mode.marks, mode.single, mode.usual, mode.lists, reads


def _spelt(args: Iterable[Operand]) -> Hashable | None:
    """None if any is an object, such as one of the cast, since a template may not hold those."""
    spelt: list[Hashable] = []
    for arg in args:
        if isinstance(arg, Var):
            spelt.append(arg.name)
        elif type(arg.value) in _PLAIN:
            spelt.append((repr(arg.value),))
        elif type(arg.value) is Origin:
            spelt.append(arg.value.index)
        else:
            return None
    return tuple(spelt)


def _has_plain_constants(rule: Rule) -> bool:
    args = [*rule.head, *(arg for each in rule.conditions for arg in operands(each))]
    return all(isinstance(arg, Var) or type(arg.value) in (*_PLAIN, Origin) for arg in args)
