"""Words that rules bring into a town: roles and traits by effects, and actions by either sort."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from folkways.engine.domains import Domains, of_operand
from folkways.engine.logic.effects import ENGINE
from folkways.engine.logic.link import APART
from folkways.engine.logic.program import Atom, Operand, Program, Rule
from folkways.engine.logic.rulebook import find_predicate
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Const
from folkways.engine.schema import Kind
from folkways.tools.lint.written import place_in_fact

_STARTED = {"role" + ENGINE: Kind.ROLE, "trait" + ENGINE: Kind.TRAIT}

Introduced = dict[Kind, dict[Any, Span]]
"""Each word with its first place. `Kind.ANYTHING` is among them if a rule may bring in any."""


def introduced_words(program: Program, domains: Domains) -> Introduced:
    """An action is introduced by a trigger that raises it, or by an effect that comes of it."""
    found: Introduced = defaultdict(dict)
    triggers = find_predicate(program, "triggers" + APART, 3)
    for rule in program.rules:
        for kind, operand in _introducing(rule, bool(triggers and rule in triggers.rules)):
            for word in sorted(of_operand(operand, domains.scope(rule.body)), key=str):
                if word is not kind:
                    found[kind].setdefault(
                        word if type(word) is str else Kind.ANYTHING, operand.span
                    )
    for row, span in triggers.facts.items() if triggers else ():
        found[Kind.ACTION].setdefault(row[0], place_in_fact(span, row[0]))
    return found


def _introducing(rule: Rule, is_trigger: bool) -> Iterator[tuple[Kind, Operand]]:
    if is_trigger:
        yield Kind.ACTION, rule.head[0]
    if rule.change and rule.change.verb == "starts" and rule.change.table in _STARTED:
        yield _STARTED[rule.change.table], rule.head[2]
    for each in rule.conditions if rule.change else ():
        if isinstance(each, Atom) and each.predicate == "event" and each.args[:1] == rule.head[:1]:
            yield from ((Kind.ACTION, arg) for arg in each.args[1:2] if isinstance(arg, Const))
