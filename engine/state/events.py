"""Events: what was done, by whom and to whom, kept for as long as anything refers to them."""

from collections.abc import Hashable, Iterable
from operator import itemgetter
from typing import Any, NamedTuple

from folkways.engine.schema import NOBODY
from folkways.engine.state.changes import ChangeRecord
from folkways.engine.state.person import Removed
from folkways.engine.state.secrets import Secret
from folkways.engine.state.trail import Trail

MAX_CHAIN = 2000
"""The most follow-ups that can come of one event, however they branch."""

Details = tuple[tuple[str, Hashable], ...]

_BY_ID = itemgetter(0)


class Plan(NamedTuple):
    """An event that is yet to happen."""

    action: str
    actor: Any
    target: Any = None
    details: Details = ()
    cause: int | None = None
    """The id of the event that it follows from."""
    by_game: bool = False
    """Whether the game asked for it, rather than a rule."""
    allowance: int = MAX_CHAIN
    """Its share of the follow-ups left to its chain."""
    announces: bool = False
    """Whether it tells of something that has already happened, and so cannot be prevented."""
    posthumous: bool = False
    """Whether it was planned for an actor who was dead by then, as a funeral is."""
    grounds: tuple[int, ...] = ()
    """The entries of the chronicle that lie behind the want or the trigger that it came of."""

    @classmethod
    def announcing(cls, action: str, actor: Any, target: Any, cause: int | None) -> "Plan":
        """An event that tells the rules what has just happened."""
        details = () if cause is None else (("cause", cause),)
        return cls(action, actor, target, details, cause, announces=True)


class Event(NamedTuple):
    """Something that happened. Rules know it by its `id`. One from a trigger may have no actor."""

    id: int
    action: str
    actor: Any
    target: Any
    day: int
    details: Details
    cause: int | None
    """The id of the event that it follows from."""

    def detail(self, key: str, default: Any = None) -> Any:
        return dict(self.details).get(key, default)


