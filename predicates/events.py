"""Primitives over events and the calendar. Events are shown from the state's viewpoint."""

from collections.abc import Callable, Iterable
from typing import Any

from folkways.engine.logic import Primitives
from folkways.engine.logic.inline import OnDemand
from folkways.engine.state.perception import Listed, Perception
from folkways.engine.state.person import Removed
from folkways.engine.state.store import State
from folkways.predicates.expressions import Expressions

_NONE: dict[int, Listed] = {}
_FEW_EVENTS = 30


def add_events(standard: Primitives, state: State) -> None:
    log, viewpoint, perception = state.events, state.viewpoint, Perception(state)
    rows, secrets, by_actor, by_target = log.rows, log.secrets, log.by_actor.get, log.by_target.get

    def details_shown(number: int) -> Iterable[Any]:
        details = log.events[number].details if numbered(number) else ()
        for _, value in details:
            if type(value) is Removed:
                return [each for each in details if type(each[1]) is not Removed]
        return details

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

    @standard.predicate("-++--", name="event")
    def such_events_by(action: Any, actor: Any) -> list[Any]:
        seen: Iterable[Listed] = [e for e in by_actor(actor, _NONE).values() if e[1] == action]
        if viewpoint.person is not None:
            seen = perception.by_actor(actor, seen)
        return [(number, target, day) for number, done, target, day in seen if done == action]

    @standard.predicate("-+-+-", name="event")
    def such_events_against(action: Any, target: Any) -> list[Any]:
        found = []
        for each in by_target(target, _NONE).values():
            if each[1] == action and (row := numbered(each[0])):
                found.append((each[0], row[1], row[3]))
        return found

    def start_from_actor(actor: Any, target: Any) -> bool:
        """Secrets are quicker to read from the target, but `nobody` has a whole town's events."""
        suffered = len(by_target(target, _NONE))
        return suffered > _FEW_EVENTS and suffered > len(by_actor(actor, _NONE))

    @standard.predicate("--++-", name="event")
    def events_between(actor: Any, target: Any) -> list[Any]:
        if start_from_actor(actor, target):
            return [(n, action, day) for n, action, to, day in events_by(actor) if to == target]
        return [(n, action, day) for n, action, by, day in events_against(target) if by == actor]

    @standard.predicate("-+++-", name="event")
    def such_events_between(action: Any, actor: Any, target: Any) -> list[Any]:
        if start_from_actor(actor, target):
            return [(n, day) for n, to, day in such_events_by(action, actor) if to == target]
        found = such_events_against(action, target)
        return found and [(n, day) for n, by, day in found if by == actor]

    detail = inline.add(
        "detail(+number, -, -)",
        "details_shown(number) if number in events and events[number].details else ()",
        "the {1} of event {0} is {2}",
    )

    inline.add(
        "detail(+number, +key, +value)",
        "number in events and events[number].details and (key, value) in details_shown(number)",
    )

    def finder() -> Callable[[Any, Any], Iterable[int]]:
        """The index is made as a rule that needs it is compiled, and so not in a frame."""
        index = log.index_details()
        return lambda *detail: [*filter(numbered, sorted(index.get(detail, ())))]

    Expressions(standard, having=OnDemand(finder), Removed=Removed).add(
        "detail(-, +key, +value)", "having(key, value) if type(value) is not Removed else ()"
    )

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

    @standard.predicate("+-+", name="did")
    def deeds_between(actor: Any, target: Any) -> Iterable[Any]:
        return [action for _, action, _ in events_between(actor, target)]

    @standard.predicate("-", sentence="event {0} was done in secret")
    def was_secret() -> Iterable[Any]:
        return sorted(secrets.keys() & rows.keys())

    inline.add("was_secret(+number)", "number in secrets and number in rows")
    inline.single("today(-)", "state.day", "it is day {0}")
