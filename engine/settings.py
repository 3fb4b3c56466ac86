"""Reads a TOML file into a typed struct. Every fault names the file, the line and the field."""

import re
import tomllib
import unicodedata
from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO, TextIOWrapper
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from folkways.engine.disk import unsaved_text
from folkways.engine.errors import SettingError, unknown
from folkways.engine.paths import OUT_OF_BOUNDS, is_out_of_bounds
from folkways.engine.toml_limits import check_effort

T = TypeVar("T")
FieldPath = Sequence[str | int]

MAX_BYTES = 2_000_000
MAX_PROBLEMS = 20

_LINE_READ = 500
_SLIPS = {
    r"^```": "leave out the code fence",
    r"^[^#\"]*[\u2018\u2019\u201c\u201d]": 'write text in plain double quotes: "text"',
    r"^(%|//|;)": "a comment starts with `#`",
    r"^[^#\"'=]*[^\W\0-\x7f]": (
        'put a name with letters outside A to Z in double quotes, as in [posts."épicier"]'
    ),
    r"^[\w-]+\s*:": "write `=` between a field and its value",
    r"=\s*-?\d+,\d+\s*(#|$)": "write a number with a point and no commas, such as 1200.5",
    r"(?i)=\s*(true|false|yes|no)\s*(#|$)": "write `true` or `false`, in lower case",
    r"=\s*\[?\s*(?!true|false)[^\W\d]": 'write text in double quotes: "text"',
}
"""What a line that is not valid TOML may look like, and the advice for it."""
_FOUND = {
    "str": "text in quotes",
    "float": "a number with a point",
    "int": "a whole number",
    "bool": "true or false",
    "array": "a list in square brackets",
    "object": "a table",
}


@dataclass(frozen=True, slots=True)
class SettingFile:
    """The text of a settings file, and the name that messages call it by."""

    name: str
    text: str

    @classmethod
    def read(cls, path: str | PathLike[str]) -> "SettingFile":
        file = Path(path)
        if is_out_of_bounds(file):
            raise SettingError(f"{file}: cannot be read: {OUT_OF_BOUNDS}")
        try:
            text = unsaved_text(file)
            with file.open("rb") if text is None else BytesIO(text.encode()) as stream:
                data = stream.read(MAX_BYTES + 1)  # A device or a pipe does not tell its size.
            if len(data) > MAX_BYTES:
                raise SettingError(f"{file}: larger than the limit of {MAX_BYTES:,} bytes")
            return cls(str(file), TextIOWrapper(BytesIO(data), encoding="utf-8-sig").read())
        except OSError as error:
            raise SettingError(f"{file}: cannot be read: {error.strerror}") from None
        except UnicodeError:
            raise SettingError(f"{file}: not UTF-8 text; save it as UTF-8") from None

    def decode(self, kind: type[T]) -> T:
        """The file as a `kind`. Unknown fields, NaN and infinity are faults."""
        check_effort(self.name, self.text)
        text = unicodedata.normalize("NFC", self.text).replace("\N{NO-BREAK SPACE}", " ")
        try:
            data = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            what, _, place = str(error).rpartition(" (at ")
            at = re.findall(r"\d+", place) or [str(text.count("\n") + 1)]
            line = text.split("\n")[int(at[0]) - 1].strip()[:_LINE_READ]
            advice = next((f"; {tip}" for slip, tip in _SLIPS.items() if re.search(slip, line)), "")
            where = ":".join([self.name, *at])
            raise SettingError(f"{where}: not valid TOML: {what}{advice}") from None
        except (RecursionError, ValueError):
            raise SettingError(f"{self.name}: nested too deeply, or a number too long") from None
        if problems := list(islice(_problems(data, inspect.type_info(kind), ()), MAX_PROBLEMS)):
            raise SettingError("\n".join(self.locate(*each) for each in problems))
        try:
            return msgspec.convert(data, kind)
        except msgspec.ValidationError as error:
            raise self.error(*_innermost(data, kind, error)) from None

    def error(self, path: FieldPath, problem: str) -> SettingError:
        """The error to raise for the field at `path`, such as `("roles", "miner", "needs")`."""
        return SettingError(self.locate(path, problem))

    def locate(self, path: FieldPath, problem: str) -> str:
        """`problem`, behind the file, line and field that it concerns."""
        field = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in path)
        where = f"{self.name}:{self._line(path)}"
        return f"{where}: {field[1:]}: {problem}" if field else f"{where}: {problem}"

    def _line(self, path: FieldPath) -> int:
        """Follows the path's keys down the text, since tomllib keeps no positions."""
        text = _searchable(self.text)
        start, previous = 0, ""
        for key in path:
            if isinstance(key, int):
                header = re.compile(rf"(?m)^[ \t]*\[\[[^\]\n]*{previous}[\"' ]{{0,9}}\]\]")
                headers = header.finditer(text, text.rfind("\n", 0, start) + 1)
                start = next((each.start() for each in islice(headers, key, None)), start)
            elif 0 < len(key) <= _LINE_READ:
                previous = re.escape(key)
                ending = r"[\"']?[ \t]*(?:=|\.|\]{1,2}[ \t]*(?:#|\r?$))"
                # The key comes first, which lets `re` skip ahead to it.
                pattern = rf"(?m){previous}(?<![\w-]{previous}){ending}"
                if found := re.compile(pattern).search(text, start):
                    start = found.start()
        return text.count("\n", 0, start) + 1


