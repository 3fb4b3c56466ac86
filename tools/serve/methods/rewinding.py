"""Rewinding and forking."""

import msgspec

from folkways.engine.errors import InputError
from folkways.engine.logic import Primitives
from folkways.tools.loading import agreeing_by
from folkways.tools.serve.hosting import Client, Hosted
from folkways.tools.serve.table import find_method, method
from folkways.tools.serve.wire.social import Call, Opened
from folkways.tools.serve.wire.values import Json

_LASTING = frozenset(
    {"close", "save", "fork", "use_language", "add", "rename", "subscribe", "unsubscribe"}
    | {"checkpoint", "rollback", "release", "supposing"}
)
"""Methods that do something which the end of `supposing` would not take back."""


@method("checkpoint")
def checkpoint(client: Client, world: Hosted) -> str:
    """Marks this moment, and returns its handle. Memory grows until it is released."""
    return world.guest(client).keep("checkpoint", world.society.checkpoint())


@method("rollback")
def rollback(client: Client, world: Hosted, checkpoint: str) -> None:
    """Undoes everything since a checkpoint. It stays open, and later ones go stale."""
    world.society.rollback(world.guest(client).find("checkpoint", checkpoint))
    world.codec.people.clear()


@method("release")
def release(client: Client, world: Hosted, checkpoint: str) -> None:
    """Gives up a checkpoint, and keeps what has happened since."""
    world.society.release(world.guest(client).drop("checkpoint", checkpoint))


@method("supposing")
def supposing(client: Client, world: Hosted, calls: list[Call]) -> list[Json]:
    """Makes calls and takes them back, with no news. Returns their results, or the first error.

    calls: Any that take a `world`, but for those whose work would outlast it, such as `save`.
    """
    methods = [find_method(each.method) for each in calls]
    for each, call in zip(methods, calls, strict=True):
        if each.name in _LASTING or not each.takes_world:
            raise InputError(f"`{each.name}` cannot be called inside `supposing`")
        if call.params.setdefault("world", world.handle) != world.handle:
            raise InputError("the calls inside `supposing` must all be on its own world")
    results, people = [], world.codec.people
    try:
        with world.society.supposing():
            for each, call in zip(methods, calls, strict=True):
                results.append(each.call(client, msgspec.json.encode(call.params)))
                people.clear()
    finally:
        people.clear()
    return results


@method("fork")
def fork(
    client: Client,
    world: Hosted,
    rules: list[str] | None = None,
    mods: list[str] | None = None,
    backend: str | None = None,
    budget: int | None = None,
    lose_state: bool = False,
) -> Opened:
    """An independent twin with the same future, whose people have the same ids."""
    server, names = client.server, dict(world.codec.names)
    with agreeing_by('"lose_state": true'):
        twin = world.society.fork(
            primitives=None if world.is_town else Primitives(label=names.get),
            rules=server.all_inside(rules),
            mods=server.all_inside(mods),
            backend=backend,
            budget=budget,
            lose_state=lose_state,
        )
    return server.host(twin, names)
