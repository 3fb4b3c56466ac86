"""Keeps `check`'s findings up to date as files are edited, and offers their quick fixes.

An edited file is checked at once, the other open files after a pause, and the slow dry run after a
longer one. Each edit cancels what is waiting, so at most one stale check is ever under way.
"""

import asyncio
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import typer
from lsprotocol import types

from folkways.engine.disk import Memory, editing
from folkways.engine.errors import FolkwaysError
from folkways.tools.lint.checker import Checker, setting_around
from folkways.tools.lint.findings import Finding
from folkways.tools.loading import Code, load_code
from folkways.tools.lsp.document import Document
from folkways.tools.lsp.fixes import diagnostic, extent, quick_fixes
from folkways.tools.lsp.live.dry_run import dry_run
from folkways.tools.lsp.project import company, entries_of, named_by, setting_files, setting_of
from folkways.tools.lsp.scope import Scope
from folkways.tools.lsp.server import Event, Server
from folkways.worldgen.setting import REQUIRED_FILES, find_setting

_PAUSE_BEFORE_OTHERS, _PAUSE_BEFORE_DRY_RUN = 0.4, 2.0
_SHOWN_IN_A_FILE = 500

ByFile = dict[Path, list[Finding]]


def register(server: Server) -> None:
    findings = _Findings(server)
    server.listeners.append(findings.hear)

    options = types.CodeActionOptions([types.CodeActionKind.QuickFix])

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)
    async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        document = server.document(params.text_document.uri)
        start, end = (document.offset(each) for each in (params.range.start, params.range.end))
        actions: list[types.CodeAction] = []
        found = await findings.current(document)
        with server.reading():
            for each in found:
                first, last = extent(each, document)
                if first <= end and start <= last:
                    actions += quick_fixes(each, document, Scope(server, document.path))
        return sorted(actions, key=lambda each: not each.is_preferred)


class _Findings:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._thread = ThreadPoolExecutor(1)
        self._memory: Memory = {}
        self._task: asyncio.Task[None] | None = None
        self._checked: dict[Path, ByFile] = {}
        """What the check of each open file found, in that file and in others."""
        self._tried: dict[Path, ByFile] = {}
        self._edited: dict[Path, asyncio.Event] = {}
        self._stale: set[Path] = set()
        self._is_untried = False
        self._shown: ByFile = {}
        self._options: tuple[str | None, str | None] = (None, None)
        self._setting: str | None = None

    def hear(self, event: Event, document: Document | None) -> None:
        if self._task:
            self._task.cancel()
        if event == "shutdown":
            return
        if event == "settings":
            self._take_settings()
        self._stale = set(self._server.open)
        self._is_untried = self._is_untried or event != "save"
        if document and event != "save":
            for found in (*self._checked.values(), *self._tried.values()):
                found.pop(document.path, None)
            if event == "close":
                self._checked.pop(document.path, None)
                self._edited.pop(document.path, asyncio.Event()).set()
                self._show(document.path)
            else:
                self._edited.setdefault(document.path, asyncio.Event())
        self._task = asyncio.ensure_future(self._catch_up())

    async def current(self, document: Document) -> list[Finding]:
        """The findings in this version of a file, once it has been checked."""
        if waiting := self._edited.get(document.path):
            await waiting.wait()
        is_current = self._server.document(document.path).typed == document.typed
        return self._shown.get(document.path, []) if is_current else []

    def _take_settings(self) -> None:
        server = self._server
        primitives, setting = (
            server.settings.get(key) or None for key in ("primitives", "setting")
        )
        if (primitives, setting) != self._options:
            self._options, self._memory = (primitives, setting), {}
            server.game, self._setting = {}, None
            try:
                server.game = load_code(primitives and str(primitives))
                self._setting = setting and str(find_setting(setting))
            except (FolkwaysError, typer.BadParameter) as error:
                server.warn(str(error))

    async def _catch_up(self) -> None:
        while self._edited:
            await self._check(next(reversed(self._edited)))
        await asyncio.sleep(_PAUSE_BEFORE_OTHERS)
        while self._stale:
            await self._check(min(self._stale))
        if self._is_untried:
            await asyncio.sleep(_PAUSE_BEFORE_DRY_RUN)
            await self._try()
            self._is_untried = False

    async def _check(self, file: Path) -> None:
        server = self._server
        job = (file, server.unsaved(), self._memory, server.game, self._setting)
        self._checked[file] = await asyncio.wrap_future(self._thread.submit(_check, *job))
        self._stale.discard(file)
        self._show(file)
        self._edited.pop(file, asyncio.Event()).set()

    async def _try(self) -> None:
        """Only what has no error is tried, as in `check`."""
        server = self._server
        with server.reading():
            wanted = {_dry_run_of(each) for each in server.open} - {None}
        self._tried = {file: found for file, found in self._tried.items() if file in wanted}
        faulty = {
            _dry_run_of(file)
            for file, by_file in self._checked.items()
            if any(each.severity == "error" for found in by_file.values() for each in found)
        }
        for file in sorted(filter(None, wanted)):
            found = []
            if file not in faulty and server.settings.get("dryRun", True):
                primitives = self._options[0] if server.game else None
                found = await dry_run(file, server.unsaved(), primitives)
            self._tried[file] = _by_file(found, file)
        self._show()

    def _show(self, checked: Path | None = None) -> None:
        """An open file has the warnings of its own check, and the errors of any."""
        shown: ByFile = {}
        for origin, by_file in (*self._checked.items(), *self._tried.items()):
            for file, found in by_file.items():
                is_own = (
                    file == origin
                    or file not in self._checked
                    or by_file is self._tried.get(origin)
                )
                kept = shown.setdefault(file, [])
                fresh = [e for e in found[:_SHOWN_IN_A_FILE] if is_own or e.severity == "error"]
                kept += [each for each in fresh if each not in kept]
        before, self._shown = self._shown, shown
        for file in {*before, *shown, *filter(None, [checked])}:
            if file == checked or before.get(file, []) != shown.get(file, []):
                document = self._server.document(file)
                diagnostics = [diagnostic(each, document) for each in shown.get(file, ())]
                self._server.publish("check", file, diagnostics)


