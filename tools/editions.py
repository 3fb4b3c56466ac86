"""Tells whether two copies of Folkways would give the same results for some work."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from folkways.engine.errors import FolkwaysError

_CODE = (".py", ".lark", ".lp")


class OtherEdition(FolkwaysError):
    """A worker was asked for results by a Folkways other than its own."""


@dataclass(frozen=True)
class Work:
    """A function for workers to call. `name` is where they find this, as `module:NAME`.

    `sources` are the modules and packages that decide its results.
    """

    name: str
    function: Callable[..., Any]
    sources: Sequence[ModuleType]

    @cached_property
    def edition(self) -> str:
        """A digest of the sources. The version number stays the same between commits."""
        digest = blake2b(digest_size=8)
        for module in self.sources:
            file = Path(str(module.__file__))
            files = file.parent.rglob("*") if file.stem == "__init__" else [file]
            for each in sorted((f for f in files if f.suffix in _CODE), key=Path.as_posix):
                # Read as text, so that a checkout with Windows line ends is the same edition.
                digest.update(each.read_text(encoding="utf-8").encode())
        return digest.hexdigest()


def work_as(name: str, edition: str, *arguments: Any) -> Any:
    """Does the named work. Raises `OtherEdition` unless this machine has that edition of it."""
    work: Work = resolve_name(name)
    if work.edition != edition:
        raise OtherEdition
    return work.function(*arguments)
