"""Finds a file that another file names."""

import os
import unicodedata
from contextlib import suppress
from pathlib import Path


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
