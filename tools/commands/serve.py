"""`folkways serve`: the engine for a game in another language."""

from pathlib import Path
from typing import Annotated

import typer


def serve(
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            metavar="N",
            help="Listen on this port of 127.0.0.1, and print it with a token. 0 picks a free one.",
        ),
    ] = None,
    root: Annotated[
        Path,
        typer.Option(
            exists=True,
            file_okay=False,
            metavar="DIR",
            help="The only folder that calls may read or write. Their paths start from it.",
        ),
    ] = Path(),
    describe: Annotated[
        bool, typer.Option("--describe", help="Print the OpenRPC description, and exit.")
    ] = False,
) -> None:
    """Serve worlds to a game in another language, over JSON-RPC.

    It speaks JSON-RPC 2.0, one message a line, on stdin and stdout unless --port is given. Either
    way it exits when stdin is closed.
    """
    import msgspec

    from folkways.tools.serve import openrpc, transports

    if describe:
        typer.echo(msgspec.json.format(msgspec.json.encode(openrpc.description())))
    elif port is None:
        transports.serve_stdio(root)
    else:
        transports.serve_port(root, port)
