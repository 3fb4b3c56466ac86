"""The counts and the test runs, as an editor gets them from the real server."""

import asyncio
import shutil
import sys

import pytest
import pytest_lsp
from lsprotocol import types

from folkways.worldgen import load_society
from folkways.worldgen.setting import find_setting

pytestmark = [pytest.mark.slow, pytest.mark.asyncio]

TESTS = """\
#include "norms.dl".

#test "a sister is wary" {
  given kin(ann, bob).  given did(carl, assault, bob).
  expect wary(ann, carl).
}

#test "Zoë 😀 is wary of an insult" {
  given kin(zoë, bob).  given did(carl, insult, bob).
  given name(zoë, "😀").  expect wary(zoë, carl).
}
"""
SERVER = [sys.executable, "-c", "from folkways.tools.cli import main; main()", "lsp"]


class Editor:
    def __init__(self, client, folder):
        self.client, self.folder, self.versions = client, folder, {}
        self.refreshed = asyncio.Event()
        client.feature(types.WORKSPACE_CODE_LENS_REFRESH)(lambda _: self.refreshed.set())

    def uri(self, name):
        return (self.folder / name).as_uri()

    def type(self, name, text):
        version = self.versions[name] = self.versions.get(name, 0) + 1
        if version == 1:
            item = types.TextDocumentItem(self.uri(name), "folkways", version, text)
            return self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        item = types.VersionedTextDocumentIdentifier(version=version, uri=self.uri(name))
        change = types.TextDocumentContentChangeWholeDocument(text)
        return self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(item, [change])
        )

    def configure(self, **settings):
        self.client.workspace_did_change_configuration(
            types.DidChangeConfigurationParams({"folkways": settings})
        )

    async def listed(self, name):
        asked = types.CodeLensParams(types.TextDocumentIdentifier(self.uri(name)))
        return await self.client.text_document_code_lens_async(asked)

    async def lenses(self, name):
        resolve = self.client.code_lens_resolve_async
        return [each if each.command else await resolve(each) for each in await self.listed(name)]

    async def titles(self, name):
        return [(each.range.start.line, each.command.title) for each in await self.lenses(name)]

    async def click(self, lens):
        asked = types.ExecuteCommandParams(lens.command.command, lens.command.arguments)
        return await self.client.workspace_execute_command_async(asked)

    async def hover(self, name, line, character):
        place = types.TextDocumentIdentifier(self.uri(name)), types.Position(line, character)
        found = await self.client.text_document_hover_async(types.HoverParams(*place))
        return found.contents.value if found else ""

    async def failures(self, name):
        await self.listed(name)  # The reply comes after whatever the server had to say.
        shown = self.client.diagnostics.get(self.uri(name), ())
        return [each for each in shown if each.source == "folkways test"]


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig(server_command=SERVER))
async def client(lsp_client: pytest_lsp.LanguageClient, folder):
    able = types.WorkspaceClientCapabilities(
        code_lens=types.CodeLensWorkspaceClientCapabilities(refresh_support=True)
    )
    await lsp_client.initialize_session(
        types.InitializeParams(
            types.ClientCapabilities(workspace=able),
            root_uri=folder.as_uri(),
            initialization_options={"save": "street.folk", "dryRun": False},
        )
    )
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(client, folder):
    return Editor(client, folder)


