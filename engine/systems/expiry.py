"""Rows of state, and changes to the engine's relations, whose days have run out."""

import sys
from functools import partial

from folkways.engine.acts.effects import Effect, ExpireRow
from folkways.engine.days import Apply, Step
from folkways.engine.parts import Parts
from folkways.engine.state.contributions import Source, outlasts

_ROWS, _RELATIONS, _ENDINGS = 30, 4, 200
"""How many of each a step takes."""


class Expiry:
    name = "expiry of state"

    def __init__(self, parts: Parts) -> None:
        self._parts, self._state, self._facts = parts, parts.state, parts.state.facts

    def decide(self, _: object, step: Step) -> Apply | None:
        facts, step.more = self._facts, True
        if facts.expiring.next_due(step.day):
            return self._expire_rows
        if facts.expiring_relations.next_due(step.day):
            due = self._relations_due()
            effects = self._parts.judge.judge_changes(lambda: due[:_RELATIONS], [], by_game=True)
            return partial(self._expire_relations, effects, last=len(due) <= _RELATIONS)
        if facts.forgetting.next_due(step.day):
            return self._forget_endings
        step.more = False
        return None

    def _expire_rows(self) -> None:
        for name, key in self._facts.expiring.take(self._state.day, _ROWS):
            if table := self._facts.tables.get(name):
                table.expire(key, self._state.day)

    def _relations_due(self) -> list[ExpireRow]:
        """Those still to end today, in an order that a save and a load do not change."""
        facts, today = self._facts, self._state.day
        due = {
            (name, cell.serial): ExpireRow(name, key, Source(today))
            for name, key in facts.expiring_relations.all_due(today)
            if (cell := facts.tables[name].cells.get(key))
            and not outlasts(cell.layers[-1].expires, today)
        }
        return [due[place] for place in sorted(due)]

    def _expire_relations(self, effects: list[Effect], *, last: bool) -> None:
        while last and self._facts.expiring_relations.take(self._state.day, sys.maxsize):
            pass
        self._parts.apply(effects)

    def _forget_endings(self) -> None:
        for name, key in self._facts.forgetting.take(self._state.day, _ENDINGS):
            if table := self._facts.tables.get(name):
                table.forget_ending(key, self._state.day)
