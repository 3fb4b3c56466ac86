"""The server as a process: its stdio, its port, and clients that misbehave."""

import json
import shlex
import subprocess
import sys
from time import sleep

import pytest

pytestmark = pytest.mark.slow

BRAWL = {"action": "assault", "actor": {"person": "carl"}, "target": {"person": "bob"}}
LITTLE_ROOM = (
    "from folkways.tools.serve import limits; limits.UNREAD_BYTES = 1000\n"
    "from folkways.tools.cli import main; main()"
)


def test_it_answers_what_was_sent_and_exits_when_stdin_closes(start, root):
    (root / "saves").mkdir()
    process, game = start("--root", "saves")
    game.send("create_society")
    game.write(b"x" * 32_000_001 + b"\n")
    game.write(b'{"jsonrpc":"2.0","id":"last","method":"save","params":["w1","a.folk"]}')
    process.stdin.close()
    made, refused, saved = map(json.loads, process.stdout)
    assert (made["result"]["world"], refused["error"]["code"], saved["id"]) == ("w1", 9, "last")
    assert process.wait(60) == 0 and (root / "saves/a.folk").exists()


def test_it_gives_up_an_endless_run_when_stdin_closes(start, root):
    process, game = start()
    game.send("create_society")
    game.send("advance", world="w1", days=10**8)
    game.send("save", world="w1", path="a.folk")
    process.stdin.close()
    assert [json.loads(each).get("error", {}).get("code") for each in process.stdout] == [
        None,
        10,
        10,
    ]
    assert process.wait(60) == 0 and not (root / "a.folk").exists()


@pytest.mark.parametrize("is_batch", [True, False])
def test_it_gives_up_many_short_runs_when_the_game_has_gone(start, root, is_batch):
    process, game = start()
    game("create_society")
    calls = [*[("advance", ["w1", 1000])] * 9_000, ("save", ["w1", "a.folk"])]
    lines = [
        json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        for method, params in calls
    ]
    process.stdout.close()
    game.write((f"[{','.join(lines)}]" if is_batch else "\n".join(lines)).encode())
    process.stdin.close()
    assert process.wait(60) == 0 and not (root / "a.folk").exists()


def test_on_stdio_a_slow_reader_misses_no_news(start):
    process, game = start(command=[sys.executable, "-c", LITTLE_ROOM, "serve"])
    game.on(game("create_society"))("subscribe", kinds=["event"])
    params = {"world": "w1", **BRAWL, "details": {"note": "x" * 1_000_000}}
    batch = [{"jsonrpc": "2.0", "method": "act", "params": params}] * 4
    batch.append({"jsonrpc": "2.0", "id": 1, "method": "worlds"})
    game.write(json.dumps(batch).encode() + b"\n")
    process.stdout.peek(1)
    sleep(1)  # The first piece of news has filled the pipe.
    game.reply()
    assert [(len(news["events"]), news["missed"]) for news in game.news] == [(1, 0)] * 4


def test_it_exits_though_its_output_is_never_read(start):
    process, game = start()
    for _ in range(500):
        game.send("rpc.discover")
    process.stdin.close()
    assert process.wait(60) == 0


def test_what_a_library_prints_does_not_reach_stdout(start):
    noisy = (
        "import os, folkways.engine as e; from folkways.tools.cli import main\n"
        "e.manage_collector = lambda on: (print('noise', flush=True), os.write(1, b'noise'))\n"
        "main()"
    )
    process, game = start(command=[sys.executable, "-c", noisy, "serve"])
    game("manage_collector")
    process.stdin.close()
    assert process.stdout.read() == b""


def test_a_port_needs_the_token_and_ends_with_stdin(port):
    process, printed, connect = port
    assert printed["host"] == "127.0.0.1" and len(printed["token"]) == 32
    for method, params in [("create_society", {}), ("authenticate", {"token": "é"})]:
        stranger = connect(token=None)
        assert stranger.fails(method, **params).kind == "unauthorized"
        assert stranger.read() == b""
    idlers = [connect(token=None) for _ in range(65)]
    game = connect()
    assert game("worlds") == [] and idlers[0].read() == b""
    process.stdin.close()
    assert process.wait(60) == 0 and process.stdout.read() == b"" == game.read()


def test_a_client_that_stops_reading_holds_up_nobody(port):
    *_, connect = port
    game, deaf = connect(), connect()
    call = game.on(game("create_society"))
    deaf("subscribe", world="w1", kinds=["event"])
    for _ in range(80):
        call("act", **BRAWL, details={"note": "x" * 1_000_000})
    deaf("act", world="w1", **BRAWL)
    deaf("act", world="w1", **BRAWL)
    missed = sum(news["missed"] for news in deaf.news)
    assert missed and len(deaf.news) + missed == 82


def test_a_client_that_vanishes_leaves_the_world_whole_and_its_handles_go(port):
    *_, connect = port
    game, gone = connect(), connect()
    call = gone.on(opened := gone("create_society"))
    call("reload", texts=[{"name": "mine", "text": "mine(1)."}])
    query, mark = call("prepare", goal="mine(X)"), call("checkpoint")
    call("subscribe")
    call("act", **BRAWL)
    gone.send("advance", world="w1", days=10**8)
    gone.write(b'{"jsonrpc":"2.0","id":9,"method":"close","params":{"world":"w1"')
    gone.hang_up()

    call = game.on(opened)
    while not (status := call("status"))["day"]:
        pass
    assert not status["paused"] and game("load_society", data=call("dumps"))["day"] == status["day"]
    assert call.fails("prepared.run", query=query).kind == "handle"
    assert call.fails("rollback", checkpoint=mark).kind == "handle"


def test_a_society_needs_none_of_the_markets_libraries(start):
    slim = (
        "import sys; sys.modules.update(dict.fromkeys(['numpy', 'numba', 'llvmlite', 'clingo']))\n"
        "from folkways.tools.cli import main; main()"
    )
    _, game = start(command=[sys.executable, "-c", slim, "serve"])
    assert game.on(game("create_society"))("act", **BRAWL)["reactions"]
    failure = game.fails("generate", setting="village")
    assert failure.kind == "library" and "numba" in str(failure)


@pytest.mark.parametrize(("redirection", "status"), [("</dev/null", 0), ("<&-", 1)])
def test_a_port_says_why_it_stops_when_stdin_is_closed(root, redirection, status):
    serve = [sys.executable, "-c", "from folkways.tools.cli import main; main()", "serve"]
    command = f"{shlex.join(serve)} --port 0 {redirection}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=60)
    assert done.returncode == status and "stdin is closed" in done.stderr


def test_it_does_not_tear_its_worlds_down_as_it_exits(start, root):
    watched = (
        "import os, folkways.tools.serve.hosting as h; from folkways.tools.cli import main\n"
        "h.Hosted.__del__ = lambda self, mark=os.mkdir: mark('freed')\n"
        "main()"
    )
    process, game = start(command=[sys.executable, "-c", watched, "serve"])
    game("create_society")
    process.stdin.close()
    assert process.wait(60) == 0 and not (root / "freed").exists()
