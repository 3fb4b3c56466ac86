"""Whose eyes the rules look through, where some events are secret."""

from collections.abc import Callable, Hashable, Sized
from typing import Any, TypeVar

T = TypeVar("T")

OUTSIDER = object()
"""Stands for anyone who knows no secret."""


class Viewpoint:
    """The primitives over events show what `person` believes; while that is None, the truth.

    When they hide a secret from `OUTSIDER`, they add to `insiders` those who would see it.
    """

    __slots__ = ("insiders", "person", "recorded", "secrets")

    def __init__(self, secrets: Sized = (), recorded: Sized = ()) -> None:
        self.secrets, self.recorded = secrets, recorded
        """The secret events that are kept, and those in the chronicle, which outlast them."""
        self.person: Any = None
        self.insiders: dict[Hashable, None] = {}

    @property
    def matters(self) -> bool:
        """False while there is no secret, so that everyone sees the truth."""
        return bool(self.secrets or self.recorded)

    def ask_as(self, person: Any, ask: Callable[..., T], *given: Any) -> T:
        outer, self.person = self.person, person
        try:
            return ask(*given)
        finally:
            self.person = outer

    def ask_everyone(self, ask: Callable[..., T], *given: Any) -> tuple[T, dict[Hashable, T]]:
        """The answer of most people, and that of each person whose own could differ.

        Anyone else would read just what an outsider reads. So the cost goes by how many know the
        secrets that the question touches, and not by the size of the town.
        """
        outer = self.person, self.insiders
        self.person, self.insiders = OUTSIDER, {}
        try:
            common, own = ask(*given), {}
            for person in self.insiders:
                self.person = person
                own[person] = ask(*given)
            return common, own
        finally:
            self.person, self.insiders = outer
