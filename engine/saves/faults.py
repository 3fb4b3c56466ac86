"""Tells a damaged save from a fault in the game's own code."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from folkways.engine.errors import FolkwaysError, SaveError

_SIGNS_OF_DAMAGE = (LookupError, ValueError, TypeError, AttributeError, msgspec.DecodeError)


class _GamesFault(Exception):
    """Carries the game's exception, as its cause, past `reporting_damage`."""


@contextmanager
def reporting_damage(name: object) -> Iterator[None]:
    """A save that passed its checksum and still does not fit together was not written by us."""
    try:
        yield
    except _GamesFault as carrier:
        fault = carrier.__cause__
    except FolkwaysError:
        raise
    except _SIGNS_OF_DAMAGE as error:
        raise SaveError(f"{name}: the save is damaged: {error!r}") from error
    else:
        return
    assert fault
    raise fault


@contextmanager
def games_code() -> Iterator[None]:
    """Inside `reporting_damage`: whatever this block raises reaches the game as it is."""
    try:
        yield
    except Exception as error:
        raise _GamesFault from error
