"""Serves on stdio, or on a port of the loopback address. Either way it ends when stdin does."""

import gc
import os
import secrets
import socket
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Lock, Thread
from time import monotonic, sleep

from folkways.engine.errors import InputError
from folkways.tools.serve import limits
from folkways.tools.serve.connection import Connection
from folkways.tools.serve.hosting import Server, notification
from folkways.tools.serve.wire.news import Listening
from folkways.tools.stdio import take_stdio

LOOPBACK = "127.0.0.1"
_STDIN_CLOSED = "stdin is closed, so the server stops; it runs for as long as stdin stays open"


def serve_stdio(root: Path) -> None:
    _require_stdin()
    server = Server(root)
    os.chdir(server.root)
    source, output = take_stdio()
    connection = Connection(server, source, partial(os.write, output), alone=True)
    connection.serve()
    connection.finish()
    _abandon(server)


def serve_port(root: Path, port: int) -> None:
    _require_stdin()
    token = secrets.token_hex(16)
    server = Server(root, token)
    os.chdir(server.root)
    try:
        listener = socket.create_server((LOOPBACK, port), backlog=limits.STRANGERS)
    except OSError as error:
        reason = (error.strerror or "").partition(" (while")[0]
        raise InputError(f"port {port}: {reason}; `--port 0` picks a free one") from None
    source, output = take_stdio()
    door = _Door(server)
    Thread(target=door.accept_all, args=(listener,), daemon=True).start()
    host, port = listener.getsockname()
    os.write(output, notification("listening", Listening(host, port, token)))
    while source.read(1 << 16):
        pass
    with suppress(OSError):  # The parent may have gone, and its pipes with it.
        os.write(2, f"{_STDIN_CLOSED}\n".encode())
    door.close()
    _abandon(server)


def _require_stdin() -> None:
    if sys.stdin is None:
        raise InputError(_STDIN_CLOSED)


def _abandon(server: Server) -> None:
    """Keeps Python from freeing the worlds, object by object, as it exits. That takes seconds."""
    cycle: list[object] = [server]
    cycle.append(cycle)
    gc.freeze()


class _Door:
    """Gives each connection a thread, which serves it if its first line has the token."""

    def __init__(self, server: Server) -> None:
        self._server, self._lock = server, Lock()
        self._open: dict[socket.socket, Thread] = {}
        self._strangers: dict[socket.socket, None] = {}

    def accept_all(self, listener: socket.socket) -> None:
        while True:
            try:
                peer, _ = listener.accept()
            except OSError:  # The caller hung up, or there is no descriptor free for now.
                sleep(0.05)
                continue
            thread = Thread(target=self._attend, args=(peer,), daemon=True)
            with self._lock:
                if len(self._strangers) >= limits.STRANGERS:
                    del self._strangers[oldest := next(iter(self._strangers))]
                    _shut(oldest, socket.SHUT_RDWR)
                self._open[peer], self._strangers[peer] = thread, None
                thread.start()

    def close(self) -> None:
        """Lets calls that are under way, such as a save, finish if they do so soon."""
        deadline = monotonic() + limits.GRACE_SECONDS
        with self._lock:
            attended = dict(self._open)
        for peer in attended:
            _shut(peer, socket.SHUT_RD)
        for thread in attended.values():
            thread.join(max(deadline - monotonic(), 0))

    def _attend(self, peer: socket.socket) -> None:
        with peer, peer.makefile("rb") as source:
            connection = Connection(self._server, source, peer.send, alone=False)
            try:
                with suppress(OSError):
                    peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    peer.settimeout(limits.GREETING_SECONDS)
                    if connection.greet():
                        with self._lock:
                            self._strangers.pop(peer, None)
                        peer.settimeout(None)
                        connection.serve()
            finally:
                connection.finish()
                _shut(peer, socket.SHUT_RDWR)
                with self._lock:
                    del self._open[peer]
                    self._strangers.pop(peer, None)


def _shut(peer: socket.socket, how: int) -> None:
    with suppress(OSError):
        peer.shutdown(how)
