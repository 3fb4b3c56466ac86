"""Primitives over events and the calendar."""

from collections.abc import Iterable
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.state.person import Removed
from folkways.engine.state.store import State

_NONE: dict[int, tuple[int, str, Any, int]] = {}


def add_events(standard: Primitives, state: State) -> None:
    log = state.events
    rows, by_actor, by_target = log.rows, log.by_actor.get, log.by_target.get

    @standard.predicate("-----", sentence="day {4}: {1}, by {2} to {3}")
    def event() -> Iterable[Any]:
        return [(number, *row) for number, row in sorted(rows.items())]

    standard.predicate("+----", name="event", single=True)(rows.get)

    @standard.predicate("--+--", name="event")
    def events_by(actor: Any) -> Iterable[Any]:
        return by_actor(actor, _NONE).values()

    @standard.predicate("---+-", name="event")
    def events_against(target: Any) -> Iterable[Any]:
        return by_target(target, _NONE).values()

    @standard.predicate("+--", sentence="the {1} of event {0} is {2}")
    def detail(number: Any) -> Iterable[Any]:
        found = log.events.get(number)
        details = found.details if found and number in rows else ()
        return [each for each in details if type(each[1]) is not Removed] if details else ()

    @standard.predicate("---", name="detail")
    def all_details() -> Iterable[Any]:
        return [(number, *pair) for number in sorted(rows) for pair in detail(number)]

    @standard.predicate("---", sentence="{1}, by {0} to {2}")
    def did() -> Iterable[Any]:
        return [(actor, action, target) for _, action, actor, target, _ in event()]

    @standard.predicate("+--", name="did")
    def deeds_by(actor: Any) -> Iterable[Any]:
        return [row[1:3] for row in by_actor(actor, _NONE).values()]

    @standard.predicate("--+", name="did")
    def deeds_against(target: Any) -> Iterable[Any]:
        return [(actor, action) for _, action, actor, _ in by_target(target, _NONE).values()]

    @standard.predicate("-", single=True, sentence="it is day {0}")
    def today() -> int:
        return state.day
