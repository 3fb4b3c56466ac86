"""Spreadsheets whose columns are known by their headings, and whose faults are listed together."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from folkways.engine.amounts import LARGEST
from folkways.engine.errors import SettingError
from folkways.engine.settings import MAX_PROBLEMS, SettingFile
from folkways.engine.sheets import Cell, Row, Sheet, SheetError, quoted

T = TypeVar("T")
U = TypeVar("U")


class Columns:
    """`Hot tempered` heads the column `hot_tempered`. The header is the row with the `key`."""

    def __init__(self, file: SettingFile, key: str) -> None:
        def is_header(texts: Collection[str]) -> bool:
            return key in map(as_name, texts)

        self.sheet = Sheet.of(file.name, file.text, is_header, f"has a column `{key}`")
        self.headings: dict[str, Cell] = {}
        for place in self.sheet.header.cells:
            heading = self.sheet.cell(self.sheet.header, place)
            if self.headings.setdefault(as_name(heading.text), heading) is not heading:
                raise heading.error(f"there is already a column {quoted(heading.text)}")

    def cell(self, row: Row, name: str) -> Cell:
        """An empty one, if there is no such column."""
        return self.sheet.cell(row, self.headings[name].place if name in self.headings else -1)


def as_name(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.lower())


def on_one_line(text: str) -> str:
    return " ".join(text.split())


def spelt_as(text: str, known: Iterable[str]) -> str | None:
    """The known word that the text is, whatever its case and whether it has spaces or `_`."""
    matches = [each for each in known if as_name(each) == as_name(text)]
    return text if text in matches else next(iter(matches), None)


def number_in(cell: Cell, least: float, most: float = LARGEST) -> float:
    if not least <= (value := cell.number()) <= most:
        raise cell.error(f"expected a number from {least:,} to {most:,}, but found {value}")
    return value


def each_of(items: Iterable[T], read: Callable[[T], U]) -> list[U]:
    """What `read` makes of each item. Raises one `SettingError` for all that it refuses."""
    results: list[U] = []
    errors: list[SheetError] = []
    for item in items:
        try:
            results.append(read(item))
        except SheetError as error:
            errors.append(error)
            if len(errors) >= MAX_PROBLEMS:
                break
    if errors:
        raise SettingError("\n".join(map(str, sorted(errors, key=lambda each: each.row.number))))
    return results
