"""What is shown when the pointer rests on a name."""

from lsprotocol import types

from folkways.tools.lsp.server import Server


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        document = server.document(params.text_document.uri)
        offset = document.offset(params.position)
        parts = [await each(document, offset) for each in server.hovers]
        text = "\n\n---\n\n".join(filter(None, parts))
        return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text)) if text else None
