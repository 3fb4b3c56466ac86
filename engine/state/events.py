"""Events: what was done, by whom and to whom, kept for as long as anything refers to them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from operator import itemgetter, setitem
from typing import Any, Generic, NamedTuple

from folkways.engine.generics import MaybeNone, P_co
from folkways.engine.schema import NOBODY
from folkways.engine.state import paging
from folkways.engine.state.changes import ChangeRecord
from folkways.engine.state.person import Removed
from folkways.engine.state.secrets import Secret
from folkways.engine.state.trail import Trail

MAX_CHAIN = 2000
"""The most follow-ups that can come of one event, however they branch."""

Details = tuple[tuple[str, Hashable], ...]

_BY_ID = itemgetter(0)


class Plan(NamedTuple, Generic[P_co]):
    """An event that is yet to happen."""

    action: str
    actor: P_co
    target: P_co | MaybeNone = None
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


class Event(NamedTuple, Generic[P_co]):
    """Something that happened. Rules know it by its `id`. One from a trigger may have no actor."""

    id: int
    action: str
    actor: P_co
    target: P_co | MaybeNone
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
        self.events: paging.ById[Event] = paging.ById()
        self.rows: paging.ById[tuple[str, Any, Any, int]] = paging.ById()
        """Action, actor, target and day, as rules see them."""
        self.by_actor: dict[Hashable, dict[int, tuple[int, str, Any, int]]] = defaultdict(dict)
        self.by_target: dict[Hashable, dict[int, tuple[int, str, Any, int]]] = defaultdict(dict)
        self.secrets: dict[int, Secret] = {}
        """The events that are known only to those who believe them, in no fixed order."""
        self.causes: dict[int, tuple[int, ...]] = {}
        """For an event that is not in the chronicle: the nearest entries that led to it, if any."""
        self.next_id = 1
        self.remembered_from = 1
        """The oldest id that recent memory still holds."""
        self.holds: paging.ById[int] = paging.ById()
        self._large_at = paging.LARGE
        """The first id at which the tables could be large enough to divide."""
        self._by_detail: dict[tuple[str, Hashable], set[int]] | None = None
        self.put_off: list[int] | None = None
        """The last holds that are still to be dropped. None unless forgetting is put off."""
        self._trail = trail
        self._changed = changes.log("event")

    def fill(self, events: Iterable[Event], next_id: int, remembered_from: int) -> None:
        """Sets up the log of a society that is being loaded or forked, the oldest event first.

        The tables stay undivided, and so quicker, until `divide_if_large` is called.
        """
        holds, self._large_at = self.holds, next_id
        for event in events:
            self.show(event)
            holds[event.id] = 1 if event.id >= remembered_from else 0
            if event.cause is not None:
                holds[event.cause] += 1
        self.next_id, self.remembered_from = next_id, remembered_from

    def in_order(self) -> list[Event]:
        return sorted(self.events.whole().values(), key=_BY_ID)

    def divide_if_large(self, number: int) -> None:
        """Puts the tables in pages if they need it. `number` is the next event's."""
        room = paging.LARGE - len(self.events)
        self._large_at = number + (room if room > 0 else paging.LARGE)
        if room <= 0:
            for table in (self.events, self.rows, self.holds):
                table.divide(number)

    def show(self, event: Event) -> None:
        """Lets the rules see the latest event. Then `record` or `withdraw` it, before all else."""
        number, action, actor, target, day, details, _ = event
        if number >= self._large_at:
            self.divide_if_large(number)
        self.events[number], self.next_id = event, number + 1
        if details:
            self._index_details(event)
        if actor is None:
            actor = NOBODY
        if target is None:
            target = NOBODY
        if type(actor) is Removed or type(target) is Removed:
            return
        self.rows[number] = (action, actor, target, day)
        self.by_actor[actor][number] = (number, action, target, day)
        self.by_target[target][number] = (number, action, actor, day)

    def withdraw(self, number: int) -> None:
        """Takes back an event that was shown, and not recorded."""
        self._delete(number)
        self.next_id = number

    def record(self, event: Event) -> None:
        """Keeps the latest event, held by recent memory. It may have been shown already."""
        number, trail = event.id, self._trail
        if self.events.get(number) is not event:
            self.show(event)
        self.holds[number] = 1
        if trail.log is not None:
            trail.log.append((self._unrecord, (number,)))
        if self._changed.followed:
            self._note(number)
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
        trail = self._trail
        if not trail.trials:
            if trail.log is not None:
                trail.log.append((setitem, (self.holds, number, self.holds[number])))
            self.holds[number] += 1

    def release_each(self, numbers: Iterable[int]) -> None:
        holds, plain = self.holds, self._trail.log is None
        for number in numbers:
            if plain and (count := holds[number]) > 1:
                holds[number] = count - 1
            else:
                self.release(number)

    def release(self, number: int | None) -> None:
        """Drops one hold. An event that nothing holds is forgotten, and lets go of its cause."""
        holds, trail = self.holds, self._trail
        while number is not None and not trail.trials:
            count = holds[number]
            if count == 1 and self.put_off is not None:
                self.put_off.append(number)
                return
            if trail.log is not None:
                trail.log.append((setitem, (holds, number, count)))
            if count > 1:
                holds[number] = count - 1
                return
            del holds[number]
            if number in self.secrets:
                trail.pop(self.secrets, number)
            if number in self.causes:
                trail.pop(self.causes, number)
            if self._changed.followed:
                self._note(number)
            event = self._delete(number)
            if trail.log is not None:
                trail.log.append((self._put_back, (event,)))
            number = event.cause

    def put_off_forgetting(self) -> None:
        """Until `resume_forgetting`: one effect may take up an event that another lets go."""
        self.put_off = self.put_off or []

    def resume_forgetting(self) -> None:
        put_off, self.put_off = self.put_off, None
        for number in put_off or ():
            self.release(number)

    def rewrite(self, event: Event) -> None:
        """Puts an event in the place of the one with its id."""
        old = self.events[event.id]
        self._trail.on_undo(self._swap, old)
        self._swap(event)

    def index_details(self) -> Mapping[tuple[str, Hashable], set[int]]:
        """The ids of the events that have each detail. It is kept from the first call on."""
        if self._by_detail is None:
            self._by_detail = {}
            for event in self.events.values():
                self._index_details(event)
        return self._by_detail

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
        self.release_each(range(first, first + count))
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

    def _note(self, number: int) -> None:
        if self._changed.followed and not self._trail.trials and (row := self.rows.get(number)):
            self._changed.keys.append((number, row[0], row[1], row[2]))

    def _delete(self, number: int) -> Event:
        event, row = self.events.pop(number), self.rows.pop(number, None)
        if event.details:
            self._unindex_details(event)
        if row is not None:
            done, suffered = self.by_actor[row[1]], self.by_target[row[2]]
            del done[number], suffered[number]
            if not done:
                del self.by_actor[row[1]]
            if not suffered:
                del self.by_target[row[2]]
        return event

    def _unrecord(self, number: int) -> None:
        self._note(number)
        self.withdraw(number)
        del self.holds[number]

    def _put_back(self, event: Event) -> None:
        next_id = self.next_id
        self.show(event)
        self.next_id = next_id
        self._note(event.id)
        if row := self.rows.get(event.id):
            self._trail.sort_later(self.by_actor[row[1]], _BY_ID)
            self._trail.sort_later(self.by_target[row[2]], _BY_ID)

    def _note_all_blamed(self, number: int) -> None:
        for each in self.secrets[number].learnings if number in self.secrets else ():
            self.note_blamed(number, each.culprit)

    def _swap(self, event: Event) -> None:
        if self.events[event.id][:4] != event[:4]:
            self._note_all_blamed(event.id)
            self._note(event.id)
            self._delete(event.id)
            self._put_back(event)
            self._note_all_blamed(event.id)
        else:
            self._unindex_details(self.events[event.id])
            self._index_details(event)
            self.events[event.id] = event
            if row := self.rows.get(event.id):
                self._changed.keys.append((event.id, *row[:3]))