@lru_cache(maxsize=1)
def _searchable(text: str) -> str:
    """The text with its comment lines blanked, and its names spelt as `decode` gives them."""
    return re.sub(r"(?m)^[ \t]*#.*", "", unicodedata.normalize("NFC", text))


def options_of(shape: inspect.Type) -> Sequence[inspect.Type]:
    """The plain types that a value of this type may have."""
    if isinstance(shape, inspect.Metadata):
        return options_of(shape.type)
    if isinstance(shape, inspect.UnionType):
        return [inner for option in shape.types for inner in options_of(option)]
    return [shape]


def _problems(
    value: Any, shape: inspect.Type, path: tuple[str | int, ...], top: Container[str] = ()
) -> Iterator[tuple[FieldPath, str]]:
    """What msgspec would let through, or would refuse without a suggestion.

    `top` has the fields at the top of the file.
    """
    if isinstance(value, float) and value - value != 0:
        yield path, "must be a finite number"
    for option in options_of(shape):
        if isinstance(option, inspect.StructType) and isinstance(value, dict):
            if option.tag_field and value.get(option.tag_field) != option.tag:
                continue
            fields = {field.encode_name: field.type for field in option.fields}
            for key, inner in value.items():
                if key in fields:
                    yield from _problems(inner, fields[key], (*path, key), top or fields)
                elif key in top:
                    yield (*path, key), "belongs at the top of the file, above the first [table]"
                elif key != option.tag_field:
                    yield (*path, key), unknown("field", key, fields)
        elif isinstance(option, inspect.DictType) and isinstance(value, dict):
            for key, inner in value.items():
                yield from _problems(inner, option.value_type, (*path, key), top)
        elif isinstance(option, inspect.CollectionType) and isinstance(value, list):
            for index, inner in enumerate(value):
                yield from _problems(inner, option.item_type, (*path, index), top)
    if isinstance(shape, inspect.LiteralType) and value not in shape.values:
        yield path, unknown("value", value, map(str, shape.values))


def _innermost(data: Any, kind: type, error: msgspec.ValidationError) -> tuple[FieldPath, str]:
    """Splits msgspec's message into a path and a problem.

    msgspec writes every table key as `[...]`. It reports the first fault, so the key is found
    by bisection.
    """
    problem, _, place = str(error).partition(" - at ")
    path: list[str | int] = []
    here = data
    for name, index in re.findall(r"\.([^.\[`]+)|\[(\d+|\.\.\.)\]", place):
        key: str | int = name or (index if index == "..." else int(index))
        if key == "...":
            key = _faulty_key(data, here, kind, str(error))
        path.append(key)
        here = here[key]
    if mismatch := re.fullmatch(r"Expected `(.+)`, got `(.+)`", problem):
        words = _FOUND | {"float": "a number"}
        wanted = [words.get(each, each) for each in mismatch[1].split(" | ") if each != "null"]
        problem = f"expected {' or '.join(wanted)}, but found {_FOUND.get(mismatch[2], 'a date')}"
    problem = re.sub(r"Expected `\w+` of length >= 1$", "must not be empty", problem)
    problem = problem.replace("Object missing", "missing").replace("`object`", "a table")
    return path, problem[0].lower() + problem[1:]


def _faulty_key(data: Any, table: dict[str, Any], kind: type, message: str) -> str:
    """Cuts `table`, which is part of `data`, down to the entry that causes `message`."""
    entries = list(table.items())

    def fails_by(last: int) -> bool:
        table.clear()
        table.update(entries[: last + 1])
        try:
            msgspec.convert(data, kind)
        except msgspec.ValidationError as error:
            return str(error) == message
        return False

    key, value = entries[bisect_left(range(len(entries) - 1), True, key=fails_by)]
    table.clear()
    table[key] = value
    return key
