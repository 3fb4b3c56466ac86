"""Rule files with their includes and spreadsheets: all that a rulebook needs, with no disk."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Self

import msgspec

from folkways.engine.disk import kept, unsaved_text
from folkways.engine.errors import InputError, SettingError, near_name
from folkways.engine.logic import limits
from folkways.engine.logic.errors import Mend, Problem, RuleError
from folkways.engine.logic.parse import parse_file
from folkways.engine.logic.source import Source, Span, whole
from folkways.engine.logic.syntax import Declaration, Include, Statement, Table
from folkways.engine.logic.tables import Tables, TablesRead
from folkways.engine.paths import OUT_OF_BOUNDS, is_out_of_bounds, on_disk, shipped_folder
from folkways.engine.sheets import find_sheet, read_sheet

PathLike = str | os.PathLike[str]

_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_SHIPPED_NAME = re.compile(r"[\w-]+(/[\w-]+)*")


class BundledFile(msgspec.Struct, frozen=True):
    """`includes` maps the target of each `#include` and `#table`, as written, to a file's name."""

    text: str
    shipped: bool = False
    includes: dict[str, str] = {}
    is_sheet: bool = False


@dataclass(frozen=True, slots=True)
class _Parsed:
    source: Source
    statements: tuple[Statement, ...]
    problems: tuple[Problem, ...]
    tables: TablesRead = field(default_factory=dict)
    """Of a spreadsheet: what each `#table` that names it has made of it."""


