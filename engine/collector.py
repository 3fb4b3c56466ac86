"""Keeps Python's garbage collector from walking a whole town, which takes many frames."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from folkways.engine.errors import InputError

# What survives a slice is looked at once more, this many slices later at most. So a game's cycle
# that lives for a frame or two is usually freed, and no pause covers more than a few slices' work.
_SLICES_KEPT = 4
# New objects that are worth not walking; and frozen ones that are Python's own, and not the game's.
_MANY, _FEW = 50_000, 1000

_made_old_after: int | None = None
"""How many full collections there had been when a town was last made old."""
_was_enabled: bool | None = None
"""Whether the collector was on before `manage_collector`; None while it is not managed."""
_held_off = False
"""Whether `building` has turned the collector off, and is still to turn it on again."""


def manage_collector(on: bool = True) -> None:
    """Takes over garbage collection for the whole process; with False, hands it back.

    It collects everything, freezes what is left, and turns automatic collection off. From then on
    every `tick` collects the young generations, within its budget. It is slow, so call it on the
    loading screen, and again after making or dropping a world.
    """
    global _was_enabled, _held_off
    if type(on) is not bool:
        raise InputError(f"`manage_collector` takes True or False, not {on!r:.80}")
    if on:
        _was_enabled, _held_off = bool(_was_enabled or _held_off or gc.isenabled()), False
        gc.disable()
        gc.unfreeze()
        gc.collect()
        gc.freeze()
    elif _was_enabled is not None:
        gc.unfreeze()
        if _was_enabled:
            gc.enable()
        _was_enabled = None


def collect_young(*, whole_day: bool) -> float:
    """Collects what is new, if the collector is managed. Returns the seconds that it took."""
    if _was_enabled is None or gc.isenabled():  # A game may take it back with `gc.enable()`.
        return 0
    started = perf_counter()
    gc.collect(1 if whole_day or gc.get_count()[1] >= _SLICES_KEPT - 1 else 0)
    return perf_counter() - started


@contextmanager
def building() -> Iterator[None]:
    """Holds the collector off while a town grows, which it would walk again and again."""
    global _held_off
    if enabled := gc.isenabled():
        _held_off = True
        gc.disable()
    try:
        yield
    finally:
        if enabled and _held_off:  # Another thread may have called `manage_collector` meanwhile.
            _held_off = False
            if gc.get_count()[0] > _MANY:
                _make_old()
            gc.enable()


def _make_old() -> None:
    """Moves every object to the oldest generation, and so spares two walks over a new town.

    The collector does not count these towards its next full collection. So this is done once at
    most between two of those, or the towns that a game has dropped would pile up.
    """
    global _made_old_after
    collections = gc.get_stats()[-1]["collections"]
    if collections != _made_old_after and gc.get_freeze_count() < _FEW:
        _made_old_after = collections
        gc.freeze()
        gc.unfreeze()
