"""The fields of a setting's TOML files, as dials."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgspec

from folkways.engine.errors import InputError
from folkways.engine.settings import SettingFile
from folkways.worldgen.setting import FILE_SHAPES

Keys = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Field:
    """One field, whether it is written or left at its default. `current` is its value."""

    file: str
    keys: Keys
    current: Any

    @property
    def name(self) -> str:
        """Its dotted path, in which the entries of a list count from 1."""
        return ".".join(str(key + 1) if isinstance(key, int) else key for key in self.keys)

    @property
    def full_name(self) -> str:
        return f"{self.file}:{self.name}"

    def value_of(self, text: str) -> Any:
        """A value as TOML reads it. Text needs no quotes."""
        try:
            (value,) = tomllib.loads(f"value = {re.sub(r'^[.]', '0.', text)}").values()
            json.dumps(value, allow_nan=False)
        except (ValueError, TypeError, RecursionError):
            return text
        return text if isinstance(self.current, str) and not isinstance(value, str) else value

    def set_in(self, file: SettingFile, value: Any) -> SettingFile:
        """The file with this field changed. It loses its comments and its lines."""
        data = here = file.decode(dict[str, Any])
        try:
            for key in self.keys[:-1]:
                here = here[key] if isinstance(key, int) else here.setdefault(key, {})  # type: ignore[index]
            here[self.keys[-1]] = value  # type: ignore[index]
        except (LookupError, TypeError, AttributeError):
            raise InputError(f"{self.file} has no place for `{self.name}`") from None
        return SettingFile(self.file, "\n".join(_assignments(data)))


def fields_of(files: Mapping[str, SettingFile]) -> list[Field]:
    return [
        Field(name, keys, value)
        for name, shape in FILE_SHAPES.items()
        if name in files
        for keys, value in _within(msgspec.to_builtins(files[name].decode(shape)), ())
    ]


def fields_called(name: str, fields: list[Field]) -> list[Field]:
    """Those that a dotted path can mean. It may start with `people.toml:` or `people.`."""
    name = re.sub(r"\[(\d+)\]", r".\1", unicodedata.normalize("NFC", name)).replace('"', "")
    return [each for each in fields if name in (each.name, each.full_name)] or [
        each
        for each in fields
        if name in (f"{each.file}.{each.name}", f"{each.file.removesuffix('.toml')}.{each.name}")
    ]


def _within(value: Any, keys: Keys) -> Iterator[tuple[Keys, Any]]:
    """Every value at any depth, but for the words in a list, of which there may be thousands."""
    if keys:
        yield keys, value
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _within(inner, (*keys, key))
    elif isinstance(value, list | tuple):
        for index, inner in enumerate(value):
            if not isinstance(inner, str):
                yield from _within(inner, (*keys, index))


def _assignments(table: Mapping[str, Any]) -> list[str]:
    return [f"{_written(key)} = {_written(value)}" for key, value in table.items()]


def _written(value: Any) -> str:
    """TOML writes numbers, text and truth values as JSON does, except that it escapes DEL."""
    if isinstance(value, dict):
        return f"{{{', '.join(_assignments(value))}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
