"""The server's side of the tests: the lens above each, and its failure shown in place."""

import asyncio
from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types

from folkways.engine.errors import InputError
from folkways.tools.lsp.document import Document
from folkways.tools.lsp.live.child import Child
from folkways.tools.lsp.live.contents import contents
from folkways.tools.lsp.live.jobs import Tested, Testing
from folkways.tools.lsp.live.session import Session
from folkways.tools.lsp.server import Event

RUN = "folkways.runTests"


class Runs:
    """One run at a time: a new one, or an edit, stops it. A result lasts until it is stale."""

    def __init__(self, session: Session) -> None:
        self._session, self._child = session, Child()
        self._results: dict[Path, dict[str, Tested | None]] = {}
        """By file and test. None is a test that is running, or waiting to."""
        self._texts: dict[str, str] = {}
        """The files that the results rest on, as they were then."""
        self._primitives = ""
        self._running: asyncio.Task[None] | None = None

    def lenses(self, document: Document) -> list[types.CodeLens]:
        tests, results = contents(document.source).tests, self._results.get(document.path, {})
        lenses = [
            (span, f"Run test{f' · {_outcome(results[name])}' if name in results else ''}", [name])
            for name, span in tests.items()
        ]
        if len(tests) > 1:
            title = f"Run all {len(tests):,} tests"
            title += f" · {_summary(results)}" if len(results) == len(tests) else ""
            lenses.insert(1, (lenses[0][0], title, []))
        return [
            types.CodeLens(
                document.range_of(span), types.Command(title, RUN, arguments=[document.uri, *name])
            )
            for span, title, name in lenses
        ]

    async def run(self, uri: str, name: str | None = None) -> dict[str, str]:
        """Runs one test of a file, or all. Returns "passed" or "failed" for each that finished."""
        server = self._session.server
        document = server.document(uri)
        tests = contents(document.source).tests
        names = [each for each in tests if name in (None, each)]
        if not names:
            server.warn(f"{document.path.name} has no test{f' called {name}' if name else 's'}.")
            return {}
        self._stop()
        self._forget(self._changed(self._texts))
        self._session.edition += 1
        self._results.setdefault(document.path, {}).update(dict.fromkeys(names))
        self._show(document.path)
        finished: dict[str, Tested | None] = {}
        self._running = asyncio.ensure_future(self._run(document, names, finished))
        await asyncio.wait([self._running])
        return {each: _outcome(result) for each, result in finished.items()}

    def hear(self, event: Event, document: Document | None) -> None:
        if event == "shutdown" or self._primitives != self._session.primitives:
            self._primitives = self._session.primitives
            self._stop()
            self._child.stop()
            self._forget(set(self._texts))
        elif event == "change" and document:
            self._stop()
            self._forget(self._changed([str(document.path)]))
        elif event in ("close", "disk"):
            self._forget(self._changed(self._texts))

    def _text(self, file: str) -> str:
        return self._session.server.document(Path(file)).source.text

    def _changed(self, files: Iterable[str]) -> set[str]:
        return {each for each in files if self._texts.get(each) not in (None, self._text(each))}

    def _forget(self, changed: set[str]) -> None:
        self._texts = {file: text for file, text in self._texts.items() if file not in changed}
        for path, results in self._results.items():
            kept = {n: r for n, r in results.items() if r is None or changed.isdisjoint(r.files)}
            if kept != results:
                self._results[path] = kept
                self._show(path)

    async def _run(
        self, document: Document, names: list[str], finished: dict[str, Tested | None]
    ) -> None:
        for name in names:
            try:
                result = await self._child.ask(
                    Testing(*self._session.about(document), name), Tested
                )
            except InputError as error:
                result = Tested(str(error), None, [str(document.path)])
            self._texts |= {f: self._text(f) for f in result.files if f not in self._texts}
            self._results[document.path][name] = finished[name] = result
            self._show(document.path)
        if self._session.primitives:
            self._child.stop()  # So that the next run has the game's code as it is then.

    def _stop(self) -> None:
        if self._running and self._running.cancel():
            self._running = None
            self._child.stop()
            for path, results in self._results.items():
                self._results[path] = {name: each for name, each in results.items() if each}
            self._session.refresh()

    def _show(self, path: Path) -> None:
        document = self._session.server.document(path)
        tests = contents(document.source).tests
        failures = [
            types.Diagnostic(
                document.range(*result.place) if result.place else document.range_of(tests[name]),
                f'"{name}" failed: {result.failure}',
                types.DiagnosticSeverity.Error,
                source="folkways test",
            )
            for name, result in self._results[path].items()
            if result and result.failure and name in tests
        ]
        self._session.server.publish("tests", path, failures)
        self._session.refresh()


def _outcome(result: Tested | None) -> str:
    return "running" if result is None else "failed" if result.failure else "passed"


def _summary(results: dict[str, Tested | None]) -> str:
    outcomes = [_outcome(each) for each in results.values()]
    words = (each for each in ("failed", "passed", "running") if each in outcomes)
    return ", ".join(f"{outcomes.count(each):,} {each}" for each in words)
