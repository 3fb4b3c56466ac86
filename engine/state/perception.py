"""The events as one person believes them: with unknown secrets left out, and whom they blame."""

from collections.abc import Hashable, Iterable
from typing import Any

from folkways.engine.schema import NOBODY
from folkways.engine.state.events import Event
from folkways.engine.state.store import State
from folkways.engine.viewpoint import OUTSIDER

Listed = tuple[int, str, Any, int]
"""An event's number, its action, the other party and its day."""


class Perception:
    """Goes by the state's viewpoint, which must be somebody's."""

    def __init__(self, state: State) -> None:
        self._log, self._facts, self._viewpoint = state.events, state.facts, state.viewpoint

    def of_secret(self, number: int) -> tuple[str, Any, Any, int] | None:
        """The action, actor, target and day; None if they do not know of it."""
        row, beliefs = self._log.rows.get(number), self._facts.beliefs
        if row is None or beliefs is None:
            return row
        person = self._viewpoint.person
        if person is OUTSIDER:
            self._note_insiders(beliefs.by_deed.get(number, ()))
            return None
        culprit = beliefs.culprits.get((person, number))
        if culprit is row[1]:
            return row
        return None if culprit is None else (row[0], culprit, row[2], row[3])

    def knows_the_truth(self, secrets: Iterable[int]) -> bool:
        """Whether they know of all these, and blame those who did them."""
        rows = self._log.rows
        return all(each in rows and self.of_secret(each) == rows[each] for each in secrets)

    def by_actor(self, actor: Hashable, done: Iterable[Listed]) -> Iterable[Listed]:
        """`done` is what the actor really did."""
        secrets, rows, beliefs = self._log.secrets, self._log.rows, self._facts.beliefs
        if beliefs is None:
            return done
        seen, person = [each for each in done if each[0] not in secrets], self._viewpoint.person
        if person is OUTSIDER:
            self._note_insiders(beliefs.by_culprit.get(actor, ()))
        elif blamed := beliefs.by_believer_and_culprit.get((person, actor)):
            seen += [(n, row[0], row[2], row[3]) for n in blamed if (row := rows.get(n))]
            seen.sort()
        return seen

    def by_target(self, suffered: Iterable[Listed]) -> list[Listed]:
        secrets, seen = self._log.secrets, []
        for each in suffered:
            if each[0] not in secrets:
                seen.append(each)
            elif row := self.of_secret(each[0]):
                seen.append((each[0], row[0], row[1], row[3]))
        return seen

    def of_events(self, events: Iterable[Event]) -> list[Event]:
        """Those that they know of. One that they blame on nobody has no actor."""
        secrets, seen = self._log.secrets, []
        for each in events:
            if each.id not in secrets:
                if each.id in self._log.events:  # Whether a forgotten one was secret is not known.
                    seen.append(each)
            elif row := self.of_secret(each.id):
                seen.append(each._replace(actor=None if row[1] == NOBODY else row[1]))
        return seen

    def _note_insiders(self, beliefs: Iterable[tuple[Any, Any]]) -> None:
        for who, _ in beliefs:
            self._viewpoint.insiders[who] = None
