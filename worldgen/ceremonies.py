"""What a setting has to say when a rule marries two people, or brings someone back to town."""

from folkways.engine.acts.effects import ChangeRole, Effect, Marry, Pay, Return
from folkways.engine.state.person import Person
from folkways.engine.state.store import State
from folkways.worldgen.families.customs import MALE
from folkways.worldgen.jobs import vacancy
from folkways.worldgen.namesakes import Namesakes
from folkways.worldgen.setting import Setting


class Ceremonies:
    def __init__(self, state: State, setting: Setting, namesakes: Namesakes) -> None:
        self._state, self._setting, self._namesakes = state, setting, namesakes

    def too_young_to_marry(self, person: Person) -> bool:
        return person.age(self._state.day) < self._setting.customs.marriage.youngest

    def wedding(self, one: Person, other: Person) -> Marry:
        """As in any wedding, a wife keeps her surname if the new one would make her a namesake."""
        wife, husband = (other, one) if one.gender == MALE else (one, other)
        renamed = (
            self._setting.customs.marriage.renames(wife, husband)
            and wife not in self._state.people.players
            and not self._namesakes.is_taken(wife.given, husband.surname)
        )
        return Marry(wife, husband, husband.surname) if renamed else Marry(one, other)

    def homecoming(self, person: Person) -> list[Effect]:
        state, setting = self._state, self._setting
        assert state.holdings
        if person in state.people.players or not setting.customs.of_working_age(person, state.day):
            return [Return(person)]
        return [
            Return(person, householder=True),
            ChangeRole(person, vacancy(state.holdings, setting)),
            Pay(None, person, round(setting.economy.settings.starting_money * 100)),
        ]
