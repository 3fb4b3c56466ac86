"""Puts a setting's cast into a new town, and finds them again in a saved one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from folkways.engine.acts.effects import StartRow
from folkways.engine.acts.reasons import place_of
from folkways.engine.answers import Misfit
from folkways.engine.errors import InputError
from folkways.engine.saves.faults import require
from folkways.engine.sheets import Row, SheetError
from folkways.engine.state.contributions import Source
from folkways.engine.state.person import Person
from folkways.engine.town.town import Town
from folkways.engine.world import World
from folkways.worldgen.cast import Cast, Member, StateRow
from folkways.worldgen.characters import Characters
from folkways.worldgen.setting import Setting


class Casting:
    """Rules must hold the very objects that `@id`s name, so those are made before they load."""

    def __init__(self, setting: Setting) -> None:
        self._setting, self._cast = setting, setting.cast
        self._people = setting.cast.blank_people()
        self.by_id = {each.id: person for each, person in self._people.items() if each.id}

    def add_to(self, world: World, town: Town) -> None:
        """Everyone is in place, with their state and ties, before any `arrival` is raised."""
        cast, people, characters = self._cast, self._people, Characters(town, self._setting)
        rows = cast.state_rows(town.book.program)
        joined: set[Member | None] = set()
        for member in cast.members:
            parents = [people[each] for each in member.parents]
            spouse = people[member.spouse] if member.spouse and member.spouse in joined else None
            with _placed(cast.file, member.row):
                characters.admit(
                    member.character, parents, spouse, player=member.player, blank=people[member]
                )
            joined.add(member)
        town.parts.apply([self._start(town, row) for row in rows])
        for tie in cast.ties:
            who, toward = (people[each] if each else world.player for each in (tie.who, tie.toward))
            with _placed(cast.ties_file, tie.row):
                if tie.link:
                    world.link(who, toward, tie.link, tie.days)
                if tie.feels:
                    reason = tie.because or place_of(self._setting.charter.ties or "", tie.row.line)
                    world.add_history(who, toward, tie.feels, reason, days=tie.days)
        for person in people.values():
            characters.announce(person)

    def _start(self, town: Town, row: StateRow) -> StartRow:
        primitive = town.book.program.predicates[row.name].primitive
        assert primitive and primitive.table
        table = town.state.facts.tables[primitive.table]
        checks = town.parts.judge.kinds.of_table(table.name, table.shape.kinds)
        values = [self._people.get(each, each) for each in row.values]
        try:
            checked = [check(value) for check, value in zip(checks, values, strict=True)]
        except Misfit as misfit:
            raise row.cell.error(f"expected {misfit}") from None
        source = Source(0, rule=place_of(self._setting.charter.cast or "", row.cell.row.line))
        return StartRow(primitive.table, tuple(checked), source, None)


def saved_cast(
    cast: Cast, numbers: Mapping[str, int], people: Sequence[Person | None]
) -> dict[str, Person]:
    """Whom each id names among a save's `people`. Someone removed is a name and no member."""
    known = numbers.keys() == cast.by_id.keys() and all(n < len(people) for n in numbers.values())
    require(known, "its ids are not those of its cast")
    return {
        id: people[number] or Person(number, cast.by_id[id].character.name, "", "", "", 0)
        for id, number in numbers.items()
    }


@contextmanager
def _placed(file: str, row: Row) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise SheetError(file, row, str(error)) from None
