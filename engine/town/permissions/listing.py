"""The kept answers of `barred` and `refuses`."""

from collections.abc import Hashable
from typing import Any

from folkways.engine.questions import Question, Row, answerable
from folkways.engine.town.permissions.answers import PERSON_EFFORT, SHIFT, good_index, last, unpack
from folkways.engine.town.permissions.staleness import Changes, Footprint, Pattern, Stale
from folkways.engine.town.town import Town


class Listing:
    """Every answer of `barred` or `refuses`, each packed as two numbers in one."""

    def __init__(self, town: Town, name: str, people: int) -> None:
        book = town.book
        self.footprint = Footprint.of(book, name, people)
        self._town = town
        self._name, self._people = name, people
        patterns = [(0,), (1,), (0, 1)] if people == 2 else [(0,)]
        self._questions = {
            pattern: Question(book, name, pattern)
            for pattern in patterns
            if answerable(book, name, pattern)
        }
        if (0,) not in self._questions or answerable(book, name, ()):
            self._questions[()] = Question(book, name, ())
        self._rows: dict[Row, int] = {}
        self._stale: Stale = {(): {(): None}}
        self._unasked: list[Hashable] = []

    def mark(self, changes: Changes, *, new_day: bool) -> None:
        self.footprint.mark(changes, self._stale, new_day=new_day)
        # A slot changes hands only through a death and an arrival, so both drop or add rows.
        for pattern in ((0,), (1,))[: self._people] if changes["person"] else ():
            self._stale.setdefault(pattern, {}).update(changes["person"])

    def forget(self) -> None:
        self._stale = {(): {(): None}}

    def ask(self, effort: int) -> int:
        stale = self._stale
        if () in stale or any(pattern not in self._questions for pattern in stale):
            self._rows = {}
            if (0,) in self._questions and self._town.book.defines(self._name, 2):
                self._unasked = list(self._town.holdings.slots)
            else:
                self._keep(self._questions[()].ask())
                effort -= PERSON_EFFORT
            stale.clear()
        while self._unasked and effort > 0:
            self._keep(self._questions[(0,)].ask(self._unasked[-1]))
            self._unasked.pop()
            effort -= PERSON_EFFORT
        for pattern in list(stale):
            if effort > 0:
                again = self._ask_pairs if len(pattern) == 2 else self._ask_people
                effort = again(pattern, stale[pattern], effort)
                if not stale[pattern]:
                    del stale[pattern]
        return effort

    def pairs(self) -> Any:
        return unpack(self._rows.values())

    def _ask_pairs(self, pattern: Pattern, keys: dict[Row, None], effort: int) -> int:
        ask, rows = self._questions[pattern].ask, self._rows
        batch = last(keys, effort)
        for pair in batch:
            if found := ask(*pair):
                self._keep(found)
            elif pair in rows:
                del rows[pair]
        for _ in batch:
            keys.popitem()
        return effort - len(batch)

    def _ask_people(self, pattern: Pattern, keys: dict[Row, None], effort: int) -> int:
        batch = last(keys, max(1, effort // PERSON_EFFORT))
        found = [row for key in batch for row in self._questions[pattern].ask(*key)]
        people, place = {key[0] for key in batch}, pattern[0]
        self._rows = {row: code for row, code in self._rows.items() if row[place] not in people}
        self._keep(found)
        for _ in batch:
            keys.popitem()
        return effort - len(batch) * PERSON_EFFORT

    def _keep(self, found: list[Row]) -> None:
        slots = self._town.holdings.slots
        for row in found:
            if self._people == 2:
                second = slots.get(row[1])
            else:
                second = good_index(self._town, next(iter(self._questions.values())), row, 1)
            if row[0] in slots and second is not None:
                self._rows[row] = slots[row[0]] << SHIFT | second
