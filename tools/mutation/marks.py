"""Reads the comments by which a designer says that an edit changes nothing."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from folkways.engine.logic.lexer import Kind, tokens
from folkways.engine.logic.source import Source, Span
from folkways.tools.mutation.edits import Edit

_OPENING = "equivalent:"


@dataclass(frozen=True, slots=True)
class Mark:
    """`% equivalent: DESCRIPTION, because REASON`. `edit` is None if it describes none there."""

    path: Path
    line: int
    text: str
    reason: str
    edit: Edit | None


def marks_in(path: Path, source: Source, edits: Sequence[Edit]) -> Iterator[Mark]:
    """A mark is about the statements on its own line, or else those on the next line with any."""
    by_line: dict[int, list[Edit]] = {}
    for edit in edits:
        first, last = (Span(source, at, at).line for at in (edit.start, edit.end - 1))
        for line in range(first, last + 1):
            by_line.setdefault(line, []).append(edit)
    lines = sorted(by_line)
    for token in tokens(source.text):
        text = token.text.lstrip("%").strip()
        if token.kind is Kind.COMMENT and text.lower().startswith(_OPENING):
            text, line = text[len(_OPENING) :].strip(), Span(source, token.start, token.end).line
            nearest = lines[bisect_right(lines, line - 1) :][:1]
            described, reason = _parted(text)
            beside = (each for at in nearest for each in by_line[at])
            found = next((e for e in beside if _plain(e.description) == _plain(described)), None)
            yield Mark(path, line, described, reason, found)


def _parted(text: str) -> tuple[str, str]:
    """What comes before and after the first `because` that is not in backticks."""
    words, ticks = text.split(), 0
    for place, word in enumerate(words):
        if word.lower() == "because" and ticks % 2 == 0:
            return " ".join(words[:place]).rstrip(",;"), " ".join(words[place + 1 :])
        ticks += word.count("`")
    return text, ""


def _plain(description: str) -> str:
    """Spaces and backticks do not count, so that laying a rule out afresh keeps its marks."""
    return "".join(description.replace("`", "").split())
