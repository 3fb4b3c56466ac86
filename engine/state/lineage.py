"""Who is whose parent and spouse, the dead included. Every other kinship word is a rule."""

from collections.abc import Hashable
from typing import Generic, TypeVar

P = TypeVar("P", bound=Hashable)


class Lineage(Generic[P]):
    """Each table lists people in the order in which the ties were made."""

    __slots__ = ("children", "parents", "spouses")

    def __init__(self) -> None:
        self.parents: dict[P, tuple[P, ...]] = {}
        self.children: dict[P, tuple[P, ...]] = {}
        self.spouses: dict[P, tuple[P, ...]] = {}

    def add_child(self, parent: P, child: P) -> None:
        _tie(self.parents, child, parent)
        _tie(self.children, parent, child)

    def marry(self, one: P, other: P) -> None:
        _tie(self.spouses, one, other)
        _tie(self.spouses, other, one)


def _tie(table: dict[P, tuple[P, ...]], person: P, other: P) -> None:
    known = table.get(person, ())
    if other not in known:
        table[person] = (*known, other)
