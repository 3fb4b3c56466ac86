"""Actions that no rule takes any notice of, or that a rule cannot prevent."""

from collections.abc import Iterator
from typing import Any

from folkways.engine.domains import Domains, Scope, kinds, listed_actions, of_operand
from folkways.engine.logic import Problem
from folkways.engine.logic.program import Atom, Conditions, Or, Program, Rule
from folkways.engine.logic.syntax import Var
from folkways.engine.schema import ANNOUNCED, QUESTIONS, Kind
from folkways.tools.lint.analysis import once_a_rule
from folkways.tools.lint.unused import reached_from
from folkways.tools.lint.words import constants_at

_ABOUT_AN_EVENT = {name for name, each in QUESTIONS.items() if each.kinds[:1] == (Kind.EVENT,)}
_NO_CONSEQUENCE = ("prevents", "scales_reaction")
_UNPREVENTABLE = ANNOUNCED - {"wedding"}


def without_consequence(program: Program, domains: Domains) -> Iterator[Problem]:
    idle = set(listed_actions(program, domains) or ()) - ANNOUNCED
    for rule in program.rules:
        if idle and rule.name not in _NO_CONSEQUENCE:
            heeded = _heeded(rule, domains)
            idle = set() if None in heeded else idle.difference(heeded)
    for key in sorted(reached_from(program, ["action"])) if idle else ():
        predicate = program.predicates[key]
        for place in range(predicate.arity):
            for word, span in constants_at(predicate, place):
                if word in idle and not span.source.shipped:
                    idle.remove(word)
                    message = f"the action `{word}` has no consequence: no rule looks for it"
                    yield Problem(span, message, f"write a rule about `event(E, {word}, ...)`")


def unpreventable(program: Program, domains: Domains) -> Iterator[Problem]:
    """`prevents` rules about nothing but what a town has already done when it announces it."""
    for rule in program.rules:
        if rule.name == "prevents" and len(rule.head) == 1:
            for atom, scope in _required(rule.body, {}, domains):
                if (
                    atom.predicate == "event"
                    and len(atom.args) > 1
                    and atom.args[0] == rule.head[0]
                ):
                    held = of_operand(action := atom.args[1], scope)
                    if held and held <= _UNPREVENTABLE:
                        yield Problem(
                            action.span,
                            f"a town's own `{min(held)}` cannot be prevented: "
                            "the event only announces it",
                            "of the events that a town raises itself, only a `wedding` can be",
                        )


def _required(body: Conditions, outside: Scope, domains: Domains) -> Iterator[tuple[Atom, Scope]]:
    """The atoms that are under no `not` or aggregate, with what the variables can hold there."""
    scope = domains.scope(body, outside)
    for each in body:
        if isinstance(each, Atom):
            yield each, scope
        for branch in each.branches if isinstance(each, Or) else ():
            yield from _required(branch, scope, domains)


@once_a_rule
def _heeded(rule: Rule, domains: Domains) -> set[Any]:
    """The actions that the rule looks for, or just None if it is a user's, about any action.

    Shipped rules about any event, such as those for witnesses, wait on some other rule.
    """
    heeded: set[Any] = set()
    for body, scope in domains.levels(rule.body):
        for atom in (each for each in body if isinstance(each, Atom)):
            for place, arg in enumerate(atom.args):
                if Kind.ACTION not in domains.of(atom.predicate, place):
                    continue
                held = of_operand(arg, scope)
                heeded |= held
                if atom.span.source.shipped:
                    continue
                own_event = isinstance(atom.args[0], Var) and rule.head[:1] == atom.args[:1]
                if kinds(held) and own_event and (rule.change or rule.name in _ABOUT_AN_EVENT):
                    return {None}
    return heeded