async def test_counts_follow_the_buffer_and_the_save(editor, folder):
    text, save = (folder / "norms.dl").read_text(), folder / "street.folk"
    society = load_society(save)
    editor.type("norms.dl", text)
    whole, wary, _ = await editor.titles("norms.dl")
    assert "street.folk (a society, day 0: 5 people)" in whole[1]
    assert wary == (6, f"{len(society.query('wary(X, Y)'))} answers")
    assert "ann keeps clear of dan" in await editor.hover("norms.dl", 6, 2)
    await editor.click((await editor.lenses("norms.dl"))[1])
    assert "ann keeps clear of dan" in editor.client.messages[-1].message

    editor.type("norms.dl", text.replace("Victim).", "Victim), trait(X, brave)."))
    assert (await editor.titles("norms.dl"))[1] == (6, "no answers")
    assert "NO  trait(" in await editor.hover("norms.dl", 6, 2)

    editor.type("norms.dl", text)
    await editor.listed("norms.dl")
    editor.refreshed.clear()
    society.act("assault", "eve", "ann")
    society.save(save)
    await asyncio.wait_for(editor.refreshed.wait(), 60)
    assert (await editor.titles("norms.dl"))[1] == (6, "4 answers")

    editor.configure(save="stret.folk")
    assert "did you mean `street.folk`?" in (await editor.titles("norms.dl"))[0][1]
    assert sum("no such save" in each.message for each in editor.client.messages) == 1
    editor.configure(save="")
    assert await editor.titles("norms.dl") == []


async def test_a_failure_is_shown_in_place_until_it_is_stale(editor, folder):
    editor.type("test_norms.dl", TESTS)
    first, everything, second = await editor.lenses("test_norms.dl")
    assert [each.range.start.line for each in (first, everything, second)] == [2, 2, 7]
    assert await editor.click(first) == {"a sister is wary": "passed"}
    assert await editor.failures("test_norms.dl") == []

    await editor.click(everything)
    (failure,) = await editor.failures("test_norms.dl")
    before = TESTS.splitlines()[9].partition("expect")[0]
    assert failure.range.start == types.Position(9, len(before.encode("utf-16-le")) // 2)
    assert "NO  did(carl, assault, bob)" in failure.message
    assert [title for _, title in await editor.titles("test_norms.dl")] == [
        "Run test · passed",
        "Run all 2 tests · 1 failed, 1 passed",
        "Run test · failed",
    ]

    editor.type("other.dl", "")
    editor.type("other.dl", "a.")
    editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([]))
    assert await editor.failures("test_norms.dl") == [failure]

    norms = (folder / "norms.dl").read_text()
    editor.type("norms.dl", norms)
    editor.type("norms.dl", norms.replace("assault", "_"))
    assert await editor.failures("test_norms.dl") == []
    assert list((await editor.click(second)).values()) == ["passed"]

    editor.type("norms.dl", norms + "half(")
    await editor.click(second)
    (failure,) = await editor.failures("test_norms.dl")
    assert failure.range.start.line == 7 and "norms.dl:9:" in failure.message


async def test_a_long_run_holds_nothing_up_and_an_edit_stops_it(editor):
    waits = "act chat(ann, bob). wait 36500. " * 1000
    editor.type("test_long.dl", f'#include <core/wants>.\n#test "long" {{ {waits} expect 1 = 1. }}')
    (lens,) = await editor.lenses("test_long.dl")
    editor.refreshed.clear()
    run = asyncio.ensure_future(editor.click(lens))
    await editor.refreshed.wait()
    assert await editor.titles("test_long.dl") == [(1, "Run test · running")]
    editor.type("test_long.dl", '#test "long" { expect 1 = 1. }')
    assert await run == {}
    assert await editor.click(lens) == {"long": "passed"}


async def test_an_invariant_fails_at_its_expectation_until_its_setting_changes(editor, folder):
    shutil.copytree(find_setting("village"), folder / "hamlet")
    lines = ['#invariant "empty" {', 'setting "hamlet". people 20. seeds 1. days 0.']
    editor.type("test_town.dl", "\n".join([*lines, "expect not person(_).", "}"]))
    await editor.click(*await editor.lenses("test_town.dl"))
    (failure,) = await editor.failures("test_town.dl")
    assert failure.range.start.line == 2 and "seed 1, on day 0" in failure.message
    editor.type("hamlet/people.toml", "")
    editor.type("hamlet/people.toml", "# emptied")
    assert await editor.titles("test_town.dl") == [(0, "Run test")]