class EventLog:
    """Each event is counted as held by its history elements, its follow-ups and recent memory.

    `events` and `rows` are in no fixed order, so sort their keys. The two indexes are by id.
    An event by or to someone who has been removed is in `events` alone, so rules do not see it.
    """

    def __init__(self, trail: Trail, changes: ChangeRecord) -> None:
        self.events: dict[int, Event] = {}
        self.rows: dict[int, tuple[str, Any, Any, int]] = {}
        """Action, actor, target and day, as rules see them."""
        self.by_actor: dict[Hashable, dict[int, tuple[int, str, Any, int]]] = {}
        self.by_target: dict[Hashable, dict[int, tuple[int, str, Any, int]]] = {}
        self.secrets: dict[int, Secret] = {}
        """The events that are known only to those who believe them, in no fixed order."""
        self.causes: dict[int, tuple[int, ...]] = {}
        """For an event that is not in the chronicle: the nearest entries that led to it, if any."""
        self.next_id = 1
        self.remembered_from = 1
        """The oldest id that recent memory still holds."""
        self.holds: dict[int, int] = {}
        self._by_detail: dict[tuple[str, Hashable], set[int]] | None = None
        self._put_off: list[int] | None = None
        self._trail = trail
        self._changed = changes.log("event")

    def fill(self, events: Iterable[Event], next_id: int, remembered_from: int) -> None:
        """Sets up the log of a society that is being loaded or forked, the oldest event first."""
        for event in events:
            self.record(event)
            self.holds[event.id] -= event.id < remembered_from
        self.next_id, self.remembered_from = next_id, remembered_from

    def record(self, event: Event) -> None:
        """Adds the latest event, held by recent memory."""
        self._insert(event)
        self.holds[event.id] = 1
        self.next_id = event.id + 1
        if (log := self._trail.log) is not None:
            log.append((self._unrecord, (event.id,)))
        if event.cause is not None:
            self.hold(event.cause)

    def hide(self, number: int) -> None:
        """Makes the event that has just been recorded a secret."""
        self._trail.put(self.secrets, number, Secret())

    def note_blamed(self, number: int, culprit: Any) -> None:
        """Tells the readers of events that someone has begun, or ceased, to see this culprit."""
        if self._changed.followed and not self._trail.trials and (row := self.rows.get(number)):
            self._changed.keys.append((number, row[0], culprit, row[2]))

    def hold(self, number: int) -> None:
        """On trial no event is forgotten, so holds are not counted."""
        if self._trail.trials:
            return
        holds = self.holds
        if (log := self._trail.log) is not None:
            log.append((holds.__setitem__, (number, holds[number])))
        holds[number] += 1

    def release(self, number: int | None) -> None:
        """Drops one hold. An event that nothing holds is forgotten, and lets go of its cause."""
        holds, log = self.holds, self._trail.log
        while number is not None and not self._trail.trials:
            if self._put_off is not None and holds[number] == 1:
                self._put_off.append(number)
                return
            if log is not None:
                log.append((holds.__setitem__, (number, holds[number])))
            holds[number] -= 1
            if holds[number]:
                return
            del holds[number]
            if number in self.secrets:
                self._trail.pop(self.secrets, number)
            if number in self.causes:
                self._trail.pop(self.causes, number)
            event = self._delete(number)
            if log is not None:
                log.append((self._put_back, (event,)))
            number = event.cause

    def put_off_forgetting(self) -> None:
        """Until `resume_forgetting`: one effect may take up an event that another lets go."""
        self._put_off = self._put_off or []

    def resume_forgetting(self) -> None:
        put_off, self._put_off = self._put_off, None
        for number in put_off or ():
            self.release(number)

    def rewrite(self, event: Event) -> None:
        """Puts an event in the place of the one with its id."""
        old = self.events[event.id]
        self._trail.on_undo(self._swap, old)
        self._swap(event)

    def with_detail(self, key: str, value: Hashable) -> list[int]:
        """The ids of the events that have this detail, in order. The first call makes an index."""
        if self._by_detail is None:
            self._by_detail = {}
            for event in self.events.values():
                self._index_details(event)
        return sorted(self._by_detail.get((key, value), ()))

    def count_old(self, before: int, most: int) -> int:
        """How many events from before that day recent memory still holds, up to `most`."""
        first = self.remembered_from
        for number in range(first, min(self.next_id, first + most)):
            if self.events[number].day >= before:
                return number - first
        return min(self.next_id - first, most)

    def release_oldest(self, count: int) -> None:
        """Takes that many events out of recent memory."""
        first = self.remembered_from
        for number in range(first, first + count):
            self.release(number)
        self._trail.assign(self, "remembered_from", first + count)

    def _index_details(self, event: Event) -> None:
        if self._by_detail is not None:
            for detail in event.details:
                self._by_detail.setdefault(detail, set()).add(event.id)

    def _unindex_details(self, event: Event) -> None:
        if self._by_detail is not None:
            for detail in {*event.details}:
                self._by_detail[detail].remove(event.id)
                if not self._by_detail[detail]:
                    del self._by_detail[detail]

    def _insert(self, event: Event) -> None:
        number, action, actor, target, day, details, _ = event
        self.events[number] = event
        if details:
            self._index_details(event)
        if actor is None:
            actor = NOBODY
        if target is None:
            target = NOBODY
        if type(actor) is Removed or type(target) is Removed:
            return
        self.rows[number] = (action, actor, target, day)
        self.by_actor.setdefault(actor, {})[number] = (number, action, target, day)
        self.by_target.setdefault(target, {})[number] = (number, action, actor, day)
        if self._changed.followed and not self._trail.trials:
            self._changed.keys.append((number, action, actor, target))

    def _delete(self, number: int) -> Event:
        if self._by_detail:
            self._unindex_details(self.events[number])
        if number not in self.rows:
            return self.events.pop(number)
        action, actor, target, _ = self.rows.pop(number)
        done, suffered = self.by_actor[actor], self.by_target[target]
        del done[number], suffered[number]
        if not done:
            del self.by_actor[actor]
        if not suffered:
            del self.by_target[target]
        if self._changed.followed and not self._trail.trials:
            self._changed.keys.append((number, action, actor, target))
        return self.events.pop(number)

    def _unrecord(self, number: int) -> None:
        self._delete(number)
        del self.holds[number]
        self.next_id = number

    def _put_back(self, event: Event) -> None:
        self._insert(event)
        if row := self.rows.get(event.id):
            self._trail.sort_later(self.by_actor[row[1]], _BY_ID)
            self._trail.sort_later(self.by_target[row[2]], _BY_ID)

    def _note_all_blamed(self, number: int) -> None:
        for each in self.secrets[number].learnings if number in self.secrets else ():
            self.note_blamed(number, each.culprit)

    def _swap(self, event: Event) -> None:
        if self.events[event.id][:4] != event[:4]:
            self._note_all_blamed(event.id)
            self._delete(event.id)
            self._put_back(event)
            self._note_all_blamed(event.id)
        else:
            self._unindex_details(self.events[event.id])
            self._index_details(event)
            self.events[event.id] = event
            if row := self.rows.get(event.id):
                self._changed.keys.append((event.id, *row[:3]))
