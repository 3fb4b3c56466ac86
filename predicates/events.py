"""Primitives over events and the calendar. Events are shown from the state's viewpoint."""

from collections.abc import Iterable
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.state.perception import Listed, Perception
from folkways.engine.state.person import Removed
from folkways.engine.state.store import State
from folkways.predicates.expressions import Expressions

_NONE: dict[int, Listed] = {}


def add_events(standard: Primitives, state: State) -> None:
    log, viewpoint, perception = state.events, state.viewpoint, Perception(state)
    rows, secrets, by_actor, by_target = log.rows, log.secrets, log.by_actor.get, log.by_target.get

    def details_shown(number: int) -> Iterable[Any]:
        details = log.events[number].details if numbered(number) else ()
        return [each for each in details if type(each[1]) is not Removed]

    inline = Expressions(
        standard,
        state=state,
        viewpoint=viewpoint,
        events=log.events,
        rows=rows,
        secrets=secrets,
        of_secret=perception.of_secret,
        details_shown=details_shown,
    )

    @standard.predicate("-----", sentence="day {4}: {1}, by {2} to {3}")
    def event() -> Iterable[Any]:
        return [(number, *row) for number in sorted(rows) if (row := numbered(number))]

    numbered = inline.single(
        "event(+number, -, -, -, -)",
        "of_secret(number) if number in secrets and viewpoint.person is not None "
        "else rows.get(number)",
    )

    @standard.predicate("--+--", name="event")
    def events_by(actor: Any) -> Iterable[Any]:
        done = by_actor(actor, _NONE).values()
        return done if viewpoint.person is None else perception.by_actor(actor, done)

    @standard.predicate("---+-", name="event")
    def events_against(target: Any) -> Iterable[Any]:
        suffered = by_target(target, _NONE).values()
        return suffered if viewpoint.person is None else perception.by_target(suffered)

    detail = inline.add(
        "detail(+number, -, -)",
        "details_shown(number) if number in events and events[number].details else ()",
        "the {1} of event {0} is {2}",
    )

    inline.add(
        "detail(+number, +key, +value)",
        "number in events and events[number].details and (key, value) in details_shown(number)",
    )

    @standard.predicate("-++", name="detail")
    def with_detail(key: Any, value: Any) -> Iterable[Any]:
        return () if type(value) is Removed else [*filter(numbered, log.with_detail(key, value))]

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

    inline.add("was_secret(+number)", "number in secrets and number in rows")
    inline.single("today(-)", "state.day", "it is day {0}")
