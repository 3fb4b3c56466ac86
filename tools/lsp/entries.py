"""The names in a setting's TOML files and spreadsheets, with their places, however unfinished.

The engine's readers keep no places, and refuse a file at its first fault.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from folkways.engine.schema import Kind
from folkways.worldgen.cast.columns import as_name

_TOML = re.compile(
    r"""'{3}(?P<long_literal>[^'\n]*)'{3}|"{3}(?P<long_basic>[^"\n]*)"{3}|"""
    r"""(?s:'''.*?(?:'''|\Z)|\"{3}.*?(?:\"{3}|\Z))|#.*"""
    r"""|"(?P<basic>(?:[^"\\\n]|\\.)*)"?|'(?P<literal>[^'\n]*)'?|(?P<bare>[\w-]+)|[][{}=,\n]"""
)
_ITEM = re.compile(r'[^\s;"@](?:[^;"\n]*[^\s;"])?')
_DEFINED_UNDER: dict[tuple[str, ...], Kind] = {
    ("goods",): Kind.GOOD,
    ("roles",): Kind.ROLE,
    ("posts",): Kind.ROLE,
    ("traits",): Kind.TRAIT,
    ("backgrounds",): Kind.BACKGROUND,
}
_KEYS_UNDER = {
    **dict.fromkeys(("needs", "makes", "catalysts", "stock", "typical"), Kind.GOOD),
    "shops": Kind.ROLE,
}
_VALUES_UNDER = {
    **dict.fromkeys(("traits", "excludes", "entails"), Kind.TRAIT),
    **dict.fromkeys(("role", "keeper"), Kind.ROLE),
    **dict.fromkeys(("good", "buys", "sells", "from", "to"), Kind.GOOD),
    "background": Kind.BACKGROUND,
}
_PEOPLE_UNDER = ("id", "parents", "spouse", "who", "toward")


@dataclass(frozen=True, slots=True)
class Entry:
    """A key or a string under some keys; or a heading, as a key, or an item under a heading."""

    name: str
    start: int
    end: int
    under: tuple[str, ...]
    is_key: bool
    kind: Kind | None = None
    """What it names. One of the cast is a `PERSON`."""
    defines: bool = False
    is_quoted: bool = False

    @property
    def names_a_file(self) -> bool:
        return self.is_quoted and self.under in (("rules",), ("cast",), ("ties",))


@lru_cache(maxsize=64)
def entries(text: str, suffix: str) -> list[Entry]:
    """Those of a file with this ending, which are none unless it is TOML or a spreadsheet."""
    readers = {".toml": _in_toml, ".csv": _in_sheet, ".tsv": _in_sheet}
    return list(readers[suffix.lower()](text)) if suffix.lower() in readers else []


def _in_toml(text: str) -> Iterator[Entry]:
    table: tuple[str, ...] = ()
    keys, is_key, in_header = table, True, False
    brackets: list[tuple[str, tuple[str, ...]]] = []
    for found in _TOML.finditer(text):
        piece, group = found[0], found.lastgroup
        if group:
            name, under = _unescaped(found[group], piece), keys[-1] if keys else ""
            # Goods may be the items of a list. All else that is brought in is a table's key.
            defined = _DEFINED_UNDER.get(keys) if is_key or keys == ("goods",) else None
            if defined in (Kind.TRAIT, Kind.BACKGROUND):
                name = unicodedata.normalize("NFC", name.strip())
            kind = defined or (_KEYS_UNDER if is_key else _VALUES_UNDER).get(under)
            quoted = group != "bare"
            yield Entry(name, *found.span(group), keys, is_key, kind, bool(defined), quoted)
            keys += (name,) * is_key
        elif piece == "[" and is_key and not brackets:
            keys, in_header = (), True
        elif piece in ("[", "{"):
            brackets.append((piece, keys))
            is_key = piece == "{"
        elif piece == "=":
            is_key = False
        elif brackets and piece == ",":
            keys, is_key = brackets[-1][1], brackets[-1][0] == "{"
        elif brackets and piece in ("]", "}"):
            keys, is_key = brackets.pop()[1], False
        elif piece == "\n" and not brackets:
            table = keys if in_header else table
            keys, is_key, in_header = table, True, False


def _unescaped(inside: str, quoted: str) -> str:
    """A string's value, or else what is between its quotes, if it is unfinished."""
    if "\\" in inside:
        with suppress(tomllib.TOMLDecodeError):
            return str(tomllib.loads(f"value = {quoted}")["value"])
    return inside


def _in_sheet(text: str) -> Iterator[Entry]:
    """The header is the first row with more than one cell that is filled in."""
    separator = max(",\t;", key="".join(text.lstrip().split("\n", 2)[:2]).count)
    cells = re.finditer(rf'((?:"[^"]*"|[^{separator}\n])*)([{separator}\n]|\Z)', text)
    headings: list[str] = []
    row: list[re.Match[str]] = []
    for cell in cells:
        row.append(cell)
        if cell[2] == separator:
            continue
        is_header = not headings and sum(bool(each[1].strip()) for each in row) > 1
        if is_header:
            headings = [as_name(each[1].strip(' "')) for each in row]
        for heading, each in zip(headings, row, strict=False):
            kind = Kind.PERSON if heading in _PEOPLE_UNDER else _VALUES_UNDER.get(heading)
            for item in _ITEM.finditer(text, *each.span(1)):
                if is_header:
                    yield Entry(heading, *item.span(), (), True)
                else:
                    yield Entry(item[0], *item.span(), (heading,), False, kind, heading == "id")
        row = []
