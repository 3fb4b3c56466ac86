import json
import socket
import subprocess
import sys
from contextlib import ExitStack
from itertools import count

import pytest

from folkways.tools.serve.dispatch import answer
from folkways.tools.serve.hosting import Client, Server

COMMAND = [sys.executable, "-c", "from folkways.tools.cli import main; main()", "serve"]


class Failed(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code, self.data, self.kind = error["code"], error["data"], error["data"]["kind"]


def strictly(line):
    return json.loads(line, parse_constant=lambda name: pytest.fail(f"{name} is not JSON"))


class Game:
    """A client. Subclasses supply `write` and `read`."""

    def __init__(self):
        self.news, self.ids, self.log = [], count(1), []

    def send(self, method, /, **params):
        request = {"jsonrpc": "2.0", "id": next(self.ids), "method": method, "params": params}
        self.write(json.dumps(request).encode() + b"\n")
        return request["id"]

    def reply(self):
        while isinstance(message := strictly(self.read()), dict) and "method" in message:
            assert message["method"] == "news" and "id" not in message
            self.news.append(message["params"])
        return message

    def __call__(self, method, /, **params):
        id, reply = self.send(method, **params), self.reply()
        assert reply["id"] == id
        if "error" in reply:
            raise Failed(reply["error"])
        self.log.append((method, params, reply["result"]))
        return reply["result"]

    def fails(self, method, /, **params):
        with pytest.raises(Failed) as raised:
            self(method, **params)
        return raised.value

    def on(self, opened):
        """The same, for calls on one world."""

        def call(method, /, **params):
            return self(method, world=opened["world"], **params)

        call.fails = lambda method, **params: self.fails(method, world=opened["world"], **params)
        return call


class Inside(Game):
    """Talks to a server in this process, which is quicker."""

    def __init__(self, server):
        super().__init__()
        self.lines, self.full = [], False
        channel = type("Channel", (), {})()
        channel.send, channel.is_full = self.lines.append, lambda: self.full
        channel.has_left = lambda since: False
        self.client = Client(server, channel)

    def write(self, line):
        self.lines += filter(None, [answer(self.client, line)])

    def read(self):
        return self.lines.pop(0)


class Piped(Game):
    def __init__(self, source, sink):
        super().__init__()
        self.read, self.sink = source.readline, sink

    def write(self, line):
        self.sink.write(line)
        self.sink.flush()


@pytest.fixture
def root(tmp_path, monkeypatch):
    (folder := tmp_path / "root").mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def game(root):
    return Inside(Server(root))


@pytest.fixture
def society(game):
    return game.on(game("create_society"))


@pytest.fixture
def start(root):
    """Starts `folkways serve`, and gives its process and a client on its stdio."""
    with ExitStack() as stack:

        def start(*arguments, command=COMMAND):
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            process = stack.enter_context(subprocess.Popen([*command, *arguments], **pipes))
            stack.callback(process.kill)
            return process, Piped(process.stdout, process.stdin)

        yield start


@pytest.fixture
def port(start):
    """A server on a port: its process, what it printed, and a way to connect to it."""
    process, piped = start("--port", "0")
    printed = strictly(piped.read())["params"]
    with ExitStack() as stack:

        def connect(*, token=printed["token"]):
            peer = socket.create_connection(("127.0.0.1", printed["port"]), timeout=60)
            source, sink = peer.makefile("rb"), peer.makefile("wb")
            client = Piped(source, sink)
            client.hang_up = lambda: [each.close() for each in (source, sink, peer)]
            stack.callback(client.hang_up)
            if token:
                client("authenticate", token=token)
            return client

        yield process, printed, connect
