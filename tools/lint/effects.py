"""Clauses that look like effects and are not, and effects that take no notice of their event."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from folkways.engine.logic import Problem
from folkways.engine.logic.effects import FOUNDING, RELATIONS
from folkways.engine.logic.errors import Mend, respelt
from folkways.engine.logic.link import VERBS
from folkways.engine.logic.modules import include_hint, including
from folkways.engine.logic.program import (
    Atom,
    Chance,
    Conditions,
    Operand,
    Or,
    Program,
    Rule,
    bodies,
    call_text,
    operands,
    states,
)
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Call, Clause, Const, Declaration, Statement, Var
from folkways.engine.schema import PRIMITIVES
from folkways.tools.lint.written import misspelling_of, slip_for


def untied(rules: Sequence[Rule]) -> Iterator[Problem]:
    for rule in rules:
        if rule.change and isinstance(event := rule.head[0], Var) and not _tests(rule.body, event):
            yield Problem(
                event.span,
                "nothing ties this effect to its event, so it applies at every event",
                "write `E` here and `event(E, ...)` in the body, or `founding` for starting rows",
            )


def _tests(body: Conditions, event: Operand) -> bool:
    """A draw that has the event for a key says nothing about which event it is."""
    return any(
        all(_tests(branch, event) for branch in each.branches)
        if isinstance(each, Or)
        else (event in operands(each) and not isinstance(each, Chance))
        or any(_tests(inner, event) for inner in bodies(each))
        for each in body
    )


def lookalikes(program: Program) -> Iterator[tuple[str, Problem]]:
    """Each with its predicate's key. A `starts` that some rule asks is the user's own."""
    conditions = (each for rule in program.rules for each in rule.conditions)
    asked = {each.predicate for each in conditions if isinstance(each, Atom)}
    declared = [each.name for each in states(program).values()]
    for key, predicate in program.predicates.items():
        if predicate.internal or predicate.shipped or predicate.arity < 2 or key in asked:
            continue
        for rule in predicate.rules:
            row = rule.head[1]
            name = row.value if isinstance(row, Const) else getattr(row.stands_for, "name", None)
            meant = isinstance(name, str) and _is_about_an_event(rule)
            if meant and (remedy := _remedy(rule.name, str(name), declared, rule.span, row.span)):
                message = f"this is no effect, but a rule for your own `{key}/{predicate.arity}`"
                yield key, Problem(row.span, message, *remedy)


def with_hint_for_effect(error: Problem, statements: Sequence[Statement]) -> Problem:
    """The row of a would-be effect is read as a function, so the error is about a function."""
    if not error.message.startswith("unknown function") and "the result" not in error.message:
        return error
    declared = [each.name for each in statements if isinstance(each, Declaration) and each.shape]
    for each in statements:
        if isinstance(each, Clause) and len(each.head.args) > 1:
            row = each.head.args[1]
            here = (row.span.file, row.span.start) == (error.span.file, error.span.start)
            if here and isinstance(row, Call):
                remedy = _remedy(each.head.name, row.name, declared, each.head.span, row.span)
                return replace(error, hint=remedy[0], mends=remedy[1]) if remedy else error
    return error


def _is_about_an_event(rule: Rule) -> bool:
    first = rule.head[0]
    if isinstance(first, Const):
        return bool(first.value == FOUNDING)
    atoms = (each for each in rule.conditions if isinstance(each, Atom))
    return any(atom.predicate == "event" and atom.args[:1] == (first,) for atom in atoms)


def _remedy(
    verb: str, name: str, declared: Sequence[str], head: Span, row: Span
) -> tuple[str, tuple[Mend, ...]] | None:
    """A hint and its mends, or None if the clause was not meant as an effect."""

    def mends(start: Span, word: str, meant: str) -> tuple[Mend, ...]:
        place = replace(start, end=start.start + len(word))
        return respelt(place, meant) if place.text == word else ()

    if verb not in VERBS:
        near = slip_for(verb, VERBS) if name in (*declared, *RELATIONS) else None
        return (f"did you mean `{near}` for `{verb}`?", mends(head, verb, near)) if near else None
    if name in RELATIONS:
        whole = call_text(name, [each.name for each in PRIMITIVES[name].arguments])
        return f"an effect on `{name}` has all its arguments, as in `{whole}`; `ends` takes `_`", ()
    if near := misspelling_of(name, [*declared, *RELATIONS]):
        return f"did you mean `{near}`?", mends(row, name, near)
    hint = f"an effect changes a `#state` or one of {', '.join(RELATIONS)}, and `{name}` is neither"
    return "; ".join(filter(None, (hint, include_hint(name)))), including(name)
