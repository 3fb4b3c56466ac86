"""Draws that share a name or lack a key, and probabilities that were written as percentages."""

from collections.abc import Iterator, Sequence

from folkways.engine.domains import Domains, of_operand
from folkways.engine.logic import Problem
from folkways.engine.logic.dice import Draw
from folkways.engine.logic.errors import Mend
from folkways.engine.logic.program import Aggregate, Atom, Chance, Program, Rule
from folkways.tools.lint.written import on_one_line


def doubtful_draws(
    program: Program, domains: Domains, rules: Sequence[Rule]
) -> Iterator[tuple[str, Problem]]:
    """Each warning, with its code."""
    yield from (("shared-draw", each) for each in _shared_names(program))
    for rule in rules:
        yield from (("probability", each) for each in _percentages(rule, domains))
        yield from (("one-roll", each) for each in _without_keys(rule))


def _without_keys(rule: Rule) -> Iterator[Problem]:
    """Only in a rule about an event, where a roll for the whole game can hardly be meant."""
    conditions = rule.conditions
    if any(isinstance(each, Atom) and each.predicate == "event" for each in conditions):
        for chance in (each for each in conditions if isinstance(each, Chance) and not each.keys):
            yield Problem(
                chance.span,
                f"`{chance.draw.name}` has no key, so it is rolled once for the whole game",
                "add the event as a key, to roll for each",
            )


def _shared_names(program: Program) -> Iterator[Problem]:
    """Shipped rules are read first, so that it is the user's rule that is told."""
    first: dict[str, Draw] = {}
    for rule in sorted(program.rules, key=lambda rule: not rule.span.source.shipped):
        draws = [c.draw for c in rule.conditions if isinstance(c, Chance | Aggregate) and c.draw]
        for name, draw in {each.name: each for each in reversed(draws)}.items():
            if (other := first.setdefault(name, draw)) is not draw:
                yield Problem(
                    draw.span,
                    f"the rule at {other.span.file}:{other.span.line} also has a draw named "
                    f"`{name}`, so the two are not independent",
                    "give it a name of its own, or put the draw in one rule that both use",
                )


def _percentages(rule: Rule, domains: Domains) -> Iterator[Problem]:
    """A probability that is looked up in a table. One written in place is refused on loading."""
    for body, scope in domains.levels(rule.body):
        for chance in (each for each in body if isinstance(each, Chance)):
            held = of_operand(chance.probability, scope)
            if large := [each for each in held if isinstance(each, int | float) and each > 1]:
                span = chance.probability.span
                yield Problem(
                    span,
                    f"`{on_one_line(span)}` can be {max(large)}, and a chance of 1 or more "
                    "always comes up",
                    f"if it is a percentage, write `{on_one_line(span)} / 100`",
                    (Mend(f"{span.text} / 100", span),),
                )
