"""The record from which long work resumes: a header, then a line of JSON for each result.

Lines are only ever appended, so work that is killed loses at most a part of its last line.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec

T = TypeVar("T")


def resume(path: Path, header: object, read: Callable[[bytes, list[bytes]], T]) -> T:
    """Begins a record, or drops the unfinished last line of one, and returns what `read` does.

    `read` is given the first line and the whole lines after it. If it raises, nothing changes.
    """
    first = msgspec.json.encode(header) + b"\n"
    data = path.read_bytes() if path.exists() else b""
    if first.startswith(data):
        path.write_bytes(first)
        return read(first, [])
    *lines, unfinished = data.split(b"\n")
    found = read(lines[0] if lines else unfinished, lines[1:])
    with path.open("r+b") as file:
        file.truncate(len(data) - len(unfinished))
    return found


def append(path: Path, entries: Sequence[object]) -> None:
    with path.open("ab") as file:
        file.write(msgspec.json.Encoder().encode_lines(entries))
