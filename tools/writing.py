"""Writes over a file that a person has worked on."""

import os
import shutil
from pathlib import Path


def replace_file(path: Path, data: bytes) -> None:
    """A failure part of the way through leaves the file as it was. A link stays a link."""
    path = path.resolve()
    scratch = path.with_name(f".{path.name[:50]}.{os.getpid()}")
    try:
        with scratch.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, scratch)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
