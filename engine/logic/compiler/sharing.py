"""Lets the lines of one function share what they work out from the same values.

A result is worked out by the first line that needs it, and no sooner. It lasts for as long as its
inputs do: one turn of the innermost loop that gives any of them, or else the whole call. Where the
code cannot be sure that an earlier line was reached, it tests the result's name against `UNSET`.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

UNSET = "..."

B = TypeVar("B")


@dataclass(slots=True)
class _Result(Generic[B]):
    name: str
    blocks: list[B]
    """Those around its first use."""
    unset_before: int | None = None
    """The place among those of the outermost block that some use lies outside."""


class Sharing(Generic[B]):
    """A block is known by its header, of type `B`."""

    def __init__(self) -> None:
        self._results: dict[Hashable, _Result[B]] = {}
        self._open: list[B] = []
        self._sure: list[set[Hashable]] = [set()]
        """For the function and each open block, the results that its lines have worked out."""

    def enter(self, header: B) -> None:
        self._open.append(header)
        self._sure.append(set())

    def leave(self) -> B:
        """Closes the innermost block, and returns it."""
        self._sure.pop()
        return self._open.pop()

    def name_of(self, key: Hashable) -> str | None:
        return self._results[key].name if key in self._results else None

    def is_sure(self, key: Hashable) -> bool:
        """Whether every way to the next line has worked it out."""
        return any(key in each for each in self._sure)

    def worked_out(self, key: Hashable, name: str) -> None:
        self._results.setdefault(key, _Result(name, list(self._open)))
        self._sure[-1].add(key)

    def may_be_unset(self, key: Hashable, loop: B | None) -> None:
        """Notes that it was tested here. It outlasts the turns of the open `loop`, if any."""
        result = self._results[key]
        common = 0
        for one, other in zip(result.blocks, self._open, strict=False):
            if one is not other or one is loop:
                break
            common += 1
        if result.unset_before is None or common < result.unset_before:
            result.unset_before = common

    def unsettings(self) -> Iterator[tuple[B, str]]:
        """Each result that may be unset, with the header before which it must be made so."""
        for each in self._results.values():
            if each.unset_before is not None:
                yield each.blocks[each.unset_before], each.name
