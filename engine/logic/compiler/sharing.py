"""Lets the lines of one function share what they work out from the same values.

A result is worked out by the first line that needs it, and no sooner. It lasts for as long as its
inputs do: one turn of the innermost loop that gives any of them, or else the whole call. Where the
code cannot be sure that an earlier line was reached, it tests the result's name against `UNSET`.
"""

from collections.abc import Hashable

UNSET = "..."


class Sharing:
    def __init__(self) -> None:
        self.names: dict[Hashable, str] = {}
        """The local that holds each result."""
        self._sure: list[set[Hashable]] = [set()]
        """For each open block, the results that its lines have worked out."""

    def enter(self) -> None:
        self._sure.append(set())

    def leave(self) -> None:
        self._sure.pop()

    def is_sure(self, key: Hashable) -> bool:
        return any(key in each for each in self._sure)

    def worked_out(self, key: Hashable, name: str) -> None:
        self.names[key] = name
        self._sure[-1].add(key)


def unsetting(names: dict[str, None]) -> list[str]:
    """The line, if any is needed, that forgets these results."""
    return [" = ".join([*names, UNSET])] if names else []
