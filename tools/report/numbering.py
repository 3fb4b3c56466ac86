"""Lets the page hold once what it shows many times."""

from collections.abc import Hashable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Numbering(Generic[T]):
    """Numbers each distinct entry as it is first seen."""

    def __init__(self) -> None:
        self._numbers: dict[T, int] = {}

    def number(self, entry: T) -> int:
        return self._numbers.setdefault(entry, len(self._numbers))

    def entries(self) -> list[T]:
        return list(self._numbers)
