"""Cuts a spreadsheet's text into rows and cells, given what separates them."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from folkways.engine.errors import SettingError

MAX_ROWS = 100_000

_ODD_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f", "    ", "\u200b\u2060\ufeff")


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is as a spreadsheet shows it. `line`, `start` and `end` place it in the text."""

    number: int
    line: int
    start: int
    end: int
    cells: dict[int, str]
    """Those that are not empty, by their place from 0."""
    is_split: bool = False
    """Whether it has a separator."""


class SheetError(SettingError):
    """A fault in one row of a spreadsheet. `problem` begins with the row and any column."""

    def __init__(self, file: str, row: Row, problem: str, column: str = "") -> None:
        super().__init__(file, row, problem, column)
        self.file, self.row = file, row
        self.problem = f"row {row.number}{f', column {column}' if column else ''}: {problem}"

    def __str__(self) -> str:
        return f"{self.file}:{self.row.line}: {self.problem}"


def split_rows(file: str, text: str, separator: str, skip: int = 0) -> Iterator[Row]:
    """The rows that hold anything, after `skip` lines. Raises `SheetError`."""
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    reader = csv.reader(
        (f"{line.translate(_ODD_SPACES)}\n" for line in lines[skip:]),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    number, line = 1, skip
    try:
        for texts in reader:
            after = skip + reader.line_num
            cells = {place: cell for place, each in enumerate(texts) if (cell := each.strip())}
            if cells:
                row = Row(number, line + 1, starts[line], starts[after] - 1, cells, len(texts) > 1)
                if number > MAX_ROWS:
                    raise SheetError(file, row, f"past the limit of {MAX_ROWS:,} rows")
                yield row
            number, line = number + 1, after
    except csv.Error as error:
        problem = 'a cell that opens with `"` must end with one; write `""` for a quote inside it'
        if limit := re.search(r"field limit \((\d+)", str(error)):
            problem = (
                f"a cell is over the limit of {int(limit[1]):,} characters, or lacks its quote"
            )
        row = Row(number, line + 1, starts[line], starts[line + 1] - 1, {})
        raise SheetError(file, row, problem) from None