def _check(
    file: Path, unsaved: dict[Path, str], memory: Memory, game: Code, setting: str | None
) -> ByFile:
    try:
        with editing(unsaved, memory):
            paths = [str(each) for each in _to_check(file, setting, list(unsaved))]
            return _by_file(Checker(game, setting, trials=False).check(paths), file)
    except Exception as error:  # The other files, and the next edit, must still be checked.
        logging.getLogger(__name__).exception("while checking %s", file)
        return {file: [Finding("error", "check", f"cannot be checked: {error!r}", str(file))]}


def _to_check(file: Path, chosen: str | None, opened: list[Path]) -> list[Path]:
    """The paths to give `check`. A file that is no part of any rules or setting has none."""
    setting, suffix = setting_of(file, chosen), file.suffix.lower()
    if suffix == ".toml":
        is_ours = file.name in REQUIRED_FILES or any(each.defines for each in entries_of(file))
        return [file] if is_ours or (setting and file in setting_files(setting)) else []
    if suffix not in (".dl", ".csv", ".tsv"):
        return [file] if suffix == ".ftl" and setting else []
    if setting and file in named_by(setting, "cast", "ties"):
        return [setting / "setting.toml"]
    base = named_by(setting, "rules") if setting else []
    files = company(file, chosen, opened)
    return [*files[len(base) :], file] if suffix == ".dl" else files


def _dry_run_of(file: Path) -> Path | None:
    """The TOML file whose dry run an edit to this file bears on."""
    if setting := setting_around(file):
        return setting / "setting.toml"
    return file if file.suffix.lower() == ".toml" and _to_check(file, None, []) else None


def _by_file(findings: list[Finding], checked: Path) -> ByFile:
    """A finding about no file, or about a folder, is shown at the top of the checked one."""
    found: ByFile = {}
    for each in findings:
        file = Path(os.path.realpath(each.file))
        if (not each.line and not file.is_file()) or each.file.startswith("<"):
            where = f"{each.file}:{each.line}: " if each.line else ""
            file, each = (
                checked,
                Finding(each.severity, each.code, where + each.message, "", hint=each.hint),
            )
        found.setdefault(file, []).append(replace(each, file=str(file)))
    return found
