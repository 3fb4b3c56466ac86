"""Primitives over events and the calendar. Events are shown from the state's viewpoint."""

from collections.abc import Iterable
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.state.perception import Listed, Perception
from folkways.engine.state.person import Removed
from folkways.engine.state.store import State

_NONE: dict[int, Listed] = {}


def add_events(standard: Primitives, state: State) -> None:
    log, viewpoint, perception = state.events, state.viewpoint, Perception(state)
    rows, secrets, by_actor, by_target = log.rows, log.secrets, log.by_actor.get, log.by_target.get

    @standard.predicate("-----", sentence="day {4}: {1}, by {2} to {3}")
    def event() -> Iterable[Any]:
        return [(number, *row) for number in sorted(rows) if (row := numbered(number))]

    @standard.predicate("+----", name="event", single=True)
    def numbered(number: Any) -> Any:
        if number in secrets and viewpoint.person is not None:
            return perception.of_secret(number)
        return rows.get(number)

    @standard.predicate("--+--", name="event")
    def events_by(actor: Any) -> Iterable[Any]:
        done = by_actor(actor, _NONE).values()
        return done if viewpoint.person is None else perception.by_actor(actor, done)

    @standard.predicate("---+-", name="event")
    def events_against(target: Any) -> Iterable[Any]:
        suffered = by_target(target, _NONE).values()
        return suffered if viewpoint.person is None else perception.by_target(suffered)

    @standard.predicate("+--", sentence="the {1} of event {0} is {2}")
    def detail(number: Any) -> Iterable[Any]:
        found = log.events.get(number)
        details = found.details if found and found.details and numbered(number) else ()
        return [each for each in details if type(each[1]) is not Removed] if details else ()

    @standard.predicate("---", name="detail")
    def all_details() -> Iterable[Any]:
        return [(number, *pair) for number in sorted(rows) for pair in detail(number)]

    @standard.predicate("---", sentence="{1}, by {0} to {2}")
    def did() -> Iterable[Any]:
        return [(actor, action, target) for _, action, actor, target, _ in event()]

    @standard.predicate("+--", name="did")
    def deeds_by(actor: Any) -> Iterable[Any]:
        return [row[1:3] for row in events_by(actor)]

    @standard.predicate("--+", name="did")
    def deeds_against(target: Any) -> Iterable[Any]:
        return [(actor, action) for _, action, actor, _ in events_against(target)]

    @standard.predicate("-", sentence="event {0} was done in secret")
    def was_secret() -> Iterable[Any]:
        return sorted(secrets.keys() & rows.keys())

    @standard.predicate("+", name="was_secret")
    def is_secret(number: Any) -> bool:
        return number in secrets and number in rows

    @standard.predicate("-", single=True, sentence="it is day {0}")
    def today() -> int:
        return state.day
