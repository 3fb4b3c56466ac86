"""One file of rule tests: its rules, its blocks, and each test's steps with set-up included."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from folkways.engine.errors import SettingError, near_name, unknown
from folkways.engine.logic import Bundle, Primitives, Problem, RuleError
from folkways.engine.logic.cast import with_members
from folkways.engine.logic.effects import TIMED
from folkways.engine.logic.errors import Mend, raise_any, respelt
from folkways.engine.logic.kinds import misfit
from folkways.engine.logic.link import APART
from folkways.engine.logic.parse import parse_goal
from folkways.engine.logic.program import call_text
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Block, Body, CastId, Fact, Shape, Statement
from folkways.tools.testing.files import setting_above
from folkways.tools.testing.names import Names, ids_in, usages
from folkways.tools.testing.options import PREDICATES
from folkways.tools.testing.parse import block_name, heading, no_expectation, parse_steps
from folkways.tools.testing.steps import (
    Act,
    Expect,
    Force,
    Given,
    Link,
    Recorded,
    Step,
    Use,
    needs_society,
)
from folkways.tools.testing.troupe import Troupe

if TYPE_CHECKING:
    from folkways.worldgen.cast import Member

MAX_STEPS = 10_000
MAX_NESTING = 20


class Suite:
    """Raises RuleError if the file cannot be read. A fault inside a test is that test's alone."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.cases: dict[str, Block] = {}
        """The file's own tests and invariants, by name."""
        self._bundle = Bundle.read("<core/standard>", path)
        self._setups: dict[str, Block] = {}
        self._always: list[Block] = []
        self._parse = cache(parse_steps)
        problems: list[Problem] = []
        self.statements = list(self._bundle.statements(problems))
        for block in self.statements:
            if isinstance(block, Block):
                try:
                    self._register(block)
                except RuleError as error:
                    problems += error.problems
        raise_any(problems)

    @cached_property
    def names(self) -> Names:
        return Names(self._bundle, self.statements, self._given)

    @property
    def paths(self) -> Mapping[str, Path]:
        """The real path of each file that it loads, by the file's name in its bundle."""
        return self._bundle.paths

    def with_statement(self, old: Statement, new: Statement | None) -> "Suite":
        """The same tests, over rules with one edit. Each name keeps the meaning that it had."""
        edited = copy(self)
        vars(edited).update(names=self.names, _bundle=self._bundle.with_statement(old, new))
        return edited

    def steps(self, test: Block) -> list[Step]:
        """The unnamed set-ups and then the test, with each `use` replaced by what it names."""
        own = self._expanded([test])
        if not any(map(_can_fail, own)):
            raise no_expectation(test)
        return self._expanded(self._always) + own

    def bundle(self, steps: list[Step], game: Primitives) -> Bundle:
        """The rules for one test. What they use undeclared, and some test gives, is declared."""
        supplied = self.names.defined | {each.name for each in game}
        self._refuse_misspelt(steps, supplied)
        taken = self.names.own | {each.name for each in game}
        for step in steps:
            if isinstance(step, Given):
                _check_given(step, self.names.shape_of(step.fact), step.fact.name not in taken)
            elif isinstance(step, Force):
                _check_force(step, self.names.draws)
        bundle, lacking = (
            self._bundle,
            {each for each in self.names.used if each[0] not in supplied},
        )
        # `kin` is the one standard predicate that is made of rules.
        if ("kin", 2) in lacking and (needs_society(steps) or ("kin", 2) not in self._given):
            bundle = bundle.with_files("<core/kinship>")
        text = "".join(
            f"#defined {name}/{arity}.\n" for name, arity in sorted(lacking & self._given)
        )
        return bundle.with_text(text, "<given>") if text else bundle

    def options_asked(self, steps: list[Step], game: Primitives) -> set[str]:
        """`option` and `option_detail`, if the test asks about them and they are nobody's own."""
        theirs = {name for name, _ in self.names.used | self._given} | {each.name for each in game}
        return (_asked(steps) & {*PREDICATES}) - theirs - self.names.defined

    def cast(self, steps: list[Step]) -> tuple[Troupe | None, list["Member"]]:
        """The setting's cast, if the rules or the test write an id; and those who are in it."""
        rows = [Fact("", _values(step), step.span) for step in steps]
        ids: set[str] = {value for each in rows for value in each.row if type(value) is CastId}
        ids |= {*self.names.ids, *(each for goal in _goals(steps) for each in ids_in(goal))}
        try:
            troupe = self._troupe if ids else None
        except SettingError as error:
            raise RuleError.at(steps[0].span, f"the cast cannot be read: {error}") from error
        if troupe is None:
            return None, []
        problems: list[Problem] = []
        for each in rows:
            with_members(each, troupe.by_id, problems)
        raise_any(problems)
        return troupe, troupe.called_for(ids)

    @cached_property
    def _troupe(self) -> Troupe | None:
        states = {key.removesuffix(APART): shape for key, shape in self.names.states.items()}
        return Troupe(folder, states) if (folder := setting_above(self.path)) else None

    @cached_property
    def _given(self) -> set[tuple[str, int]]:
        found = set()
        for block in (*self._always, *self._setups.values(), *self.cases.values()):
            with suppress(RuleError):
                facts = [step.fact for step in self._parse(block) if isinstance(step, Given)]
                found |= {(fact.name, len(fact.row)) for fact in facts}
        return found

    def _refuse_misspelt(self, steps: list[Step], supplied: set[str]) -> None:
        """A fact that no rule reads is a slip, unless the test reads it and it is like no other."""
        known = supplied | {name for name, _ in self.names.used}
        asked = _asked(steps)
        for fact in [step.fact for step in steps if isinstance(step, Given)]:
            arities = {arity for name, arity in self.names.used if name == fact.name}
            if fact.name not in supplied and arities and len(fact.row) not in arities:
                wanted = f"{fact.name}/{min(arities)}"
                message = f"this gives `{fact.name}/{len(fact.row)}`, but the rules use `{wanted}`"
                raise RuleError.at(fact.span, message, "a name has one arity")
            if fact.name not in known:
                signature, near = f"{fact.name}/{len(fact.row)}", near_name(fact.name, known)
                if near or fact.name not in asked:
                    hint = f"if you mean it, declare it with `#defined {signature}.`"
                    start = fact.span.start
                    name = Span(fact.span.source, start, start + len(fact.name))
                    raise RuleError.at(
                        fact.span,
                        f"unknown predicate `{signature}`: no rule defines or uses it",
                        f"did you mean `{near}`?" if near else hint,
                        *respelt(name, near),
                        Mend(f"#defined {signature}."),
                    )

    def _register(self, block: Block) -> None:
        name = block_name(block)
        if not name:
            self._always.append(block)
        elif block.word == "setup" or block.span.source.portable == self._bundle.roots[-1]:
            named = self._setups if block.word == "setup" else self.cases
            if (first := named.setdefault(name, block)) is not block:
                place = f"{first.span.file}:{first.span.line}"
                raise RuleError.at(heading(block), f"this name is already taken, at {place}")

    def _expanded(self, blocks: list[Block]) -> list[Step]:
        steps: list[Step] = []
        for block in blocks:
            for count, step in enumerate(self._walk(block, ())):
                if count >= MAX_STEPS:
                    message = f"this has more than the limit of {MAX_STEPS:,} steps"
                    raise RuleError.at(heading(block), message)
                if not isinstance(step, Use):
                    steps.append(step)
        return steps

    def _walk(self, block: Block, using: tuple[str, ...]) -> Iterator[Step | Use]:
        for step in self._parse(block):
            yield step
            if isinstance(step, Use):
                if step.setup not in self._setups:
                    raise RuleError.at(step.span, unknown("set-up", step.setup, self._setups))
                if step.setup in using:
                    raise RuleError.at(step.span, f"the set-up `{step.setup}` uses itself")
                if len(using) >= MAX_NESTING:
                    message = f"set-ups nest deeper than the limit of {MAX_NESTING}"
                    raise RuleError.at(step.span, message)
                yield from self._walk(self._setups[step.setup], (*using, step.setup))


