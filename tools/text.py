"""Plain text for a terminal or a pipe. Nothing in it is read as markup."""

import re
import shutil
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from folkways.engine.errors import FolkwaysError
from folkways.engine.logic import words

if TYPE_CHECKING:
    from folkways.engine import Day, Society

_WIDEST_ALIGNED = 60
_NARROWEST_WRAPPED = 16
# What could break a line, drive a terminal or reorder its text. Joiners and wide spaces are not
# here, though Python calls them unprintable: names are spelt with them.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def printable(text: str) -> str:
    """The text on one line, with control characters spelt out."""
    return _CONTROLS.sub(lambda found: repr(found[0])[1:-1], text)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - words.columns(text))


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """Lines of aligned columns, under a rule if there are headings.

    On a terminal the last column wraps, so that the rows keep their shape.
    """
    cells = [[printable(cell) for cell in row] for row in rows]
    columns = zip(*([headings] if headings else []), *cells, strict=True)
    widths = [min(max(map(words.columns, column)), _WIDEST_ALIGNED) for column in columns]
    indent = sum(width + 2 for width in widths[:-1])
    room = shutil.get_terminal_size().columns - indent if sys.stdout.isatty() else 0
    wraps = room >= _NARROWEST_WRAPPED
    if wraps and widths:
        widths[-1] = min(widths[-1], room)
    top = [headings, ["-" * width for width in widths]] if headings else []
    for *first, last in (*top, *cells):
        parts = textwrap.wrap(last, room) if wraps and len(last) > room else []
        yield "  ".join(map(_padded, [*first, *(parts[:1] or [last])], widths)).rstrip()
        yield from (" " * indent + part for part in parts[1:])


def headline(society: "Society") -> str:
    """Such as `prohibition, day 30: 1,200 people`."""
    people = counted(len(society.people), "person", "people")
    return f"{getattr(society, 'setting', 'a society')}, day {society.day:,}: {people}"


class Tally:
    """How much happened over some days."""

    def __init__(self) -> None:
        self._counts = Counter[str]()

    def add(self, day: "Day") -> None:
        self._counts["day"] += 1
        for kind in (
            "event",
            "reaction",
            "trade",
            "birth",
            "wedding",
            "divorce",
            "death",
            "departure",
        ):
            self._counts[kind] += len(day.news(kind))

    def __str__(self) -> str:
        news = [counted(n, kind) for kind, n in self._counts.items() if n and kind != "day"]
        return f"{counted(self._counts['day'], 'day')}: {', '.join(news) or 'nothing happened'}."


def describe(error: FolkwaysError | OSError) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
