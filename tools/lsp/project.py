"""Which files belong together: a file's setting, the files that include it, and its neighbours.

Call these inside `engine.disk.editing`, so that they go by unsaved text.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from folkways.engine.disk import is_file, read_leniently, reused
from folkways.engine.errors import FolkwaysError
from folkways.engine.logic.source import Source
from folkways.tools.lint.checker import reach_of, setting_around
from folkways.tools.lsp.entries import Entry, entries
from folkways.tools.testing.files import files_beneath, is_named_as_test, setting_above
from folkways.worldgen.setting import OPTIONAL_FILES, REQUIRED_FILES, find_setting

MAX_FILES_SEARCHED = 20_000


@reused
def text_of(file: Path) -> str:
    """As the engine reads it. A file that cannot be read is empty."""
    with suppress(OSError, ValueError):
        return Source.of("", read_leniently(file) if is_file(file) else "").text
    return ""


def entries_of(file: Path) -> list[Entry]:
    return entries(text_of(file), file.suffix)


def setting_of(file: Path, chosen: str | None) -> Path | None:
    """The real folder of the file's setting, or else that of the one that the user has `chosen`."""
    folder = setting_above(file) if is_named_as_test(file) else setting_around(file)
    with suppress(FolkwaysError):
        folder = folder or (find_setting(chosen) if chosen else None)
    return folder and (folder / "setting.toml").resolve().parent


def named_by(setting: Path, *fields: str) -> list[Path]:
    """The files that these fields of setting.toml name."""
    found = [each for each in entries_of(setting / "setting.toml") if each.names_a_file]
    names = [each.name for each in found if each.under[0] in fields]
    if "rules" in fields and not names:
        names = ["norms.dl"]
    return [(setting / name).resolve() for name in names if is_file(setting / name)]


def setting_files(setting: Path) -> list[Path]:
    """Its TOML files, and the spreadsheets of its cast."""
    tomls = [setting / name for name in (*REQUIRED_FILES, *OPTIONAL_FILES)]
    return [*filter(is_file, tomls), *named_by(setting, "cast", "ties")]


def outermost(file: Path, opened: Collection[Path]) -> list[Path]:
    """The rule files that load this one and that no other loads, which may be just itself.

    They are looked for among the open files, beside each file on the way, and one folder up.
    """
    found, tops = [file], []
    for inner in found:
        near = {*opened, *inner.parent.glob("*.dl"), *inner.parent.parent.glob("*.dl")}
        outer = [
            each
            for each in sorted(near)
            if each != inner and each.suffix.lower() == ".dl" and not is_named_as_test(each)
            if inner.name in text_of(each) and inner in reach_of([each])
        ]
        fresh = [each for each in outer if each not in found]
        found += fresh
        tops += [] if outer else [inner]
    return tops or [file]


def company(file: Path, chosen: str | None, opened: Collection[Path]) -> list[Path]:
    """The rule files to load, in order, for this rule file or table to be read as it is used."""
    if is_named_as_test(file):
        return [file]
    setting = setting_of(file, chosen)
    base = named_by(setting, "rules") if setting else []
    if setting and (file in reach_of(base) or file in setting_files(setting)):
        return base
    return [*base, *(each for each in outermost(file, opened) if each.suffix.lower() == ".dl")]


def neighbours(file: Path, opened: Collection[Path]) -> Iterator[Path]:
    """The rule files that could use a name of this file's: those of its workspace or setting."""
    home = setting_above(file) or file.parent
    roots = {home, Path.cwd()} if home.is_relative_to(Path.cwd()) else {home}
    found = {file, *opened, *home.parent.glob("*.dl"), *home.parent.glob("tests/*.dl")}
    for root in roots:
        found.update(islice(files_beneath(root), MAX_FILES_SEARCHED))
    return iter(sorted({each.resolve() for each in found if each.suffix.lower() == ".dl"}))
