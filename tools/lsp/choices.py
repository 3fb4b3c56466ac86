"""What could stand at a place in a setting's TOML files or spreadsheets."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from msgspec import inspect

from folkways.engine.settings import options_of
from folkways.tools.lsp.entries import Entry
from folkways.tools.lsp.project import MAX_FILES_SEARCHED, named_by
from folkways.tools.lsp.scope import Scope, shape_of
from folkways.tools.testing.files import files_beneath, is_named_as_test
from folkways.worldgen.cast.members import FIELDS
from folkways.worldgen.cast.ties import COLUMNS
from folkways.worldgen.setting import FILE_SHAPES


def choices(entry: Entry, scope: Scope) -> list[str]:
    """Empty where anything may be written, such as a new name."""
    file, setting = scope.file, scope.setting
    if entry.names_a_file:
        return files_beside(file, (".dl",) if entry.under == ("rules",) else (".csv", ".tsv"))
    if entry.kind:
        return [] if entry.defines else scope.words(entry.kind)
    if file.name in FILE_SHAPES:
        return list(_words(inspect.type_info(FILE_SHAPES[file.name]), entry.under, entry.is_key))
    if entry.is_key and setting and file in named_by(setting, "cast"):
        states = {name: shape_of(draft) for name, draft in scope.linked.drafts.items()}
        return [*FIELDS, *(name for name, s in states.items() if s and s.kinds[:1] == ("person",))]
    return list(COLUMNS) if entry.is_key and setting and file in named_by(setting, "ties") else []


def files_beside(file: Path, endings: Sequence[str]) -> list[str]:
    """Those in its folder or beneath, as it would name them."""
    found = islice(files_beneath(file.parent), MAX_FILES_SEARCHED)
    return [
        each.relative_to(file.parent).as_posix()
        for each in found
        if each.suffix.lower() in endings and each != file and not is_named_as_test(each)
    ]


def _words(shape: inspect.Type, keys: Sequence[str], is_key: bool) -> Iterator[str]:
    """The fields, or else the listed values, that a file of this shape has under these keys."""
    for option in options_of(shape):
        if isinstance(option, inspect.CollectionType):
            yield from _words(option.item_type, keys, is_key)
        elif isinstance(option, inspect.DictType) and keys:
            yield from _words(option.value_type, keys[1:], is_key)
        elif isinstance(option, inspect.LiteralType) and not is_key:
            yield from map(str, option.values)
        elif isinstance(option, inspect.StructType):
            fields = {each.encode_name: each.type for each in option.fields}
            if not keys and is_key:
                yield from (*fields, *filter(None, [option.tag_field]))
            elif keys and keys[0] in fields:
                yield from _words(fields[keys[0]], keys[1:], is_key)
            elif keys and keys[0] == option.tag_field:
                yield str(option.tag)
