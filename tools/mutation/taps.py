"""Adds a *tap* to some predicates: one more rule, which has no rows and reports each call.

A tap is asked whenever any rule of its predicate could be, whatever that rule's conditions say. The
engine cannot tell when its answers change, so it keeps none of them and skips no question.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from typing import Any

from folkways.engine.logic.backend import Loaded
from folkways.engine.logic.compiler import CompiledBackend
from folkways.engine.logic.plan import Planner
from folkways.engine.logic.primitives import Mode
from folkways.engine.logic.program import Predicate, Row, Rule
from folkways.engine.logic.questions import asking
from folkways.engine.logic.source import Source, Span
from folkways.tools.mutation.modes import Places, any_mode

TAP = "tap "
"""Starts the key of the predicate that a tap calls."""
_USUAL = (1.0, 0.001)
"""A tap's work and rows, small enough to leave the planner's choices alone."""
_PLACE = Span(Source("<tap>", "", shipped=True), 0, 0)


class Taps:
    """`hear` takes a predicate's key, the places that are given, and their values."""

    def __init__(self, hear: Callable[[str, Places, Row], None]) -> None:
        self._hear = hear
        self._tap = cache(self._make_tap)

    def added_to(self, loaded: Loaded, keys: Iterable[str]) -> Loaded:
        program = loaded.program
        predicates, rules = dict(program.predicates), list(program.rules)
        component = dict(program.component)
        for key in keys:
            old = predicates[key]
            tap, rule = self._tap(key, old.arity)
            predicates[tap.key], component[tap.key] = tap, -1
            change = old.rules[0].change if old.rules else None
            is_story = any(each.is_story for each in old.rules)
            rule = replace(rule, name=old.name, index=len(rules), change=change, is_story=is_story)
            predicates[key] = replace(old, rules=(rule, *old.rules))
            rules.append(rule)
        tapped = replace(program, predicates=predicates, rules=(*rules,), component=component)
        planner, meter = Planner(tapped, standalone=True), loaded.backend.meter
        backend = CompiledBackend(tapped, planner, loaded.budget, meter=meter, lazy=True)
        return Loaded(tapped, planner, backend, loaded.budget)

    def _make_tap(self, key: str, arity: int) -> tuple[Predicate, Rule]:
        tap = any_mode(TAP + key, arity, partial(self._mode, key))
        return tap, asking(tap, (), _PLACE)

    def _mode(self, key: str, marks: str, given: Places) -> Mode:
        def call(*values: Any) -> tuple[()]:
            self._hear(key, given, values)
            return ()

        return Mode(marks, call, usual=_USUAL)
