"""How kernels are compiled, and the arithmetic that they share."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeVar, cast

from numba import njit
from numba.core import event

from folkways.engine.market.kernels.cache import attach_cache
from folkways.engine.market.tables import HUNDREDTHS

F = TypeVar("F", bound=Callable[..., Any])
Record = Any

# Kernels allocate nothing, so they need no reference counts; those cost half of a round's time.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# Nor does any number become NaN. Saying so changes no result, and makes `min` and `max` quicker.
_OPTIONS["fastmath"] = {"nnan"}


def kernel(function: F) -> F:
    """Marks a function that only other kernels call. It is cached as part of its caller."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}
    return cast(F, njit(**options)(function))


def inlined(function: F) -> F:
    """Marks a kernel that runs for each trader or offer, where a call would cost too much."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}
    return cast(F, njit(**options)(function))


def entry_point(function: F) -> F:
    """Marks a function that Python calls. It is cached with all that it calls, where it can be."""
    dispatcher = njit(**_OPTIONS)(function)
    attach_cache(dispatcher, function)
    return cast(F, dispatcher)


class _FirstCompile(event.Listener):
    def __init__(self, announce: Callable[[], object]) -> None:
        self._pending = [announce]

    def on_start(self, _: object) -> None:
        if self._pending:
            self._pending.pop()()

    def on_end(self, _: object) -> None:
        pass


def announcing(announce: Callable[[], object]) -> AbstractContextManager[None]:
    """Calls `announce` when numba first has to compile, as opposed to loading from its cache."""
    listener = _FirstCompile(announce)
    return cast(AbstractContextManager[None], event.install_listener("numba:compile", listener))


@kernel
def hundredths(amount: float) -> int:
    return int(amount * HUNDREDTHS + 0.5)


@kernel
def towards(value: float, goal: float, weight: float) -> float:
    return value + weight * (goal - value)


@kernel
def clamp(value: float, low: float, high: float) -> float:
    value = low if value < low else value
    return high if value > high else value
