"""Finds and reads the files to lay out, and writes them or shows what would change."""

import difflib
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from folkways.engine.errors import InputError
from folkways.engine.logic.limits import FILE_CHARACTERS
from folkways.tools.layout.files import laid_out
from folkways.tools.testing.files import files_beneath
from folkways.tools.writing import replace_file

STDIN = "-"
_MOST_LINES_COMPARED = 2_000


def rule_files(paths: list[str]) -> list[str]:
    """Each path once, with a folder's `.dl` files in its place. Raises if that leaves none."""
    found: dict[str, str] = {}
    for path in paths:
        is_folder = path != STDIN and os.path.isdir(path)
        for file in filter(_is_rules, map(str, files_beneath(Path(path)))) if is_folder else [path]:
            found.setdefault(os.path.realpath(file), file)
    if not found:
        raise InputError(f"there are no `.dl` files in {', '.join(paths)}")
    return list(found.values())


@dataclass(frozen=True, slots=True)
class Rewrite:
    """A file's text as it is, and in the standard layout."""

    name: str
    old: str
    new: str

    @classmethod
    def of(cls, path: str) -> "Rewrite":
        name = "<stdin>" if path == STDIN else path
        data = _read(path)
        if len(data) > FILE_CHARACTERS:
            limit = FILE_CHARACTERS // 1_000_000
            raise InputError(f"{name}: this file is larger than the limit of {limit} MB")
        try:
            old = data.decode()
        except UnicodeDecodeError:
            raise InputError(f"{name}: this is not UTF-8 text; save it as UTF-8") from None
        return cls(name, old, laid_out(old, name))

    @property
    def is_needed(self) -> bool:
        return self.old != self.new

    def write(self) -> None:
        if not os.access(self.name, os.W_OK):
            raise InputError(f"{self.name}: this file is read-only")
        try:
            replace_file(Path(self.name), self.new.encode())
        except OSError as error:
            raise InputError(f"{self.name}: cannot write it: {error.strerror}") from None

    def difference(self) -> str:
        """A unified diff, or a line about a change that one would not show."""
        if not self.is_needed:
            return ""
        old, new = (text.removeprefix("\ufeff").splitlines() for text in (self.old, self.new))
        if old == new:
            return f"{self.name}: only its line ends would change\n"
        return "".join(f"{line}\n" for line in _compared(self.name, old, new))


def _compared(name: str, old: list[str], new: list[str]) -> Iterator[str]:
    """Comparing takes time by the square of the lines, so a long file gets only a line number."""
    if max(len(old), len(new)) <= _MOST_LINES_COMPARED:
        yield from difflib.unified_diff(old, new, name, f"{name} (laid out)", lineterm="")
    else:
        first = next(at for at, (a, b) in enumerate(zip_longest(old, new), 1) if a != b)
        yield f"{name}:{first}: this is the first line that would change"


def _is_rules(path: str) -> bool:
    return path.lower().endswith(".dl")


def _read(path: str) -> bytes:
    if path == STDIN:
        return sys.stdin.buffer.read(FILE_CHARACTERS + 1)
    if not os.path.exists(path):
        raise InputError(f"{path}: there is no such file or folder")
    if not (_is_rules(path) and os.path.isfile(path)):
        raise InputError(f"{path}: only a `.dl` file can be laid out")
    with open(path, "rb") as file:
        return file.read(FILE_CHARACTERS + 1)
