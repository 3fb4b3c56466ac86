"""Who counts as a person while an event is judged."""

import warnings
from collections.abc import Hashable, Iterable
from contextlib import suppress
from weakref import WeakKeyDictionary

from folkways.engine.logic import Rulebook
from folkways.engine.logic.program import Operand
from folkways.engine.logic.syntax import Var
from folkways.engine.questions import Question, Row
from folkways.engine.schema import NOBODY
from folkways.engine.state.person import Person
from folkways.engine.state.store import State


def was_removed(value: Hashable, state: State, book: Rulebook) -> bool:
    """Whether this is one of the cast who is a member no more. Rules can still name them."""
    cast = book.host.cast or {}
    return type(value) is Person and value not in state.people.numbers and value in cast.values()


class Membership:
    """In a `closed` society only its members are people. Otherwise anyone who is named joins it.

    Call these inside a trial: the judge turns those who have joined by its end into effects.
    """

    def __init__(self, state: State, book: Rulebook, *, closed: bool) -> None:
        self.closed = closed
        self._state = state
        self._book = book
        self._removed_ids: dict[tuple[type, int], str] = {}
        self._removed_objects: WeakKeyDictionary[Hashable, str] = WeakKeyDictionary()
        """The names of the removed, for a warning alone. Neither table keeps an object alive."""

    def among_living(
        self,
        question: Question,
        rows: list[Row],
        places: tuple[int, ...],
        *,
        even_away: bool = False,
    ) -> list[Row]:
        """The rows whose people, at `places`, are all alive and in town, in a fixed order."""
        people = self._state.people
        numbers, gone = people.numbers, people.died if even_away else people.gone
        all_here = True
        for row in rows:
            for at in places:
                if row[at] not in numbers or row[at] in gone:
                    all_here = False
        if not all_here:
            self.admit_named(question, rows, places)
            rows = [r for r in rows if all(r[at] in numbers and r[at] not in gone for at in places)]
        if len(rows) > 1:
            rows.sort(key=lambda r: ([numbers[r[at]] for at in places], str(r[places[-1] + 1 :])))
        return rows

    def admit_named(self, question: Question, rows: list[Row], places: tuple[int, ...]) -> None:
        """Admits the strangers whom the rows name at `places`. If closed, they are an error."""
        numbers = self._state.people.numbers
        strangers = {
            row[place]: (row, place % len(row))
            for row in rows
            for place in places
            if row[place] not in numbers and row[place] != NOBODY
            if not was_removed(row[place], self._state, self._book)
        }
        if strangers and self.closed:
            raise question.fault(*next(iter(strangers.values())), "a person", self.hint)
        if strangers:
            self.admit_by_rule(
                sorted(strangers, key=self._book.program.values.order), question.name
            )

    def admit(self, people: Iterable[Hashable]) -> None:
        for person in people:
            self._state.join(person)

    def admit_by_rule(self, people: Iterable[Hashable], predicate: str) -> None:
        """As `admit`, with a warning for anyone whom the game has removed."""
        for person in people:
            if person not in self._state.people.numbers and (name := self._removed_name(person)):
                warnings.warn(
                    f"a rule for `{predicate}` names {name}, who was removed, and so makes them a "
                    "member again; add a `person(...)` condition to the rule, or `add` them first "
                    "if the id is now someone else's",
                    stacklevel=2,
                )
            self._state.join(person)

    def note_removal(self, person: Hashable, name: str) -> None:
        if self.closed:
            return
        if type(person).__hash__ is not object.__hash__:
            self._removed_ids[type(person), hash(person)] = name
        else:  # Its hash is its address, which a later object may have.
            with suppress(TypeError):
                self._removed_objects[person] = name

    def hint(self, written: Operand) -> str:
        """What to do about a rule whose head has a stranger where this is `written`."""
        advice = []
        if isinstance(written, Var) and written.name.isidentifier():
            advice.append(f"add `person({written.name})` to the rule to pass over strangers")
        if self.closed and not self._state.holdings:
            advice.append("make them a member first, with `add` or `people=`")
        return ", or ".join(advice)

    def _removed_name(self, person: Hashable) -> str | None:
        if person in self._removed_objects:
            return self._removed_objects[person]
        return self._removed_ids.get((type(person), hash(person)))
