"""Writes CSV that a spreadsheet reads as it was meant."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

# Text that would be taken for a formula, a number or a date, such as `=A1`, `007` or `may 1`.
_MISREAD = re.compile(
    r"[\W\d]|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d[\d ,./-]*$", re.I
)


def write_table(path: Path, headings: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Text that could be misread gets an apostrophe before it. None is an empty cell."""
    table = [list(map(_cell, row)) for row in (headings, *rows)]
    # Excel reads UTF-8 only after a byte-order mark. Other readers may trip on one, so a file
    # that is all ASCII goes without.
    plain = all(cell.isascii() for row in table for cell in row if isinstance(cell, str))
    with path.open("w", encoding="ascii" if plain else "utf-8-sig", newline="") as file:
        csv.writer(file).writerows(table)


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _MISREAD.match(value) else value
