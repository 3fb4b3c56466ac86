"""What `folkways serve` adds to a small query, and what sending all news adds to a day."""

import argparse
import json
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from statistics import median
from time import perf_counter

from slices import print_measures

from folkways.worldgen import generate_world

SERVE = [sys.executable, "-c", "from folkways.tools.cli import main; main()", "serve"]
GOAL = "role(P, Role)"


class Client:
    def __init__(self, source, sink, pid):
        self.source, self.sink, self.pid, self.news_bytes = source, sink, pid, 0

    def __call__(self, method, **params):
        """News is read to its end and not parsed, since that is the game's work."""
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        self.sink.write(json.dumps(request).encode() + b"\n")
        self.sink.flush()
        while (line := self.source.readline()).startswith(b'{"jsonrpc":"2.0","method"'):
            self.news_bytes += len(line)
        return json.loads(line)["result"]


@contextmanager
def served(*, on_port=False):
    command = SERVE + ["--port", "0"] * on_port
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 1 << 16}
    with subprocess.Popen(command, **pipes) as server:
        if not on_port:
            yield Client(server.stdout, server.stdin, server.pid)
            return
        where = json.loads(server.stdout.readline())["params"]
        with socket.create_connection((where["host"], where["port"])) as peer:
            call = Client(peer.makefile("rb"), peer.makefile("wb"), server.pid)
            call("authenticate", token=where["token"])
            yield call


def milliseconds(work, *arguments, **keywords):
    started = perf_counter()
    work(*arguments, **keywords)
    return 1000 * (perf_counter() - started)


def query_rows(calls):
    world = generate_world("village", 300, 1)
    person = world.query("role(P, farmer)")[0].P
    direct = median(milliseconds(world.query, GOAL, P=person) for _ in range(calls))
    yield "A one-row query in Python, median", f"{direct:.3f} ms"
    for name in ("stdio", "a port"):
        with served(on_port=name != "stdio") as call:
            handle = call("generate", setting="village", people=300, seed=1)["world"]
            asked = {"world": handle, "goal": GOAL, "given": {"P": {"person": person.id}}}
            added = sorted(milliseconds(call, "query", **asked) - direct for _ in range(calls))
        high = added[calls * 99 // 100]
        yield (
            f"Added over {name}, median and 99th percentile",
            f"{median(added):.3f}, {high:.3f} ms",
        )


def news_rows(setting, people, days):
    """Two worlds on one server play the same days turn about, and one has all its news sent."""
    elapsed, cpu = ([], []), ([], [])
    with served() as call:
        worlds = [call("generate", setting=setting, people=people, seed=1)["world"] for _ in "12"]
        call("subscribe", world=worlds[1])
        for world in worlds:
            call("advance", world=world, days=3)
        call("manage_collector")
        call.news_bytes = 0
        for day in range(days):
            for side in (day % 2, 1 - day % 2):
                before = cpu_of(call.pid)
                elapsed[side].append(milliseconds(call, "tick", world=worlds[side]))
                cpu[side].append(cpu_of(call.pid) - before)
    size = call.news_bytes / days / 1000
    yield (
        f"A day of {people:,} in `{setting}`, in the server's CPU time, and its news",
        f"{1000 * median(cpu[0]):.1f} ms, {size:,.0f} kB",
    )
    added = [
        median(told / quiet - 1 for quiet, told in zip(*t, strict=True)) for t in (cpu, elapsed)
    ]
    yield "Its news adds, in CPU and elapsed time", f"{added[0]:.0%}, {added[1]:.0%}"


def cpu_of(pid):
    """Seconds that a process has used, on Linux. Elsewhere it falls back on elapsed time."""
    return time.clock_gettime(~pid << 3 | 2) if sys.platform == "linux" else perf_counter()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    quick = parser.parse_args().quick
    rows = [*query_rows(200 if quick else 5000)]
    for setting in ("village",) if quick else ("village", "prohibition", "court"):
        rows += news_rows(setting, *((100, 3) if quick else (1200, 30)))
    print_measures(rows)


if __name__ == "__main__":
    main()