class Bundle(msgspec.Struct, dict=True):
    """The files of one program. It encodes with msgspec, and holds no path of this machine.

    `roots` are the files that were asked for, in order. `extensible` lists, as `name/arity`, the
    shipped predicates that users' files add to.
    """

    roots: tuple[str, ...] = ()
    files: dict[str, BundledFile] = {}
    extensible: tuple[str, ...] = ()

    @classmethod
    def read(cls, *paths: PathLike) -> "Bundle":
        """Read files and all that they include. A path such as "<core>" is a shipped file."""
        return cls(extensible=_read_extensible()).with_files(*paths)

    @classmethod
    def of_text(cls, text: str, name: str = "<rules>") -> "Bundle":
        return cls.read().with_text(text, name)

    def with_files(self, *paths: PathLike) -> "Bundle":
        """A new bundle, with these files loaded after this one's."""
        for each in paths:
            if not isinstance(each, str | os.PathLike):
                raise InputError(
                    f"expected the path of a rule file, not a {type(each).__name__}: "
                    "list the files one by one, and give options by keyword"
                )
        bundle: Bundle = self._copy()
        for path in [os.fspath(each) for each in paths]:
            shipped = path.startswith("<") and path.endswith(">")
            found = _shipped_path(path[1:-1], whole(path)) if shipped else on_disk(Path(path))
            bundle.roots += (bundle._add_file(found, None if shipped else path, whole(path), 0),)
        return bundle

    def edited(self, *paths: PathLike) -> dict[str, Path]:
        """The files of this bundle that these paths, or their includes, are newer copies of."""
        fresh = Bundle.read(*paths)
        return {
            name: path
            for name, path in fresh.paths.items()
            if name in self.files
            and not self.files[name].shipped
            and self.paths.get(name, path) == path
            and self.files[name].text != fresh.files[name].text
        }

    def with_mods(self, *paths: PathLike) -> "Bundle":
        """As `with_files`, but a file held by the same name gives way to its edited self."""
        bundle: Bundle = self._copy()
        if edited := self.edited(*paths):
            bundle.paths.update(edited)
            bundle = bundle.reread()
        return bundle.with_files(*paths)

    def with_text(self, text: str, name: str = "<rules>") -> "Bundle":
        """A new bundle, with this text loaded last. Its includes start from the current folder."""
        if not isinstance(text, str) or not isinstance(name, str):
            raise InputError(
                "expected rules as a str, and options by keyword, as in primitives=game"
            )
        _refuse_long(len(text), whole(name))
        bundle: Bundle = self._copy()
        stored = bundle._free_name(Path(name).name if os.path.isabs(name) else name)
        bundle._add(stored, _parse(name, text, False, stored), Path(), 0)
        bundle.roots += (stored,)
        return bundle

    def with_statement(self, old: Statement, new: Statement | None) -> "Bundle":
        """For the tools: a new bundle, with one statement replaced or gone, and no other reread.

        The files' text stays as it was, so the bundle is for running and never for saving.
        """
        bundle: Bundle = self._copy()
        name = old.span.source.portable
        parsed = self._parsed_file(name)
        kept = (new if each is old else each for each in parsed.statements)
        bundle._parsed[name] = _Parsed(parsed.source, (*filter(None, kept),), parsed.problems)
        return bundle

    def reread(self) -> "Bundle":
        """A new bundle, with each file that came from this machine's disk as it is now."""
        bundle = Bundle(extensible=self.extensible)
        for root in self.roots:
            bundle.roots += (bundle._take(self, root),)
        return bundle

    @cached_property
    def paths(self) -> dict[str, Path]:
        """Where each file was read from. A decoded bundle has none."""
        return {}

    @cached_property
    def _parsed(self) -> dict[str, _Parsed]:
        return {}

    def statements(self, problems: list[Problem]) -> Iterator[Statement]:
        """Every statement in load order, each file once. Faults are added to `problems`.

        A `#table` comes as a `#defined`, and then its facts.
        """
        seen: set[str] = set()
        tables = Tables(problems)

        def rows(table: Table, name: str) -> Iterator[Statement]:
            if name in self.files and self.files[name].is_sheet:
                sheet = self._parsed_file(name)
                yield from tables.facts(table, sheet.source, sheet.tables)
            else:
                problems.append(Problem(table.span, f"the bundle of rules cannot supply `{name}`"))

        def visit(name: str, asked: Span, depth: int) -> Iterator[Statement]:
            if name not in self.files or depth > limits.INCLUDE_DEPTH:
                problems.append(Problem(asked, f"the bundle of rules cannot supply `{name}`"))
            elif name not in seen:
                seen.add(name)
                parsed, includes = self._parsed_file(name), self.files[name].includes
                problems.extend(parsed.problems)
                for statement in parsed.statements:
                    if not isinstance(statement, Include | Table):
                        yield statement
                        continue
                    span = statement.span
                    if isinstance(statement, Table):
                        yield Declaration("defined", statement.name, statement.arity, span)
                    if span.text in includes or not parsed.problems:
                        target = includes.get(span.text, span.text)
                        if isinstance(statement, Table):
                            yield from rows(statement, target)
                        else:
                            yield from visit(target, span, depth + 1)

        for root in self.roots:
            yield from visit(root, whole(root), 0)

    def _parsed_file(self, name: str) -> _Parsed:
        if name not in self._parsed:
            file = self.files[name]
            read = _unparsed if file.is_sheet else _parse
            self._parsed[name] = read(name, file.text, file.shipped, name)
        return self._parsed[name]

    def _copy(self) -> "Bundle":
        bundle = Bundle(self.roots, dict(self.files), self.extensible)
        bundle.paths.update(self.paths)
        bundle._parsed.update(self._parsed)
        return bundle

    def _take(self, old: Self, name: str) -> str:
        parsed = old._parsed_file(name)
        if name in old.paths:
            path, shown = old.paths[name], parsed.source.name
            if old.files[name].is_sheet:
                return self._add_sheet(path.parent, path.name, shown, whole(shown))
            return self._add_file(path, shown, whole(shown), 0)
        if name not in self.files:
            file = old.files[name]
            includes: dict[str, str] = {}
            self.files[name] = BundledFile(file.text, file.shipped, includes, file.is_sheet)
            self._parsed[name] = parsed
            includes |= {written: self._take(old, each) for written, each in file.includes.items()}
        return name

    def _add_file(self, path: Path, shown: str | None, asked: Span, depth: int) -> str:
        real = _real_path(path)
        shipped = _shipped_name(path, real)
        if shipped in self.files:
            return shipped
        for name in self.files:
            if self.paths.get(name) == real:
                return name
        text = _read(real, shown or path.name, asked)
        if held := self._recognise(path, real, text):
            return held
        name = shipped or self._free_name(_portable_name(path))
        self.paths[name] = real
        shown = name if shipped and depth else shown or name
        self._add(name, _parse(shown, text, bool(shipped), name), real.parent, depth)
        return name

    def _add_sheet(self, folder: Path, target: str, shown: str, asked: Span) -> str:
        try:
            real = find_sheet(folder, target)
            for name, path in self.paths.items():
                if path == real and self.files[name].is_sheet:
                    return name
            text = Source.of(shown, read_sheet(real, shown)).text
        except SettingError as error:
            message, _, hint = str(error).partition("; ")
            raise RuleError.at(asked, message, hint) from None
        if held := self._recognise(real, real, text):
            return held
        shipped = real.is_relative_to(shipped_folder())
        if shipped:
            shown = name = f"<{real.relative_to(shipped_folder()).as_posix()}>"
        else:
            name = self._free_name(_portable_name(real))
        self.paths[name], self.files[name] = real, BundledFile(text, shipped, is_sheet=True)
        self._parsed[name] = _unparsed(shown, text, shipped, name)
        return name

    def _recognise(self, path: Path, real: Path, text: str) -> str | None:
        """A decoded bundle has no paths, so a file that it holds is known by name and text."""
        for name, file in self.files.items():
            if name not in self.paths and Path(name).name == path.name and file.text == text:
                self.paths[name] = real
                return name
        return None

    def _add(self, name: str, parsed: _Parsed, folder: Path, depth: int) -> None:
        includes: dict[str, str] = {}
        self.files[name] = BundledFile(parsed.source.text, parsed.source.shipped, includes)
        problems = list(parsed.problems)
        for each in parsed.statements:
            if isinstance(each, Include | Table):
                span = each.span
                shown = os.path.join(os.path.dirname(parsed.source.name), each.target)
                try:
                    if isinstance(each, Table):
                        includes[span.text] = self._add_sheet(folder, each.target, shown, span)
                    else:
                        path = _included_path(each, folder, depth)
                        includes[span.text] = self._add_file(
                            path, None if each.shipped else shown, span, depth + 1
                        )
                except RuleError as error:
                    problems += error.problems
        self._parsed[name] = _Parsed(parsed.source, parsed.statements, tuple(problems))

    def _free_name(self, wanted: str) -> str:
        name, count = wanted, 1
        while name in self.files:
            count += 1
            name = f"{count}/{wanted}"
        return name


