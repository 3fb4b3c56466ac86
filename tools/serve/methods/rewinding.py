"""Rewinding and forking."""

from functools import partial

import msgspec

from folkways.engine.errors import InputError
from folkways.engine.logic import Primitives
from folkways.tools.serve import limits
from folkways.tools.serve.codec import encode
from folkways.tools.serve.faults import Fault
from folkways.tools.serve.hosting import Client, Hosted
from folkways.tools.serve.table import find_method, method
from folkways.tools.serve.wire.errors import Code
from folkways.tools.serve.wire.social import Call, Opened
from folkways.tools.serve.wire.values import Json

_LASTING = frozenset(
    {"close", "save", "fork", "use_language", "add", "rename", "subscribe", "unsubscribe"}
    | {"checkpoint", "rollback", "release", "supposing"}
    | {"prepare", "prepared.close", "watch", "watch.close"}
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
    if len(calls) > limits.BATCH_CALLS:
        raise Fault(Code.limit, f"`supposing` takes at most {limits.BATCH_CALLS:,} calls")
    methods = [find_method(each.method) for each in calls]
    for each, call in zip(methods, calls, strict=True):
        if each.name in _LASTING or not each.takes_world:
            raise InputError(f"`{each.name}` cannot be called inside `supposing`")
        if call.params.setdefault("world", world.handle) != world.handle:
            raise InputError("the calls inside `supposing` must all be on its own world")
    results, size, people = [], 0, world.codec.people
    try:
        with world.society.supposing():
            for each, call in zip(methods, calls, strict=True):
                result = encode(each.call(client, encode(call.params)))
                if (size := size + len(result)) > limits.UNREAD_BYTES:
                    raise Fault(
                        Code.limit, f"the results pass the limit of {limits.UNREAD_BYTES:,} bytes"
                    )
                results.append(msgspec.Raw(result))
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
    make = partial(
        world.society.fork,
        primitives=None if world.is_town else Primitives(label=names.get),
        rules=server.all_inside(rules),
        mods=server.all_inside(mods),
        backend=backend,
        budget=budget,
        lose_state=lose_state,
    )
    return server.host(make, names)
