"""The program that `child.py` starts. It does one job for each line of its input."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

import msgspec

from folkways.engine.disk import editing
from folkways.tools.lsp.live.dry_run import found_by_dry_run
from folkways.tools.lsp.live.jobs import Counting, Testing, Trying, as_line
from folkways.tools.lsp.live.surveyor import Surveyor
from folkways.tools.lsp.live.testing import run_named
from folkways.tools.stdio import take_stdio

_NICENESS = 5


def work() -> None:
    requests, output = take_stdio()
    replies = os.fdopen(output, "wb")
    if sys.platform != "win32":
        os.nice(_NICENESS)
    lines = SimpleQueue[bytes]()
    doers: dict[type, Callable[[Any], object]] = {
        Counting: Surveyor().answer,
        Testing: run_named,
        Trying: found_by_dry_run,
    }
    Thread(target=_listen, args=(requests, lines), daemon=True).start()
    while True:
        number, written = json.loads(lines.get())
        if not lines.empty():  # The server sends another only if it has given this one up.
            continue
        job = msgspec.convert(written, Counting | Testing | Trying)
        with editing({Path(path): text for path, text in job.unsaved.items()}):
            reply = doers[type(job)](job)
        replies.write(as_line(number, reply))
        replies.flush()


def _listen(requests: BinaryIO, lines: SimpleQueue[bytes]) -> None:
    """Ends the process when the server has gone, even in the middle of a job."""
    for line in requests:
        lines.put(line)
    os._exit(0)


if __name__ == "__main__":
    work()
