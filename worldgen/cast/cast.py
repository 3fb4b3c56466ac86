"""A cast, read and checked, with no town."""

from collections.abc import Mapping, Sequence

from folkways.engine.logic.program import Program
from folkways.engine.settings import SettingFile
from folkways.engine.state.person import Person
from folkways.worldgen.cast.columns import Columns
from folkways.worldgen.cast.members import Member, Members, Words
from folkways.worldgen.cast.states import StateRow, state_rows
from folkways.worldgen.cast.ties import Tie, read_ties


class Cast:
    """Raises `SettingError`, with the row and column of each fault."""

    def __init__(self, people: SettingFile | None, ties: SettingFile | None, words: Words) -> None:
        self._columns = Columns(people, "name") if people else None
        self._members = Members(self._columns, words)
        self.file, self.ties_file = (each.name if each else "" for each in (people, ties))
        self.members: Sequence[Member] = self._members.in_order
        """The oldest first, and so parents before their children."""
        self.by_id: Mapping[str, Member] = self._members.by_id
        self.ties: Sequence[Tie] = read_ties(Columns(ties, "who"), self._members) if ties else ()

    def blank_people(self) -> dict[Member, Person]:
        """A person with only a name for each member, so that rules can load with no town."""
        return {
            member: Person(place, member.character.name, "", "", "", 0)
            for place, member in enumerate(self.members)
        }

    def state_rows(self, program: Program) -> list[StateRow]:
        """What the other columns hold, which only the rules' `#state`s can say.

        Raises `SettingError` for a column that is none of them, or a cell of the wrong kind.
        """
        return state_rows(self._columns, self._members, program) if self._columns else []
