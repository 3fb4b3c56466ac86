"""Checks one program: loads it as the engine would, and runs every check on it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from pathlib import Path

from folkways.engine.domains import domains_of, standard_kinds
from folkways.engine.logic import Bundle, Primitives, Problem, RuleError
from folkways.engine.logic.check import check
from folkways.engine.logic.plan import Planner
from folkways.engine.logic.program import Program, states
from folkways.engine.logic.source import Source
from folkways.engine.logic.states import Host
from folkways.engine.logic.syntax import Clause, Statement
from folkways.predicates.standard import standard_primitives
from folkways.tools.lint.actions import unpreventable, without_consequence
from folkways.tools.lint.analysis import Planners, read_rules
from folkways.tools.lint.columns import effects
from folkways.tools.lint.details import near_keys
from folkways.tools.lint.draws import doubtful_draws
from folkways.tools.lint.effects import lookalikes, untied, with_hint_for_effect
from folkways.tools.lint.misreadings import as_loaded, as_written, is_allowed
from folkways.tools.lint.numbers import unusable_answers, unusable_entries
from folkways.tools.lint.questions import engine_questions, unanswerable
from folkways.tools.lint.scans import Scans
from folkways.tools.lint.states import (
    declaration,
    is_read,
    near_words,
    never_read,
    never_started,
    wrong_kinds,
)
from folkways.tools.lint.stories import never_entries, whole_readings, without_a_chronicle
from folkways.tools.lint.unused import definition, in_use, not_included, reached_from, unused
from folkways.tools.lint.variables import used_once
from folkways.tools.lint.words import Vocabulary, unknown_words, unscaled_norms

_standard = cache(standard_primitives)


@dataclass(slots=True)
class Verdict:
    """`used` is where each predicate in use is defined, since another program may share it."""

    bundle: Bundle
    errors: list[tuple[str, Problem]] = field(default_factory=list)
    warnings: list[tuple[str, Problem]] = field(default_factory=list)
    used: list[Problem] = field(default_factory=list)
    needs_core: bool = False
    planner: Planner | None = None
    """For rules that load."""


def judge(
    files: Sequence[Path],
    game: Primitives,
    vocabulary: Vocabulary,
    tested: Collection[str],
    is_wanted: Callable[[Source, Path | None], bool],
) -> Verdict:
    """Warnings are only for the files that are wanted, and errors for any.

    Files that belong to no setting are also tried as a mod, on top of all the core rules.
    """
    verdict, program = _load(files, game, Host(cast=vocabulary.cast))
    includes_shipped = any(file.shipped for file in verdict.bundle.files.values())
    in_a_town = bool(vocabulary.setting) or includes_shipped
    answers_engine = program is not None and _is_for_the_engine(program)
    if not vocabulary.setting and (program is None or (answers_engine and not includes_shipped)):
        as_mod, on_core = _load([*core_files(), *files], game, Host())
        mended = _places(verdict) - _places(as_mod)
        if mended or on_core:
            verdict, program, in_a_town = as_mod, on_core, True
            verdict.needs_core = bool(mended)
    statements = list(verdict.bundle.statements([]))
    verdict.errors = [(code, with_hint_for_effect(e, statements)) for code, e in verdict.errors]
    wanted = cache(lambda source: is_wanted(source, verdict.bundle.paths.get(source.portable)))
    own = [each for each in statements if wanted(each.span.source)]
    verdict.warnings += [("used-once", each) for each in _lone_variables(verdict, own, vocabulary)]
    verdict.warnings += as_written(own)
    if verdict.planner:
        _examine(verdict, verdict.planner, vocabulary, tested, in_a_town, wanted)
    verdict.warnings = [
        (code, each)
        for code, each in verdict.warnings
        if wanted(each.span.source) and not is_allowed(code, each, own)
    ]
    return verdict


def _examine(
    verdict: Verdict,
    planner: Planner,
    vocabulary: Vocabulary,
    tested: Collection[str],
    in_a_town: bool,
    wanted: Callable[[Source], bool],
) -> None:
    """Adds what can be found only in rules that load."""
    program, domains = planner.program, domains_of(planner.program)
    rules = [rule for rule in program.rules if wanted(rule.span.source)]
    unopened, pretending = list(not_included(program)) * in_a_town, list(lookalikes(program))
    explained = [key for key, _ in (*unopened, *pretending)]
    used = in_use(program, {*tested, *explained}) if in_a_town else set(program.predicates)
    cast_rows = vocabulary.cast_rows(program)
    columns = {row.name for row in cast_rows or ()}
    checks: dict[str, Iterable[Problem]] = {
        "unused": [*unused(program, used), *(never_read(program, tested) if in_a_town else ())],
        "include": [*[each for _, each in unopened], *without_a_chronicle(program, verdict.bundle)],
        "not-effect": [each for _, each in pretending],
        "every-event": untied(rules),
        "never-started": () if cast_rows is None else never_started(program, {*tested, *columns}),
        "kind": [*wrong_kinds(program, domains, rules), *never_entries(program, domains)],
        "near-word": [*near_words(program, domains, cast_rows or ()), *near_keys(program)],
        "unknown-word": [
            *unknown_words(program, domains, vocabulary, rules),
            *unscaled_norms(program, domains),
        ],
        "no-consequence": without_consequence(program, domains) if in_a_town else (),
        "unpreventable": unpreventable(program, domains) if in_a_town else (),
        "answer": unusable_entries(program) if in_a_town else (),
        "scan": [*Scans(planner).problems(in_a_town), *whole_readings(planner)],
    }
    verdict.warnings += [(code, each) for code, found in checks.items() for each in found]
    verdict.warnings += as_loaded(program, domains, rules)
    verdict.warnings += doubtful_draws(program, domains, rules)
    if in_a_town:
        faults = (*unanswerable(planner), *unusable_answers(program, domains))
        verdict.errors += [("question", each) for each in faults]
    spans = [definition(program.predicates[key]) for key in used]
    spans += [declaration(s) for s in states(program).values() if is_read(program, s, tested)]
    verdict.used = [Problem(span, "") for span in spans if span and wanted(span.source)]


def _is_for_the_engine(program: Program) -> bool:
    """A `triggers` with no include shows it only if the rules also look at a town."""
    if any(engine_questions(program)) or effects(program):
        return True
    read = reached_from(program, [key for key, _ in not_included(program)])
    return any(standard_kinds(program.predicates[key]) for key in read)


def _load(
    files: Sequence[str | Path], game: Primitives, host: Host
) -> tuple[Verdict, Program | None]:
    verdict, planners = Verdict(Bundle()), Planners(*files)
    try:
        verdict.bundle = read_rules(*files)
        program = check(verdict.bundle, game, _standard(), host=host, planner_for=planners)
        verdict.planner = planners.latest
        return verdict, program
    except RuleError as error:
        verdict.errors = [("rules", problem) for problem in error.problems]
        return verdict, None


def core_files() -> list[str]:
    names = sorted(each.name for each in (resources.files("folkways.rules") / "core").iterdir())
    rules = [name for name in names if name.endswith(".dl") and not name.startswith("test_")]
    return ["<core>", *(f"<core/{name}>" for name in rules)]


def _places(verdict: Verdict) -> set[tuple[str, int]]:
    return {(problem.span.file, problem.span.start) for _, problem in verdict.errors}


def _lone_variables(
    verdict: Verdict, statements: Iterable[Statement], vocabulary: Vocabulary
) -> Iterator[Problem]:
    faulty = _places(verdict)
    for statement in statements:
        if isinstance(statement, Clause):
            found = used_once(statement, vocabulary)
            yield from (each for each in found if (each.span.file, each.span.start) not in faulty)
