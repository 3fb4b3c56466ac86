"""A file as an editor holds it, and places in it as the editor counts them.

The engine counts characters in text that has one kind of line ending, composed accents and no
byte-order mark. An editor counts UTF-16, UTF-8 or UTF-32 units in the text as it was typed.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from lsprotocol import types

from folkways.engine.logic.source import Source, Span

_LINE_END = re.compile(r"\r\n|\r|\n")
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True, eq=False)
class Document:
    """One version of a file. `path` is its real path, and offsets are those of `source.text`."""

    uri: str
    path: Path
    typed: str = field(repr=False)
    encoding: str = "utf-16"
    version: int | None = None

    @cached_property
    def source(self) -> Source:
        return Source.of(str(self.path), self.typed)

    @cached_property
    def lines(self) -> list[str]:
        """As they were typed, without their endings."""
        return _LINE_END.split(self.typed)

    @property
    def newline(self) -> str:
        return found[0] if (found := _LINE_END.search(self.typed)) else "\n"

    @property
    def is_rules(self) -> bool:
        return self.path.suffix.lower() == ".dl"

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the file, is taken to be at that end."""
        if position.line >= len(self.lines):
            return len(self.source.text)
        read = self._read(position.line, self._typed_before(position))
        return self.source.line_starts[position.line] + read

    def typed_offset(self, position: types.Position) -> int:
        """As `offset`, in `typed`."""
        if position.line >= len(self.lines):
            return len(self.typed)
        starts = [0, *(each.end() for each in _LINE_END.finditer(self.typed))]
        return starts[position.line] + self._typed_before(position)

    def position(self, offset: int) -> types.Position:
        number = bisect_right(self.source.line_starts, offset) - 1
        line, count = self.lines[number], offset - self.source.line_starts[number]
        if not line.isascii():
            ends = range(1, len(line) + 1)
            count = bisect_right(ends, count, key=lambda n: self._read(number, n))
        return types.Position(number, self.units(line[:count]))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def range_of(self, span: Span) -> types.Range:
        """For a span in any source that has this version's text."""
        return self.range(span.start, span.end)

    def edit(self, start: int, end: int, text: str) -> types.TextEdit:
        """Puts `text` in place of these characters, with the file's own line endings."""
        return types.TextEdit(self.range(start, end), text.replace("\n", self.newline))

    def _typed_before(self, position: types.Position) -> int:
        line = self.lines[position.line]
        ends = range(1, len(line) + 1)
        return bisect_right(ends, position.character, key=lambda n: self.units(line[:n]))

    def units(self, text: str) -> int:
        """How long the editor takes this text to be."""
        codec, size = _CODECS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // size

    def _read(self, number: int, count: int) -> int:
        """How many characters the engine reads in the first `count` that were typed on a line."""
        typed = self.lines[number][:count]
        return len(normalize("NFC", typed if number else typed.removeprefix("\ufeff")))
