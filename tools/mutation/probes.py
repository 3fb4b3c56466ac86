"""An edited rule apart from any program: whether it loads, and what it answers."""

from dataclasses import replace
from functools import cache, partial

from folkways.engine.logic import Problem, RuleError
from folkways.engine.logic.backend import Loaded
from folkways.engine.logic.effects import separate
from folkways.engine.logic.errors import raise_any
from folkways.engine.logic.flatten import Flattener
from folkways.engine.logic.link import resolve
from folkways.engine.logic.plan import Planner
from folkways.engine.logic.program import Predicate, Program, Row, Rule, operands
from folkways.engine.logic.syntax import Clause, Const, Fact, Var
from folkways.engine.schema import QUESTIONS
from folkways.tools.mutation.edits import as_clause, edited
from folkways.tools.mutation.modes import Places
from folkways.tools.mutation.relays import Relays


class Variant:
    """One version of a rule, or with None a deleted one.

    If it `needs_more`, it needs some argument given that the original does not.
    """

    def __init__(self, rule: Rule | None, relays: Relays, *, needs_more: bool = False) -> None:
        self.rule, self.needs_more = rule, needs_more
        terms = [*rule.head, *(a for c in rule.conditions for a in operands(c))] if rule else []
        self.constants = {each.value for each in terms if isinstance(each, Const)}
        self._asking = rule and cache(partial(relays.rule, _in_full(rule)))

    def in_place_of(self, original: "Variant", predicate: Predicate) -> Predicate:
        """The predicate, with this version of its rule or fact."""
        assert original.rule is not None
        span = original.rule.span
        rules = [each for each in predicate.rules if each.span != span]
        facts = {row: at for row, at in predicate.facts.items() if at != span}
        return replace(
            predicate, rules=(*rules, *filter(None, [self.rule])), facts=facts, _indexes={}
        )

    def rows(self, given: Places, values: Row) -> set[Row] | None:
        """None if it cannot be asked so, or stops with an error."""
        try:
            return set(self._asking(given)(*values)) if self._asking else set()
        except RuleError:
            return None


class Probe:
    """A statement and its edits, for every test in which its names mean the same."""

    def __init__(self, statement: Clause | Fact, rule: Rule, relays: Relays) -> None:
        self._statement, self._rule, self._relays = statement, rule, relays
        self.original = Variant(rule, relays)
        self._variants: dict[str, Variant | str] = {}

    def variant(self, text: str, loaded: Loaded) -> Variant | str:
        """The statement with this text in its place, or else why that does not load."""
        if text not in self._variants:
            try:
                self._variants[text] = self._checked(text, loaded.planner)
            except RuleError as error:
                self._variants[text] = error.message
        return self._variants[text]

    def _checked(self, text: str, planner: Planner) -> Variant:
        new, old = edited(self._statement, text), self._rule
        if not isinstance(new, Clause | Fact):
            return Variant(None, self._relays)
        rule = flattened(new, planner.program, is_effect=old.change is not None)
        whole = _in_full(rule)
        if _can_ask(planner, whole, ()):
            return Variant(rule, self._relays)
        places, question = range(len(rule.head)), QUESTIONS.get(rule.name)
        needed = (0,) if rule.change else tuple(places)
        if question and question.arity == len(places) and _can_ask(planner, old, question.given):
            needed = question.given
        planner.rule(whole, needed)
        modes = [(), *((n,) for n in places), *((*places[:n], *places[n + 1 :]) for n in places)]
        lost = (m for m in modes if _can_ask(planner, old, m) and not _can_ask(planner, whole, m))
        return Variant(rule, self._relays, needs_more=next(lost, None) is not None)


def flattened(statement: Clause | Fact, program: Program, *, is_effect: bool = False) -> Rule:
    """A statement as a rule that is no part of the program. Raises RuleError."""
    problems: list[Problem] = []
    clause, change = as_clause(statement), None
    if is_effect:
        states = [d for each in program.predicates.values() for d in each.declarations if d.shape]
        _, effects = separate([*states, clause], (), program.opened, problems)
        clause, change = next(iter(effects.items()), (clause, None))
    names = partial(resolve, known=program.predicates, opened=program.opened, problems=problems)
    rule = Flattener(names, problems, program.cast).rule(clause, -1, change)
    raise_any(problems)
    return rule


def _in_full(rule: Rule) -> Rule:
    """With the values for its sentences, and its details, at the end of its head."""
    sentences = filter(None, (rule.sentence, rule.says))
    said = [Var(name, rule.span) for each in sentences for name in each.names]
    return replace(rule, head=(*rule.head, *said, *(each for _, each in rule.details)))


def _can_ask(planner: Planner, rule: Rule, given: Places) -> bool:
    with planner.one_task():
        return isinstance(planner.attempt(rule, given), tuple)
