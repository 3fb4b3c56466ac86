"""Turns one world's people and values into wire types, and back."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from math import isfinite
from typing import TYPE_CHECKING, Any

import msgspec

from folkways.engine.schema import NOBODY
from folkways.engine.state import person as engine
from folkways.tools.serve.faults import Fault
from folkways.tools.serve.variables import PersonFinder
from folkways.tools.serve.wire.errors import Code
from folkways.tools.serve.wire.values import (
    LARGEST_EXACT,
    VALUE_DEPTH,
    BigNumber,
    Opaque,
    Person,
    Row,
)

if TYPE_CHECKING:
    from folkways.engine import Society

Names = dict[Hashable, str]
"""What a game calls the people of a society, by id."""

_WHOLE = re.compile(r"-?[0-9]{1,4000}")
_GOALS_REMEMBERED = 512


def _plain(value: Any) -> Any:
    """The engine has its own subclasses of `str`, and the market has NumPy's numbers."""
    return str.__str__(value) if isinstance(value, str) else value.item()


encode = msgspec.json.Encoder(enc_hook=_plain).encode


class People(dict[Any, Any]):
    """The JSON of the wire's `Person` for each of the engine's, made when first needed.

    Nobody is None. Clear it whenever a name may have changed.
    """

    def __init__(self, names: Names) -> None:
        self._names = names

    def __missing__(self, person: Any) -> msgspec.Raw | None:
        made: Person | None
        if type(person) is engine.Person:
            made = Person(person.id, person.name)
        elif person is None or person == NOBODY:
            made = None
        elif type(person) in (int, str):
            made = Person(person, self._names.get(person) or str(person))
        else:
            made = Person(None, str(person))
        self[person] = written = None if made is None else msgspec.Raw(encode(made))
        return written


class Codec:
    def __init__(self, society: "Society", names: Names) -> None:
        self.people, self.names = People(names), names
        self._society, self._members = society, society.view.numbers
        self._find: Callable[[str | int], Any] | None = getattr(society, "person", None)
        self._holding_people = lru_cache(_GOALS_REMEMBERED)(self._find_people)
        self._program = society.rules.program

    def person(self, sent: Person | None) -> Any:
        """The engine's person, or None. In a society, the name of someone new is kept."""
        if sent is None:
            return None
        if (id := sent.person) is None:
            raise Fault(Code.input, f"{sent.name or 'this person'} has no id: they were removed")
        if self._find:
            return self._find(id)
        if sent.name and id not in self._members and sent.name != str(id):
            self.names[id] = sent.name  # This call may make them a member.
            self.people.pop(id, None)
        return id

    def name(self, people: Iterable[Person]) -> None:
        """In a society, keeps the names that these were sent with."""
        self.names.update({each.person: each.name for each in people if each.name})
        self.people.clear()

    def read(self, sent: Any, depth: int = 0) -> Any:
        """The engine's value for some JSON."""
        if type(sent) is list:
            if depth >= VALUE_DEPTH:
                raise Fault(Code.limit, f"a value nests deeper than the limit of {VALUE_DEPTH}")
            return tuple([self.read(each, depth + 1) for each in sent])
        if type(sent) is not dict:
            return sent
        try:
            if "number" not in sent:
                whole = type(id := sent.get("person")) is float and id.is_integer()
                sent = {**sent, "person": int(id or 0)} if whole else sent
                return self.person(msgspec.convert(sent, Person))
            digits = msgspec.convert(sent, BigNumber).number
        except msgspec.ValidationError as error:
            expected = 'an object in a value is {"person": ID} or {"number": "DIGITS"}'
            raise Fault(Code.params, f"{expected}: {error}") from None
        if digits in ("nan", "inf", "-inf"):
            return float(digits)
        if not _WHOLE.fullmatch(digits):
            raise Fault(Code.params, 'a "number" is "nan", "inf", "-inf" or up to 4,000 digits')
        return int(digits)

    def read_each(self, sent: Mapping[str, Any] | None) -> dict[str, Any]:
        return {name: self.read(each) for name, each in sent.items()} if sent else {}

    def read_given(self, goal: str, given: Mapping[str, Any] | None) -> dict[str, Any]:
        """As `read_each`. In a world, a bare id or name where a person belongs is refused."""
        for name, sent in given.items() if given and self._find else ():
            is_bare = type(sent) in (int, float, str) and sent != NOBODY
            if is_bare and self._holding(goal, given or ()).get(name):
                written = encode(sent).decode()[:200]
                problem = f"`{name}` stands for a person, and a bare {written} is nobody"
                raise Fault(Code.params, f'{problem}; send {{"person": {written}}}')
        return self.read_each(given)

    def prepare(self, goal: str, given: Iterable[str]) -> None:
        """Works out now which of a goal's variables hold people, so that no frame has to."""
        self._holding(goal, given)

    def value(self, value: Any) -> Any:
        """The wire's value. With no sign either way, a number is an amount and not an id."""
        kind = type(value)
        if kind is engine.Person:
            return self.people[value]
        if isinstance(value, str):
            return self.people[value] if value in self._members else str.__str__(value)
        if value is None or kind is bool:
            return value
        if kind is int:
            return value if abs(value) <= LARGEST_EXACT else BigNumber(str(value))
        if kind is float:
            return value if isfinite(value) else BigNumber(str(value))
        if isinstance(value, tuple | list):
            return [*map(self.value, value)]
        if kind in (engine.Removed, engine.StandIn):
            return self.people[value]
        return Opaque(self._society.rules.label(value))

    def values(self, named: Iterable[tuple[str, Any]]) -> Row:
        return {name: self.value(each) for name, each in named}

    def rows(
        self, rows: Sequence[Any], goal: str, given: Iterable[str], *, past: bool = False
    ) -> list[Row]:
        """A goal's answers. If they are `past` ones, they may name people who have been removed."""
        if not rows:
            return []
        columns, value = rows[0]._fields, self.value
        if self._find:
            return [dict(zip(columns, map(value, row), strict=True)) for row in rows]

        def told(holds_people: bool | None, each: Any) -> Any:
            if type(each) not in (int, str) or each == NOBODY or holds_people is None:
                return value(each)
            if holds_people and (past or each in self._members):
                return self.people[each]
            return each if type(each) is str else value(each)

        holding = [*map(self._holding(goal, given).get, columns)]
        return [dict(zip(columns, map(told, holding, row), strict=True)) for row in rows]

    def _holding(self, goal: str, given: Iterable[str]) -> dict[str, bool | None]:
        """For each variable, whether the rules show it to hold people. None if they do not say."""
        if self._program is not (program := self._society.rules.program):
            self._program = program
            self._holding_people.cache_clear()
        return self._holding_people(goal, tuple(given))

    def _find_people(self, goal: str, given: Sequence[str]) -> dict[str, bool | None]:
        book = self._society.rules
        checked = book.goal(goal, dict.fromkeys(given))
        rule, finder = checked.rule, PersonFinder(book)
        if self._find:  # A world's people look like nothing else, once they are in its rows.
            return {name: finder.in_goal(rule, name) or None for name in checked.given}
        ids = book.ids.within(rule)
        found = {name: ids.holds_people((rule.span, name)) for name in checked.columns}
        unsure = [name for name in found if found[name] is None]
        return found | {name: True for name in unsure if finder.in_goal(rule, name)}
