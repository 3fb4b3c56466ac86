"""numba's disk cache, made optional: whatever goes wrong with it costs only a compilation.

With `cache=True`, numba raises if no folder is writable, if the disk is full or if a file is cut
short, and runs machine code that has been damaged. It has no public way to change that, so this
module extends its cache classes.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps

# mypy: allow-untyped-calls


class _CheckedEntries(CompileResultCacheImpl):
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
