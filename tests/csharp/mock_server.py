"""A child for the C# client that behaves in the way that its first argument names."""

import json
import os
import sys
from base64 import b64encode
from pathlib import Path
from threading import Event

LIFETIME = 120  # Seconds, in case a failing check leaves it behind.
NEWER_RESULTS = {
    "generate": {"mood": [{"}": '\\"]'}], "world": "w1", "player": {"name": "Zoé 😀", "person": 1}},
    "act": {"effects": [{"to": [1], "kind": "Teleport"}, {"amount": 2.5, "kind": "Pay"}]},
    "cash": "plenty",
    "dumps": b64encode(b"\7" * 5_000_000).decode(),
}


def say(line):
    sys.stdout.buffer.write(line.encode() + b"\n")
    sys.stdout.buffer.flush()


def greet():
    say(json.dumps({"id": json.loads(sys.stdin.buffer.readline())["id"], "result": None}))


def deaf():
    greet()
    Event().wait(LIFETIME)


def mute():
    print("hush", file=sys.stderr, flush=True)
    Event().wait(LIFETIME)


def dying():
    """It fills stderr's pipe many times over, and dies in the middle of a reply."""
    print("chatter\n" * 100_000, file=sys.stderr)
    greet()
    sys.stdin.buffer.readline()
    print('{"id":2,"result":["w', end="", flush=True)
    print("plus de mémoire", file=sys.stderr)
    sys.exit(3)


def misnumbered():
    say('{"id":99,"result":null}')


def nested():
    say('{"id":1,"result":' + "[" * 100_000)


def newer():
    """Unknown fields, kinds and notifications, in another order, with spaces, a BOM and CRLF."""
    for request in map(json.loads, sys.stdin.buffer):
        say('\r\n\ufeff{"method": "weather", "params": {"rain": true}}\r')
        if request["method"] == "advance":
            deaths = [{"person": number} for number in range(1000)]
            news = {"world": "w1", "day": 9, "missed": 2, "omens": [1], "deaths": deaths}
            say(json.dumps({"params": news, "method": "news"}))
        say(json.dumps({"result": NEWER_RESULTS.get(request["method"]), "id": request["id"]}))


def real():
    """The real server, holding a lock on a file, by which a test can wait for it to go."""
    import fcntl

    from folkways.tools.cli import main

    fcntl.flock(os.open("pid", os.O_RDONLY), fcntl.LOCK_EX)
    main(["serve"])


if __name__ == "__main__":
    Path("pid").write_text(str(os.getpid()))
    globals()[sys.argv[1]](*sys.argv[2:])
