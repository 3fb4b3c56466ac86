"""Reads the `%!` and `%!says` lines above a rule."""

import re

from folkways.engine.logic.errors import RuleError
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Sentence
from folkways.engine.logic.words import masked

_SAYS = re.compile(r"%!says\b:?", re.IGNORECASE)
_BRACES = re.compile(r"\{\{|\}\}|\{\s*(\w+)\s*\}|[{}]")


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
    for line in lines:
        for match in _BRACES.finditer(masked(line.text)):
            if len(match[0]) == 1:
                raise RuleError.at(
                    Span(line.source, line.start + match.start(), line.start + match.end()),
                    "braces in a sentence hold one variable's name, as in `{X}`",
                    f"write `{match[0] * 2}` for a brace itself",
                )
    parts, names, at = [""], [], 0
    for match in _BRACES.finditer(masked(text)):
        parts[-1] += text[at : match.start()]
        at = match.end()
        if match[1]:
            names.append(text[match.start(1) : match.end(1)])
            parts.append("")
        else:
            parts[-1] += match[0][0]
    parts[-1] += text[at:]
    return Sentence(tuple(parts), tuple(names), text, lines[0].through(lines[-1]))
