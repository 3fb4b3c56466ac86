"""Coverage in a pytest run: which files count, the summary, and the thresholds."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from folkways.engine.errors import FolkwaysError
from folkways.engine.logic import Bundle
from folkways.tools.testing.coverage import Coverage, Point
from folkways.tools.testing.files import files_beneath, is_named_as_test, setting_above
from folkways.tools.wildcards import matching_paths

_MISSES = {"rule": "never fired", "condition": "never rejected anything"}
_HITS = {"rule": "rules fired", "condition": "conditions rejected something"}


class CoverageReport:
    """A plugin of its own, registered only when coverage is asked for."""

    def __init__(self, config: pytest.Config) -> None:
        option = config.option
        self.coverage = Coverage()
        self._least = {"rule": option.rule_coverage_min, "condition": option.condition_coverage_min}
        if option.rule_backend == "pydatalog":
            raise pytest.UsageError("coverage needs --rule-backend=compiled or --rule-backend=both")
        if not all(least is None or 0 <= least <= 100 for least in self._least.values()):
            raise pytest.UsageError("a coverage threshold is a percentage, from 0 to 100")
        self._chosen: set[str] = set()
        self._settings: set[str] = set()
        self._unread: list[str] = []
        for path in map(Path, matching_paths(map(str, option.rule_coverage_of))):
            files = sorted(path.rglob("*.dl")) if path.is_dir() else [path]
            if not files:
                raise pytest.UsageError(f"--rule-coverage-of: {path} holds no .dl files")
            try:
                Bundle.read(*files)
            except FolkwaysError as error:
                raise pytest.UsageError(str(error)) from None
            self._chosen.update(os.path.realpath(file) for file in files)

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        folders = map(setting_above, {item.path for item in session.items})
        self._settings.update(str(folder) for folder in folders if folder)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        output = getattr(node, "workeroutput", {})
        points, shipped, settings = output.get("rule_coverage", ((), (), ()))
        self.coverage.shipped.update(shipped)
        self._settings.update(settings)
        for *point, covered in points:
            self.coverage.add(Point(*point), covered)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if (output := getattr(session.config, "workeroutput", None)) is not None:
            points = [(*point, covered) for point, covered in self.coverage.points.items()]
            output["rule_coverage"] = points, sorted(self.coverage.shipped), sorted(self._settings)
            return
        files = self._chosen or {file for each in self._settings for file in _rules_of(Path(each))}
        for file in sorted(files):
            try:
                self.coverage.add_file(Path(file))
            except FolkwaysError as error:
                self._unread.append(str(error))
        if session.exitstatus == pytest.ExitCode.OK and self._shortfalls():
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        write = terminalreporter.write_line
        terminalreporter.section("rule coverage")
        for fault in self._unread:
            write(f"not measured: {fault}")
        for kind, miss in _MISSES.items():
            for point, covered in sorted(self._points(kind).items()):
                if not covered:
                    write(f"{_shown(point.path)}:{point.line}: {miss}: {point.text}")
        for kind, hit in _HITS.items():
            points = self._points(kind)
            share = f" ({_percent(points) * 10 // 1 / 10:g}%)" if points else ""
            write(f"{sum(points.values())} of {len(points)} {hit}{share}")
        for shortfall in self._shortfalls():
            write(f"FAILED: {shortfall}", red=True)

    def _points(self, kind: str) -> dict[Point, bool]:
        return {
            point: covered
            for point, covered in self.coverage.points.items()
            if point.kind == kind and self._counts(point.path)
        }

    def _counts(self, path: str) -> bool:
        """By default the user's own files count. A test file's helper rules never do."""
        if is_named_as_test(Path(path)):
            return False
        return path in self._chosen if self._chosen else path not in self.coverage.shipped

    def _shortfalls(self) -> list[str]:
        found = []
        for kind, least in self._least.items():
            points = self._points(kind)
            if least and not points:
                found.append(f"no {kind}s were measured; name their files with --rule-coverage-of")
            elif least and _percent(points) < least:
                found.append(f"{kind} coverage is below the {least:g}% required")
        return found


def _rules_of(setting: Path) -> set[str]:
    """The rule files in a setting's folder, and those that it loads from elsewhere."""
    from folkways.worldgen.setting import rule_files

    files = list(files_beneath(setting))
    with suppress(FolkwaysError):
        files += Bundle.read(*rule_files(setting)).paths.values()
    rules = [each for each in files if each.suffix.lower() == ".dl"]
    return {os.path.realpath(each) for each in rules if not is_named_as_test(each)}


def _percent(points: dict[Point, bool]) -> float:
    return 100 * sum(points.values()) / len(points)


def _shown(path: str) -> str:
    here = Path.cwd().resolve()
    return str(Path(path).relative_to(here)) if Path(path).is_relative_to(here) else path
