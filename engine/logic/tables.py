"""The facts that a `#table` takes from a spreadsheet: one for each row beneath the header."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from folkways.engine.logic import limits
from folkways.engine.logic.errors import Problem
from folkways.engine.logic.source import Source, Span
from folkways.engine.logic.syntax import CastId, Fact, Table
from folkways.engine.logic.words import is_name
from folkways.engine.sheets import Cell, Sheet, SheetError, quoted
from folkways.engine.sheets.numbers import readings

Value = str | int | float
Read = tuple[tuple[Fact, ...], tuple[Problem, ...]]
TablesRead = dict[Table, Read]

_IN_QUOTES = re.compile(r'(?s)["\u201c\u201e](.*)["\u201c\u201d]')
_FORMATTED = re.compile(r"[-+\u2212$( ]*[\d.,' ]*\d[-$%) ]*")
_FOR_A_NUMBER = ("forever", "nobody", "none")
_IN_ANY_CASE = ("true", "false", *_FOR_A_NUMBER)  # Spreadsheets write TRUE and FALSE unasked.
_LONGEST_NUMBER = 40


class Tables:
    """Reads the tables of one program, within limits on all of them together.

    A spreadsheet counts each time that it is named, so a small save cannot stand for many facts.
    """

    def __init__(self, problems: list[Problem]) -> None:
        self._problems = problems
        self._characters = self._cells = 0

    def facts(self, table: Table, sheet: Source, remembered: TablesRead) -> tuple[Fact, ...]:
        self._characters += len(sheet.text)
        if self._characters <= limits.TABLE_CHARACTERS and self._cells <= limits.TABLE_CELLS:
            if table not in remembered:
                named_in = table.span.source
                source = replace(sheet, shipped=named_in.shipped, named_in=named_in)
                remembered[table] = _read(table, source)
            facts, problems = remembered[table]
            self._cells += len(facts) * table.arity
            if self._cells <= limits.TABLE_CELLS:
                self._problems += problems
                return facts
        message = (
            f"the tables together are over the limit of {limits.TABLE_CELLS:,} cells "
            f"or {limits.TABLE_CHARACTERS // 1_000_000} MB"
        )
        self._problems.append(Problem(table.span, message))
        return ()


def _read(table: Table, source: Source) -> Read:
    """The facts, each placed at its row of `source`, and a problem for each faulty row."""
    facts: list[Fact] = []
    errors: list[SheetError] = []
    try:
        sheet = _sheet(table, source)
    except SheetError as error:
        errors.append(error)
    else:
        numeric = {place for place in sheet.header.cells if _holds_numbers(sheet, place)}
        known: dict[tuple[int, str | None], Value] = {}
        for row in sheet.rows:
            try:
                keys = [(place, row.cells.get(place)) for place in sheet.header.cells]
                for place, text in keys:
                    if (place, text) not in known:
                        known[place, text] = _value(sheet.cell(row, place), place in numeric)
                values = tuple([known[key] for key in keys])
                facts.append(Fact(table.name, values, Span(source, row.start, row.end)))
            except SheetError as error:
                errors.append(error)
                if len(errors) >= limits.SYNTAX_ERRORS:
                    break
    problems = (Problem(Span(source, e.row.start, e.row.end), e.problem) for e in errors)
    return tuple(facts), tuple(problems)


def cell_value(cell: Cell) -> Value:
    """A number, an `@id`, or else the text as it is written. Text in quotes is only text."""
    text = cell.text
    if cell.is_number():
        return cell.number()
    if inside := _IN_QUOTES.fullmatch(text):
        return inside[1]
    if text.startswith("@") and is_name(f"_{text[1:]}") and len(text) > 1:
        return CastId(text[1:].lower())
    if not text[0].isalpha() and len(text) < _LONGEST_NUMBER:
        plain = "".join("$" if unicodedata.category(char) == "Sc" else char for char in text)
        if _FORMATTED.fullmatch(plain):
            raise _no_number(cell)
    return text.lower() if text.lower() in _IN_ANY_CASE else text


def _value(cell: Cell, among_numbers: bool) -> Value:
    if not cell:
        raise cell.error("this cell is empty; a fact needs every argument")
    if among_numbers and not cell.is_number() and _is_bare(cell.text):
        raise _no_number(cell)
    return cell_value(cell)


def _holds_numbers(sheet: Sheet, place: int) -> bool:
    """Whether text in this column is likelier to be a slip, a unit or a second header."""
    texts = Counter(row.cells.get(place, "") for row in sheet.rows)
    bare = [(text, count) for text, count in texts.items() if _is_bare(text)]
    return sum(count if readings(text) else -count for text, count in bare) >= 0


def _is_bare(text: str) -> bool:
    return text.lower() not in ("", *_FOR_A_NUMBER) and not _IN_QUOTES.fullmatch(text)


def _no_number(cell: Cell) -> SheetError:
    return cell.error(
        f"{quoted(cell.text)} is not a plain number; write one with no unit or format, "
        "or put quotes in the cell to make it text"
    )


def _sheet(table: Table, source: Source) -> Sheet:
    """Raises `SheetError` wherever a title, the header or a fact could be confused."""

    def is_header(texts: Collection[str]) -> bool:
        return len(texts) == table.arity

    columns = f"{table.arity} column{'s' * (table.arity != 1)}"
    expected = f"names the {columns} of `{table.name}/{table.arity}`"
    sheet = Sheet.of(source.name, source.text, is_header, expected)
    header, rows = sheet.header, sheet.rows
    for place in header.cells:
        heading = sheet.cell(header, place)
        if heading.is_number() or heading.text.startswith("@"):
            problem = f"{quoted(heading.text)} is no heading; add a row above that {expected}"
            raise heading.error(problem)
        set_apart = bool(rows) and rows[0].number > header.number + 1
        if table.arity == 1 and (set_apart or not is_name(heading.text)):
            raise heading.error(
                f"{quoted(heading.text)} could be a title or the heading; a table of one column "
                "has no title, and a heading of one word straight above its first row"
            )
    return sheet
