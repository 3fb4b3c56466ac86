"""The kinds of a `#state`'s arguments, and which written constants can never be of them."""

from typing import Any

from folkways.engine.logic.syntax import CastId

KINDS = ("person", "event", "word", "number", "any")


def misfit(kind: str, value: Any) -> str | None:
    """What a constant would have to be, if it is not of the kind. Only a host knows its people."""
    number = type(value) in (int, float)
    if kind == "number" and not number:
        return "a number"
    if kind == "word" and (type(value) is CastId or not isinstance(value, str)):
        return "a word"
    if kind == "event" and type(value) is not int:
        return "an event"
    return None
