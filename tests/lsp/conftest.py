"""A real server behind pytest-lsp's client, and an editor's plain gestures on top of that."""

import asyncio
import re
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types

from folkways.worldgen.setting import find_setting

CURSOR = "‸"
COMMAND = [sys.executable, "-c", "from folkways.tools.cli import main; main()", "lsp"]
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    """It counts positions for itself, by encoding the text, and shares no code with the server."""

    def __init__(self, root, encoding="utf-16", **options):
        self.root, self.texts, self.versions = root, {}, {}
        self._codec, self._size = CODECS[encoding]
        self._loop = asyncio.new_event_loop()
        self.client = self.run(pytest_lsp.ClientServerConfig(COMMAND).start())
        able = pytest_lsp.client_capabilities("visual-studio-code")
        able.general = types.GeneralClientCapabilities(position_encodings=[encoding])
        options = {"dryRun": False, **options}
        start = types.InitializeParams(able, root_uri=root.as_uri(), initialization_options=options)
        self.run(self.client.initialize_session(start))

    def run(self, work):
        return self._loop.run_until_complete(asyncio.wait_for(work, 60))

    def quit(self):
        self.run(self.client.shutdown_session())
        self.run(self.client.stop())
        self._loop.close()

    def notify(self, method, params):
        async def sending():
            getattr(self.client, method)(params)

        self.run(sending())

    def ask(self, method, params):
        async def asking():
            return await getattr(self.client, f"{method}_async")(params)

        return self.run(asking())

    def type(self, path, text):
        """Opens the file, or replaces its text. Returns the cursor's position, if it is marked."""
        before, marked, after = text.partition(CURSOR)
        text, uri, is_open = before + after, path.as_uri(), path in self.texts
        self.texts[path], self.versions[path] = text, self.versions.get(path, 0) + 1
        if is_open:
            self.change(path, types.TextDocumentContentChangeWholeDocument(text))
        else:
            item = types.TextDocumentItem(uri, "folkways", self.versions[path], text)
            self.notify("text_document_did_open", types.DidOpenTextDocumentParams(item))
        return self.position(before) if marked else None

    def change(self, path, change):
        item = types.VersionedTextDocumentIdentifier(self.versions[path], path.as_uri())
        self.notify("text_document_did_change", types.DidChangeTextDocumentParams(item, [change]))

    def close(self, path):
        del self.texts[path]
        self.notify("text_document_did_close", types.DidCloseTextDocumentParams(named(path)))

    def position(self, before):
        lines = re.split(r"\r\n|\r|\n", before)
        return types.Position(len(lines) - 1, len(lines[-1].encode(self._codec)) // self._size)

    def text(self, path):
        return self.texts[path] if path in self.texts else path.read_bytes().decode("utf-8-sig")

    def offset(self, path, position):
        text = self.text(path)
        start = [0, *(each.end() for each in re.finditer(r"\r\n|\r|\n", text))][position.line]
        units = text[start:].encode(self._codec)[: position.character * self._size]
        return start + len(units.decode(self._codec))

    def covered(self, path, place):
        return self.text(path)[self.offset(path, place.start) : self.offset(path, place.end)]

    def edited(self, path, edits):
        text = self.text(path)
        spans = [
            (self.offset(path, e.range.start), self.offset(path, e.range.end), e) for e in edits
        ]
        for start, end, edit in sorted(spans, key=lambda each: each[:2], reverse=True):
            text = text[:start] + edit.new_text + text[end:]
        return text

    def until(self, is_done):
        async def waiting():
            while not is_done():
                await self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)

        self.run(waiting())

    def shown(self, path):
        return list(self.client.diagnostics.get(path.as_uri(), ()))

    def fixes(self, path):
        """All the file's quick fixes. The server answers once it has checked this version."""
        whole = types.Range(types.Position(0, 0), self.position(self.texts[path]))
        asked = types.CodeActionParams(named(path), whole, types.CodeActionContext([]))
        return self.ask("text_document_code_action", asked)

    def findings(self, path, text=None):
        self.type(path, self.text(path) if text is None else text)
        self.fixes(path)
        return self.shown(path)

    def at(self, method, path, text, **more):
        """A request about the cursor in this text."""
        kinds = {"signature_help": "SignatureHelp", "prepare_rename": "PrepareRename"}
        kind = kinds.get(method, method.title().removesuffix("s"))
        position = self.type(path, text) if isinstance(text, str) else text
        params = getattr(types, f"{kind}Params")(
            text_document=named(path), position=position, **more
        )
        return self.ask(f"text_document_{method}", params)

    def about(self, method, path, **more):
        kind = {"formatting": "DocumentFormatting"}.get(method, "DocumentSymbol")
        params = getattr(types, f"{kind}Params")(text_document=named(path), **more)
        return self.ask(f"text_document_{method}", params)

    def marked(self, path, before):
        """The file's text, with the cursor after the first `before`."""
        assert before in self.text(path)
        return self.text(path).replace(before, before + CURSOR, 1)


def named(path):
    return types.TextDocumentIdentifier(path.as_uri())


@pytest.fixture(scope="session")
def start_editor():
    @contextmanager
    def start(root, **options):
        editor = Editor(root, **options)
        try:
            yield editor
        finally:
            editor.quit()

    return start


@pytest.fixture(scope="session")
def one_editor(start_editor, tmp_path_factory):
    with start_editor(tmp_path_factory.mktemp("workspace")) as editor:
        yield editor


@pytest.fixture
def editor(one_editor):
    yield one_editor
    for path in list(one_editor.texts):
        one_editor.close(path)


@pytest.fixture
def folder(tmp_path):
    """One level down, so that no other test's files are beside it."""
    (tmp_path / "rules").mkdir()
    return (tmp_path / "rules").resolve()


@pytest.fixture
def court(tmp_path):
    return Path(shutil.copytree(find_setting("court"), tmp_path / "court")).resolve()
