"""The engine's own phrases: all that it says to a player which no rule wrote.

Each is written as a rule's sentence is, and is used through `Voice.say`. Its id names it in
translations, so it can never change.
"""

from dataclasses import dataclass

from folkways.engine.text.templates import Template, parse, renumbered


@dataclass(frozen=True, slots=True)
class Phrase:
    id: str
    template: Template
    names: tuple[str, ...]
    one: Template | None
    """What is said instead when the first variable is 1."""
    note: str
    """For translators: where it appears."""


PHRASES: dict[str, Phrase] = {}


def _phrase(id: str, text: str, note: str, one: str | None = None) -> Phrase:
    template, names = parse(text)
    singular = None
    if one is not None:
        singular, own = parse(one)
        singular = renumbered(singular, [names.index(name) for name in own])
    PHRASES[id] = Phrase(id, template, names, singular, note)
    return PHRASES[id]


FOR_DAYS = _phrase(
    "for-days", "for another {days} days", "How long a feeling will last.", one="for one more day"
)
FEELING = _phrase("feeling", "{amount}: {reason}", "One part of an opinion, such as -20, and why.")
SOMEONE = _phrase("someone", "someone", "A person who is not known.")
