"""Puts the server together from its features, and runs it."""

import os
import sys

from folkways.tools.lsp import hover
from folkways.tools.lsp.live import lenses
from folkways.tools.lsp.server import Server

_FEATURES = (hover.register, lenses.register)


def serve() -> None:
    """Returns when the editor has gone."""
    # A game's code may print, here or in a child process, and must not break into the protocol.
    protocol = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    server = Server()
    for register in _FEATURES:
        register(server)
    server.start_io(stdout=protocol)
