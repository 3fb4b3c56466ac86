"""The faults that Folkways reports to its users, as opposed to its own bugs."""

from collections.abc import Iterable
from difflib import get_close_matches

_LONGEST_NAME = 200  # that is compared with a slip, which takes quadratic time


class FolkwaysError(Exception):
    """A fault in what Folkways was given. The message says where, what, and what to do."""


class InputError(FolkwaysError, ValueError):
    """A call that cannot be carried out as asked. It has changed nothing."""


class SettingError(InputError):
    """A fault in a setting's files."""


class SaveError(FolkwaysError):
    """A save that cannot be written or opened."""


def near_name(name: object, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    by_folded = {option.casefold(): option for option in known if len(option) <= _LONGEST_NAME}
    close = get_close_matches(str(name).strip().casefold(), by_folded, n=1)
    return by_folded[close[0]] if close else None


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """The message for a name that is not among `known`: the near name, or else the choices."""
    options = sorted(known)
    message = f"unknown {kind} `{name}`"
    if near := near_name(name, options):
        return f"{message}; did you mean `{near}`?"
    if 0 < len(options) <= 30:
        return f"{message}; choose from {', '.join(options)}"
    return message
