"""Lays out a rule file as `folkways fmt` does."""

from lsprotocol import types

from folkways.engine.logic import RuleError
from folkways.tools.layout.files import laid_out
from folkways.tools.lsp.server import Server


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_FORMATTING)
    def formatting(params: types.DocumentFormattingParams) -> list[types.TextEdit]:
        """A file with a syntax error is left alone. The findings show the error."""
        document = server.document(params.text_document.uri)
        try:
            text = laid_out(document.typed) if document.is_rules else document.typed
        except RuleError:
            return []
        whole = types.Range(types.Position(0, 0), document.position(len(document.source.text)))
        return [] if text == document.typed else [types.TextEdit(whole, text)]
