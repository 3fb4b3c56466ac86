"""`folkways lsp`: the language server, which an editor starts."""

from importlib.util import find_spec
from typing import Annotated

import typer

from folkways.engine.errors import InputError


def lsp(
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # Some editors add it.
) -> None:
    """Run the language server for an editor, on standard input and output."""
    if not find_spec("pygls"):
        raise InputError('the language server needs pygls: pip install "folkways[lsp]"')
    from folkways.tools.lsp.main import serve

    serve()
