"""Joins the counts and the test runs to the protocol."""

from typing import Any

from lsprotocol import types

from folkways.tools.lsp.document import Document
from folkways.tools.lsp.live.answers import EXPLAIN, Answers
from folkways.tools.lsp.live.runs import RUN, Runs
from folkways.tools.lsp.live.session import Session
from folkways.tools.lsp.server import Event, Server


def register(server: Server) -> None:
    session = Session(server)
    answers, runs = Answers(session), Runs(session)

    def move_on(event: Event, document: Document | None) -> None:
        session.edition += 1

    server.listeners += [move_on, answers.hear, runs.hear]
    server.hovers.append(answers.hover)

    @server.feature(types.TEXT_DOCUMENT_CODE_LENS, types.CodeLensOptions(resolve_provider=True))
    def lenses(params: types.CodeLensParams) -> list[types.CodeLens]:
        session.edition += 1  # Not every editor says when a file changes on disk.
        document = server.document(params.text_document.uri)
        return [*answers.lenses(document), *runs.lenses(document)] if document.is_rules else []

    @server.feature(types.CODE_LENS_RESOLVE)
    async def resolve(lens: types.CodeLens) -> types.CodeLens:
        return await answers.resolve(lens)

    @server.command(EXPLAIN)
    async def explain(*arguments: Any) -> None:
        await answers.explain(*arguments)

    @server.command(RUN)
    async def run(*arguments: Any) -> dict[str, str]:
        return await runs.run(*arguments)