def _parse(name: str, text: str, shipped: bool, portable: str) -> _Parsed:
    if shipped:
        return _parse_remembering(name, text, shipped, portable)
    last: dict[str, _Parsed] = kept(_parse, name, portable)
    if text not in last:
        last.clear()
        last[text] = _parse_remembering.__wrapped__(name, text, shipped, portable)
    return last[text]


def _unparsed(name: str, text: str, shipped: bool, portable: str) -> _Parsed:
    return _Parsed(Source.of(name, text, shipped, portable), (), ())


@lru_cache(maxsize=512)
def _parse_remembering(name: str, text: str, shipped: bool, portable: str) -> _Parsed:
    source = Source.of(name, text, shipped, portable)
    return _Parsed(source, *parse_file(source))


def _read(path: Path, shown: str, asked: Span) -> str:
    if is_out_of_bounds(path):
        raise RuleError.at(asked, f"cannot read `{shown}`: {OUT_OF_BOUNDS}")
    if (text := unsaved_text(path)) is not None:
        _refuse_long(len(text), asked)
        return text
    try:
        if not path.is_file():
            problem = "it is not a file" if path.exists() else "there is no such file"
            near = near_name(path.name, (each.name for each in path.parent.glob("*.dl")))
            hint = f"did you mean `{near}`?" if near and not path.exists() else ""
            meant = asked.text.replace(path.name, near or "")
            mends = [Mend(meant, asked)] if hint and meant != asked.text else []
            raise RuleError.at(asked, f"cannot read `{shown}`: {problem}", hint, *mends)
        _refuse_long(path.stat().st_size, asked)
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise RuleError.at(asked, f"`{shown}` is not UTF-8 text", "save it as UTF-8") from error
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise RuleError.at(asked, f"cannot read `{shown}`: {reason}") from error


