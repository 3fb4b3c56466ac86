"""Who belongs to a society, and who is alive. This is the only code that records a death."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from folkways.engine.state.changes import ChangeRecord
from folkways.engine.state.person import Person
from folkways.engine.state.trail import Trail


class People:
    def __init__(self, trail: Trail, changes: ChangeRecord, *, townspeople: bool) -> None:
        """The `died` of `townspeople` is kept in step. A game's own objects are never written."""
        self._townspeople = townspeople
        self.members: list[Any] = []
        """Everyone, the dead included, in the order of joining. None is someone removed."""
        self.numbers: dict[Hashable, int] = {}
        """Each member's place in that order. The table itself is in no fixed order."""
        self.living: list[Any] = []
        """Those who are alive and in town, in the same order."""
        self.died: dict[Hashable, int] = {}
        """The day of each death, in the order in which they were recorded."""
        self.away: dict[Hashable, int] = {}
        """The same for those who have left town alive."""
        self.gone: dict[Hashable, bool] = {}
        """The dead and those who are away, who do and feel nothing."""
        self.players: list[Any] = []
        self._trail, self._changes = trail, changes

    def fill(
        self,
        members: Iterable[Hashable],
        died: Mapping[Any, int],
        players: Iterable[Hashable],
        away: Mapping[Any, int],
    ) -> None:
        """Sets up a new or loaded society."""
        self.members.extend(members)
        self.numbers.update((each, n) for n, each in enumerate(self.members) if each is not None)
        self.gone.update(dict.fromkeys([*died, *away], True))
        self.living.extend(each for each in self.numbers if each not in self.gone)
        self.died.update(died)
        self.away.update(away)
        for person, day in died.items():
            if self._townspeople:
                person.died = day
        self.players.extend(players)

    def absence(self, person: Hashable) -> str:
        """For a message about someone who is gone."""
        return "is dead" if person in self.died else "has left town"

    def join(self, person: Hashable) -> None:
        self._trail.put(self.numbers, person, len(self.members))
        self._append(self.members, person)
        self._append(self.living, person)
        if not self._trail.trials:
            self._trail.on_undo(self._changes.log("members").add, ())
        self._changes.note("person", person)

    def make_player(self, person: Hashable) -> None:
        if person not in self.players:
            self._append(self.players, person)
            self._changes.note("person", person)

    def rename(self, person: Person, surname: str) -> None:
        self._trail.assign(person, "surname", surname)
        self._changes.note("person", person)

    def set_trait(self, person: Any, trait: str, has: bool) -> None:
        """The traits that rules give a game's own people are in `Facts` alone."""
        if self._townspeople:
            others = tuple([each for each in person.traits if each != trait])
            self._trail.assign(person, "traits", (*others, trait) if has else others)
        self._changes.note("person", person)

    def leave(self, person: Hashable, day: int) -> None:
        self._go(person)
        self._trail.put(self.away, person, day)
        self._changes.note("person", person)

    def die(self, person: Hashable, day: int) -> None:
        """Records a death, or corrects its day."""
        self._go(person)
        self._trail.pop_in_order(self.away, person)
        self._trail.put(self.died, person, day)
        self._mirror_death(person, day)

    def revive(self, person: Hashable) -> None:
        """Brings back someone who is dead or away."""
        self._forget_going(person)
        place = self._place_among_living(person)
        self.living.insert(place, person)
        self._trail.on_undo(self.living.pop, place)
        self._mirror_death(person, None)

    def remove(self, person: Hashable) -> None:
        """Their number is not used again, so nobody else's changes."""
        self._go(person)
        if person in self.players:
            self._delete(self.players, self.players.index(person))
        self._forget_going(person)
        self._changes.note("members")
        number = self._trail.pop(self.numbers, person)
        self._trail.on_undo(self.members.__setitem__, number, self.members[number])
        self.members[number] = None
        self._changes.note("person", person)

    def _go(self, person: Hashable) -> None:
        if person not in self.gone:
            self._delete(self.living, self._place_among_living(person))
            self._trail.put(self.gone, person, True)

    def _forget_going(self, person: Hashable) -> None:
        self._trail.pop_in_order(self.died, person)
        self._trail.pop_in_order(self.away, person)
        self._trail.pop(self.gone, person)

    def _mirror_death(self, person: Hashable, day: int | None) -> None:
        if self._townspeople:
            self._trail.assign(person, "died", day)
        self._changes.note("person", person)

    def _place_among_living(self, person: Hashable) -> int:
        return bisect_left(self.living, self.numbers[person], key=self.numbers.__getitem__)

    def _append(self, people: list[Any], person: Hashable) -> None:
        people.append(person)
        self._trail.on_undo(people.pop)

    def _delete(self, people: list[Any], place: int) -> None:
        self._trail.on_undo(people.insert, place, people.pop(place))
