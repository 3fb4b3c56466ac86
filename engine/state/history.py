"""History elements, the sentences that explain them, and the opinion that they add up to."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from folkways.engine.state.events import Event

Template = tuple[str | int, ...]
"""Pieces of text, and between them the positions of the values that fill the gaps."""


@dataclass(frozen=True, slots=True)
class Wording:
    """A rule's two sentences. One is shared by every element that the rule makes."""

    reason: Template
    says: Template
    label: Callable[[Any], str] = field(compare=False)

    def __deepcopy__(self, memo: object) -> "Wording":
        return self

    def fill(self, template: Template, values: tuple[Hashable, ...]) -> str:
        return "".join(
            piece if isinstance(piece, str) else self.label(values[piece]) for piece in template
        )


class Reaction(NamedTuple):
    """One element of the history of how `who` feels `toward` someone. With no event, a buff.

    A named tuple, and worded only when read, because a day makes hundreds of them.
    """

    who: Any
    toward: Any
    norm: str
    delta: float
    expires: int | None
    """The first day on which it no longer counts; None if it always will."""
    event: Event | None
    wording: Wording
    values: tuple[Hashable, ...]
    context: Any = None

    @property
    def reason(self) -> str:
        """The explanation for the player."""
        return self.wording.fill(self.wording.reason, self.values) or self.norm

    @property
    def says(self) -> str:
        """The explanation in character; empty if the rule gives none."""
        return self.wording.fill(self.wording.says, self.values)

    @property
    def actor(self) -> Any:
        return self.event.actor if self.event else None

    @property
    def target(self) -> Any:
        return self.event.target if self.event else None

    def describe(self, today: int) -> str:
        """A line for a tooltip: `-20: they heard that ..., for another 60 days`."""
        if self.expires is None:
            return str(self)
        left = self.expires - today
        return f"{self}, for another {left} days" if left != 1 else f"{self}, for one more day"

    def __str__(self) -> str:
        return f"{self.delta:+g}: {self.reason}"

    def __repr__(self) -> str:
        return f"<Reaction {self.who!r} toward {self.toward!r}, {self.norm} {self}>"


@dataclass(frozen=True, slots=True)
class Opinion:
    """How `who` feels `toward` someone on `day`. The valence is the sum of the history."""

    who: Any
    toward: Any
    day: int
    valence: float
    history: tuple[Reaction, ...]
    links: tuple[str, ...]
    """What `who` is to them; empty if they have never met."""
    known: bool
    """Whether `who` has at least heard of them."""
    favours: int
    """How many `who` owes them."""

    def __str__(self) -> str:
        lines = [f"  {element.describe(self.day)}" for element in self.history]
        return "\n".join([f"{self.valence:+g}", *lines])
