"""Puts text into Markdown so that none of it is read as markup."""

import re

from folkways.tools.text import printable

_MARKUP = re.compile(r"[\\`*_\[\]<>&~|$]|^#|:(?=//)")


def escaped(text: str) -> str:
    """Markdown that reads as this text."""
    return _MARKUP.sub(lambda found: f"\\{found[0]}", printable(text))


def code(text: str) -> str:
    marks = _backticks(text, 1)
    gap = " " * ("`" in text)
    return f"{marks}{gap}{printable(text)}{gap}{marks}"


def code_block(lines: list[str]) -> str:
    fence = _backticks("\n".join(lines), 3)
    return "\n".join([f"{fence}text", *map(printable, lines), fence])


def _backticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
