"""Spreadsheets, as Excel, Numbers and Google Sheets export them."""

from folkways.engine.sheets.files import SUFFIXES, find_sheet, read_sheet
from folkways.engine.sheets.rows import Row, SheetError
from folkways.engine.sheets.sheet import MAX_BYTES, Cell, Sheet, quoted

__all__ = [
    "MAX_BYTES",
    "SUFFIXES",
    "Cell",
    "Row",
    "Sheet",
    "SheetError",
    "find_sheet",
    "quoted",
    "read_sheet",
]
