"""The command line, the console, the pytest plugin and reports."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from folkways.engine import Rulebook, Society

__all__ = ["open_console"]


def open_console(
    live: "Rulebook | Society", *, objects: Iterable[Any] = (), lines: Iterable[str] | None = None
) -> None:
    """Opens the console on a game's own Rulebook, Society or World, and returns when it is left.

    `objects` are the game's own that can be named, by their labels. `lines` are read in place of
    the terminal. Acts and days are real and cannot be undone; trial rules go when it closes.
    """
    # pytest imports this package in every project, through the plugin, so the engine loads late.
    from folkways.engine.libraries import CONSOLE, needing

    with needing(CONSOLE):
        from folkways.tools.console.session import Session
        from folkways.tools.console.subject import Subject

        Session(Subject(live, objects), live=True).run(lines)
