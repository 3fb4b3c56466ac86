"""What has changed since the last look, so that only stale answers are asked again."""

from collections.abc import Hashable
from typing import Literal

Topic = Literal["relationship", "family", "deed", "person", "role"]
Changes = dict[Topic, dict[tuple[Hashable, ...], None]]


class Journal:
    """Keys are `(who, toward)`, `(parent, child)` or spouses, `(actor, target)` and `(person,)`."""

    __slots__ = ("_changes",)

    def __init__(self) -> None:
        self._changes: Changes = {}

    def watch(self, topics: list[Topic]) -> None:
        """Starts afresh. Topics that nobody watches are not kept."""
        self._changes = {topic: {} for topic in topics}

    def note(self, topic: Topic, key: tuple[Hashable, ...]) -> None:
        keys = self._changes.get(topic)
        if keys is not None:
            keys[key] = None

    def take(self) -> Changes:
        changes = self._changes
        self.watch(list(changes))
        return changes
