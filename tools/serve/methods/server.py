"""The server."""

from hmac import compare_digest

from folkways import engine
from folkways.tools.serve import openrpc
from folkways.tools.serve.faults import Fault
from folkways.tools.serve.hosting import Client
from folkways.tools.serve.table import method
from folkways.tools.serve.wire.errors import Code
from folkways.tools.serve.wire.values import Json


@method("authenticate")
def authenticate(client: Client, token: str) -> None:
    """Must be the first call on a port. On stdio it does nothing.

    token: As the server printed it.
    """
    expected = client.server.token
    if expected is not None and not compare_digest(token.encode(), expected.encode()):
        raise Fault(Code.unauthorized, "this is not the token that the server printed")
    client.trusted = True


@method("rpc.discover")
def discover() -> Json:
    """The OpenRPC description of all the methods, types, notifications and errors."""
    return openrpc.description()


@method("manage_collector")
def manage_collector(on: bool = True) -> None:
    """Stops Python's garbage collector from making a call take many frames.

    It is slow: call it on the loading screen, and again after opening or closing a world.
    """
    engine.manage_collector(on)
