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


@pytest.fixture
def tour(game):
    """Calls every method. The calls and their results are left in `game.log`."""
    game("authenticate", token="")
    game("rpc.discover")
    game("manage_collector", on=False)
    society = game.on(game("create_society", people=[]))
    society("add", person={"person": 1})
    society("rename", people=[{"person": 1, "name": "Ann"}])
    game.on(game("load_society", data=society("dumps")))("close")

    call = game.on(opened := game("generate", setting="village", people=60, seed=1))
    me, keeper = opened["player"], call("shops")[0]["keeper"]
    one, other, *_ = [row["P"] for row in call("query", goal="role(P, farmer)")]
    call("reload", texts=[{"name": "hot.dl", "text": "#state hot(person)."}])
    for plain in ("warm_up", "subscribe", "status", "people", "players", "actions", "market"):
        call(plain)
    call("use_language", files=[])
    call("in_words", value="wood")
    call("person", name=one["name"])
    guest = call("add_person", name="Ada Quill", cash=100)
    call("profiles", people=[me, guest])
    pair = {"who": one, "toward": me}
    call("link", **pair, type="friend")
    call("add_history", **pair, delta=5, reason="old times")
    call("context", **pair, notes={"met": [1, me]})
    call("opinion", **pair)
    call("unlink", **pair, type="friend")
    call("focus", people=[one])
    call("in_focus")
    call("focus")
    for about in ("turn_chance", "options", "known_events", "life_of", "cash", "orders"):
        call(about, person=one)
    call("route", start=me, goal=other)
    call("vouchers", offender=me, enemy=one)
    call("facts.add", name="hot", row=[me])
    call("facts.remove", name="hot", row=[me])
    call("facts.replace", name="hot", rows=[[one]])
    asked = {"goal": "hot(P)", "given": {"P": me}}
    assert not call("why", **asked)["holds"] and call("why_not", goal="hot(P)")["holds"]
    query, watch = call("prepare", goal="hot(P)"), call("watch", goal="hot(P)")
    assert call("prepared.run", query=query) == call("watch.rows", watch=watch) == [{"P": one}]
    call("watch.changes", watch=watch)
    call("watch.close", watch=watch)
    call("prepared.close", query=query)

    lot = {"keeper": keeper, "good": "wood"}
    assert call("shop.ask", **lot) == call("shop.sell", **lot)
    assert call("stock", person=me, good="wood") == 1
    assert call("shop.bid", **lot) == call("shop.buy", **lot)
    call("shop.wares", keeper=keeper)
    call("pay", payer=None, payee=me, amount=5)
    order = call("bid", person=me, good="wood", quantity=1, price=50)
    call("market.cancel", order=call("ask", person=me, good="wood", quantity=1, price=50))
    assert [each["id"] for each in call("orders", person=me)] == [order]
    call("market.lift", shock=call("market.halt", role="farmer"))
    call("market.scale", role="farmer", factor=2)
    call("market.tax", good="wood", rate=0.1)
    call("market.cap", good="wood", price=100)
    call("market.destroy", good="food", fraction=0.1)
    call("market.add", good="food", quantity=5)
    call("tavern.self_service", on=False)
    call("tick", news=["trade", "event"])
    call("order_result", order=order)
    for about in ("market.quote", "market.depth", "market.history"):
        call(about, good="wood")
    call("tavern.set_price", item=call("tavern")["menu"][0]["name"], price=0.05)
    call("tavern.turn", dials={"patience": 100, "thirst_range": [3, 5]})
    call("tavern.admit", person=guest)
    call("tavern.advance", now=3600)
    assert call("tavern")["queue"][0]["patron"] == call("tavern.serve")["patron"]
    call("tavern.run", until=3700)
    call("tavern.close")

    killing = {"action": "kill", "actor": me, "target": other}
    mark = call("checkpoint")
    assert call("preview", **killing)["deaths"] == [other]
    call("supposing", calls=[{"method": "act", "params": killing}])
    call("rollback", checkpoint=mark)
    call("release", checkpoint=mark)
    entry = call("act", **killing)["event"]["id"]
    call("advance", days=2)
    for about in ("causes_of", "consequences_of", "what_led_to"):
        call(about, entry=entry)
    for plain in ("chronicle", "stories", "news"):
        call(plain)
    call("revive", person=other)
    call("remove", person=guest)
    call("act", action="assault", actor=me, target=keeper)
    refusal = call.fails("shop.sell", **lot)
    assert refusal.kind == "refused" and keeper["name"] in refusal.data["reason"]
    assert call("shop.wares", keeper=keeper)[0]["ask"] is None
    call("unsubscribe")
    call("tick", budget_ms=0)
    call("skip_step")
    call("save", path="town.folk")
    assert game("load_world", path="town.folk")["paused"] and call("fork")["paused"]
    game("worlds")
