"""The rows of a cast's spreadsheet, as people with their parents and spouses."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from folkways.engine.errors import InputError, near_name, unknown
from folkways.engine.logic.words import is_name
from folkways.engine.sheets import Cell, Row, SheetError, quoted
from folkways.engine.state.person import MAX_AGE
from folkways.engine.text.forms import checked_pronouns
from folkways.engine.world import Character
from folkways.worldgen.cast.columns import (
    Columns,
    as_name,
    each_of,
    number_in,
    on_one_line,
    spelt_as,
)

FIELDS = ("id", *Character.__struct_fields__, "parents", "spouse", "player")
MAX_MEMBERS = 5_000
MAX_CASH = 10**9

_UNSTATED = Character("")


@dataclass(frozen=True, slots=True)
class Words:
    """What a setting lets a person be. `with_entailed` is its `Traits.validate`."""

    roles: Collection[str]
    backgrounds: Collection[str]
    traits: Collection[str]
    with_entailed: Callable[[Iterable[str]], tuple[str, ...]]


@dataclass(slots=True, eq=False)
class Member:
    """One of the cast. `id` is what rules write after `@`, and is None if its cell is empty."""

    id: str | None
    character: Character
    player: bool
    row: Row = field(repr=False)
    parents: "tuple[Member, ...]" = field(default=(), repr=False)
    spouse: "Member | None" = field(default=None, repr=False)

    def __str__(self) -> str:
        return f"`{self.id or self.character.name}`"


class Members:
    """Raises `SettingError`. `in_order` has the oldest first, however the rows are sorted."""

    def __init__(self, columns: Columns | None, words: Words) -> None:
        self.by_id: dict[str, Member] = {}
        self.in_order: Sequence[Member] = ()
        self._by_name: dict[str, list[Member]] = defaultdict(list)
        if columns is None:
            return
        rows = columns.sheet.rows
        if len(rows) > MAX_MEMBERS:
            problem = f"past the limit of {MAX_MEMBERS:,} people"
            raise SheetError(columns.sheet.name, rows[MAX_MEMBERS], problem)
        members = each_of(rows, partial(self._add, columns, words))
        each_of(members, partial(self._relate, columns))
        self.in_order = sorted(members, key=_seniority)

    def named(self, cell: Cell) -> Member | None:
        """Whoever has this id, with or without its `@`, or else this full name."""
        text = on_one_line(cell.text).lower()
        if found := self.by_id.get(text.removeprefix("@")):
            return found
        namesakes = self._by_name.get(text, [])
        if len(namesakes) > 1:
            raise cell.error(f"{len(namesakes)} of the cast have this name; give the id")
        return next(iter(namesakes), None)

    def find(self, cell: Cell) -> Member:
        if found := self.named(cell):
            return found
        names = (each[0].character.name for each in self._by_name.values())
        near = near_name(cell.text.removeprefix("@"), [*self.by_id, *names])
        hint = f"; did you mean `{near}`?" if near else ""
        raise cell.error(f"nobody in the cast is {quoted(cell.text)}{hint}")

    def list_in(self, cell: Cell) -> list[Member]:
        """A comma separates too, unless it is part of someone's name."""
        items = [
            each
            for item in cell.items()
            for each in ([item] if self.named(item) else item.items(","))
        ]
        return list(dict.fromkeys(map(self.find, items)))

    def _add(self, columns: Columns, words: Words, row: Row) -> Member:
        cell = partial(columns.cell, row)
        id = cell("id").text.lower().removeprefix("@")
        if cell("id") and not (id and is_name(f"_{id}")):
            raise cell("id").error("an id is one word of letters, digits and `_`")
        if id in self.by_id:
            raise cell("id").error(f"`{id}` is already the id in row {self.by_id[id].row.number}")
        member = Member(id or None, _character(cell, words), cell("player").yes(), row)
        if id:
            self.by_id[id] = member
        self._by_name[member.character.name.lower()].append(member)
        return member

    def _relate(self, columns: Columns, member: Member) -> None:
        cell = columns.cell(member.row, "parents")
        member.parents = tuple(sorted(self.list_in(cell), key=_seniority))
        if len(member.parents) > 2:
            raise cell.error("nobody can have more than two parents")
        for parent in member.parents:
            # This also rules out every circle.
            if (age := parent.character.age) <= member.character.age:
                raise cell.error(
                    f"a parent must be older, but {parent} is {age} "
                    f"and {member} is {member.character.age}"
                )
        if cell := columns.cell(member.row, "spouse"):
            spouse = self.find(cell)
            if spouse is member:
                raise cell.error("nobody can marry themselves")
            for one, other in ((member, spouse), (spouse, member)):
                if one.spouse not in (None, other):
                    raise cell.error(f"{one} is already married to {one.spouse}")
            member.spouse, spouse.spouse = spouse, member


def _seniority(member: Member) -> tuple[int, str, str]:
    return -member.character.age, member.id or "", repr(member.character)


def _character(cell: Callable[[str], Cell], words: Words) -> Character:
    if not cell("name"):
        raise cell("name").error("everyone needs a name")
    age = number_in(cell("age"), 0, MAX_AGE) if cell("age") else _UNSTATED.age
    if not isinstance(age, int):
        raise cell("age").error(f"an age is in whole years, not {age}")
    background = on_one_line(cell("background").text)
    return Character(
        name=on_one_line(cell("name").text),
        surname=on_one_line(cell("surname").text) or None,
        age=age,
        gender=_gender(cell("gender")),
        pronouns=_pronouns(cell("pronouns")),
        background=spelt_as(background, words.backgrounds) or background or None,
        traits=_traits(cell("traits"), words) if cell("traits") else None,
        role=_one_of("role", cell("role"), words.roles) if cell("role") else None,
        cash=number_in(cell("cash"), 0, MAX_CASH) if cell("cash") else None,
    )


def _gender(cell: Cell) -> str | None:
    word = on_one_line(cell.text).lower()
    if word and not is_name(as_name(word)):
        raise cell.error(f"expected a word such as `female`, but found {quoted(cell.text)}")
    return {"f": "female", "m": "male"}.get(word, word) or None


def _pronouns(cell: Cell) -> str | None:
    try:
        return checked_pronouns(cell.text or None)
    except InputError as error:
        raise cell.error(str(error)) from None


def _one_of(kind: str, cell: Cell, known: Collection[str]) -> str:
    if (word := spelt_as(cell.text, known)) is None:
        table, file = ("posts", "setting") if kind == "role" else ("traits", "traits")
        advice = f"a new one needs `[{table}.{as_name(cell.text)[:40]}]` in {file}.toml"
        raise cell.error(f"{unknown(kind, quoted(cell.text)[1:-1], known)} ({advice})")
    return word


def _traits(cell: Cell, words: Words) -> tuple[str, ...]:
    traits = [_one_of("trait", each, words.traits) for each in cell.items(";,")]
    try:
        return words.with_entailed(traits)
    except InputError as error:
        raise cell.error(str(error)) from None
