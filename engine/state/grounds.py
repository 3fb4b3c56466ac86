"""The events that each kind of row rests on, from which the chronicle finds an event's causes."""

from collections.abc import Hashable, Iterable

from folkways.engine.state.contributions import Row
from folkways.engine.state.perception import Perception
from folkways.engine.state.store import State
from folkways.engine.state.table import Table


class Grounds:
    """Someone who acts on a secret acts on how they learned of it, too."""

    def __init__(self, state: State) -> None:
        self._state, self._log, self._perception = state, state.events, Perception(state)

    def of_event(self, row: Row) -> Iterable[int]:
        """For a row that starts with an event's number."""
        return self._as_known(row[0], self._state.viewpoint.person)

    def of_did(self, row: Row) -> Iterable[int]:
        actor, action, target = row
        person = self._state.viewpoint.person
        done = self._log.by_actor.get(actor, {}).values()
        seen = done if person is None else self._perception.by_actor(actor, done)
        numbers = [each[0] for each in seen if each[1:3] == (action, target)]
        return [each for number in numbers for each in self._as_known(number, person)]

    def of_valence(self, row: Row) -> Iterable[int]:
        """A kindness is no ground for a grudge, so only the elements on its own side count."""
        who, toward, valence = row
        relationship, found = self._state.relationships.get(who, toward), list[int]()
        for each in relationship.history if relationship else ():
            if each.event and each.delta * valence > 0:
                found += self._as_known(each.event.id, who)
        return found

    def of_history(self, row: Row) -> Iterable[int]:
        return self._as_known(row[-1], row[0]) if type(row[-1]) is int else ()

    def of_stored(self, table: Table, row: Row) -> Iterable[int]:
        cell = table.cells.get(row[: table.shape.keys])
        counting = (*cell.layers[-1:], *cell.additions) if cell and cell.row == row else ()
        return [each.source.event for each in counting if each.source.event is not None]

    def of_held(self, row: Row) -> Iterable[int]:
        return [row[-2]] if type(row[-2]) is int else ()

    def _as_known(self, number: int, person: Hashable) -> tuple[int, ...]:
        secret = self._log.secrets.get(number)
        if secret is None or person not in secret.latest:
            return (number,)
        source = secret.learnings[secret.latest[person]].event
        return (number,) if source is None else (number, source)
