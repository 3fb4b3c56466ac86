"""Finds a spreadsheet's separator and header, and reads its cells. What is unclear is an error."""

import math
import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from folkways.engine.sheets.numbers import readings
from folkways.engine.sheets.rows import Row, SheetError, split_rows

MAX_BYTES = 2_000_000

IsHeader = Callable[[Collection[str]], bool]

_SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs"}
_SEPARATOR_LINE = re.compile(r'(?i)"?sep=([^\w\s"]|\t)"?[,;\t ]*(?:\n|\Z)')
_FAILED_FORMULA = re.compile(r"#(?:N/A|NV|NAME\?|[A-Z/0]{3,12}!|#{2,})|Err:\d{3}")
_YES, _NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0")
_SHOWN = 60
_NO_ROW = Row(1, 1, 0, 0, {})


@dataclass(frozen=True)
class Sheet:
    """A header and the rows beneath it. No row has a cell in a column with no heading."""

    name: str
    separator: str
    header: Row
    rows: Sequence[Row] = field(repr=False)

    @classmethod
    def of(cls, name: str, text: str, is_header: IsHeader, expected: str) -> "Sheet":
        """Raises `SheetError`. The header is the first row whose cells pass `is_header`.

        `expected` says in words what that takes, as in "has a column `name`".
        """
        if len(text) > MAX_BYTES:
            raise SheetError(name, _NO_ROW, f"larger than the limit of {MAX_BYTES:,} bytes")
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        reading = _likeliest(name, unicodedata.normalize("NFC", text), is_header)
        if reading.error:
            raise reading.error
        rows, at = reading.rows, reading.header
        if stray := _first_not_a_title(rows, at):
            cells = ", ".join(map(quoted, list(stray.cells.values())[:8]))
            problem = f"expected a header that {expected}, but found {cells}"
            raise SheetError(name, stray, problem)
        if at is None:
            raise SheetError(name, _NO_ROW, f"it is empty; add a header that {expected}")
        sheet = cls(name, reading.separator, rows[at], rows[at + 1 :])
        for row in sheet.rows:
            sheet._check(row)
        return sheet

    def cell(self, row: Row, place: int) -> "Cell":
        return Cell(self, row, place, row.cells.get(place, ""))

    @cached_property
    def decimal_marks(self) -> set[str]:
        """Those shown by the numbers that can be read in only one way, such as `0,5`."""
        texts = {text for row in self.rows for text in row.cells.values()}
        return {mark for found in map(readings, texts) if len(found) == 1 for mark in found}

    def _check(self, row: Row) -> None:
        if row.cells == self.header.cells:
            raise SheetError(self.name, row, "this repeats the header; delete it")
        for place, text in row.cells.items():
            if place not in self.header.cells:
                raise self.cell(row, place).error(
                    f"{quoted(text)} is under no heading; if it is part of the cell before it, "
                    "put that cell in double quotes"
                )
            if _FAILED_FORMULA.fullmatch(text):
                raise self.cell(row, place).error(f"`{text}` is a spreadsheet's error; mend it")


