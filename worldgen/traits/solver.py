"""Asks clingo which personalities are legal, and which requirements stand in the way.

Draws rest on whole lists and yes-or-no answers, never on "the next model found": that depends on
what the solver was asked before, and a loaded game would then draw differently.
"""

from collections.abc import Collection, Iterable, Sequence
from importlib.resources import files
from typing import Any

from clingo import Control, Function, Model, Number, SolveResult, String, Symbol, ast
from clingo.ast import AST, ASTType

from folkways.engine.errors import SettingError
from folkways.worldgen.traits.bounds import check_bounds
from folkways.worldgen.traits.constraints import (
    clingo_fault,
    fault,
    parse_constraints,
    to_ascii,
)
from folkways.worldgen.traits.spec import Requirement, Spec

CONFLICTS_AT_LOAD = 50_000
CONFLICTS_PER_QUESTION = 2_000
MAX_UNDECIDED = 100  # questions, in one pass over the traits or the requirements
LONG_SEARCHES = 3  # for a clash that may end undecided, before the rest are cut short
LISTING_EFFORT = 25_000_000  # personalities times variables, since each one assigns them all
MAX_CYCLE_NODES = 300
# In clingo 5.8 each unsatisfiable question slows all later ones, until the solver is replaced.
REFUSALS_PER_CONTROL = 2_000


