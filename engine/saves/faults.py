"""Tells a damaged save from a fault in the game's own code."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from folkways.engine.errors import FolkwaysError, SaveError, SettingError

_REMEDY = "open an earlier save"
_SIGNS_OF_DAMAGE = (
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    msgspec.DecodeError,
)


class Damage(Exception):
    """What is wrong inside a save. `reporting_damage` makes it a SaveError that names the file."""


def require(condition: object, problem: str) -> None:
    if not condition:
        raise Damage(problem)


def unsaveable(place: str, error: Exception) -> SaveError:
    """The error for a value at this place, which could not be encoded."""
    nested = isinstance(error, RecursionError)
    return SaveError(f"{place}: {'it holds itself, or is nested too deeply' if nested else error}")


class MissingObject(SaveError):
    """The game did not supply one of its objects that a save refers to."""

    def __init__(self, name: object, key: object) -> None:
        super().__init__(
            f"{name}: refers to the game's object with the key {key!r}; "
            "pass it in objects=, with primitives=Primitives(key=...)"
        )
        self.key = key


class _GamesFault(Exception):
    """Carries the game's exception, as its cause, past `reporting_damage`."""


@contextmanager
def reporting_damage(name: object) -> Iterator[None]:
    """A save that passed its checksum and still does not fit together was not written by us."""
    with passing_on_games_faults():
        try:
            yield
        except (Damage, SettingError) as error:
            raise SaveError(f"{name}: the save is damaged: {error}; {_REMEDY}") from None
        except FolkwaysError:
            raise
        except _SIGNS_OF_DAMAGE as error:
            raise SaveError(f"{name}: the save is damaged: {error!r}; {_REMEDY}") from error
        except MemoryError:
            raise SaveError(f"{name}: there is not enough memory to open it") from None


@contextmanager
def passing_on_games_faults() -> Iterator[None]:
    try:
        yield
    except _GamesFault as carrier:
        fault = carrier.__cause__
    else:
        return
    assert fault
    raise fault


@contextmanager
def games_code() -> Iterator[None]:
    """Inside either of the above: whatever this block raises reaches the game as it is."""
    try:
        yield
    except Exception as error:
        raise _GamesFault from error
