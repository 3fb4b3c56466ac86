"""Questions whose rules each apply to only some cases, such as the actions of an event.

The rules that a case can match are compiled together, so that they share their work. Those that
are trusted are compiled when the case first needs them. Here a question's `run` takes a case, and
gives the function that answers for it, or None if it has no rule.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from folkways.engine.logic.backend import Loaded
from folkways.engine.logic.program import Predicate, Program, Row, Rule
from folkways.engine.logic.questions import (
    asking,
    attributed,
    derivation_parts,
    relation_parts,
    worded_shape,
)
from folkways.engine.logic.syntax import Var

Cases = Callable[[Program, Rule], frozenset[Hashable] | None]
"""The cases in which a rule can give a row; None for any."""
Openings = Callable[[Program, Rule], dict[str, frozenset[Hashable] | None]]
"""The variables of a story that a new event could be, each with its cases."""
Run = Callable[[Any], Iterable[Any]]

_CONDITIONS_COPIED, _COPIED_FOR_ANY_CASE = 40, 300
"""How much of a group of rules may be compiled over again, to give each case one function."""


def case_parts(
    loaded: Loaded,
    predicate: Predicate | None,
    cases: Cases | None,
    given: tuple[int, ...],
    *,
    worded: bool,
) -> dict[str, Any]:
    """For a function of a case and the predicate's first argument, or a tuple of those `given`."""

    def spread(run: Callable[..., Any]) -> Run:
        return run if len(given) == 1 else lambda values: run(*values)

    def prepare(rules: list[Rule]) -> Run:
        if worded:
            heads = attributed(rules, given, worded=True)
        else:
            heads = [replace(r, head=(*(r.head[n] for n in given), *r.head)) for r in rules]
        return spread(loaded.backend.prepare(heads, len(given)))

    if predicate is None:
        return {"run": lambda _: None}
    if cases is None or predicate.facts or predicate.primitive:
        parts = (derivation_parts if worded else relation_parts)(loaded, predicate, given)
        whole = spread(parts["run"])
        return {**parts, "run": lambda _: whole}
    if not loaded.planner.trust.predicate(predicate):
        loaded.planner.rule(asking(predicate, given), tuple(range(len(given))))
    shape = worded_shape(predicate.arity) if worded else _distinct
    return {"run": _by_case(loaded, predicate.rules, cases, prepare), "shape": shape}


def effect_parts(loaded: Loaded, cases: Cases | None) -> dict[str, Any]:
    """For a function of a case and an event, which gives the rows of every effect together.

    A row has its origin, its rule's head, the values for the sentences, and then padding.
    """

    def prepare(rules: list[Rule]) -> Run:
        return loaded.backend.prepare(attributed(rules, (0,), worded=True), 1)

    return {"run": _by_case(loaded, effect_rules(loaded), cases, prepare), "shape": list}


def effect_rules(loaded: Loaded) -> list[Rule]:
    return [rule for rule in loaded.program.rules if rule.change]


def story_parts(loaded: Loaded, openings: Openings) -> dict[str, Any]:
    """For a function of a case and an event, which gives the rows of each `#story` that has it.

    A row has its origin, the event, its rule's head, the values for the sentence, and padding.
    """
    ways = {
        replace(rule, head=(Var(name, rule.span), *rule.head)): cases
        for rule in story_rules(loaded)
        for name, cases in openings(loaded.program, rule).items()
    }

    def prepare(rules: list[Rule]) -> Run:
        return loaded.backend.prepare(attributed(rules, (0,), worded=True), 1)

    return {"run": _by_case(loaded, ways, lambda _, rule: ways[rule], prepare), "shape": list}


def story_rules(loaded: Loaded) -> list[Rule]:
    return [rule for rule in loaded.program.rules if rule.is_story]


def _by_case(
    loaded: Loaded, rules: Iterable[Rule], cases: Cases | None, prepare: Callable[[list[Rule]], Run]
) -> Callable[[Hashable], Run | None]:
    trusted, needed = loaded.planner.trust.rules, _batches(loaded, rules, cases)

    @cache
    def compiled(batch: tuple[Rule, ...]) -> Run:
        return prepare(list(batch))

    for batch in dict.fromkeys(batch for each in needed.values() for batch in each):
        if trusted(batch):
            loaded.put_off.append(partial(compiled, batch))
        else:
            compiled(batch)
    ready: dict[Hashable, Run | None] = {}

    def run(case: Hashable) -> Run | None:
        if case not in needed:
            case = None
        if case not in ready:
            ready[case] = _all([compiled(batch) for batch in needed[case]])
        return ready[case]

    return run


def _batches(
    loaded: Loaded, rules: Iterable[Rule], cases: Cases | None
) -> dict[Hashable, Sequence[tuple[Rule, ...]]]:
    """For each case, its rules in the batches that are compiled together. None is any other case.

    Trusted rules are batched apart from the rest, so that their code can be reused, and so is a
    group of rules that would be copied into many batches.
    """
    groups: dict[frozenset[Hashable] | None, tuple[Rule, ...]] = {}
    for rule in rules:
        key = cases(loaded.program, rule) if cases else None
        groups[key] = (*groups.get(key, ()), rule)
    always = [groups[None]] if None in groups else []
    apart: dict[Hashable, list[tuple[Rule, ...]]] = {None: always}
    for key, group in groups.items():
        for case in key or ():
            apart.setdefault(case, list(always)).append(group)
        if key is not None and not key:
            apart[object()] = [group]  # They never run, but their faults must still show.
    copies = Counter(group for each in {*map(tuple, apart.values())} for group in each)
    batch_of: dict[Rule, Hashable] = {}
    for key, group in groups.items():
        copied = (copies[group] - 1) * sum(len(rule.conditions) for rule in group)
        wide = copied > (_COPIED_FOR_ANY_CASE if key is None else _CONDITIONS_COPIED)
        for rule in group:
            batch_of[rule] = wide and (key,), loaded.planner.trust.rules([rule])

    def merged(matching: list[tuple[Rule, ...]]) -> list[tuple[Rule, ...]]:
        batches: dict[Hashable, list[Rule]] = {}
        for rule in (rule for group in matching for rule in group):
            batches.setdefault(batch_of[rule], []).append(rule)
        return [*map(tuple, batches.values())]

    return {case: merged(matching) for case, matching in apart.items()}


def _all(asks: list[Run]) -> Run | None:
    if len(asks) < 2:
        return asks[0] if asks else None

    def each_in_turn(first: Any) -> list[Row]:
        rows: list[Row] = []
        for ask in asks:
            if found := ask(first):
                rows += found
        return rows

    return each_in_turn


def _distinct(rows: Iterable[Row]) -> list[Row]:
    return list(dict.fromkeys(rows))