def _refuse_long(size: int, asked: Span) -> None:
    if size > limits.FILE_CHARACTERS:
        limit = limits.FILE_CHARACTERS // 1_000_000
        raise RuleError.at(asked, f"this file is larger than the limit of {limit} MB")


def _included_path(include: Include, folder: Path, depth: int) -> Path:
    if depth >= limits.INCLUDE_DEPTH:
        message = f"includes nest deeper than the limit of {limits.INCLUDE_DEPTH}"
        raise RuleError.at(include.span, message)
    if include.shipped:
        return _shipped_path(include.target, include.span)
    path = on_disk(_joined(folder, include.target))
    if _UNWRITABLE.search(include.target) or not str(_real_path(path)).lower().endswith(".dl"):
        raise RuleError.at(include.span, "only a `.dl` file can be included")
    return path


@lru_cache(maxsize=1024)
def _joined(folder: Path, target: str) -> Path:
    """The same object each time, since a path is slow to make, to spell and to hash."""
    return folder / target.strip().replace("\\", "/")


def _real_path(path: Path) -> Path:
    """A shipped file stays where it is, and most includes are of those."""
    is_shipped = str(path).startswith(f"{shipped_folder()}{os.sep}") and ".." not in path.parts
    return (_resolved if is_shipped else _resolved.__wrapped__)(path)


@lru_cache(maxsize=1024)
def _resolved(path: Path) -> Path:
    return Path(os.path.realpath(path)) if "\0" not in str(path) else path


def _portable_name(path: Path) -> str:
    absolute, here = Path(os.path.abspath(path)), Path.cwd()
    beneath = absolute.is_relative_to(here) and here != here.parent
    return absolute.relative_to(here).as_posix() if beneath else path.name


@cache
def shipped_core() -> dict[str, str]:
    """The text of each core file but the tests, by the name that includes it."""
    paths = sorted(shipped_folder().glob("core/*.dl"))
    return {
        f"<core/{each.stem}>": each.read_text(encoding="utf-8")
        for each in paths
        if not each.stem.startswith("test_")
    }


def _shipped_path(target: str, asked: Span) -> Path:
    folder, name = shipped_folder(), target.strip().removesuffix(".dl")
    path = folder / (f"{name}.dl" if "/" in name else f"{name}/{name}.dl")
    if _SHIPPED_NAME.fullmatch(name) and os.path.isfile(path):
        return path
    known = [_shipped_name(each, each) or "" for each in folder.glob("*/*.dl")]
    near = near_name(f"<{name}>", known)
    hint = f"did you mean `{near}`?" if near else 'for a file of your own, write "name.dl"'
    mends = [Mend(near, asked)] if near else []
    raise RuleError.at(asked, f"no shipped rules are called `<{target}>`", hint, *mends)


@lru_cache(maxsize=1024)
def _shipped_name(path: Path, real: Path) -> str | None:
    folder = shipped_folder()
    if path.suffix != ".dl" or not real.is_relative_to(folder):
        return None
    parts = real.relative_to(folder).with_suffix("").parts
    return f"<{parts[0] if parts == (parts[0], parts[0]) else '/'.join(parts)}>"


def _read_extensible() -> tuple[str, ...]:
    path = shipped_folder() / "extensible.txt"
    lines = path.read_text(encoding="utf-8").splitlines() if path.is_file() else []
    return tuple(entry for line in lines if (entry := line.partition("%")[0].strip()))
