"""What has changed, by topic, for any number of readers to follow at their own pace.

A key says that rows about it may differ, and not how. Undoing a write notes it again.

| Topic | Key |
| --- | --- |
| `person` | `(who,)`: joined, left, died, came back, was removed or changed, or became a player |
| `members` | `()`: someone has ceased to be a member |
| `role` | `(who,)` |
| `parent` | `(parent, child)` |
| `spouse` | `(one, other)`, each way round |
| `relationship` | `(who, toward)`: began or ended, or changed in any way |
| `threshold` | `(who, toward)`: the valence crossed a number that some view tests |
| `link` | `(who, toward, type)` |
| `event` | `(id, action, actor, target)`: recorded or forgotten |
| `chronicle` | `(id, action, actor, target)`: an entry, or a story about it, changed |
| `day`, `focus` | `()` |
| `state NAME` | The key of a row of that `#state` |

Each of the game's primitives that reports its changes has topics too.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from threading import Lock
from weakref import WeakKeyDictionary

from folkways.engine.state.trail import Trail

Key = tuple[Hashable, ...]

_TRIM_EVERY, _TRIM_AT_ONCE = 500, 2000
_MOST_POSTED = 10_000


class Log:
    """The latest keys of one topic. A position counts every key that the topic has ever had.

    A busy writer appends to `keys` itself in its writes and its undos, if the log is `followed`
    and no trial is under way.
    """

    __slots__ = ("first", "followed", "keys", "positions", "trim_at", "trimmed_to")

    def __init__(self) -> None:
        self.keys: list[Key] = []
        self.followed = False
        self.first = 0
        self.positions: WeakKeyDictionary[Cursor, int] = WeakKeyDictionary()
        self.trim_at = _TRIM_EVERY
        self.trimmed_to = 0
        """Where it ended when it was last trimmed."""

    def add(self, key: Key) -> None:
        if self.followed:
            self.keys.append(key)

    @property
    def end(self) -> int:
        return self.first + len(self.keys)


class Cursor:
    """One reader's place in some topics. Dropping it is all that it takes to stop reading."""

    def __init__(self, logs: dict[str, Log], receive: Callable[[], None]) -> None:
        self._logs, self._receive = logs, receive
        for log in logs.values():
            log.positions[self] = log.end
            log.followed = True

    def take(self) -> dict[str, list[Key]] | None:
        """The keys since the last call, perhaps repeated, for each topic that has any.

        None if the reader fell too far behind, and must take everything to have changed.
        """
        self._receive()
        changed, lost = {}, False
        for topic, log in self._logs.items():
            position, end = log.positions[self], log.end
            if position != end:
                lost = lost or position < log.first
                changed[topic] = log.keys[position - log.first :]
                log.positions[self] = end
        return None if lost else changed


class ChangeRecord:
    def __init__(self, trail: Trail) -> None:
        self._trail = trail
        self._logs: dict[str, Log] = defaultdict(Log)
        self._posted: dict[tuple[str, Key], None] = {}
        self._posting = Lock()

    def cursor(self, topics: Iterable[str]) -> Cursor:
        return Cursor({topic: self._logs[topic] for topic in topics}, self.receive)

    @property
    def topics(self) -> list[str]:
        """All that have been followed or written to."""
        return list(self._logs)

    def log(self, topic: str) -> Log:
        return self._logs[topic]

    def note(self, topic: str, *key: Hashable) -> None:
        if not self._trail.trials:
            log = self._logs[topic]
            log.add(key)
            self._trail.on_undo(log.add, key)

    def post(self, topic: str, key: Key, broader: str) -> None:
        """Notes a change outside the state, when a reader next looks. Any thread may call it.

        If too many are waiting, it is noted with no key under the `broader` topic.
        """
        with self._posting:
            self._posted[(topic, key) if len(self._posted) < _MOST_POSTED else (broader, ())] = None

    def receive(self) -> None:
        if self._posted and not self._trail.trials:
            with self._posting:
                posted, self._posted = self._posted, {}
            for topic, key in posted:
                self.note(topic, *key)

    def trim(self, most: int) -> None:
        """Drops the keys that have been read, and gives up on a reader more than `most` behind.

        The work goes by what is new since the last call, so a long backlog takes several calls.
        """
        for log in self._logs.values():
            if len(log.keys) > log.trim_at:
                end = log.end
                wanted = [p for p in log.positions.values() if p >= max(log.first, end - most)]
                unwanted = min(wanted, default=end) - log.first
                count = min(unwanted, _TRIM_AT_ONCE + end - log.trimmed_to)
                del log.keys[:count]
                log.first, log.trimmed_to = log.first + count, end
                log.trim_at = len(log.keys) + _TRIM_EVERY if count == unwanted else 0
                log.followed = bool(log.positions)
