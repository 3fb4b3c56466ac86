"""Queries, explanations and watches."""

from collections.abc import Callable
from typing import Any

from folkways.tools.serve.faults import Fault
from folkways.tools.serve.hosting import Client, Hosted
from folkways.tools.serve.table import method
from folkways.tools.serve.wire.errors import Code
from folkways.tools.serve.wire.social import Difference, Explanation, Step
from folkways.tools.serve.wire.values import Person, Row


@method("query")
def query(
    world: Hosted, goal: str, given: Row | None = None, according_to: Person | None = None
) -> list[Row]:
    """The distinct answers, each with a value for every free variable."""
    rows = _ask(world, world.society.query, goal, given, according_to)
    return world.codec.rows(rows, goal, given or ())


@method("why")
def why(
    world: Hosted,
    goal: str,
    given: Row | None = None,
    according_to: Person | None = None,
    full: bool = False,
) -> Explanation:
    """A proof of the goal."""
    return _explained(world, _ask(world, world.society.why, goal, given, according_to), full)


@method("why_not")
def why_not(
    world: Hosted,
    goal: str,
    given: Row | None = None,
    according_to: Person | None = None,
    full: bool = False,
) -> Explanation:
    """The nearest misses of the goal, with the values that stopped them."""
    return _explained(world, _ask(world, world.society.why_not, goal, given, according_to), full)


@method("prepare")
def prepare(client: Client, world: Hosted, goal: str, given: list[str] | None = None) -> str:
    """Compiles a query now, so that no frame has to. Returns its handle.

    given: The names of the variables that each run will give.
    """
    prepared = world.society.rules.prepare(goal, given or ())
    world.codec.prepare(goal, given or ())
    return world.guest(client).keep("query", (prepared, goal))


@method("prepared.run")
def run_prepared(client: Client, world: Hosted, query: str, given: Row | None = None) -> list[Row]:
    """The answers to a prepared query."""
    prepared, goal = world.guest(client).find("query", query)
    return world.codec.rows(prepared(**world.codec.read_given(goal, given)), goal, given or ())


@method("prepared.close")
def close_prepared(client: Client, world: Hosted, query: str) -> None:
    """Drops a prepared query. While it is kept, rules that cannot answer it are refused."""
    world.guest(client).drop("query", query)


@method("watch")
def watch(
    client: Client,
    world: Hosted,
    goal: str,
    given: Row | None = None,
    according_to: Person | None = None,
) -> str:
    """Starts a standing query, which asks again only about what has changed. Returns its handle."""
    started = _ask(world, world.society.watch, goal, given, according_to)
    return world.guest(client).keep("watch", (started, [*(given or ())]))


@method("watch.rows")
def watch_rows(client: Client, world: Hosted, watch: str) -> list[Row]:
    """What `query` would give now, in no fixed order."""
    found, given = world.guest(client).find("watch", watch)
    return world.codec.rows(found.rows, found.goal, given)


@method("watch.changes")
def watch_changes(client: Client, world: Hosted, watch: str) -> Difference:
    """The rows added and removed since the last call, or since the watch began."""
    found, given = world.guest(client).find("watch", watch)
    (added, removed), rows = found.changes(), world.codec.rows
    return Difference(rows(added, found.goal, given), rows(removed, found.goal, given, past=True))


@method("watch.close")
def close_watch(client: Client, world: Hosted, watch: str) -> None:
    """Ends a watch."""
    world.guest(client).drop("watch", watch)


def _ask(
    world: Hosted,
    ask: Callable[..., Any],
    goal: str,
    given: Row | None,
    according_to: Person | None,
) -> Any:
    if given and "according_to" in given:
        raise Fault(Code.params, "`according_to` goes beside `given`, and not inside it")
    return ask(goal, according_to=world.person(according_to), **world.codec.read_given(goal, given))


def _explained(world: Hosted, found: Any, full: bool) -> Explanation:
    codec, plain = world.codec, found.as_json()
    steps = [
        Step(**fields, args=codec.value(step.args), bindings=codec.values(step.bindings.items()))
        for step, fields in zip(found.walk(), plain["steps"], strict=True)
    ]
    return Explanation(
        goal=found.goal,
        holds=found.holds,
        answers=found.answers,
        bindings=codec.values(found.bindings.items()),
        text=found.text(full),
        tooltip=found.tooltip(),
        says=found.tooltip(in_character=True),
        hints=plain["hints"],
        roots=plain["roots"],
        steps=steps,
    )