class Solver:
    """One ground program. Requirements are numbered: the file's fields, then its clingo text."""

    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        statements = parse_constraints(spec)
        check_bounds(spec, [rule for rules in statements for rule in rules])
        self._written = [rules for rules in statements if rules and _constrains(rules[0])]
        self._helpers = [rules for rules in statements if rules and not _constrains(rules[0])]
        self._shared = files("folkways.rules").joinpath("traits.lp").read_text(encoding="utf-8")
        self._control, self._limits, self._refusals = self._ground(), (0, 0), 0
        self._has = {name: self._literal("has", String(to_ascii(name))) for name in spec.names}
        self._all_on = self._literal("_all_on")
        self._no_more_than = [
            self._literal("_no_more_than", Number(size)) for size in range(spec.most + 1)
        ]
        total = len(spec.requirements) + len(self._written)
        self._switches = [self._literal("_on", Number(number)) for number in range(total)]
        self._order = {
            Function("has", [String(to_ascii(name))]): index
            for index, name in enumerate(spec.names)
        }
        self._undecided, self._long_searches = 0, LONG_SEARCHES
        try:
            self._check_disjunctions([rule for rules in statements for rule in rules])
            self.example = self._first_personality()
        except RuntimeError:
            # The first solve merges the weights of each sum, in 32 bits.
            raise clingo_fault(spec, []) from None

    def personalities(self, limit: int) -> list[tuple[str, ...]] | None:
        """Every legal personality in a fixed order, or None if there are too many to list."""
        variables = int(self._control.statistics["problem"]["generator"]["vars"])
        limit = min(limit, LISTING_EFFORT // max(variables, 1))
        if not self._search(limit + 1).exhausted:
            return None
        found = sorted(self._models(limit + 1))
        return [tuple(self._spec.names[index] for index in model) for model in found] or None

    def possible_traits(self) -> list[str]:
        """Those that some legal personality includes. Refuses a file with too many hard to tell."""
        possible, before = [], self._undecided
        for name in self._spec.names:
            if self.allows([name]):
                possible.append(name)
            if self._undecided - before > MAX_UNDECIDED:
                raise SettingError(
                    f"{self._spec.clingo_place(1)}: for over {MAX_UNDECIDED} traits, clingo "
                    "cannot tell whether anyone can have them; simplify the constraints"
                )
        return possible

    def allows(self, traits: Iterable[str]) -> bool:
        """Whether some legal personality includes `traits`. False too if that is hard to tell."""
        return self._can_hold([self._has[name] for name in traits])

    def is_legal(self, traits: Collection[str]) -> bool:
        """Whether exactly these traits make a legal personality."""
        return self._can_hold(
            [self._no_more_than[len(traits)], *map(self._has.__getitem__, traits)]
        )

    def clash(self, traits: Iterable[str], ignoring: Collection[str] = ()) -> list[str] | None:
        """Located requirements that together rule out `traits`, none of them to spare.

        None if nothing does. `ignoring` lists kinds of requirement to leave out.
        """
        fields = self._spec.requirements
        off = {self._switches[n] for n, field in enumerate(fields) if field.kind in ignoring}
        given = [self._has[name] for name in traits]
        conflicts = CONFLICTS_AT_LOAD if self._long_searches > 0 else CONFLICTS_PER_QUESTION
        before = self._undecided
        suspects = self._core(given, [s for s in self._switches if s not in off], conflicts)
        self._long_searches -= self._undecided - before
        if suspects is None:
            return None
        for switch in suspects[::-1]:
            if switch in suspects and self._undecided - before < MAX_UNDECIDED:
                fewer = self._core(given, [other for other in suspects if other != switch])
                suspects = suspects if fewer is None else fewer
        blamed = [self._describe(self._switches.index(switch)) for switch in suspects]
        return blamed or [self._quote(rules[0]) for rules in self._helpers if rules[0].body]

    def _check_disjunctions(self, rules: list[AST]) -> None:
        """Where the alternatives of a head derive each other, clingo checks each answer by a second
        search, to which no limit on dead ends applies."""
        for rule in rules:
            if rule.head.ast_type == ASTType.Disjunction:
                self._limit(0, 1)
                self._control.solve(assumptions=[self._all_on])
                program = self._control.statistics["problem"]["lp"]
                if program["sccs_non_hcf"] and program["ufs_nodes"] > MAX_CYCLE_NODES:
                    problem = "alternatives that derive each other take clingo too long"
                    raise fault(self._spec, rule, f"{problem}; write a choice: `1 {{ ... }} 1`")
                return

    def _first_personality(self) -> tuple[str, ...]:
        result = self._search(1)
        if result.unsatisfiable:
            reasons = "".join(f"\n  {reason}" for reason in self.clash(()) or ())
            raise SettingError(
                f"{self._spec.file.name}: no personality is possible; relax one of these:{reasons}"
            )
        found = self._models(1) if result.satisfiable else []
        if not found:
            raise SettingError(
                f"{self._spec.clingo_place(1)}: clingo found no personality within "
                f"{CONFLICTS_AT_LOAD:,} dead ends; simplify the constraints"
            )
        return tuple(self._spec.names[index] for index in found[0])

    def _ground(self) -> Control:
        messages: list[str] = []
        control = Control(["--project=show"], logger=lambda _, said: messages.append(said))
        fields = self._spec.requirements
        with control.backend() as backend:
            for fact in _facts(self._spec.names, fields, len(self._written)):
                backend.add_rule([backend.add_atom(fact)])
        control.add(self._shared)
        try:
            with ast.ProgramBuilder(control) as builder:
                for rules in self._helpers:
                    for rule in rules:
                        builder.add(rule)
                for number, rules in enumerate(self._written, start=len(fields)):
                    for rule in rules:
                        builder.add(_switched(rule, number))
            control.ground([("base", [])])
        except RuntimeError:
            raise clingo_fault(self._spec, messages) from None
        return control

    def _literal(self, predicate: str, *arguments: Symbol) -> int:
        atom = self._control.symbolic_atoms[Function(predicate, arguments)]
        assert atom is not None
        return atom.literal

    def _limit(self, conflicts: int, models: int) -> None:
        if self._limits != (conflicts, models):
            self._limits = (conflicts, models)
            options: Any = self._control.configuration.solve
            options.solve_limit, options.models = str(conflicts), str(models)

    def _search(self, models: int) -> SolveResult:
        self._limit(CONFLICTS_AT_LOAD, models)
        return self._control.solve(assumptions=[self._all_on])

    def _can_hold(self, assumed: list[int]) -> bool:
        if self._refusals >= REFUSALS_PER_CONTROL:
            # The same program grounds to the same literals, so those that we hold stay good.
            self._control, self._limits, self._refusals = self._ground(), (0, 0), 0
        self._limit(CONFLICTS_PER_QUESTION, 1)
        result = self._control.solve(assumptions=[self._all_on, *assumed])
        self._refusals += not result.satisfiable
        self._undecided += result.unknown
        return bool(result.satisfiable)

    def _models(self, models: int) -> list[list[int]]:
        found: list[list[int]] = []

        def keep(model: Model) -> None:
            found.append(sorted(self._order[atom] for atom in model.symbols(shown=True)))

        # Twice the allowance, because the search that has just succeeded may take another path.
        self._limit(2 * CONFLICTS_AT_LOAD, models)
        result = self._control.solve(assumptions=[self._all_on], on_model=keep)
        return found if result.exhausted or len(found) == models else []

    def _core(
        self, given: list[int], switches: list[int], conflicts: int = CONFLICTS_PER_QUESTION
    ) -> list[int] | None:
        core: set[int] = set()
        self._limit(conflicts, 1)
        result = self._control.solve(assumptions=given + switches, on_core=core.update)
        self._undecided += result.unknown
        return [switch for switch in switches if switch in core] if result.unsatisfiable else None

    def _describe(self, number: int) -> str:
        fields = self._spec.requirements
        if number < len(fields):
            return self._spec.file.locate(fields[number].path, fields[number].meaning)
        return self._quote(self._written[number - len(fields)][0])

    def _quote(self, rule: AST) -> str:
        begin, end = rule.location.begin, rule.location.end
        lines = self._spec.clingo.split("\n")[begin.line - 1 : end.line]
        return f"{self._spec.clingo_place(begin.line)}: {' '.join(map(str.strip, lines))}"


def _facts(names: Sequence[str], fields: list[Requirement], written: int) -> Iterable[Symbol]:
    """Built as symbols, never as text, so that a trait's name cannot be read as a rule."""
    for name in names:
        yield Function("trait", [String(to_ascii(name))])
    for number in range(len(fields) + written):
        yield Function("_requirement", [Number(number)])
    for number, field in enumerate(fields):
        values = [Number(x) if isinstance(x, int) else String(to_ascii(x)) for x in field.arguments]
        yield Function(f"_{field.kind}", [Number(number), *values])


def _constrains(rule: AST) -> bool:
    """Whether a rule limits personalities, as opposed to defining a helper predicate."""
    head = rule.head
    if head.ast_type == ASTType.Literal:
        plain = head.sign == ast.Sign.NoSign and head.atom.ast_type == ASTType.SymbolicAtom
        return not plain or head.atom.symbol.name == "has"
    if head.ast_type == ASTType.Aggregate:
        return head.left_guard is not None or head.right_guard is not None
    return True


def _switched(rule: AST, number: int) -> AST:
    at = rule.location
    switch = ast.Function(at, "_on", [ast.SymbolicTerm(at, Number(number))], False)
    literal = ast.Literal(at, ast.Sign.NoSign, ast.SymbolicAtom(switch))
    return rule.update(body=[*rule.body, literal])
