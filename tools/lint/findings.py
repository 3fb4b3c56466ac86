"""One error or warning, as text for a person and as data for an editor."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

from folkways.engine.logic import Problem
from folkways.engine.logic.errors import Mend

Severity = Literal["error", "warning"]
MISSING = "missing"
"""The code of what is not yet translated. It is listed last, so that it buries no fault."""

_LOCATED = re.compile(
    r"(.+?\.(?:toml|csv|tsv|ftl))(?::(\d+))?(?::(\d+))?: (.*)", re.DOTALL | re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Finding:
    """Lines and columns count from 1, and the end is exclusive. `code` says which check it was."""

    severity: Severity
    code: str
    message: str
    file: str
    line: int | None = None
    column: int | None = None
    end_line: int | None = None
    end_column: int | None = None
    hint: str = ""
    excerpt: str = field(default="", compare=False)
    mends: tuple[Mend, ...] = field(default=(), compare=False, repr=False)

    @classmethod
    def of(cls, severity: Severity, code: str, problem: Problem, file: str = "") -> "Finding":
        span = problem.span
        found = cls(severity, code, problem.message, file or span.file, hint=problem.hint)
        if not span.source.text:
            return found
        end = replace(span, start=span.end)
        return replace(
            found,
            line=span.line,
            column=span.column,
            end_line=end.line,
            end_column=end.column,
            excerpt=str(problem).removeprefix(f"{span}: {problem.message}"),
            mends=problem.mends,
        )

    def as_json(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.compare}

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        code = f" [{self.code}]" if self.severity == "warning" else ""
        rest = self.excerpt or (f"; {self.hint}" if self.hint else "")
        return f"{place}: {self.severity}: {self.message}{code}{rest}"


def in_settings(severity: Severity, text: str, file: object) -> Iterator[Finding]:
    """Splits a message about a setting: one finding a line, with indented lines continuing it."""
    for part in re.split(r"\n(?! )", text):
        if found := _LOCATED.fullmatch(part):
            line, column = (int(number) if number else None for number in found.group(2, 3))
            yield Finding(severity, "setting", found[4], found[1], line, column)
        else:
            yield Finding(severity, "setting", part.removeprefix(f"{file}: "), str(file))
