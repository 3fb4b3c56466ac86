"""How each secret has spread: who came to blame whom for it, and from whom they had that."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from folkways.engine.state.trail import Trail


class Learning(NamedTuple):
    """On `day`, `who` came to blame `culprit`, through the `event` of that `action`, if any."""

    who: Any
    culprit: Any
    day: int
    event: int | None
    action: str
    teller: int | None
    """The place, among the secret's learnings, of the one that the other party then went by."""


class Secret:
    """It lasts as long as its event, so it still says whom someone blamed after they forget."""

    __slots__ = ("latest", "learnings")

    def __init__(self, learnings: Iterable[Learning] = ()) -> None:
        self.learnings = list(learnings)
        self.latest: dict[Hashable, int] = {e.who: n for n, e in enumerate(self.learnings)}
        """The place of each person's last learning."""

    def add(self, learning: Learning, trail: Trail) -> None:
        trail.put(self.latest, learning.who, len(self.learnings))
        self.learnings.append(learning)
        trail.on_undo(self.learnings.pop)

    def last_blamed(self, who: Hashable) -> Any:
        """None if they have never known of it."""
        return self.learnings[self.latest[who]].culprit if who in self.latest else None

    def ever_blamed(self, who: Hashable) -> list[Any]:
        if who not in self.latest:
            return []
        return list(dict.fromkeys([each.culprit for each in self.learnings if each.who == who]))

    def trace(self, who: Hashable) -> Iterator[Learning]:
        """Their last learning, their teller's, and so on back."""
        place = self.latest.get(who)
        while place is not None:
            yield self.learnings[place]
            place = self.learnings[place].teller

    def with_people(self, convert: Callable[[Any], Any]) -> "Secret":
        return Secret(
            each._replace(who=convert(each.who), culprit=convert(each.culprit))
            for each in self.learnings
        )
