"""One client's lines. Reading and writing have a thread each, so neither holds up a call."""

from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Condition, Thread
from time import monotonic
from typing import IO

from folkways.tools.serve import limits
from folkways.tools.serve.dispatch import answer, refusal
from folkways.tools.serve.hosting import Client, Server
from folkways.tools.serve.wire.errors import Code

Write = Callable[[memoryview], int]
"""Writes some of the bytes, and returns how many."""

_CHUNK = 1 << 18
_OVERHEAD = 64  # bytes that a queued line takes besides its own
_TOO_LONG = b"\n\n"  # which no line can be


class _Backlog:
    """A queue of lines that knows how many bytes it holds. An empty line ends it."""

    def __init__(self) -> None:
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._shrunk = Condition()
        self.size = 0
        self.get = self._lines.get

    def put(self, line: bytes) -> None:
        with self._shrunk:
            self.size += len(line) + _OVERHEAD
        self._lines.put(line)

    def shrink(self, size: int) -> None:
        with self._shrunk:
            self.size -= size
            self._shrunk.notify_all()

    def wait_until(self, size: int, patient: Callable[[], bool]) -> bool:
        """Waits until it holds no more than this. Unless `patient`, it gives up on a stall."""
        if self.size <= size:
            return True
        with self._shrunk:
            while self.size > size:
                if not self._shrunk.wait(limits.GRACE_SECONDS) and not patient():
                    return False
        return True


class Connection:
    def __init__(self, server: Server, source: IO[bytes], write: Write, *, alone: bool) -> None:
        """A client that is `alone` on its server holds up nobody, so its news waits for it."""
        self.client = Client(server, self)
        self._source, self._write, self._alone = source, write, alone
        self._requests, self._replies = _Backlog(), _Backlog()
        self._ended: float | None = None
        """When the client closed its end."""
        self._deaf = False
        """Whether it will read no more."""
        Thread(target=self._write_all, daemon=True).start()

    def greet(self) -> bool:
        """Answers the first line, and says whether that gave the token."""
        with suppress(OSError):
            self.send(answer(self.client, self._source.readline(limits.GREETING_BYTES)))
        return self.client.trusted

    def serve(self) -> None:
        """Answers each request in order, until the client has closed its end."""
        Thread(target=self._read_all, daemon=True).start()
        while line := self._requests.get():
            self._wait_for_room()
            if not self._deaf:  # Else all that is left shares one allowance of time.
                self.client.playing_since = None
            if line is _TOO_LONG:
                problem = f"this message is longer than the limit of {limits.MESSAGE_BYTES:,} bytes"
                self.send(refusal(Code.limit, problem))
            else:
                self.send(answer(self.client, line))
            self._requests.shrink(len(line) + _OVERHEAD)

    def finish(self) -> None:
        """Gives up all that the client held, and writes what is left for as long as it reads."""
        self.client.leave()
        if not self._deaf:
            self._replies.wait_until(0, lambda: False)
        self._deaf = True
        self._replies.put(b"")

    def send(self, data: bytes) -> None:
        if data and not self._deaf:
            self._replies.put(data)

    def is_full(self) -> bool:
        if self._alone:
            self._wait_for_room()
        return self._deaf or self._replies.size > limits.UNREAD_BYTES

    def has_left(self, since: float) -> bool:
        ended = self._ended
        return ended is not None and monotonic() > max(ended, since) + limits.GRACE_SECONDS

    def _wait_for_room(self) -> None:
        if not (self._deaf or self._replies.wait_until(limits.UNREAD_BYTES, self._is_open)):
            self._deaf = True

    def _is_open(self) -> bool:
        return self._ended is None

    def _read_all(self) -> None:
        read = self._source.readline
        with suppress(OSError, ValueError):
            while line := read(limits.MESSAGE_BYTES + 1):
                if len(line) > limits.MESSAGE_BYTES and not line.endswith(b"\n"):
                    self._requests.put(_TOO_LONG)
                    while line and not line.endswith(b"\n"):
                        line = read(_CHUNK)
                else:
                    self._requests.put(line)
                self._requests.wait_until(limits.UNREAD_BYTES, self._is_open)
        self._ended = monotonic()
        self._requests.put(b"")

    def _write_all(self) -> None:
        while line := self._replies.get():
            rest = memoryview(line)
            try:
                while rest and not self._deaf:
                    rest = rest[(written := self._write(rest[:_CHUNK])) :]
                    self._replies.shrink(written)
            except OSError:
                self._deaf = True
            self._replies.shrink(len(rest) + _OVERHEAD)
