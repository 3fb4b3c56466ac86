"""What the features share: the open files, the editor's settings, and the diagnostics shown."""

import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from folkways.engine.disk import Memory, editing
from folkways.tools.loading import Code
from folkways.tools.lsp.document import Document

Event = Literal["open", "change", "save", "close", "settings", "disk", "shutdown"]
Listener = Callable[[Event, Document | None], None]
"""Called once the server has taken the event in. The last three events have no document."""
Hover = Callable[[Document, int], Awaitable[str | None]]
"""Markdown to add to the hover at an offset."""

_SECTION = "folkways"


class Server(LanguageServer):
    """A feature is a function that takes the server, and adds handlers, `listeners` or `hovers`.

    The current folder is the workspace's, so paths in `settings` are read as on the command line.
    """

    def __init__(self) -> None:
        super().__init__(_SECTION, version("folkways"))
        self.open: dict[Path, Document] = {}
        self.settings: dict[str, Any] = {}
        self.game: Code = {}
        """What the setting `primitives` names."""
        self.listeners: list[Listener] = []
        self.hovers: list[Hover] = []
        self._shown: dict[Path, dict[str, Sequence[types.Diagnostic]]] = {}
        self._memory: Memory = {}
        self._uris: dict[Path, str] = {}
        _follow_the_editor(self)

    def document(self, file: str | Path) -> Document:
        """By URI or path: the editor's text, or else the disk's, or else none."""
        path = self._path(file) if isinstance(file, str) else Path(os.path.realpath(file))
        if path in self.open:
            return self.open[path]
        text = ""
        with suppress(OSError, ValueError):
            text = path.read_bytes().decode("utf-8-sig", "replace") if path.is_file() else ""
        return Document(self._uris.get(path) or path.as_uri(), path, text, self._encoding)

    def unsaved(self) -> dict[Path, str]:
        """The text of each open file, for `engine.disk.editing`."""
        return {path: each.typed for path, each in self.open.items()}

    def reading(self) -> AbstractContextManager[None]:
        """Inside, the engine reads the open files as they are now. It is for this thread only."""
        return editing(self.unsaved(), self._memory)

    def publish(self, name: str, path: Path, diagnostics: Sequence[types.Diagnostic]) -> None:
        """Replaces the file's diagnostics of this name, and keeps those of other names."""
        sets = self._shown.setdefault(path, {})
        sets[name] = diagnostics
        document = self.document(path)
        everything = [each for found in sets.values() for each in found]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(document.uri, everything, document.version)
        )

    def warn(self, message: str) -> None:
        self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))

    def tell(self, event: Event, document: Document | None = None) -> None:
        for listener in self.listeners:
            listener(event, document)

    def hold(self, uri: str, text: str, number: int) -> Document:
        """Takes the editor's text for a file."""
        path = self._path(uri)
        self._uris[path] = uri
        self.open[path] = Document(uri, path, text, self._encoding, number)
        return self.open[path]

    def configure(self, settings: object) -> None:
        """Takes the settings that are named, and keeps the rest."""
        if isinstance(settings, Mapping) and {**self.settings, **settings} != self.settings:
            self.settings = {**self.settings, **settings}
            self.tell("settings")

    @property
    def _encoding(self) -> str:
        chosen = self.workspace.position_encoding or "utf-16"
        return str(getattr(chosen, "value", chosen))

    def _path(self, uri: str) -> Path:
        """A buffer with no file, such as `untitled:Untitled-1`, is rules in the current folder."""
        path = to_fs_path(uri) if uri.startswith("file:") else None
        return Path(os.path.realpath(path or f"{uri.replace(':', '-').replace('/', '-')}.dl"))


def _follow_the_editor(server: Server) -> None:
    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        with suppress(OSError):
            # Files go by their real paths, and on Windows the current folder would not.
            os.chdir(os.path.realpath(server.workspace.root_path or "."))
        if isinstance(params.initialization_options, Mapping):
            server.settings = dict(params.initialization_options)

    @server.feature(types.INITIALIZED)
    async def initialized(_: types.InitializedParams) -> None:
        server.tell("settings")
        await ask_for_settings()

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    async def configured(params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, Mapping) and _SECTION in params.settings:
            server.configure(params.settings[_SECTION])
        else:
            await ask_for_settings()

    async def ask_for_settings() -> None:
        able = server.client_capabilities.workspace
        if able and able.configuration:
            asked = types.ConfigurationParams([types.ConfigurationItem(section=_SECTION)])
            for answer in await server.workspace_configuration_async(asked):
                server.configure(answer)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        server.tell("open", server.hold(item.uri, item.text, item.version))

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        # pygls's own copy goes by Python's idea of a line, which is not the protocol's.
        item = params.text_document
        document = server.document(item.uri)
        for change in params.content_changes:
            text = change.text
            if isinstance(change, types.TextDocumentContentChangePartial):
                start, end = map(document.typed_offset, (change.range.start, change.range.end))
                text = document.typed[:start] + text + document.typed[end:]
            document = server.hold(item.uri, text, item.version)
        server.tell("change", document)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        server.tell("save", server.document(params.text_document.uri))

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        document = server.document(params.text_document.uri)
        server.open.pop(document.path, None)
        server.tell("close", document)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def written(_: types.DidChangeWatchedFilesParams) -> None:
        server.tell("disk")

    @server.feature(types.SHUTDOWN)
    def shutdown(_: None) -> None:
        server.tell("shutdown")
