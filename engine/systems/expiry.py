"""Rows of state, and changes to the engine's relations, whose days have run out."""

import sys
from collections.abc import Sequence

from folkways.engine.acts.effects import ExpireRow
from folkways.engine.days import Apply, Step
from folkways.engine.parts import Parts
from folkways.engine.state.contributions import Source, outlasts
from folkways.engine.state.table import Due

_ROWS, _RELATIONS, _ENDINGS = 30, 4, 200
"""How many of each a step takes."""
_NO_QUEUE = (-1, (), 0)


class Expiry:
    name = "expiry of state"

    def __init__(self, parts: Parts) -> None:
        self._parts, self._state, self._facts = parts, parts.state, parts.state.facts
        self._queue: tuple[int, Sequence[Due], int] = _NO_QUEUE
        """A day, the relations that were due on it, and how many of those have been dealt with."""

    def decide(self, _: object, step: Step) -> Apply | None:
        facts, step.more = self._facts, True
        if facts.expiring.next_due(step.day):
            return self._expire_rows
        if facts.expiring_relations.next_due(step.day):
            return self._end_relations(step.day)
        if facts.forgetting.next_due(step.day):
            return self._forget_endings
        step.more = False
        return None

    def _expire_rows(self) -> None:
        for name, key in self._facts.expiring.take(self._state.day, _ROWS):
            if table := self._facts.tables.get(name):
                table.expire(key, self._state.day)

    def _end_relations(self, today: int) -> Apply:
        """The next few of today's, in an order that a save and a load do not change."""
        relations, (day, due, done) = self._facts.expiring_relations, self._queue
        if day != today:
            places = {(each[0], self._serial(each)): each for each in relations.all_due(today)}
            due, done = [places[place] for place in sorted(places)], 0
        batch: list[ExpireRow] = []
        while done < len(due) and len(batch) < _RELATIONS:
            if self._serial(due[done]):
                batch.append(ExpireRow(*due[done], Source(today)))
            done += 1
        effects = self._parts.judge.judge_changes(lambda: batch, [], by_game=True)

        def apply() -> None:
            last = done == len(due)
            self._state.trail.assign(self, "_queue", _NO_QUEUE if last else (today, due, done))
            while last and relations.take(today, sys.maxsize):
                pass
            self._parts.apply(effects)

        return apply

    def _serial(self, due: Due) -> int:
        """That of a relation's row, or 0 unless it is still to end today."""
        cell = self._facts.tables[due[0]].cells.get(due[1])
        return cell.serial if cell and not outlasts(cell.layers[-1].expires, self._state.day) else 0

    def _forget_endings(self) -> None:
        for name, key in self._facts.forgetting.take(self._state.day, _ENDINGS):
            if table := self._facts.tables.get(name):
                table.forget_ending(key, self._state.day)
