"""Where a row or a valence came from, and what became of a row, as the entries of an account."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import pairwise
from typing import Any, Literal

from folkways.engine.logic.accounts import Entry, Mention, Words
from folkways.engine.logic.effects import BELIEFS, FOREVER
from folkways.engine.schema import NOBODY
from folkways.engine.state.contributions import Contribution, Ending, Row, Source
from folkways.engine.state.events import Event
from folkways.engine.state.history import Reaction
from folkways.engine.state.perception import Perception
from folkways.engine.state.store import State
from folkways.engine.state.table import Table

_ENDINGS_LISTED = 3
_UNKNOWN = "something unknown"


def deed(action: str, actor: Any, target: Any) -> Words:
    """An event as an act is typed: `arrest(Doyle, Sal)`, `release(nobody, Sal)` or just `bells`."""
    who = NOBODY if actor is None else Mention(actor, True)
    if target is None:
        return (action,) if actor is None else (f"{action}(", who, ")")
    return f"{action}(", who, ", ", Mention(target, True), ")"


def time_left(days: int | None) -> str:
    return "for good" if days is None else f"{days:,} day{'s' * (days != 1)} left"


class Accounts:
    """From someone's viewpoint, an account gives away no more of a secret than they believe."""

    def __init__(self, state: State) -> None:
        self._state, self._perception = state, Perception(state)

    def of_row(self, table: Table, row: Row) -> Iterator[Entry]:
        """What started it, each addition with the largest first, and then what it covers."""
        key, shape = row[: table.shape.keys], table.shape
        cell = table.cells.get(key)
        if cell is None:
            if shape.default is not None:
                yield Entry("cause", ("the default",))
                yield from self.of_absence(table, dict(enumerate(key)))
            return
        if cell.row != row:
            return
        if not cell.layers:
            base = shape.default or 0
            yield Entry("cause", (Mention(base), " by default"), amount=base)
        elif cell.additions:
            top = cell.layers[-1]
            yield replace(self._started("cause", top, Mention(top.value), ", "), amount=top.value)
        else:
            yield self._started("cause", cell.layers[-1])
        yield from self._tellers(table, row)
        yield from map(self._added, sorted(cell.additions, key=lambda each: -abs(each.value)))
        for each in reversed(cell.layers[:-1]):
            if shape.valued:
                value = Mention(each.value, shape.kinds[-1] == "person")
                yield self._started("past", each, "covers ", value, ", ")
        if table is self._state.facts.roles and (own := self._state.facts.own_roles.cells.get(key)):
            yield Entry("past", ("covers their own role, ", Mention(own.row[-1])))

    def of_held(self, table: Table, row: Row) -> Iterator[Entry]:
        """The contribution behind a row of `#held`, which ends with its event and its days left."""
        stored, (event, days) = row[:-2], row[-2:]
        wanted = event if type(event) is int else None
        if days == 0:
            for ending in table.contents().run_out:
                if (ending.row, ending.started.source.event) == (stored, wanted):
                    yield replace(self._ended(ending), kind="cause")
            return
        cell, expires = table.cells[stored[: table.shape.keys]], self._expiry(days)
        for each in (*cell.layers[-1:], *cell.additions):
            if (each.source.event, each.expires) == (wanted, expires):
                is_layer = any(each is layer for layer in cell.layers)
                yield self._started("cause", each) if is_layer else self._added(each)
        yield from self._tellers(table, stored)

    def of_absence(self, table: Table, given: Mapping[int, Any]) -> Iterator[Entry]:
        """How the latest few rows with these values ended, unless they have since been replaced."""
        keys, arity = table.shape.keys, len(table.shape.kinds)
        given = {place: value for place, value in given.items() if place < arity}

        def fits(ending: Ending) -> bool:
            cell = table.cells.get(ending.row[:keys])
            stale = cell is not None and (
                cell.row == ending.row
                or any(each.source.day > ending.day for each in (*cell.layers, *cell.additions))
            )
            return not stale and all(ending.row[place] == value for place, value in given.items())

        if all(place in given for place in range(keys)):
            found = table.endings.get(tuple([given[place] for place in range(keys)]))
            endings = [found] if found and fits(found) else []
        else:
            fitting = filter(fits, table.endings.values())
            endings = nlargest(_ENDINGS_LISTED, fitting, key=lambda each: (each.day, each.serial))
        for each in endings:
            yield replace(self._ended(each), about=None if len(given) == arity else each.row)

    def of_history(self, history: Sequence[Reaction]) -> Iterator[Entry]:
        """The largest first."""
        for each in sorted(history, key=lambda each: -abs(each.delta)):
            event, days = each.event, self._days_left(each.expires)
            number, own = event.id if event else None, each.who == self._state.viewpoint.person
            origin = (" from ", *self._dated(event)) if event else ()
            words = (f"{each.delta:+g}", *origin, f", {time_left(days)}")
            reason = each.reason if own or self._is_plain(number) else ""
            yield Entry("history", words, "", reason, each.delta, number, days)

    def _tellers(self, table: Table, row: Row) -> Iterator[Entry]:
        """For a belief: how each teller came by theirs, back to whoever began the story."""
        traced = table.name == BELIEFS and self._state.viewpoint.person is None
        secret = self._state.events.secrets.get(row[1]) if traced else None
        for later, each in pairwise(secret.trace(row[0]) if secret else ()):
            culprit: Words = (Mention(each.culprit, True),)
            how: Words
            if each.event == row[1]:
                how = ("did it",) if each.who == each.culprit else ("saw ", *culprit, " do it")
                if each.culprit == NOBODY:
                    how = ("learned of it, but not who did it,",)
            else:
                how = ("blamed ", *culprit, f" after {each.action or 'a change by the game'}")
            words = (Mention(later.who, True), " had it from ", Mention(each.who, True), ", who ")
            yield Entry("cause", (*words, *how, f" on day {each.day:,}"), event=each.event)

    def _started(
        self, kind: Literal["cause", "past"], each: Contribution, *lead: str | Mention
    ) -> Entry:
        return self._lasting(kind, (*lead, *self._beginning(each.source)), each)

    def _added(self, each: Contribution) -> Entry:
        words = ("+" * (each.value >= 0), Mention(each.value), " from ", *self._origin(each.source))
        return replace(self._lasting("cause", words, each), amount=each.value)

    def _lasting(self, kind: Literal["cause", "past"], words: Words, each: Contribution) -> Entry:
        source, days = each.source, self._days_left(each.expires)
        if days is not None or source.event is not None or not source.action:
            words = (*words, f", {time_left(days)}")
        return Entry(kind, words, source.rule, self._sentence(source), None, source.event, days)

    def _ended(self, ending: Ending) -> Entry:
        source = ending.ended or ending.started.source
        if ending.ended:
            words = ("ended by ", *self._origin(source))
        else:
            words = (f"ran out on day {ending.day:,}; ", *self._beginning(source))
        return Entry("past", words, source.rule, self._sentence(source), None, source.event, 0)

    def _beginning(self, source: Source) -> Words:
        if source.rule and source.event is None:
            return ("a starting row",)
        return "started by ", *self._origin(source)

    def _origin(self, source: Source) -> Words:
        if source.event is not None:
            event = self._state.events.events.get(source.event)
            # Nothing keeps the event that ended a row, so its people may be forgotten.
            action = source.action if self._is_plain(source.event) else _UNKNOWN
            return self._dated(event) if event else (f"{action} on day {source.day:,}",)
        if source.rule:
            return ("a starting rule",)
        if source.reason:
            return (f"{source.reason}, up to day {source.day:,}",)
        return (f"{source.action or 'the game'} on day {source.day:,}",)

    def _days_left(self, expires: int | None) -> int | None:
        return None if expires is None else expires - self._state.day

    def _expiry(self, days: Any) -> int | None:
        return None if days == FOREVER else self._state.day + days

    def _dated(self, event: Event) -> Words:
        seen = [event] if self._is_plain(event.id) else self._perception.of_events([event])
        return *(deed(*seen[0][1:4]) if seen else (_UNKNOWN,)), f" on day {event.day:,}"

    def _sentence(self, source: Source) -> str:
        if not (source.rule and self._is_plain(source.event)):
            return ""
        return self._state.voice.telling(source.reason, source.event)

    def _is_plain(self, number: int | None) -> bool:
        """Whether the truth about an event can be told: a sentence may name its actor."""
        if number is None or self._state.viewpoint.person is None or not self._state.facts.beliefs:
            return True
        event = self._state.events.events.get(number)
        return event is not None and self._perception.of_events([event]) == [event]
