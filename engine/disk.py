"""Lets an editor's unsaved text stand in for files, and reuses work whose files are unchanged.

Outside `editing`, files are read from the disk and nothing is kept.
"""

import os
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

Memory = dict[Hashable, Any]
"""What is kept from one `editing` to the next. Its owner need only hold on to it."""


@dataclass(slots=True)
class _Session:
    unsaved: dict[str, str]
    memory: Memory
    reads: dict[str, object] = field(default_factory=dict)
    """What the innermost `reused` function has read so far, each with its version."""
    versions: dict[str, object] = field(default_factory=dict)

    def version(self, path: str) -> object:
        """The unsaved text, or else what changes when the file is written, or None."""
        if path not in self.versions:
            try:
                self.versions[path] = self._held(path)
                if self.versions[path] is None:
                    found = os.stat(path)
                    self.versions[path] = found.st_mtime_ns, found.st_size, found.st_ino
            except (OSError, ValueError):
                self.versions[path] = None
        return self.versions[path]

    def _held(self, path: str) -> str | None:
        """Finding a real path is slow, so it is done only where it may lead to an unsaved file."""
        name = os.path.basename(path)
        if os.path.islink(path) or any(each.endswith(name) for each in self.unsaved):
            return self.unsaved.get(os.path.realpath(path))
        return None


_session: ContextVar[_Session | None] = ContextVar("editing", default=None)


@contextmanager
def editing(unsaved: Mapping[Path, str], memory: Memory | None = None) -> Iterator[None]:
    """Inside, rules, settings and spreadsheets are read from `unsaved`, by real path, if there."""
    texts = {str(path): text for path, text in unsaved.items()}
    token = _session.set(_Session(texts, {} if memory is None else memory))
    try:
        yield
    finally:
        _session.reset(token)


def unsaved_text(path: Path) -> str | None:
    """What an editor holds for this file, as it would read once saved. Ask before every read."""
    if (session := _session.get()) is None:
        return None
    # The folder counts as read too, since a file may be missed from it.
    for each in (os.path.dirname(path) or ".", str(path)):
        session.reads[each] = text = session.version(each)
    if not isinstance(text, str):
        return None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def is_file(path: Path) -> bool:
    return unsaved_text(path) is not None or os.path.isfile(path)


def read_leniently(path: Path) -> str:
    """The text, with a mark for each byte that is not UTF-8. Raises OSError."""
    text = unsaved_text(path)
    return path.read_text(encoding="utf-8-sig", errors="replace") if text is None else text


def kept(*key: Hashable) -> dict[Any, Any]:
    """A place for one piece of work's results, which is new each time unless `editing`."""
    session = _session.get()
    return {} if session is None else session.memory.setdefault(key, {})


def reused(work: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """While `editing`, equal arguments give the same object until a file that it read changes."""

    @wraps(work)
    def reusing(*arguments: *Arguments) -> T:
        if (session := _session.get()) is None:
            return work(*arguments)
        outer, last = session.reads, kept(work, arguments)
        try:
            session.reads = last.get("reads", {})
            if not last or any(session.version(p) != was for p, was in session.reads.items()):
                session.reads = {}
                last.update(result=work(*arguments), reads=session.reads)
        finally:
            outer.update(session.reads)
            session.reads = outer
        result: T = last["result"]
        return result

    return reusing
