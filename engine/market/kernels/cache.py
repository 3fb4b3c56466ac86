"""numba's disk cache, made optional: whatever goes wrong with it costs only a compilation.

With `cache=True`, numba raises if no folder is writable, if the disk is full or if a file is cut
short, and runs machine code that has been damaged. It has no public way to change that, so this
module extends its cache classes. It also files code under its source's path, which in a frozen game
changes with the working folder, or on every start.
"""

import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache, _CacheLocator
from numba.core.serialize import dumps
from numba.misc.appdirs import user_cache_dir

from folkways.engine.market.cache_folder import chosen_folders

# mypy: allow-untyped-calls

_FROZEN = getattr(sys, "frozen", False)


class _FolderLocator(_CacheLocator):
    """Files code under what it is made from, so that games and their updates can share a folder."""

    def __init__(self, function: Any, folder: Path) -> None:
        self._folder, self._py_file = folder, function.__code__.co_filename
        closure = [cell.cell_contents for cell in function.__closure__ or ()]
        made_from = repr((numba.__version__, function.__code__.co_code, closure))
        self._edition = blake2b(made_from.encode(), digest_size=8).hexdigest()

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return self._edition

    def get_disambiguator(self) -> str:
        return self._edition

    @classmethod
    def from_function(cls, py_func: Any, py_file: str) -> "_FolderLocator | None":
        folders = chosen_folders()
        if _FROZEN:
            usual = (numba.config.CACHE_DIR, user_cache_dir("folkways", appauthor=False))  # type: ignore[attr-defined]
            folders += [Path(each) for each in usual if each]
        for folder in folders:
            with suppress(OSError):
                locator = cls(py_func, folder)
                locator.ensure_cache_path()
                return locator
        return None


class _CheckedEntries(CompileResultCacheImpl):
    _locator_classes: Any = (
        _FolderLocator,
        *(() if _FROZEN else CompileResultCacheImpl._locator_classes),  # noqa: SLF001
    )

    def reduce(self, cres: Any) -> tuple[bytes, bytes]:
        data = dumps(super().reduce(cres))
        return blake2b(data).digest(), data

    def rebuild(self, target_context: Any, payload: tuple[bytes, bytes]) -> Any:
        checksum, data = payload
        if blake2b(data).digest() != checksum:
            return None
        return super().rebuild(target_context, pickle.loads(data))


class _OptionalCache(FunctionCache):
    _impl_class = _CheckedEntries

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self.flush()  # A damaged index would otherwise keep the new code from being saved.
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)


def attach_cache(dispatcher: Any, function: Callable[..., Any]) -> None:
    """Gives a jitted function a disk cache, unless there is no folder to keep it in."""
    with suppress(RuntimeError, OSError):
        dispatcher._cache = _OptionalCache(function)  # noqa: SLF001
