"""Puts the server together from its features, and runs it."""

import gc
import os

from folkways.tools.lsp import completion, findings, formatting, hover, navigation, outline, rename
from folkways.tools.lsp.live import lenses
from folkways.tools.lsp.server import Server
from folkways.tools.stdio import take_stdio

_FEATURES = (
    findings.register,
    completion.register,
    hover.register,
    navigation.register,
    rename.register,
    outline.register,
    formatting.register,
    lenses.register,
)


def serve() -> None:
    """Returns when the editor has gone."""
    requests, replies = take_stdio()
    # A full collection of all that is kept between edits would take longer than a check does.
    gc.set_threshold(50_000, 20, 50)
    server = Server()
    for register in _FEATURES:
        register(server)
    server.start_io(requests, os.fdopen(replies, "wb"))
