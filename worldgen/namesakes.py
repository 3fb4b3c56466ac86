"""Finds out whether anyone in town has a name, without going through the whole town."""

from folkways.engine.state.person import Person
from folkways.engine.state.store import State


class Namesakes:
    """Indexes people by given name, which never changes.

    Nobody is taken out, and the rest is read from the state, so it is right during a trial too.
    """

    def __init__(self, state: State) -> None:
        self._people, self._cursor = state.people, state.changes.cursor(["person"])
        self._by_given: dict[str, set[Person]] | None = None

    def catch_up(self) -> dict[str, set[Person]]:
        changed = self._cursor.take()
        if changed is None or self._by_given is None:
            self._by_given, unseen = {}, [*self._people.numbers]
        else:
            unseen = [person for (person,) in changed.get("person", ())]
        for person in unseen:
            assert isinstance(person, Person)
            self._by_given.setdefault(person.given, set()).add(person)
        return self._by_given

    def is_taken(self, given: str, surname: str) -> bool:
        """Whether someone who is alive and in town has this name."""
        people = self._people
        return any(
            each.surname == surname and each in people.numbers and each not in people.gone
            for each in self.catch_up().get(given, ())
        )
