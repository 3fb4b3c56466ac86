"""Finds a file that another file names, and says whether it may be read."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from importlib import resources
from pathlib import Path

OUT_OF_BOUNDS = "it is outside the root folder"

_root: ContextVar[Path | None] = ContextVar("root", default=None)


@contextmanager
def confined_to(root: Path) -> Iterator[None]:
    """Rules, spreadsheets, settings and translations are read only from under this real path.

    The shipped ones can still be read. It holds for this thread, until the block ends.
    """
    token = _root.set(root)
    try:
        yield
    finally:
        _root.reset(token)


def is_out_of_bounds(path: str | os.PathLike[str]) -> bool:
    """Whether `confined_to` forbids reading it, once its links are followed."""
    if (root := _root.get()) is None:
        return False
    if "\0" in str(path):
        return True
    real = Path(os.path.realpath(path))
    return not (real.is_relative_to(root) or real.is_relative_to(shipped_folder()))


@cache
def shipped_folder() -> Path:
    # An editable install may link each file separately, so the folder is found through one.
    return Path(os.path.realpath(str(resources.files("folkways.rules") / "__init__.py"))).parent


def on_disk(path: Path) -> Path:
    """The path as the disk spells it. An accent may be one character in text and two there."""
    if str(path).isascii() or os.path.exists(path):
        return path
    found = Path()
    for part in path.parts:
        if not part.isascii() and not os.path.exists(found / part):
            wanted = unicodedata.normalize("NFC", part)
            with suppress(OSError, ValueError):
                listed = sorted(os.listdir(found))
                part = next((n for n in listed if unicodedata.normalize("NFC", n) == wanted), part)
        found /= part
    return found
