"""From a bundle of files to a checked program. Every fault is found, not only the first."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from folkways.engine.logic import limits
from folkways.engine.logic.bundle import Bundle
from folkways.engine.logic.cast import with_members
from folkways.engine.logic.dice import Dice
from folkways.engine.logic.effects import Effects, separate, with_advice
from folkways.engine.logic.errors import Mend, Problem, RuleError, raise_any
from folkways.engine.logic.flatten import Flattener
from folkways.engine.logic.link import (
    ASKED_EFFECT,
    Definition,
    Draft,
    link,
    meanings,
    resolve,
    signature,
    with_listed_values,
)
from folkways.engine.logic.modules import opened_names
from folkways.engine.logic.parse import parse_goal
from folkways.engine.logic.plan import Planner, TooTangled
from folkways.engine.logic.primitives import Primitives
from folkways.engine.logic.program import (
    Compare,
    Compute,
    Goal,
    Predicate,
    Program,
    Rule,
    operands,
)
from folkways.engine.logic.source import Span
from folkways.engine.logic.states import Host, add_states, starting_rows_only
from folkways.engine.logic.strata import stratify
from folkways.engine.logic.syntax import Block, Clause, Const, Declaration, Fact, Var
from folkways.engine.logic.values import Values

PlannerFor = Callable[[Program], Planner]

_NESTING_FRAMES = 4 * limits.OPERATORS + 12 * limits.NESTING


def check(
    bundle: Bundle,
    game: Primitives,
    standard: Primitives,
    given: Iterable[Fact] = (),
    host: Host | None = None,
    planner_for: PlannerFor | None = None,
) -> Program:
    """The program, or a RuleError that lists all that is wrong with it.

    `planner_for` supplies the planner, which is `as_declared`, for a caller that wants its plans.
    """
    problems: list[Problem] = []
    definitions: list[Definition] = []
    blocks: list[Block] = []
    host = host or Host()
    for statement in bundle.statements(problems):
        if isinstance(statement, Block):
            blocks.append(statement)
        elif isinstance(statement, Definition):
            definitions.append(statement)
    unread = list(problems)
    layers = (standard, game)
    values = Values(
        tuple(layer.label for layer in layers if layer.label),
        tuple(layer.key for layer in layers if layer.key),
    )
    opened = opened_names(bundle, definitions)
    given = [with_members(fact, host.cast, problems) for fact in given]
    taken = [(each.name, each.arity) for each in game] + [signature(fact) for fact in given]
    definitions, effects = separate(definitions, taken, opened, problems)
    ordinary = [
        with_members(each, host.cast, problems) if isinstance(each, Fact) else each
        for each in definitions
        if not isinstance(each, Clause) or each not in effects
    ]
    drafts = link(ordinary, game, standard, bundle, opened, given, problems)
    add_states(drafts, effects.values(), given, host, values, problems)
    for clause, change in effects.items():
        empty = Draft(change.verb, len(clause.head.args), clause.span.source.shipped)
        drafts.setdefault(change.key, empty).definitions.append(clause)
    _check_details(drafts, problems)
    names = partial(resolve, known=drafts, opened=opened, problems=problems)
    flattener = partial(Flattener, names, problems, host.cast, None, meanings(drafts, opened))
    with limits.stack_room(_NESTING_FRAMES):
        rules, broken = _flatten(definitions, drafts, effects, flattener, problems)
    if not any(file.shipped for file in bundle.files.values()) and host.state is starting_rows_only:
        problems += [each for rule in rules.values() for each in _abs_of_unbound(rule)]
    predicates = {key: _predicate(key, draft, rules, broken) for key, draft in drafts.items()}
    strata = stratify(predicates, problems)
    dice = Dice(host.seed, host.forced, values)
    program = Program(
        predicates, (*rules.values(),), *strata, values, (*blocks,), opened, host.cast, dice
    )
    if program.depth <= limits.PREDICATE_DEPTH and not host.is_vetted:
        planner = planner_for(program) if planner_for else Planner(program, as_declared=True)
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
    names = partial(resolve, known=program.predicates, opened=program.opened, problems=problems)
    with limits.stack_room(_NESTING_FRAMES):
        goal = Flattener(names, problems, program.cast, constants).goal(
            parse_goal(span), given, span
        )
    # An effect's row, read as a function, would be a second fault that only follows from the first.
    raise_any([each for each in problems if each.hint == ASKED_EFFECT] or problems)
    return goal


def _check_details(drafts: Mapping[str, Draft], problems: list[Problem]) -> None:
    for draft in drafts.values():
        clauses = [each for each in draft.definitions if type(each) is Clause and each.details]
        head = (draft.name, draft.arity)
        if not clauses:
            continue
        if head in (("wants", 4), ("follows", 5)) or (head == ("triggers", 3) and draft.shipped):
            continue
        message = "only `wants`, `follows` and `triggers` make events, and so can have details"
        hint = "add `#include <core/triggers>.`" * (head == ("triggers", 3))
        mends = (Mend("#include <core/triggers>."),) * bool(hint)
        problems += [Problem(each.head.span, message, hint, mends) for each in clauses]


def _abs_of_unbound(rule: Rule) -> Iterable[Problem]:
    """In rules that stand alone, `far(X) :- abs(X) > 3.` is refused, as a released test asks."""
    conditions = rule.conditions
    if not all(isinstance(each, Compute | Compare) for each in conditions):
        return
    mentioned = [arg for each in conditions for arg in operands(each)]
    for each in conditions:
        if isinstance(each, Compute) and each.op == "abs":
            (arg,) = each.args
            if isinstance(arg, Var) and arg in rule.head and mentioned.count(arg) == 1:
                yield Problem(
                    each.span,
                    f"no condition of this rule gives `{arg.name}` a value for `abs`",
                    f"add one, or write `max({arg.name}, -{arg.name})`; "
                    "declare a function of the game's with `#primitive abs(+, -).`",
                )


def _flatten(
    definitions: Sequence[Definition],
    drafts: Mapping[str, Draft],
    effects: Effects,
    flattener: Callable[[], Flattener],
    problems: list[Problem],
) -> tuple[dict[Clause, Rule], set[Clause]]:
    kept = {each for draft in drafts.values() for each in draft.definitions}
    rules: dict[Clause, Rule] = {}
    broken: set[Clause] = set()
    for clause in definitions:
        if isinstance(clause, Clause) and clause in kept:
            before = len(problems)
            rules[clause] = flattener().rule(clause, len(rules), effects.get(clause))
            if len(problems) > before:
                broken.add(clause)
                if clause not in effects:
                    problems[before:] = [with_advice(each, clause) for each in problems[before:]]
    return rules, broken


def _predicate(
    key: str, draft: Draft, rules: Mapping[Clause, Rule], broken: set[Clause]
) -> Predicate:
    facts, sound, declarations = {}, [], []
    for each in draft.definitions:
        if isinstance(each, Fact):
            facts[each.row] = each.span
        elif isinstance(each, Declaration):
            declarations.append(each)
        elif each not in broken:
            sound.append(rules[each])
    return Predicate(
        key,
        draft.name,
        draft.arity,
        facts,
        tuple(sound),
        with_listed_values(draft.primitive, facts),
        tuple(declarations),
        draft.shipped,
        draft.shape,
        draft.starting,
    )


def _check_modes(planner: Planner, problems: list[Problem]) -> None:
    """Each rule must be answerable with every argument given, and an effect with its event."""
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
                details = [each for _, each in rule.details]
                whole = replace(rule, head=(*rule.head, *details)) if details else rule
                known = (0,) if rule.change else tuple(range(predicate.arity))
                try:
                    planner.rule(whole, known)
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
        starts = ("\n", "#defined ", "#state ", "#table ")
        if any(start + problem.span.text in f"\n{text}" for start in starts):
            return True
    return False
