"""Questions whose rules each apply to only some cases, such as the actions of an event.

The rules are compiled in groups, and a call runs only the groups that its case can match.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import Any

from folkways.engine.logic.backend import Loaded
from folkways.engine.logic.program import Predicate, Program, Row, Rule
from folkways.engine.logic.questions import asking, attributed, derivation_parts, relation_parts

Cases = Callable[[Program, Rule], frozenset[Hashable] | None]
"""The cases in which a rule can give a row; None for any."""
Run = Callable[[Any], Iterable[Any]]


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

    groups: dict[frozenset[Hashable] | None, list[Rule]] = defaultdict(list)
    if predicate is None or cases is None or predicate.facts or predicate.primitive:
        parts = (derivation_parts if worded else relation_parts)(loaded, predicate, given)
        whole = spread(parts["run"])
        return {**parts, "run": lambda _, first: whole(first)}
    loaded.planner.rule(asking(predicate, given), tuple(range(len(given))))
    for rule in predicate.rules:
        groups[cases(loaded.program, rule)].append(rule)
    runs, shape = {}, _distinct
    for key, rules in groups.items():
        if worded:
            parts = derivation_parts(loaded, replace(predicate, rules=tuple(rules)), given)
            runs[key], shape = spread(parts["run"]), parts["shape"]
        else:
            heads = [replace(r, head=(*(r.head[n] for n in given), *r.head)) for r in rules]
            runs[key] = spread(loaded.backend.prepare(heads, len(given)))
    return {"run": _by_case(runs), "shape": shape}


def effect_parts(loaded: Loaded, cases: Cases | None) -> dict[str, Any]:
    """For a function of a case and an event, which gives the rows of every effect together.

    A row has its origin, its rule's head, the values for the sentences, and then padding.
    """
    groups: dict[frozenset[Hashable] | None, list[Rule]] = defaultdict(list)
    for rule in loaded.program.rules:
        if rule.change:
            groups[cases(loaded.program, rule) if cases else None].append(rule)
    runs = {
        key: loaded.backend.prepare(attributed(rules, (0,), worded=True), 1)
        for key, rules in groups.items()
    }
    return {"run": _by_case(runs), "shape": list}


def _by_case(runs: dict[frozenset[Hashable] | None, Any]) -> Callable[[Hashable, Any], Any]:
    always: list[Run] = [runs.pop(None)] if None in runs else []
    by_case: dict[Hashable, list[Run]] = {}
    for key, ask in runs.items():
        for case in key or ():
            by_case.setdefault(case, list(always)).append(ask)
    find, otherwise = {case: _all(asks) for case, asks in by_case.items()}.get, _all(always)

    def run(case: Hashable, first: Any) -> Any:
        ask = find(case, otherwise)
        return ask and ask(first)

    return run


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
