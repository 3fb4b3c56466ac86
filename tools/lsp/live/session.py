"""What the counts and the test runs both need from the server."""

from folkways.tools.lsp.document import Document
from folkways.tools.lsp.server import Server


class Session:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.edition = 0
        """It rises whenever a file may have changed, so that a worker reads the files again."""

    @property
    def primitives(self) -> str:
        return self.setting("primitives")

    def setting(self, name: str) -> str:
        """One of the editor's, without the spaces and quotes that come with a pasted path."""
        value = self.server.settings.get(name)
        return value.strip().strip('"') if isinstance(value, str) else ""

    def about(self, document: Document) -> tuple[str, int, dict[str, str], str]:
        """The fields that every job begins with."""
        unsaved = {str(path): text for path, text in self.server.unsaved().items()}
        return str(document.path), self.edition, unsaved, self.primitives

    def refresh(self) -> None:
        """Has the editor ask for its lenses again, if it can be told to."""
        able = self.server.client_capabilities.workspace
        if able and able.code_lens and able.code_lens.refresh_support:
            self.server.workspace_code_lens_refresh(None)
