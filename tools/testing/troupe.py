"""The cast of the setting that a test is in, and how some of them come into its society."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from folkways.engine.logic import Bundle, Rulebook
from folkways.engine.logic.program import call_text
from folkways.engine.logic.source import Source, Span
from folkways.engine.logic.syntax import Declaration, Fact, Shape

if TYPE_CHECKING:
    from folkways.engine.society import Society
    from folkways.worldgen.cast import Cast, Member

_ATTRIBUTES = ("name", "age", "gender", "background", "cash")


@dataclass(frozen=True, slots=True, eq=False)
class CastMember:
    """What `@id` stands for in a test. As in a town, it is not the bare word `id`."""

    label: str
    seniority: int
    pronouns: str | None

    def __repr__(self) -> str:
        return self.label


class Troupe:
    """Raises SettingError. `states` are the test's, by name; it gets no other column."""

    def __init__(self, setting: Path, states: Mapping[str, Shape]) -> None:
        from folkways.worldgen.setting import read_cast

        self._cast = cast = read_cast(setting)
        self._people = {
            member: CastMember(
                f"@{member.id}" if member.id else member.character.name,
                place,
                member.character.pronouns,
            )
            for place, member in enumerate(cast.members if cast else ())
        }
        self.by_id = {member.id: each for member, each in self._people.items() if member.id}
        self._rows = [r for r in _state_rows(cast, setting, states) if r[0] in states]

    def called_for(self, ids: Collection[str]) -> list["Member"]:
        """Those with these ids, their families and whoever their state names, the oldest first."""
        near: dict[Member, list[Member]] = {member: [] for member in self._people}
        for member in near:
            for relative in filter(None, (*member.parents, member.spouse)):
                near[member].append(relative)
                near[relative].append(member)
        for _, (member, *rest) in self._rows:
            near[member] += [each for each in rest if each in near]
        pending = [member for member in near if member.id in ids]
        found = set(pending)
        while pending:
            fresh = set(near[pending.pop()]) - found
            found |= fresh
            pending += fresh
        return [member for member in near if member in found]

    def attributes(self, members: Collection["Member"]) -> Iterator[Fact]:
        """What a society keeps only for townspeople, each with its line of the spreadsheet."""
        for member in members:
            assert self._cast
            line = "\n" * (member.row.line - 1)
            span = Span(Source(self._cast.file, line), len(line), len(line))
            for name in _ATTRIBUTES:
                if (value := getattr(member.character, name)) is not None:
                    yield Fact(name, (self._people[member], value), span)

    def seat(self, members: Collection["Member"], society: "Society") -> None:
        """Adds them with their traits, roles and state, which effects can change."""
        for member in members:
            person, sheet = self._people[member], member.character
            society.add(person, player=member.player)
            for trait in sheet.traits or ():
                society.facts.add("trait", person, trait)
            if sheet.role:
                society.facts.add("role", person, sheet.role)
        present = set(members)
        for name, row in self._rows:
            if row[0] in present:
                society.facts.add(name, *[self._people.get(each, each) for each in row])

    def tie(self, members: Collection["Member"], society: "Society") -> None:
        """Makes their families, and the ties among them."""
        people = {member: self._people[member] for member in members}
        for member, person in people.items():
            for parent in member.parents:
                society.link(people[parent], person, "parent")
            if member.spouse and people[member.spouse].seniority < person.seniority:
                society.link(people[member.spouse], person, "spouse")
        for tie in self._cast.ties if self._cast else ():
            if tie.who in people and tie.toward in people:
                pair = people[tie.who], people[tie.toward]
                if tie.link:
                    society.link(*pair, tie.link, tie.days)
                if tie.feels:
                    society.add_history(*pair, tie.feels, tie.because, days=tie.days)


def _state_rows(
    cast: "Cast | None", setting: Path, states: Mapping[str, Shape]
) -> list[tuple[str, tuple[Any, ...]]]:
    """A column's `#state` may be in a file of the setting's that the test does not include."""
    from folkways.worldgen.setting import rule_files

    if cast is None:
        return []
    statements = Bundle.read(*rule_files(setting)).statements([])
    shapes = {e.name: e.shape for e in statements if isinstance(e, Declaration) and e.shape}
    text = ""
    for name, shape in {**shapes, **states}.items():
        value = f" -> {shape.kinds[-1]}" if shape.valued else ""
        text += f"#state {call_text(name, shape.kinds[: shape.keys])}{value}.\n"
    return [(row.name, row.values) for row in cast.state_rows(Rulebook.from_text(text).program)]
