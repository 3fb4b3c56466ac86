"""Rules and facts that nothing uses."""

from collections.abc import Collection, Iterable, Iterator

from folkways.engine.logic import Problem
from folkways.engine.logic.errors import Mend
from folkways.engine.logic.link import shipped_key
from folkways.engine.logic.program import Predicate, Program
from folkways.engine.logic.source import Span
from folkways.engine.schema import QUESTIONS
from folkways.tools.lint.columns import effects
from folkways.tools.lint.questions import engine_questions
from folkways.tools.lint.written import slip_for, word_mends


def uses(predicate: Predicate) -> list[str]:
    """The keys of the predicates that its rules ask."""
    return [key for rule in predicate.rules for key in rule.uses]


def reached_from(program: Program, roots: Iterable[str]) -> set[str]:
    pending = list(roots)
    reached = set(pending)
    while pending:
        fresh = set(uses(program.predicates[pending.pop()])) - reached
        reached |= fresh
        pending += fresh
    return reached


def definition(predicate: Predicate) -> Span | None:
    """The name in its first rule or fact, or the `#table` that its facts come from."""
    spans = [*(rule.span for rule in predicate.rules[:1]), *list(predicate.facts.values())[:1]]
    if not spans or predicate.internal:
        return None
    if spans[0].source.named_in:
        return next(each.span for each in predicate.declarations if each.kind == "defined")
    return Span(spans[0].source, spans[0].start, spans[0].start + len(predicate.name))


def in_use(program: Program, tested: Collection[str]) -> set[str]:
    """Effects, stories, what the engine or a test asks, and the shipped vocabulary."""
    roots = [predicate.key for predicate, _ in engine_questions(program)]
    roots += [predicate.key for predicate, _ in effects(program)]
    roots += [
        key for key, each in program.predicates.items() if any(r.is_story for r in each.rules)
    ]
    for key, predicate in program.predicates.items():
        written = [*(rule.span for rule in predicate.rules), *predicate.facts.values()]
        if predicate.name in tested or any(span.source.shipped for span in written):
            roots.append(key)
    return reached_from(program, roots)


def unused(program: Program, used: Collection[str]) -> Iterator[Problem]:
    """Only the top of each unused chain is reported: mending it mends the helpers beneath."""
    idle = [each for key, each in program.predicates.items() if key not in used]
    helpers = {
        program.component[key]
        for each in idle
        for key in uses(each)
        if program.component[key] != program.component[each.key]
    }
    for predicate in idle:
        if program.component[predicate.key] not in helpers and (span := definition(predicate)):
            message = f"nothing uses `{predicate.name}/{predicate.arity}`"
            yield Problem(span, message, *_advice(program, predicate, used, span))


def not_included(program: Program) -> Iterator[tuple[str, Problem]]:
    """A module's question in a file that lacks the module, with its key, unless a rule asks it."""
    asked = {key for each in program.predicates.values() for key in uses(each) if key != each.key}
    for name, question in QUESTIONS.items():
        own = program.predicates.get(name)
        if not (question.module and own and own.arity == question.arity) or own.shipped:
            continue
        if name not in asked and (span := definition(own)):
            message = f"the engine never asks this `{name}`: the file does not include its module"
            include = Mend(f"#include {question.module}.")
            yield name, Problem(span, message, f"add `{include.text}`", (include,))


def _advice(
    program: Program, predicate: Predicate, used: Collection[str], span: Span
) -> tuple[str, tuple[Mend, ...]]:
    name, arity = predicate.name, predicate.arity
    if name in QUESTIONS and QUESTIONS[name].arity != arity:
        return f"the engine asks `{name}` with {QUESTIONS[name].arity} arguments, not {arity}", ()
    if (key := shipped_key(name, program.predicates)) != name:
        shipped = f"{name}/{program.predicates[key].arity}"
        return (
            f"the shipped rules keep their own `{shipped}`, unless you write `#replace {shipped}.`"
        ), (Mend(f"#replace {shipped}."),)
    known = {name: each.arity for name, each in QUESTIONS.items()}
    named = [each for each in sorted(used) if not program.predicates[each].internal]
    known |= {each: program.predicates[each].arity for each in named}
    if near := slip_for(name, [each for each in known if known[each] == arity]):
        return f"did you mean `{near}`? If your game asks it, give it a test", word_mends(
            span, near
        )
    return "if your game asks it, give it a test or the comment `% allow unused`", ()
