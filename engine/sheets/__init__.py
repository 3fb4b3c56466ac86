"""Spreadsheets, as Excel, Numbers and Google Sheets export them."""

from folkways.engine.sheets.files import find_sheet, read_sheet
from folkways.engine.sheets.rows import Row, SheetError
from folkways.engine.sheets.sheet import Cell, Sheet, quoted

__all__ = ["Cell", "Row", "Sheet", "SheetError", "find_sheet", "quoted", "read_sheet"]
