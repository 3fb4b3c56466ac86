"""What the server asks of its worker processes, and what they reply."""

import json
import os

import msgspec


class Job(msgspec.Struct, frozen=True, tag=True):
    """About the file at `path`. Jobs of one `edition` see the same files, `unsaved` or on disk."""

    path: str
    edition: int
    unsaved: dict[str, str]
    primitives: str


class Counting(Job, frozen=True):
    """For the statement with this `text` at offset `start`. With no text, for the whole file."""

    save: str
    start: int
    text: str
    with_details: bool


class Counted(msgspec.Struct, frozen=True):
    """`details` is Markdown. `trouble` says why the save cannot be opened, if it cannot."""

    title: str
    details: str = ""
    trouble: str = ""


class Testing(Job, frozen=True):
    name: str


class Tested(msgspec.Struct, frozen=True):
    """No `failure` is a pass. `place` has its offsets, if it is in the test's own file.

    The result is stale once any of the `files` has changed.
    """

    failure: str = ""
    place: tuple[int, int] | None = None
    files: list[str] = []


class Trying(Job, frozen=True):
    """For the dry run of a TOML file."""


def as_line(number: int, message: object) -> bytes:
    # Not msgspec's JSON, which refuses the half of a character that an editor can send.
    return json.dumps([number, msgspec.to_builtins(message)]).encode() + b"\n"


def stamp(path: str) -> object:
    """What changes when a file is written, replaced or removed."""
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino
