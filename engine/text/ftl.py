"""Reads a Fluent file: its messages, the marks that `translate` keeps above them, its faults."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import resources
from os import PathLike
from pathlib import Path
from typing import Any

from folkways.engine.errors import InputError
from folkways.engine.libraries import TRANSLATION, needing
from folkways.engine.paths import OUT_OF_BOUNDS, is_out_of_bounds
from folkways.engine.text.messages import SOURCE, TO_DO, digest, sentence_id
from folkways.engine.text.templates import BadSentence, parse

with needing(TRANSLATION):
    from fluent.runtime import FluentResource
    from fluent.syntax import ast

MAX_BYTES = 2_000_000


@dataclass(frozen=True, slots=True)
class Fault:
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """A message or a term. `lead` is all that lies between the one before and its `text`."""

    id: str
    file: str
    line: int
    lead: str
    text: str
    node: Any = field(repr=False)

    @property
    def is_draft(self) -> bool:
        """Whether it is still the original, as `translate` wrote it."""
        return any(digest(self.text) in line for line in self.notes(TO_DO))

    def notes(self, mark: str) -> list[str]:
        return [line for line in self.lead.split("\n") if line.startswith(mark)]

    def fault(self, message: str) -> Fault:
        return Fault(self.file, self.line, f"`{self.id}` {message}")


class FluentFile:
    """Its `text` is the `lead` and `text` of each entry, and then its `tail`, unless it has faults.

    `sources` holds, by id, each sentence that a `SOURCE` line gives.
    """

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.text = text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text))
        self.entries: dict[str, Entry] = {}
        self.faults: list[Fault] = []
        self.sources = dict(_sources(text))
        self._line_ends = [match.start() for match in re.finditer("\n", text)]
        try:
            body = FluentResource(text).body
        except RecursionError:
            raise InputError(f"{name}: its braces are nested too deeply") from None
        end = 0
        for node in body:
            if isinstance(node, ast.Junk):
                self._add_junk(node)
            elif isinstance(node, ast.Message | ast.Term):
                end = self._add(node, end)
        self.tail = text[end:]

    @classmethod
    def read(cls, path: str | PathLike[str]) -> "FluentFile":
        if is_out_of_bounds(path):
            raise InputError(f"{path}: {OUT_OF_BOUNDS}")
        try:
            with open(path, "rb") as file:
                data = file.read(MAX_BYTES + 1)
        except (OSError, ValueError) as error:
            raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None
        if len(data) > MAX_BYTES:
            raise InputError(f"{path}: is past the limit of {MAX_BYTES:,} bytes for a translation")
        try:
            return cls(str(path), data.decode("utf-8-sig"))
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise InputError(f"{path}:{line}: is not UTF-8 text; save it as UTF-8") from None

    def _add(self, node: Any, after: int) -> int:
        dash = "-" * isinstance(node, ast.Term)
        start, end = node.id.span.start - len(dash), int(node.span.end)
        id, lead, text = dash + node.id.name, self.text[after:start], self.text[start:end]
        entry = Entry(id, self.name, self._line(start), lead, text, node)
        if (first := self.entries.setdefault(id, entry)) is not entry:
            self.faults.append(entry.fault(f"is already at line {first.line}; keep one of them"))
        return end

    def _add_junk(self, junk: Any) -> None:
        why = junk.annotations[0]
        at = min(why.span.start, junk.span.start + len(junk.content.rstrip()) - 1)
        message = f"this is not Fluent: {why.message[:1].lower()}{why.message[1:]}"
        if re.match(r"#+[^#\s]", junk.content):
            message = "a comment needs a space after its `#`"
        self.faults.append(Fault(self.name, self._line(max(at, junk.span.start)), message))

    def _line(self, at: int) -> int:
        return bisect_right(self._line_ends, at - 1) + 1


def find_translation(name: str | PathLike[str]) -> str | PathLike[str]:
    """A file, or the shipped translation into a language, such as `fr`."""
    if not isinstance(name, str | PathLike):
        raise InputError(f"a translation is a .ftl file or a language, not {name!r:.80}")
    if not isinstance(name, str) or not re.fullmatch(r"[\w-]{1,35}", name) or Path(name).is_file():
        return name
    folders = sorted(Path(str(each)) for each in resources.files("folkways.rules").iterdir())
    shipped = {file.stem: file for folder in folders for file in folder.glob("*.ftl")}
    if name.lower() not in shipped:
        raise InputError(
            f"`{name}` is no file, nor a language that is shipped ({', '.join(sorted(shipped))}); "
            "`folkways translate` writes a file to fill in"
        )
    return shipped[name.lower()]


def _sources(text: str) -> Iterator[tuple[str, str]]:
    for sentence in re.findall(f"^{SOURCE}(.*)", text, re.MULTILINE):
        with suppress(BadSentence):
            yield sentence_id(parse(sentence.strip())[0]), sentence.strip()
