"""Works out what each path is, and in what company it must be checked."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from folkways.engine.disk import is_file, read_leniently, reused
from folkways.engine.errors import FolkwaysError, unknown
from folkways.engine.libraries import TRANSLATION, missing
from folkways.engine.logic import Primitives, Problem, RuleError
from folkways.engine.logic.lexer import WORDS, Kind, code_tokens
from folkways.engine.logic.source import Source
from folkways.engine.market import Economy
from folkways.engine.text.messages import SOURCE
from folkways.engine.town.shops import own_models
from folkways.tools.lint.analysis import Planners, read_rules
from folkways.tools.lint.economies import is_shipped, solution_notes, try_running
from folkways.tools.lint.findings import MISSING, Finding, Severity, in_settings
from folkways.tools.lint.rules import judge
from folkways.tools.lint.settings import Review, review_file, review_setting, shipped_words
from folkways.tools.lint.words import Vocabulary
from folkways.tools.loading import Code, new_world
from folkways.tools.testing.faults import check_tests
from folkways.tools.testing.files import files_beneath, holds_tests, is_named_as_test, why_not_run
from folkways.tools.testing.suite import Suite
from folkways.worldgen.setting import (
    OPTIONAL_FILES,
    REQUIRED_FILES,
    Setting,
    find_setting,
    shipped_settings,
)

_TRIAL_PEOPLE = 20


class Checker:
    """`setting` is the one that rule files outside any setting's folder are mods of.

    Without `trials` no economy is run and no town is generated, each of which takes seconds.
    """

    def __init__(self, code: Code, setting: str | None = None, *, trials: bool = True) -> None:
        self._trials = trials
        self.notes: list[str] = []
        self.files: set[Path] = set()
        self._code = code
        self._game: Primitives = code.get("primitives") or Primitives()
        self._review, self._shipped_words = cache(review_setting), cache(shipped_words)
        self._setting = find_setting(setting) if setting else None
        self._economies: set[Path] = set()
        self._findings: dict[Finding, None] = {}
        self._used: set[tuple[str, int | None, int | None]] = set()

    def check(self, paths: Iterable[str]) -> list[Finding]:
        """Every finding once, in the order of the files and their lines."""
        files = [file for path in paths for file in self._expand(path)]
        self.files.update(each.resolve() for each in files)
        tests = [each for each in files if is_named_as_test(each)]
        tomls = [each for each in files if each.suffix.lower() == ".toml"]
        translations = [each for each in files if each.suffix.lower() == ".ftl"]
        rules = [each for each in files if each not in (*tomls, *tests, *translations)]
        self._check_rules(rules)
        for file in rules if self._trials else ():
            with suppress(OSError, RuleError):
                if holds_tests(file) and Suite(file).cases:
                    self.notes.append(f"{file}: {why_not_run(file)}")
        for file in tomls:
            self._check_toml(file)
        for test in tests:
            try:
                check_tests(test, self._game, Planners(test, "tests"))
            except RuleError as error:
                self._add(Finding.of("error", "rules", each) for each in error.problems)
        for file in translations:
            self._check_translation(file, rules)
        return self._in_order()

    def _expand(self, typed: str) -> list[Path]:
        path, shipped = Path(typed), shipped_settings()
        if not path.exists() and typed.strip().lower() in shipped:
            path = find_setting(typed)
        if path.is_dir():
            found, problem = _content(path), "holds no rule file and no setting"
        elif is_file(path):
            found = [path] if path.suffix.lower() in (".dl", ".toml", ".ftl") else []
            problem = "not a .dl, a .toml or a .ftl file"
        elif path.suffix or len(path.parts) > 1:
            found, problem = [], "no such file or folder"
        else:
            found, problem = [], f"no such file or folder, and {unknown('setting', typed, shipped)}"
        if not found:
            self._add([Finding("error", "path", problem, typed)])
        return found

    def _check_toml(self, file: Path) -> None:
        folder = file.parent
        if file.name not in (*REQUIRED_FILES, *OPTIONAL_FILES) or not _is_setting(folder):
            review = review_file(file)
            self._add(review.findings)
            self._check_economy(review, file)
            return
        review = self._review(folder)
        whole = file.name == "setting.toml"
        self._add(each for each in review.findings if whole or each.severity == "error")
        self._add(each for each in review.findings if Path(each.file) == file)
        if whole or file.name == "economy.toml":
            self._check_economy(review, folder / "economy.toml", town=True)
        if whole and self._trials and not any(each.severity == "error" for each in review.findings):
            self._try_generating(folder)

    def _check_economy(self, review: Review, file: Path, town: bool = False) -> None:
        """Shows its solution, and runs it unless reading it has already shown a fault."""
        economy = review.parts.get(file.name)
        if not (self._trials and isinstance(economy, Economy)) or file.resolve() in self._economies:
            return
        self._economies.add(file.resolve())
        self.notes += solution_notes(economy, file)
        production = self._code.get("production", {})
        if economy.warnings() or is_shipped(economy):
            return
        if production.keys() >= set(economy.production_names):
            economy = Economy.from_file(economy.file, town=town)
            self._add(try_running(economy, file, production))
        else:
            self.notes.append(f"{file}: not run, since it produces in Python; give --primitives")

    def _check_translation(self, file: Path, rules: Sequence[Path]) -> None:
        """It is compared with its setting and the mods that were named, or else with `rules`."""
        if missing(TRANSLATION):
            self.notes.append(f"{file}: not checked, since the `translate` extra is not installed")
            return
        from folkways.engine.text.ftl import FluentFile
        from folkways.tools.lint.translations import review
        from folkways.tools.translation.originals import originals_of

        home = setting_around(file)
        folder, originals = home or self._setting, None
        mods = [] if home else [each for each in rules if not setting_around(each)]
        if folder or mods:
            with suppress(FolkwaysError):
                originals = originals_of(folder, mods, self._game)
        if originals is None:
            self.notes.append(f"{file}: checked alone; name sound rules or a --setting to compare")
        try:
            self._add(review(FluentFile.read(file), originals))
        except FolkwaysError as error:
            self._add(in_settings("error", str(error), file))

    def _try_generating(self, folder: Path) -> None:
        """Hand-written characters, and how the files fit together, are checked only by use."""
        try:
            runnable = self._has_code_for(Setting.read(folder))
            if runnable and not any(each.severity == "error" for each in self._findings):
                new_world(folder, _TRIAL_PEOPLE, 0, self._code)
        except RuleError as error:
            unsupplied = [each for each in error.problems if "#primitive" in each.message]
            faults = [each for each in error.problems if each not in unsupplied]
            self._add(Finding.of("error", "rules", each) for each in faults)
        except FolkwaysError as error:
            self._add(in_settings("error", str(error), folder))

    def _has_code_for(self, setting: Setting) -> bool:
        models = [name for kind in setting.shops.values() for name in own_models(kind.pricing)]
        needed = {"production": setting.economy.production_names, "pricing": models}
        return all(kind in self._code for kind, names in needed.items() if names)

    def _check_rules(self, files: Sequence[Path]) -> None:
        """A file that another one includes is checked as a part of that one."""
        reach = {file: reach_of([file]) for file in files}
        asked = {path for paths in reach.values() for path in paths}
        done: set[Path] = set()
        for file in sorted(files, key=lambda file: -len(reach[file])):
            if file.resolve() in done:
                continue
            folder = setting_around(file) or self._setting
            base = self._base(folder)
            listed = file.resolve() in reach_of(base)
            if base and not listed and folder != self._setting:
                self.notes.append(f"{file}: checked as a mod, since its setting does not load it")
            done |= self._judge(base if listed else [*base, file], folder, asked)

    def _base(self, folder: Path | None) -> list[Path]:
        if folder is None:
            return []
        review = self._review(folder, False)
        self._add(each for each in review.findings if each.severity == "error")
        return review.rules or []

    def _judge(self, files: Sequence[Path], folder: Path | None, asked: set[Path]) -> set[Path]:
        """Returns the files that it covered."""
        if folder is None:
            vocabulary = Vocabulary(None, self._shipped_words)
        else:
            review = self._review(folder, False)
            name = f"`{folder.resolve().name}`"
            vocabulary = Vocabulary(name, review.words, review.ids, review.state_rows)

        def concerns_user(source: Source, path: Path | None) -> bool:
            return path in (self.files if source.shipped else asked)

        verdict = judge(files, self._game, vocabulary, _tested_words(files), concerns_user)
        if verdict.needs_core:
            self.notes.append(f"{files[-1]}: checked as a mod, since it needs the core rules")
        paths = verdict.bundle.paths

        def finding(severity: Severity, code: str, problem: Problem) -> Finding:
            path = paths.get(problem.span.source.portable)
            return Finding.of(severity, code, problem, _shown(path) if path else "")

        self._add(finding("error", *each) for each in verdict.errors)
        self._add(finding("warning", *each) for each in verdict.warnings)
        used = [finding("warning", "", each) for each in verdict.used]
        self._used.update((each.file, each.line, each.column) for each in used)
        return set(paths.values())

    def _add(self, findings: Iterable[Finding]) -> None:
        self._findings.update(dict.fromkeys(findings))

    def _in_order(self) -> list[Finding]:
        distinct = {
            (os.path.realpath(each.file), each.line or 0, each.column or 0, each.message): each
            for each in reversed(self._findings)
            if each.code != "unused" or (each.file, each.line, each.column) not in self._used
        }
        return [
            distinct[key]
            for key in sorted(distinct, key=lambda k: (distinct[k].code == MISSING, k))
        ]


def _is_setting(folder: Path) -> bool:
    return (folder / "setting.toml").is_file()


def setting_around(file: Path) -> Path | None:
    """The setting whose folder holds the file, directly or in a folder such as `mods`."""
    folders = (file.parent, Path(os.path.normpath(file.parent / "..")))
    return next(filter(_is_setting, folders), None)


def _content(folder: Path) -> list[Path]:
    return [
        file
        for file in files_beneath(folder)
        if file.suffix.lower() == ".dl"
        or file.name in (*REQUIRED_FILES, *OPTIONAL_FILES)
        or _is_translation(file)
    ]


def _is_translation(file: Path) -> bool:
    """A game may keep Fluent files of its own, for its menus, beside its rules."""
    with suppress(OSError):
        return file.suffix.lower() == ".ftl" and f"\n{SOURCE}".encode() in file.read_bytes()
    return False


def reach_of(files: Sequence[Path]) -> set[Path]:
    """The files, and all that they include."""
    with suppress(RuleError):
        return set(read_rules(*files).paths.values())
    return {each.resolve() for each in files}


def _tested_words(files: Sequence[Path]) -> set[str]:
    """Every word in the rule tests that stand beside the files, or in a folder of tests there."""
    folders = {each.parent for each in files}
    patterns = ("test_*.dl", "tests/test_*.dl", "../tests/test_*.dl")
    tests = (test for folder in folders for pattern in patterns for test in folder.glob(pattern))
    return {word for test in tests if test.is_file() for word in _words_in(test)}


@reused
def _words_in(test: Path) -> set[str]:
    found = code_tokens(Source.of("", read_leniently(test)).text)
    return {each.text.lstrip("@") for each in found if each.kind in (*WORDS, Kind.CAST)}


def _shown(path: Path) -> str:
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)
