"""From a bundle of files to a checked program. Every fault is found, not only the first."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from folkways.engine.logic import limits
from folkways.engine.logic.bundle import Bundle
from folkways.engine.logic.errors import Problem, RuleError, raise_any
from folkways.engine.logic.flatten import Flattener
from folkways.engine.logic.graph import components
from folkways.engine.logic.link import Definition, Draft, link, resolve, with_listed_values
from folkways.engine.logic.parse import parse_goal
from folkways.engine.logic.plan import Planner, TooTangled
from folkways.engine.logic.primitives import Primitives
from folkways.engine.logic.program import Aggregate, Atom, Goal, Not, Predicate, Program, Rule, walk
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Block, Clause, Const, Declaration, Fact, Include
from folkways.engine.logic.values import Values

_NESTING_FRAMES = 4 * limits.OPERATORS + 12 * limits.NESTING


def check(
    bundle: Bundle, game: Primitives, standard: Primitives, given: Iterable[Fact] = ()
) -> Program:
    """The program, or a RuleError that lists all that is wrong with it."""
    problems: list[Problem] = []
    definitions: list[Definition] = []
    blocks: list[Block] = []
    for statement in bundle.statements(problems):
        if isinstance(statement, Block):
            blocks.append(statement)
        elif not isinstance(statement, Include):
            definitions.append(statement)
    unread = list(problems)
    drafts = link(definitions, game, standard, bundle.extensible, given, problems)
    with limits.stack_room(_NESTING_FRAMES):
        rules, broken = _flatten(definitions, drafts, problems)
    predicates = {key: _predicate(key, draft, rules, broken) for key, draft in drafts.items()}
    layers = (standard, game)
    values = Values(
        tuple(layer.label for layer in layers if layer.label),
        tuple(layer.key for layer in layers if layer.key),
    )
    component, recursive, depth = _stratify(predicates, problems)
    program = Program(
        predicates, tuple(rules.values()), component, recursive, depth, values, tuple(blocks)
    )
    if depth <= limits.PREDICATE_DEPTH:
        planner = Planner(program, as_declared=True)
        with planner.one_task():
            _check_modes(planner, problems)
    raise_any(problem for problem in problems if not _follows_from(problem, unread))
    return program


def check_goal(
    program: Program,
    span: Span,
    given: Sequence[str],
    constants: Callable[[Const], object] | None = None,
) -> Goal:
    """A goal with its names resolved. Whether it can be answered is the planner's to say."""
    problems: list[Problem] = []
    names = partial(resolve, known=program.predicates, problems=problems)
    with limits.stack_room(_NESTING_FRAMES):
        goal = Flattener(names, problems, constants).goal(parse_goal(span), given, span)
    raise_any(problems)
    return goal


def _flatten(
    definitions: Sequence[Definition], drafts: Mapping[str, Draft], problems: list[Problem]
) -> tuple[dict[Clause, Rule], set[Clause]]:
    names = partial(resolve, known=drafts, problems=problems)
    kept = {each for draft in drafts.values() for each in draft.definitions}
    rules: dict[Clause, Rule] = {}
    broken: set[Clause] = set()
    for clause in definitions:
        if isinstance(clause, Clause) and clause in kept:
            before = len(problems)
            rules[clause] = Flattener(names, problems).rule(clause, len(rules))
            if len(problems) > before:
                broken.add(clause)
    return rules, broken


def _predicate(
    key: str, draft: Draft, rules: Mapping[Clause, Rule], broken: set[Clause]
) -> Predicate:
    said = draft.definitions
    facts = {each.row: each.span for each in said if isinstance(each, Fact)}
    return Predicate(
        key,
        draft.name,
        draft.arity,
        facts,
        tuple(rules[each] for each in said if isinstance(each, Clause) and each not in broken),
        with_listed_values(draft.primitive, facts),
        tuple(each for each in said if isinstance(each, Declaration)),
        draft.shipped,
    )


def _stratify(
    predicates: Mapping[str, Predicate], problems: list[Problem]
) -> tuple[dict[str, int], frozenset[str], int]:
    uses = {
        key: [
            each.predicate
            for rule in predicate.rules
            for each in walk(rule.body)
            if isinstance(each, Atom)
        ]
        for key, predicate in predicates.items()
    }
    component: dict[str, int] = {}
    depth: dict[str, int] = {}
    recursive: set[str] = set()
    for number, members in enumerate(components(predicates, uses.__getitem__)):
        below = max((depth.get(used, 0) for key in members for used in uses[key]), default=0)
        depth |= dict.fromkeys(members, below + len(members))
        component |= dict.fromkeys(members, number)
        if len(members) > 1 or members[0] in uses[members[0]]:
            recursive.update(members)
            for key in members:
                problems += _negative_cycles(predicates[key], component)
        if below <= limits.PREDICATE_DEPTH < below + len(members):
            message = (
                f"predicates use one another more than {limits.PREDICATE_DEPTH:,} deep, the limit"
            )
            problems.append(Problem(predicates[members[0]].rules[0].span, message))
    return component, frozenset(recursive), max(depth.values(), default=0)


def _negative_cycles(predicate: Predicate, component: Mapping[str, int]) -> Iterable[Problem]:
    groups = (each for rule in predicate.rules for each in walk(rule.body))
    for group in groups:
        if isinstance(group, Not | Aggregate):
            through = "`not`" if isinstance(group, Not) else f"the aggregate `#{group.kind}`"
            for atom in walk(group.body):
                if isinstance(atom, Atom) and component[atom.predicate] == component[predicate.key]:
                    via = "" if atom.predicate == predicate.key else f" and `{atom.predicate}`"
                    yield Problem(
                        atom.span,
                        f"`{predicate.name}` depends on itself through {through}{via}, "
                        "so the rules cannot be stratified",
                        "this must be settled without the rule that uses it",
                    )


def _check_modes(planner: Planner, problems: list[Problem]) -> None:
    """Each rule must be answerable at least when every argument is given."""
    for predicate in planner.program.predicates.values():
        primitive = predicate.primitive
        for declaration in predicate.declarations:
            if primitive and declaration.marks is not None and not declaration.span.source.shipped:
                given = [place for place, mark in enumerate(declaration.marks) if mark == "+"]
                if primitive.mode_for(given) is None:
                    offered = ", ".join(f"`{mode.marks}`" for mode in primitive.modes)
                    message = f"primitive `{predicate.name}` lacks the mode `{declaration.marks}`"
                    problems.append(Problem(declaration.span, message, f"it has {offered}"))
        for rule in predicate.rules:
            if not rule.span.source.shipped:
                try:
                    planner.rule(rule, tuple(range(predicate.arity)))
                except RuleError as error:
                    problems += error.problems
                    if isinstance(error, TooTangled):
                        return


def _follows_from(problem: Problem, unread: Sequence[Problem]) -> bool:
    """Whether a name may be unknown only because the statement that defines it was unreadable."""
    if not unread or not problem.message.startswith(("unknown predicate", "unknown function")):
        return False
    for fault in unread:
        text, start = fault.span.source.text, fault.span.start
        if "#include" in text[start - fault.span.column + 1 : start]:
            return True
        if f"\n{problem.span.text}" in f"\n{text}" or f"#defined {problem.span.text}" in text:
            return True
    return False