def _can_fail(step: Step) -> bool:
    return isinstance(step, Expect | Recorded) or (isinstance(step, Act) and step.prevented)


def _goals(steps: list[Step]) -> list[Body]:
    return [parse_goal(step.goal) for step in steps if isinstance(step, Expect)]


def _asked(steps: list[Step]) -> set[str]:
    return {name for goal in _goals(steps) for name, _ in usages(goal)}


def _values(step: Step) -> tuple[Any, ...]:
    """The constants in a step, outside its goal."""
    match step:
        case Given():
            return step.fact.row
        case Force():
            return (step.outcome,)
        case Link():
            return step.people
        case Act():
            return *step.people, *step.details.values()
        case Expect():
            return *(value for row in step.rows or () for value in row), step.according_to
        case Recorded():
            return (step.according_to,)
    return ()


def _check_given(step: Given, shape: Shape | None, is_standard: bool) -> None:
    name, row, span = step.fact.name, step.fact.row, step.fact.span
    if shape is None:
        if step.denied:
            raise RuleError.at(span, f"`given not` ends a row of a `#state`, and `{name}` is none")
        if step.days and not (is_standard and name in (*TIMED, "link", "history")):
            hint = "only a `#state`, person, spouse, role, trait, link or history can"
            raise RuleError.at(span, f"`{name}` cannot be given for some days", hint)
        return
    if len(row) != len(shape.kinds) and not (step.denied and len(row) == shape.keys):
        raise RuleError.at(span, f"a row of this `#state` is `{call_text(name, shape.kinds)}`")
    for place, (kind, value) in enumerate(zip(shape.kinds, row, strict=False), 1):
        if kind != "event" and (expected := misfit(kind, value)):
            raise RuleError.at(span, f"argument {place} of `{name}` must be {expected}")


def _check_force(step: Force, draws: Mapping[str, Collection[str]]) -> None:
    if step.draw not in draws:
        hint = "a draw is named by the first key of a `#chance` or a `#pick`"
        raise RuleError.at(step.span, unknown("draw", step.draw, draws), hint)
    if type(step.outcome) is bool and "#chance" not in draws[step.draw]:
        hint = f"name the candidate, as in `force {step.draw} = bob.`"
        raise RuleError.at(step.span, f"`{step.draw}` is a `#pick`", hint)
    if type(step.outcome) is not bool and "#pick" not in draws[step.draw]:
        hint = f"write `force {step.draw}.` or `force not {step.draw}.`"
        raise RuleError.at(step.span, f"`{step.draw}` is a `#chance`", hint)
