"""Stories that can never be told, and those that read the whole chronicle."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from folkways.engine.acts.stories import openings
from folkways.engine.domains import Domains, domains_of, kinds, of_operand, standard_kinds
from folkways.engine.logic import Bundle, Problem, RuleError
from folkways.engine.logic.errors import Mend
from folkways.engine.logic.plan import Plan, Planner
from folkways.engine.logic.program import Atom, Program, Rule, names
from folkways.engine.logic.syntax import Var
from folkways.engine.schema import PRIMITIVES, QUESTIONS, Kind

_MODULE = QUESTIONS["notable"].module
_COULD_BE_AN_ENTRY = {Kind.EVENT, Kind.NUMBER, Kind.ANYTHING}


def never_entries(program: Program, domains: Domains) -> Iterator[Problem]:
    """Each argument of a story's head that can hold only people or words."""
    for rule in [each for each in program.rules if each.is_story]:
        scope = domains.scope(rule.body)
        for arg, name in zip(rule.head, names(rule.head), strict=True):
            domain = of_operand(arg, scope)
            is_number = any(type(value) is int for value in domain)
            if domain and not is_number and not kinds(domain) & _COULD_BE_AN_ENTRY:
                yield Problem(
                    arg.span,
                    f"a story is made of entries, and `{name}` can never be one",
                    f"take it out of the head, and write `{{{name}}}` in the story's sentence",
                )


def without_a_chronicle(program: Program, bundle: Bundle) -> Iterator[Problem]:
    """The first story, if nothing includes the module that would look for it."""
    if _MODULE not in bundle.files:
        for rule in [each for each in program.rules if each.is_story][:1]:
            message = "the engine never looks for this story: the rules keep no chronicle"
            yield Problem(
                rule.span, message, f"add `#include {_MODULE}.`", (Mend(f"#include {_MODULE}."),)
            )


def story_plans(planner: Planner) -> Iterator[tuple[str, Plan]]:
    """Each story as the engine asks it: once for each of its entries that could be the last."""
    for rule in [each for each in planner.program.rules if each.is_story]:
        notes = domains_of(planner.program).notes[rule]
        if story_plans not in notes:
            notes[story_plans] = list(_plans_of(rule, planner))
        yield from notes[story_plans]


def _plans_of(story: Rule, planner: Planner) -> Iterator[tuple[str, Plan]]:
    for name in openings(planner.program, story):
        opened = replace(story, head=(Var(name, story.span), *story.head))
        with suppress(RuleError):
            yield name, planner.rule(opened, (0,))


def whole_readings(planner: Planner) -> list[Problem]:
    """The conditions of stories that go through every entry, and so cost more each year."""
    known: dict[tuple[str, tuple[int, ...]], bool] = {}

    def reads_all(key: str, given: tuple[int, ...]) -> bool:
        if (key, given) not in known:
            known[key, given] = False
            predicate = planner.program.predicates[key]
            mode = predicate.primitive.mode_for(given) if predicate.primitive else None
            entry = PRIMITIVES.get(predicate.name) if standard_kinds(predicate) else None
            own = bool(entry and entry.module == _MODULE and mode and not mode.inputs)
            plans = (planner.rule(rule, given) for rule in predicate.rules)
            known[key, given] = own or any(any(culprits(plan)) for plan in plans)
        return known[key, given]

    def culprits(plan: Plan) -> Iterator[Atom]:
        for step in plan:
            if isinstance(atom := step.condition, Atom) and reads_all(atom.predicate, step.given):
                yield atom
            for inner in step.inner:
                yield from culprits(inner)

    hint = "reach each entry through a person or `led_to`, and give the order: `Earlier < Later`"
    message = "this reads the whole chronicle for each entry that could be `{}`"
    return [
        Problem(atom.span, message.format(name), hint)
        for name, plan in story_plans(planner)
        for atom in [*culprits(plan)][:1]
    ]
