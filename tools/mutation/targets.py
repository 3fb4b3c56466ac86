"""Finds the rule files that some paths mean, and the tests that load them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from folkways.engine.errors import InputError, SettingError
from folkways.engine.logic import Bundle, Problem
from folkways.engine.logic.errors import raise_any
from folkways.engine.logic.source import Source
from folkways.engine.logic.syntax import Clause, Fact, Statement
from folkways.tools.testing.files import (
    files_beneath,
    holds_tests,
    is_named_as_test,
    setting_above,
)

_TEST_FOLDERS = ("tests", "test")


@dataclass(frozen=True, slots=True)
class RuleFile:
    """`statements` are its own. `loaded` are those of all that it includes too."""

    path: Path
    source: Source | None
    statements: list[Statement]
    loaded: list[Statement]
    includes: list[Path]

    @classmethod
    def read(cls, name: str | Path) -> "RuleFile":
        """Raises RuleError. A file with no statement of its own has no `source`."""
        bundle, problems = Bundle.read(name), list[Problem]()
        loaded, root = [*bundle.statements(problems)], bundle.roots[0]
        raise_any(problems)
        own = [each for each in loaded if each.span.source.portable == root]
        files = {name: file for name, file in bundle.files.items() if name != root}
        theirs = [name for name, file in files.items() if not (file.shipped or file.is_sheet)]
        names = theirs or [name for name, file in files.items() if not file.is_sheet]
        source = own[0].span.source if own else None
        return cls(bundle.paths[root], source, own, loaded, [bundle.paths[n] for n in names])

    @property
    def has_rules(self) -> bool:
        return any(isinstance(each, Clause | Fact) for each in self.statements)


def rule_files(paths: Sequence[str]) -> list[RuleFile]:
    """A file that has no rules, or only a test's own, stands for those that it includes."""
    found: list[RuleFile] = []
    for path in paths:
        if folder := _folder(path):
            names = [each for each in files_beneath(folder) if each.suffix.lower() == ".dl"]
            found += [RuleFile.read(each) for each in names if not is_named_as_test(each)]
            continue
        file = RuleFile.read(path)
        if file.has_rules and not is_named_as_test(file.path):
            found.append(file)
        else:
            included = [RuleFile.read(each) for each in file.includes]
            is_shipped = bool(file.source and file.source.shipped)
            theirs = [e for e in included if e.source and e.source.shipped <= is_shipped]
            has_theirs = any(each.has_rules for each in theirs)
            found += theirs if has_theirs else [file] if file.has_rules else included
    if not (files := {each.path: each for each in found if each.has_rules}):
        raise InputError(f"{', '.join(paths)}: there are no rules or facts here to edit")
    return [files[path] for path in sorted(files)]


def files_of_tests(
    paths: Sequence[str], files: Sequence[RuleFile], chosen: Sequence[str]
) -> list[Path]:
    """The `chosen` files and folders; or else the tests in, beside and around the rules."""
    found: list[Path] = []
    for path in chosen:
        if folder := _folder(path):
            found += filter(is_named_as_test, files_beneath(folder))
        else:
            found.append(RuleFile.read(path).path)
    if not chosen:
        found += [each.path for each in files] + [Path(p) for p in paths if os.path.isfile(p)]
        for folder in filter(None, map(_folder, paths)):
            found += filter(is_named_as_test, files_beneath(folder))
        for file in {each.path.parent: each.path for each in files}.values():
            found += filter(is_named_as_test, _around(file))
    return [shown(path) for path in sorted({p.resolve() for p in found}) if holds_tests(path)]


def shown(path: Path) -> Path:
    """From the current folder, if it lies beneath that."""
    here = Path.cwd().resolve()
    return path.relative_to(here) if path.is_relative_to(here) else path


def _around(file: Path) -> Iterator[Path]:
    if setting := setting_above(file):
        yield from files_beneath(setting)
    yield from filter(Path.is_file, file.parent.iterdir())
    for folder in file.parents[:2]:
        for name in _TEST_FOLDERS:
            yield from files_beneath(folder / name)


def _folder(path: str) -> Path | None:
    """The folder that a path names, or that of the setting which it names."""
    if os.path.isdir(path):
        return Path(path)
    if path.startswith("<") or path.lower().endswith(".dl"):
        return None
    from folkways.worldgen.setting import find_setting

    try:
        return (find_setting(path) / "setting.toml").resolve().parent
    except SettingError:
        if os.path.isfile(path):
            return None
        raise
