"""The worlds that a server holds, and what each client has going on in them.

A world belongs to the server, and outlasts the client that made it. Subscriptions, watches,
prepared queries and checkpoints belong to a client, and end with its connection.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from threading import RLock
from time import monotonic
from typing import TYPE_CHECKING, Any, Protocol, cast, get_args

import msgspec

from folkways.engine.errors import InputError
from folkways.engine.subscribing import gather
from folkways.tools.serve import limits
from folkways.tools.serve.codec import Codec, Names, encode
from folkways.tools.serve.faults import Fault
from folkways.tools.serve.mirror import mirror_news
from folkways.tools.serve.wire.errors import Code
from folkways.tools.serve.wire.news import News, NewsKind
from folkways.tools.serve.wire.social import Opened

if TYPE_CHECKING:
    from folkways.engine import Day, Society, World

_NEWS_TYPES = [get_args(each.type)[0] for each in msgspec.structs.fields(News)[-len(NewsKind) :]]


class Channel(Protocol):
    """The way back to a client."""

    def send(self, data: bytes) -> None: ...

    def is_full(self) -> bool:
        """Whether the client has left too much unread. A server's only client is waited for."""

    def has_left(self, since: float) -> bool:
        """Whether work that has gone on `since` that `monotonic` time should be given up."""


def notification(method: str, params: object) -> bytes:
    return encode({"jsonrpc": "2.0", "method": method, "params": params}) + b"\n"


class Server:
    def __init__(self, root: Path, token: str | None = None) -> None:
        self.root, self.token = Path(os.path.realpath(root)), token
        self.worlds: dict[str, Hosted] = {}
        self._numbers = count(1)

    def host(self, make: Callable[[], "Society"], names: Names | None = None) -> Opened:
        """Opens the world or society that `make` returns, if there is room for another."""
        if len(self.worlds) >= limits.WORLDS:
            problem = f"{limits.WORLDS} worlds are open, which is the limit"
            raise Fault(Code.limit, f"{problem}; `close` those that are no longer needed")
        society = make()
        handle = f"w{next(self._numbers)}"
        hosted = Hosted(handle, society, {} if names is None else names)
        status, self.worlds[handle] = hosted.status(), hosted
        return status

    def find(self, handle: str) -> "Hosted":
        if (found := self.worlds.get(handle)) is None:
            known = ", ".join([*self.worlds][:30]) or "none"
            raise Fault(Code.handle, f"there is no world `{handle}`; those open are: {known}")
        return found

    def inside(self, path: str) -> str:
        """The path, if it leads to somewhere under the root, which is the working folder."""
        if "\0" in path or not Path(os.path.realpath(self.root / path)).is_relative_to(self.root):
            raise Fault(Code.path, f"`{path}` is outside the folder that `--root` names")
        return path

    def all_inside(self, paths: Iterable[str] | None) -> list[str]:
        """As `inside`. A shipped name, such as `<core>`, is no path."""
        return [p if p[:1] + p[-1:] == "<>" else self.inside(p) for p in paths or ()]


class Client:
    def __init__(self, server: Server, channel: Channel) -> None:
        self.server, self.channel = server, channel
        self.trusted = server.token is None
        self.stopped = False
        """Whether one of its calls was given up. Later ones would start from the wrong state."""
        self.playing_since: float | None = None
        """When the first day of the message in hand ended. That one may have had to compile."""

    def tick(self, society: "Society", budget_ms: float | None = None) -> "Day":
        """As `Society.tick`, but it begins no day for a client that has left."""
        since = self.playing_since
        if since is not None and not society.paused and self.channel.has_left(since):
            self.stopped = True
            problem = f"stopped after day {society.day}, since the client has closed its end"
            raise Fault(Code.stopped, f"{problem}; keep it open until the reply comes")
        day = society.tick(budget_ms)
        if since is None and day.done:
            self.playing_since = monotonic()
        return day

    def leave(self) -> None:
        for world in [*self.server.worlds.values()]:
            if self in world.guests:
                with world.lock:
                    world.dismiss(self)


class Guest:
    """What one client has in one world."""

    def __init__(self) -> None:
        self.heard: dict[str, list[Any]] = {}
        """The news that is still to be sent, for each kind that it has subscribed to."""
        self.cancels: list[Callable[[], object]] = []
        self.missed = 0
        self.held: dict[str, dict[str, Any]] = {"watch": {}, "query": {}, "checkpoint": {}}
        self._numbers = count(1)

    def keep(self, kind: str, thing: object) -> str:
        handle = f"{kind}{next(self._numbers)}"
        self.held[kind][handle] = thing
        return handle

    def find(self, kind: str, handle: str) -> Any:
        if handle not in self.held[kind]:
            raise Fault(Code.handle, f"this connection has no {kind} `{handle}` in that world")
        return self.held[kind][handle]

    def drop(self, kind: str, handle: str) -> Any:
        self.find(kind, handle)
        return self.held[kind].pop(handle)


class Hosted:
    """A world or a society. Hold its `lock` for a whole call, and then `send_news`."""

    def __init__(self, handle: str, society: "Society", names: Names) -> None:
        self.handle, self.society, self.lock = handle, society, RLock()
        self.codec = Codec(society, names)
        self.person = self.codec.person
        self.guests: dict[Client, Guest] = {}
        self.is_town = hasattr(society, "market")
        # Only a wedding changes a name. It may be undone, so rewinding clears the names too.
        society.subscribe("wedding", lambda _: self.codec.people.clear())

    @property
    def town(self) -> "World":
        if not self.is_town:
            raise InputError(f"`{self.handle}` is a society, and this call needs a generated world")
        return cast("World", self.society)

    def status(self) -> Opened:
        society = self.society
        player = self.codec.people[next(iter(society.players), None)]
        setting = self.town.setting if self.is_town else None
        return Opened(self.handle, player, setting, society.day, society.paused)

    def guest(self, client: Client) -> Guest:
        return self.guests.get(client) or self.guests.setdefault(client, Guest())

    def subscribe(self, client: Client, kinds: Iterable[str]) -> None:
        """These kinds take the place of those that the client had."""
        guest = self.guest(client)
        for cancel in guest.cancels:
            cancel()
        guest.heard = {str(kind): [] for kind in kinds}
        guest.cancels = [gather(self.society, *each) for each in guest.heard.items()]

    def dismiss(self, client: Client) -> None:
        self.subscribe(client, ())
        for checkpoint in self.guests.pop(client).held["checkpoint"].values():
            with suppress(InputError):  # It may be stale.
                self.society.release(checkpoint)

    def news(self, heard: Mapping[str, list[Any]], missed: int = 0) -> News:
        lists = [
            mirror_news(self.codec, wire, heard[kind]) if heard.get(kind) else []
            for kind, wire in zip(NewsKind, _NEWS_TYPES, strict=True)
        ]
        return News(self.handle, self.society.day, missed, *lists)

    def send_news(self) -> None:
        """A client that has left too much unread misses this news, and is told once it reads."""
        for client, guest in self.guests.items():
            has_news = any(guest.heard.values())
            if not (has_news or guest.missed):
                continue
            try:
                if client.channel.is_full():
                    guest.missed += has_news
                else:
                    client.channel.send(notification("news", self.news(guest.heard, guest.missed)))
                    guest.missed = 0
            finally:
                for items in guest.heard.values():
                    items.clear()
