"""A worker process as the server sees it. Slow work goes there, so that typing never waits."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from itertools import count
from typing import TypeVar

import msgspec

from folkways.engine.errors import InputError
from folkways.tools.lsp.live.jobs import Job, as_line

Reply = TypeVar("Reply")

_LONGEST_REPLY = 2**26


class Child:
    """The process starts with the first job, and again after it has been stopped or has died."""

    def __init__(self) -> None:
        self._process: Process | None = None
        self._turn = asyncio.Lock()
        self._numbers = count()

    async def ask(self, job: Job, kind: type[Reply], seconds: float | None = None) -> Reply:
        """Jobs take turns, and may be cancelled. Raises InputError if there is no reply."""
        async with self._turn:
            if self._process is None or self._process.returncode is not None:
                self._process = await _start()
            process = self._process
            try:
                async with asyncio.timeout(seconds):
                    return msgspec.convert(await self._exchange(process, job), kind)
            except (OSError, EOFError, ValueError) as error:
                self.stop()
                is_late = isinstance(error, TimeoutError)
                problem = f"took over {seconds:g} s" if is_late else "ended without an answer"
                raise InputError(f"the process that does this work {problem}") from error

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()

    async def _exchange(self, process: Process, job: Job) -> object:
        assert process.stdin and process.stdout
        number = next(self._numbers)
        process.stdin.write(as_line(number, job))
        while True:
            answered, reply = json.loads(await process.stdout.readuntil())
            if answered == number:  # Any other is the reply to a job that was cancelled.
                return reply


async def _start() -> Process:
    # With -P, no file in the workspace can stand in for a module.
    command = sys.executable, "-P", "-m", "folkways.tools.lsp.live.worker"
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, limit=_LONGEST_REPLY
    )
