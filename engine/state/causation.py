"""Which entries of the chronicle led to which, at any remove."""

from heapq import heappop, heappush

from folkways.engine.state.chronicle import Chronicle


class Causation:
    """It keeps the search back from the last entry that it was asked about, and goes on with it."""

    def __init__(self, chronicle: Chronicle) -> None:
        self._chronicle = chronicle
        self._of = (0, -1)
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
            fresh = [each for each in by_cause.get(pending.pop(), ()) if each not in found]
            found.update(fresh)
            pending += fresh
        return sorted(found)

    def _back_from(self, number: int, oldest: int) -> set[int]:
        """A cause has a lower id than what it leads to, so the search can stop at `oldest`."""
        chronicle = self._chronicle
        if self._of != (number, chronicle.version):
            self._of, self._found, self._unread = (number, chronicle.version), set(), [-number]
        found, unread, entries = self._found, self._unread, chronicle.entries
        while unread and -unread[0] > oldest and oldest not in found:
            for cause in entries[-heappop(unread)].causes:
                if cause not in found:
                    found.add(cause)
                    heappush(unread, -cause)
        return found
