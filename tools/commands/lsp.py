"""`folkways lsp`: the language server, which an editor starts."""

from typing import Annotated

import typer


def lsp(
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # Some editors add it.
) -> None:
    """Run the language server for an editor, on standard input and output."""
    from folkways.tools.lsp.main import serve

    serve()
