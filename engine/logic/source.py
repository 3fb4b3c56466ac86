"""Rule text, and places in it."""

import re
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any


@dataclass(frozen=True, eq=False)
class Source:
    """One rule file, spreadsheet or goal. `shipped` marks the files that come with Folkways.

    `portable` is its name in a bundle, where that differs: it holds no path of this machine.
    """

    name: str
    text: str = field(repr=False)
    shipped: bool = False
    portable: str = ""
    named_in: "Source | None" = None
    """Of a spreadsheet: the rule file with its `#table`. Of an edited statement: its file."""

    @classmethod
    def of(cls, name: str, text: str, shipped: bool = False, portable: str = "") -> "Source":
        """A source with one kind of line ending and one Unicode form, however it was typed."""
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        return cls(name, unicodedata.normalize("NFC", text), shipped, portable)

    @property
    def scope(self) -> "Source":
        """The rule file that decides what the names here mean."""
        return self.named_in or self

    @cached_property
    def memo(self) -> dict[object, Any]:
        """What checking last made of each statement, with the things that it depended on."""
        return {}

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]


@dataclass(frozen=True, slots=True)
class Span:
    """The characters `start:end` of a source. Lines and columns count from 1."""

    source: Source
    start: int
    end: int

    @property
    def file(self) -> str:
        return self.source.name

    @property
    def line(self) -> int:
        return bisect_right(self.source.line_starts, self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.line_starts[self.line - 1] + 1

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def through(self, last: "Span") -> "Span":
        return Span(self.source, self.start, last.end)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


def whole(name: str, text: str = "") -> Span:
    """A place for a fault that belongs to no line of rules, such as a file that is missing."""
    return Span(Source(name, text), 0, len(text))
