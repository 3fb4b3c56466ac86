"""Joins that go through everyone once for each of everyone.

It reads the planner's own plans, so a rule is judged in the ways that it is really asked.
"""

from dataclasses import dataclass

from folkways.engine.domains import domains_of, standard_kinds
from folkways.engine.logic import Problem
from folkways.engine.logic.limits import stack_room
from folkways.engine.logic.plan import Plan, Planner
from folkways.engine.logic.program import Atom, Or, Predicate, Rule, names
from folkways.engine.schema import QUESTIONS, Kind
from folkways.tools.lint.columns import effects
from folkways.tools.lint.questions import engine_questions, given_places
from folkways.tools.lint.stories import story_plans
from folkways.tools.lint.unused import uses
from folkways.tools.lint.written import on_one_line

_FRAMES_PER_PREDICATE = 12


@dataclass(frozen=True, slots=True)
class Reach:
    """Whether asking something `scans` the town, and whether it `spreads` into a row for each.

    It `lasts` if nothing was reported beneath it and no recursion was met, which could make it
    depend on what was asked first. The next check of the same rule can then take it as it is.
    """

    scans: bool = False
    spreads: bool = False
    lasts: bool = True


class Scans:
    def __init__(self, planner: Planner) -> None:
        self._planner = planner
        self._known: dict[tuple[str, tuple[int, ...]], Reach] = {}
        self._problems: dict[Atom, Problem] = {}
        self._notes = domains_of(planner.program).notes

    def problems(self, in_a_town: bool) -> list[Problem]:
        """For the engine's questions as it asks them, and for the rest with the least given."""
        program = self._planner.program
        asked = dict(engine_questions(program)) if in_a_town else {}
        beneath = {
            used
            for key, predicate in program.predicates.items()
            for used in uses(predicate)
            if program.component[used] != program.component[key]
        }
        with stack_room(1000 + _FRAMES_PER_PREDICATE * program.depth):
            for predicate, given in asked.items():
                often = QUESTIONS[predicate.name].of_everyone
                loop = f"person of whom the engine asks `{predicate.name}`" if often else None
                self._rules(predicate, given, loop)
            for predicate, _ in effects(program):
                self._rules(predicate, (0,), None)
            for _, plan in story_plans(self._planner):
                self._plan(plan, None)
            for key, predicate in program.predicates.items():
                on_top = key not in beneath and not predicate.internal
                is_story = any(rule.is_story for rule in predicate.rules)
                if predicate.rules and on_top and predicate not in asked and not is_story:
                    for marks in self._planner.modes(key):
                        self._reach(key, given_places(marks))
        return list(self._problems.values())

    def _reach(self, key: str, given: tuple[int, ...]) -> Reach:
        if (key, given) not in self._known:
            self._known[key, given] = Reach(lasts=False)
            predicate = self._planner.program.predicates[key]
            found = [_own_reach(predicate, given), *self._rules(predicate, given, None)]
            self._known[key, given] = Reach(
                any(each.scans for each in found),
                any(each.spreads for each in found) and len(given) < predicate.arity,
                all(each.lasts for each in found) and key not in self._planner.program.recursive,
            )
        return self._known[key, given]

    def _rules(self, predicate: Predicate, given: tuple[int, ...], loop: str | None) -> list[Reach]:
        if not self._planner.answerable(predicate.key, given):
            return []
        return [self._rule(rule, given, loop) for rule in predicate.rules]

    def _rule(self, rule: Rule, given: tuple[int, ...], loop: str | None) -> Reach:
        notes, key = self._notes[rule], (Scans, given, bool(loop))
        reach: Reach = notes.get(key) or self._plan(self._planner.rule(rule, given), loop)
        if reach.lasts:
            notes[key] = reach
        return reach

    def _plan(self, plan: Plan, loop: str | None) -> Reach:
        """`loop` says in words what the plan is being run once for, if that is everyone."""
        scans, spreads, lasts = False, False, True
        for step in plan:
            condition = step.condition
            if isinstance(condition, Atom):
                reach = self._reach(condition.predicate, step.given)
                variables = [name for name in names(condition.args) if not name.startswith("_#")]
                depends = any(name in step.bound for name in variables)
                many = reach.spreads and any(name not in step.bound for name in variables)
                if loop and (many or (reach.scans and depends)):
                    self._report(condition, loop)
                    lasts = False
                inner = [Reach(reach.scans, many, reach.lasts)]
            else:
                depends = bool(getattr(condition, "outer", ()))
                inner = [self._plan(each, loop if depends else None) for each in step.inner]
                many = isinstance(condition, Or) and any(each.spreads for each in inner)
            scans = scans or any(each.scans for each in inner)
            lasts = lasts and all(each.lasts for each in inner)
            if many:
                spreads = True
                loop = loop or f"answer of `{on_one_line(condition.span)}`"
        return Reach(scans, spreads, lasts)

    def _report(self, atom: Atom, loop: str) -> None:
        message = f"this scans everyone against everyone: the whole town, once for each {loop}"
        hint = "reach them through a relationship, such as `knows`, `link` or `kin`"
        self._problems.setdefault(atom, Problem(atom.span, message, hint))


def _own_reach(predicate: Predicate, given: tuple[int, ...]) -> Reach:
    mode = predicate.primitive.mode_for(given) if predicate.primitive else None
    # A `#state` lists everyone only by way of a default.
    has_default = predicate.shape and predicate.shape.default is not None
    if mode and predicate.primitive and predicate.primitive.table and not has_default:
        return Reach()
    if mode and Kind.PERSON in standard_kinds(predicate) and predicate.name != "player":
        return Reach(not mode.inputs, not mode.inputs and (predicate.name, given) != ("name", (1,)))
    everyone = (predicate.name, predicate.arity, given) == ("person", 1, ())
    return Reach(everyone, everyone)
