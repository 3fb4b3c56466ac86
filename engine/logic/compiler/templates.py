"""Compiled code apart from any one program, so that another with the same rules can reuse it.

A template holds nothing of a world. Its key covers all that the compiler read to write it.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from types import CodeType
from typing import Any, TypeGuard

from folkways.engine.logic.compiler.runtime import Site
from folkways.engine.logic.errors import GOAL
from folkways.engine.logic.likeness import has_plain_body, is_plain, spelt, used_by
from folkways.engine.logic.plan import Call, Planner
from folkways.engine.logic.program import Atom, Operand, Rule
from folkways.engine.logic.syntax import Const

_TEMPLATES_KEPT = 3000
_SHORT_GOAL = 200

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


@dataclass(frozen=True, slots=True)
class Gap:
    """Among a template's constants, stands for an object that each program supplies."""

    number: int


_templates: dict[Hashable, Template] = {}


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


def function_key(planner: Planner, target: Target) -> Hashable | None:
    key = target[0][0]
    # With no rule, the code would name the place of a fact, which a likeness leaves out.
    likeness = planner.likenesses.of(key) if planner.program.predicates[key].rules else None
    return likeness and (likeness, target)


def entry_key(planner: Planner, rules: Sequence[Rule], given: int) -> Hashable | None:
    keys = [_rule_key(planner, rule) for rule in rules]
    return None if None in keys else (given, *keys)


def _rule_key(planner: Planner, rule: Rule) -> Hashable | None:
    """For the conditions of a shipped rule, under any head; or a short goal of one condition."""
    used = tuple(map(planner.likenesses.of, used_by([rule])))
    head, source = tuple(map(spelt, rule.head)), rule.span.source
    if None in used or not has_plain_body(rule):
        return None
    if source.shipped:
        key = rule.name, rule.index < 0, rule.span, head, rule.body, used
        return None if rule.name == GOAL else key
    atom = rule.body[0] if len(rule.body) == 1 else None
    if not isinstance(atom, Atom) or len(source.text) > _SHORT_GOAL:
        return None
    places = [(s.file, s.source.text, s.start, s.end) for s in (rule.span, atom.span)]
    return rule.name, *places, head, atom.predicate, tuple(map(spelt, atom.args)), used


def objects_in(rules: Sequence[Rule]) -> list[Any]:
    """The constants in their heads that are no words or numbers, such as each rule's origin."""
    return [arg.value for rule in rules for arg in rule.head if _is_object(arg)]


def with_gaps(rules: Sequence[Rule]) -> list[Rule]:
    """The same rules, with a `Gap` for each of the `objects_in` them."""
    numbers = count()

    def emptied(arg: Operand) -> Operand:
        return Const(Gap(next(numbers)), arg.span) if _is_object(arg) else arg

    return [replace(rule, head=tuple(map(emptied, rule.head))) for rule in rules]


def _is_object(arg: Operand) -> TypeGuard[Const]:
    return not is_plain([arg])
