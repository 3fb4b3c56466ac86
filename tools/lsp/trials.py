"""The slow end of `check`: it runs an economy, and generates a town.

Neither can be interrupted, so they run in a process of their own, which an edit ends.
"""

import asyncio
import os
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from folkways.engine.disk import editing
from folkways.tools.lint.checker import Checker
from folkways.tools.lint.findings import Finding
from folkways.tools.loading import load_code


class _Request(msgspec.Struct):
    file: str
    unsaved: dict[str, str]
    primitives: str | None


async def run_trials(file: Path, unsaved: dict[Path, str], primitives: str | None) -> list[Finding]:
    """What `check` finds in a TOML file only by trials. Cancelling this ends the process."""
    request = _Request(str(file), {str(path): text for path, text in unsaved.items()}, primitives)
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, stdin=pipe, stdout=pipe
    )
    try:
        answer, _ = await child.communicate(msgspec.json.encode(request))
    finally:
        with suppress(ProcessLookupError):
            child.kill()
    return [Finding(**each) for each in msgspec.json.decode(answer or b"[]")]


def _main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    answer, sys.stdout = sys.stdout.buffer, sys.stderr
    request = msgspec.json.decode(sys.stdin.buffer.read(), type=_Request)
    code = load_code(request.primitives)
    with editing({Path(path): text for path, text in request.unsaved.items()}):
        read, tried = (Checker(code, trials=each).check([request.file]) for each in (False, True))
    answer.write(msgspec.json.encode([each.as_json() for each in tried if each not in read]))
    answer.flush()


if __name__ == "__main__":
    _main()
