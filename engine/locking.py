"""Makes threads take turns. An object keeps its lock, which a whole world shares, as `_lock`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from inspect import isfunction
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
C = TypeVar("C", bound=type)

Lock = AbstractContextManager[Any]


def locked(method: F) -> F:
    @wraps(method)
    def call(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        with self._lock:
            return method(self, *arguments, **keywords)

    return cast(F, call)


def all_locked(cls: C) -> C:
    """Applies `locked` to each public method and property that the class itself defines."""
    for name, member in list(vars(cls).items()):
        if name.startswith("_"):
            continue
        if isinstance(member, property):
            parts = [each and locked(each) for each in (member.fget, member.fset)]
            setattr(cls, name, property(*parts))  # type: ignore[arg-type]
        elif isfunction(member):
            setattr(cls, name, locked(member))
    return cls
