"""Reads the `%!` and `%!says` lines above a rule."""

import re

from folkways.engine.logic.errors import RuleError
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Sentence
from folkways.engine.logic.words import masked
from folkways.engine.text.templates import BadSentence, parse

_SAYS = re.compile(r"%!says\b:?", re.IGNORECASE)


def read_sentences(notes: list[Span]) -> tuple[Sentence | None, Sentence | None]:
    """A rule's sentence and what it says in character. Several lines of one kind are joined."""
    plain: list[Span] = []
    spoken: list[Span] = []
    for note in notes:
        if note.source.text[note.start - note.column + 1 : note.start].strip():
            raise RuleError.at(
                note, "a `%!` sentence goes on a line of its own", "move it above its rule"
            )
        says = _SAYS.match(note.text)
        words = Span(note.source, note.start + (says.end() if says else 2), note.end)
        (spoken if says else plain).append(words)
    return _sentence(plain), _sentence(spoken)


def _sentence(lines: list[Span]) -> Sentence | None:
    text = " ".join(line.text.strip() for line in lines).strip()
    if not text:
        return None
    try:
        return Sentence(*parse(text, masked(text)), text, lines[0].through(lines[-1]))
    except BadSentence as fault:
        raise RuleError.at(_place(lines, fault), fault.message, fault.hint) from None


def _place(lines: list[Span], fault: BadSentence) -> Span:
    """Where in the file a fault in the joined text of the lines is."""
    written = [line.text.strip() for line in lines]
    at = fault.start + next(number for number, text in enumerate(written) if text)
    number = 0
    while at > len(written[number]):
        at -= len(written[number]) + 1
        number += 1
    line = lines[number]
    start = line.start + len(line.text) - len(line.text.lstrip()) + at
    return Span(line.source, start, min(line.end, start + fault.end - fault.start))
