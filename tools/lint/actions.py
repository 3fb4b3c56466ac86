"""Actions that can be done, but that no rule takes any notice of."""

from collections.abc import Iterator
from typing import Any

from folkways.engine.domains import Domains, kinds, listed_actions, of_operand
from folkways.engine.logic import Problem
from folkways.engine.logic.program import Atom, Program, Rule
from folkways.engine.logic.syntax import Var
from folkways.engine.schema import ANNOUNCED, QUESTIONS, Kind
from folkways.tools.lint.unused import reached_from
from folkways.tools.lint.words import constants_at

_ABOUT_AN_EVENT = {name for name, each in QUESTIONS.items() if each.kinds[:1] == (Kind.EVENT,)}


def without_consequence(program: Program, domains: Domains) -> Iterator[Problem]:
    idle = set(listed_actions(program, domains) or ()) - ANNOUNCED
    for rule in program.rules:
        if rule.name != "prevents":
            heeded = _heeded(rule, domains)
            idle = set() if heeded is None else idle - heeded
    for key in sorted(reached_from(program, ["action"])) if idle else ():
        predicate = program.predicates[key]
        for place in range(predicate.arity):
            for word, span in constants_at(predicate, place):
                if word in idle and not span.source.shipped:
                    idle.remove(word)
                    message = f"the action `{word}` has no consequence: no rule looks for it"
                    yield Problem(span, message, f"write a rule about `event(E, {word}, ...)`")


def _heeded(rule: Rule, domains: Domains) -> set[Any] | None:
    """The actions that the rule looks for; None if it is about an event of any action."""
    heeded: set[Any] = set()
    for body, scope in domains.levels(rule.body):
        for atom in (each for each in body if isinstance(each, Atom)):
            for place, arg in enumerate(atom.args):
                if Kind.ACTION not in domains.of(atom.predicate, place):
                    continue
                held = of_operand(arg, scope)
                heeded |= held
                own_event = isinstance(atom.args[0], Var) and rule.head[:1] == atom.args[:1]
                if kinds(held) and own_event and rule.name in _ABOUT_AN_EVENT:
                    return None
    return heeded