@dataclass(frozen=True, slots=True)
class Cell:
    """The text of one cell, or of one item in it. Each way to read it raises `SheetError`."""

    sheet: Sheet = field(repr=False)
    row: Row
    place: int
    text: str

    def __bool__(self) -> bool:
        return bool(self.text)

    def error(self, problem: str) -> SheetError:
        letters, count = "", self.place + 1
        while count:
            count, letter = divmod(count - 1, 26)
            letters = chr(ord("A") + letter) + letters
        heading = " ".join(self.sheet.header.cells.get(self.place, "").split())[:_SHOWN]
        column = f"{letters} ({heading})" if heading and self.row != self.sheet.header else letters
        return SheetError(self.sheet.name, self.row, problem, column)

    def items(self, separators: str = ";") -> list["Cell"]:
        """The cell as a list. A new line within it also begins an item."""
        texts = (each.strip() for each in re.split(f"[{separators}\n]", self.text))
        return [Cell(self.sheet, self.row, self.place, each) for each in texts if each]

    def is_number(self) -> bool:
        return bool(readings(self.text))

    def number(self) -> int | float:
        """`1,200` and `1.200` go by the sheet's other numbers, or else are errors.

        Only between commas, and where no number has a decimal comma, is a point taken on trust.
        """
        found = readings(self.text)
        if not found:
            raise self.error(f"expected a plain number, but found {quoted(self.text)}")
        values = sorted(set(found.values()), key=abs)
        if len(values) > 1:
            marks = self.sheet.decimal_marks
            if not marks and self.sheet.separator == "," and "." in self.text:
                marks = {"."}
            if len(marks) != 1:
                small, large = values
                shorter = self.text.rstrip("0").rstrip(",.")
                clear = f"{self.text}0" if shorter == self.text else shorter
                problem = f"`{self.text}` could be {large} or {small}; write `{large}` or `{clear}`"
                raise self.error(problem)
            return found[min(marks)]
        if math.isinf(values[0]):
            raise self.error("this number is too large")
        return values[0]

    def yes(self) -> bool:
        """An empty cell is a no."""
        if self.text and self.text.lower() not in (*_YES, *_NO):
            raise self.error(f"expected yes or no, but found {quoted(self.text)}")
        return self.text.lower() in _YES


def quoted(text: str) -> str:
    """A cell's text as a message shows it: on one line, and not too long."""
    line = "".join(char if char.isprintable() else " " for char in text[:_SHOWN])
    return f"`{line}{'...' * (len(text) > _SHOWN)}`"


@dataclass(slots=True)
class _Reading:
    """The text as one separator cuts it, as far as it can."""

    separator: str
    rows: list[Row] = field(default_factory=list)
    header: int | None = None
    error: SheetError | None = None

    def likelihood(self) -> tuple[bool, int]:
        """Whether it has a header, and how many more rows fit beneath that than do not."""
        if self.header is None:
            return False, sum(len(row.cells) for row in self.rows[:5])
        rows = self.rows[self.header :]
        columns = rows[0].cells.keys()
        fitting = sum(row.is_split and row.cells.keys() <= columns for row in rows)
        return True, 2 * fitting - len(rows)


def _read(name: str, text: str, is_header: IsHeader, separator: str, skip: int = 0) -> _Reading:
    reading = _Reading(separator)
    try:
        for row in split_rows(name, text, separator, skip):
            # A header of one cell shows no separator, so it counts only for the usual one.
            could_be = reading.header is None and (row.is_split or skip or separator == ",")
            if could_be and is_header(row.cells.values()):
                reading.header = len(reading.rows)
            reading.rows.append(row)
    except SheetError as error:
        reading.error = error
    return reading


def _likeliest(name: str, text: str, is_header: IsHeader) -> _Reading:
    if stated := _SEPARATOR_LINE.match(text):
        return _read(name, text, is_header, stated[1], skip=1)
    tried = [_read(name, text, is_header, each) for each in _SEPARATORS if each in f",{text}"]
    best, *others = sorted(tried, key=_Reading.likelihood, reverse=True)
    if others and best.header is not None and best.likelihood() == others[0].likelihood():
        one, other = (_SEPARATORS[each.separator] for each in (best, others[0]))
        problem = f"{one} or {other} could separate the cells; add a first line such as `sep=;`"
        raise SheetError(name, best.rows[best.header], problem)
    return best


def _first_not_a_title(rows: Sequence[Row], header: int | None) -> Row | None:
    """A title is one cell, or fewer than the header's with a blank row somewhere beneath them."""
    if header is None:
        return next((row for row in rows if len(row.cells) > 1), rows[0] if rows else None)
    for at, row in enumerate(rows[:header]):
        set_apart = rows[header].number - row.number > header - at
        if len(row.cells) > 1 and not (set_apart and len(row.cells) < len(rows[header].cells)):
            return row
    return None
