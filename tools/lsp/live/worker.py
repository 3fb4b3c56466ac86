"""The program that `child.py` starts. It does one job for each line of its input."""

import json
import os
import sys
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO

import msgspec

from folkways.engine.disk import editing
from folkways.tools.lsp.live.jobs import Counting, Testing, as_line
from folkways.tools.lsp.live.surveyor import Surveyor
from folkways.tools.lsp.live.testing import run_named

_NICENESS = 5


def work() -> None:
    # A game's code may print or read, and must not break into the conversation.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    lines, surveyor = SimpleQueue[bytes](), Surveyor()
    Thread(target=_listen, args=(requests, lines), daemon=True).start()
    while True:
        number, written = json.loads(lines.get())
        if not lines.empty():  # The server sends another only if it has given this one up.
            continue
        job: Counting | Testing = msgspec.convert(written, Counting | Testing)
        with editing({Path(path): text for path, text in job.unsaved.items()}):
            reply = surveyor.answer(job) if isinstance(job, Counting) else run_named(job)
        replies.write(as_line(number, reply))
        replies.flush()


def _listen(requests: BinaryIO, lines: SimpleQueue[bytes]) -> None:
    """Ends the process when the server has gone, even in the middle of a job."""
    for line in requests:
        lines.put(line)
    os._exit(0)


if __name__ == "__main__":
    work()
