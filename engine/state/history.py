"""History elements, the sentences that explain them, and the opinion that they add up to."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple

from folkways.engine.generics import MaybeNone, P_co
from folkways.engine.state.events import Event
from folkways.engine.text import phrases
from folkways.engine.text.templates import Template
from folkways.engine.text.voice import Key, Outline, Voice


@dataclass(frozen=True, slots=True)
class Wording:
    """A rule's two sentences. One is shared by every element that the rule makes."""

    reason: Template
    says: Template
    voice: Voice = field(compare=False)

    def __deepcopy__(self, memo: object) -> "Wording":
        return self

    def fill(self, template: Template, values: tuple[Hashable, ...], key: Key = None) -> str:
        """One of the two as a player reads it. `key`, such as an event's id, picks its variant."""
        return self.voice.fill(template, values, key)

    def label(self, value: Any) -> str:
        return self.voice.term(value)


class Reaction(NamedTuple, Generic[P_co]):
    """One element of the history of how `who` feels `toward` someone. With no event, a buff.

    A named tuple, and worded only when read, because a day makes hundreds of them.
    """

    who: P_co
    toward: P_co
    norm: str
    delta: float
    expires: int | None
    """The first day on which it no longer counts; None if it always will."""
    event: Event[P_co] | None
    wording: Wording
    values: tuple[Hashable, ...]
    context: Any = None

    @property
    def reason(self) -> str:
        """The explanation for the player."""
        return self._worded(self.wording.reason) or self.wording.label(self.norm)

    @property
    def says(self) -> str:
        """The explanation in character; empty if the rule gives none."""
        return self._worded(self.wording.says) if self.wording.says else ""

    @property
    def actor(self) -> P_co | MaybeNone:
        return self.event.actor if self.event else None

    @property
    def target(self) -> P_co | MaybeNone:
        return self.event.target if self.event else None

    def describe(self, today: int) -> str:
        """A line for a tooltip: `-20: they heard that ..., for another 60 days`."""
        if self.expires is None:
            return str(self)
        return f"{self}, {self.wording.voice.say(phrases.FOR_DAYS, days=self.expires - today)}"

    def outlines(self) -> tuple[Outline, Outline]:
        """The reason and what they say, each as text and the positions of `values`."""
        wording, key = self.wording, self._key()
        reason = wording.voice.outline(wording.reason, self.values, key, self[:2])
        says = wording.voice.outline(wording.says, self.values, key, self[:2])
        return reason or (wording.label(self.norm),), says

    def _worded(self, template: Template) -> str:
        return self.wording.voice.fill(template, self.values, self._key(), self[:2])

    def _key(self) -> Key:
        number_of = self.wording.voice.members.get
        return (self.event and self.event.id, number_of(self.who), number_of(self.toward))

    def __str__(self) -> str:
        amount = f"{self.delta:+g}"
        return self.wording.voice.say(phrases.WEIGHED, amount=amount, reason=self.reason)

    def __repr__(self) -> str:
        return f"<Reaction {self.who!r} toward {self.toward!r}, {self.norm} {self}>"


@dataclass(frozen=True, slots=True)
class Opinion(Generic[P_co]):
    """How `who` feels `toward` someone on `day`. The valence is the sum of the history."""

    who: P_co
    toward: P_co
    day: int
    valence: float
    history: tuple[Reaction[P_co], ...]
    links: tuple[str, ...]
    """What `who` is to them; empty if they have never met."""
    known: bool
    """Whether `who` has at least heard of them."""
    favours: int
    """How many `who` owes them."""

    def __str__(self) -> str:
        lines = [f"  {element.describe(self.day)}" for element in self.history]
        return "\n".join([f"{self.valence:+g}", *lines])
