"""Which entries of the chronicle led to which, at any remove, from the state's viewpoint."""

from heapq import heappop, heappush

from folkways.engine.state.chronicle import party
from folkways.engine.state.perception import Perception
from folkways.engine.state.store import State


class Causation:
    """It keeps the search back from the last entry that it was asked about, and goes on with it."""

    def __init__(self, state: State) -> None:
        self._chronicle, self._viewpoint = state.chronicle, state.viewpoint
        self._perception = Perception(state)
        self._of: tuple[int, int] | None = None
        self._found: set[int] = set()
        self._unread: list[int] = []
        """A heap of those found whose own causes are still to be read, each negated."""

    def led_to(self, earlier: int, later: int) -> bool:
        return earlier in self._back_from(later, earlier)

    def causes(self, number: int) -> list[int]:
        return sorted(self._back_from(number, 0))

    def consequences(self, number: int) -> list[int]:
        by_cause, found, pending = self._chronicle.by_cause, set[int](), [number]
        while pending:
            cause = pending.pop()
            later = by_cause.get(cause, ())
            fresh = [each for each in later if each not in found and self._is_seen(cause, each)]
            found.update(fresh)
            pending += fresh
        return sorted(found)

    def seen(self, number: int) -> list[int]:
        """An entry's own causes, as far as they can be followed."""
        causes = self._chronicle.entries[number].causes
        return [each for each in causes if self._is_seen(each, number)]

    def _is_seen(self, cause: int, effect: int) -> bool:
        """A link is hidden if it could point to a culprit whom they do not blame."""
        entries, secrets = self._chronicle.entries, self._chronicle.secrets
        if self._viewpoint.person is None:
            return True
        if effect in secrets and not self._perception.knows_the_truth([effect]):
            return False
        if cause not in secrets:
            return True
        row, culprit = self._perception.of_secret(cause), entries[cause].actor
        concerned = entries[effect].actor, entries[effect].target
        return row is not None and (row[1] == party(culprit) or culprit not in concerned)

    def _back_from(self, number: int, oldest: int) -> set[int]:
        """A cause has a lower id than what it leads to, so the search can stop at `oldest`."""
        chronicle = self._chronicle
        truth = self._viewpoint.person is None or not chronicle.secrets
        search = (number, chronicle.version) if truth else None
        if search is None or search != self._of:
            self._of, self._found, self._unread = search, set(), [-number]
        found, unread, entries = self._found, self._unread, chronicle.entries
        while unread and -unread[0] > oldest and oldest not in found:
            effect = -heappop(unread)
            for cause in entries[effect].causes if truth else self.seen(effect):
                if cause not in found:
                    found.add(cause)
                    heappush(unread, -cause)
        return found
