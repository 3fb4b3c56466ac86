"""JSON-RPC 2.0: from one line that a client sent to the line that answers it."""

from codecs import BOM_UTF8
from typing import Any, Literal

import msgspec
from msgspec import UNSET, Raw, UnsetType

from folkways.engine.libraries import needing
from folkways.engine.paths import confined_to
from folkways.tools.loading import agreeing_by
from folkways.tools.serve import methods  # noqa: F401  (importing them fills the table)
from folkways.tools.serve.codec import encode
from folkways.tools.serve.faults import Fault, error_for
from folkways.tools.serve.hosting import Client
from folkways.tools.serve.limits import BATCH_CALLS, UNREAD_BYTES
from folkways.tools.serve.table import find_method
from folkways.tools.serve.wire.errors import Code

_NO_PARAMS = Raw(b"{}")


class _Request(msgspec.Struct):
    jsonrpc: Literal["2.0"]
    method: str
    params: Raw = _NO_PARAMS
    id: int | float | str | UnsetType | None = UNSET


class _Id(msgspec.Struct):
    id: int | float | str | None = None


_read_message = msgspec.json.Decoder(Raw).decode
_read_batch = msgspec.json.Decoder(list[Raw]).decode
_read_request = msgspec.json.Decoder(_Request).decode


def answer(client: Client, line: bytes) -> bytes:
    """The reply, with its newline. It is empty for a blank line, and for notifications."""
    if not (line := line.removeprefix(BOM_UTF8).strip()):
        return b""
    try:
        line.decode()
        message = (_read_batch if line.startswith(b"[") else _read_message)(line)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        return refusal(Code.parse, f"{error}; send one message a line, as JSON in UTF-8")
    except RecursionError:
        return refusal(Code.limit, "this message is nested too deeply")
    with confined_to(client.server.root):
        if isinstance(message, list):
            return _answer_batch(client, message)
        reply = _answer_call(client, message)
    return reply and reply + b"\n"


def refusal(code: Code, message: str) -> bytes:
    """The reply to a line from which no request could be read."""
    return _failure(None, Fault(code, message)) + b"\n"


def _answer_batch(client: Client, calls: list[Raw]) -> bytes:
    if not calls:
        return refusal(Code.request, "a batch cannot be empty")
    if len(calls) > BATCH_CALLS:
        return refusal(Code.limit, f"a batch has at most {BATCH_CALLS:,} calls")
    replies, size = [], 0
    for call in calls:
        if reply := _answer_call(client, call, has_room=size <= UNREAD_BYTES):
            replies.append(reply)
            size += len(reply)
    return b"[%b]\n" % b",".join(replies) if replies else b""


def _answer_call(client: Client, message: Raw, *, has_room: bool = True) -> bytes:
    try:
        request = _read_request(message)
        if memoryview(request.params)[0] not in b"{[":
            raise msgspec.ValidationError("`params` must be an object or an array, or be left out")
    except (msgspec.DecodeError, RecursionError) as error:
        return _failure(_id_of(message), Fault(Code.request, f"not a request: {error}"))
    try:
        if not client.trusted and request.method != "authenticate":
            raise Fault(Code.unauthorized, "first call `authenticate`, with the server's token")
        if client.stopped:
            raise Fault(Code.stopped, "not run, because an earlier call was given up")
        if not has_room:
            raise Fault(Code.limit, "not run, because the batch's replies are already too large")
        with needing(), agreeing_by('"lose_state": true'):
            result = find_method(request.method).call(client, request.params)
        if request.id is UNSET:
            return b""
        return encode({"jsonrpc": "2.0", "id": request.id, "result": result})
    except RecursionError:
        failure = _failure(request.id, Fault(Code.limit, "this call is nested too deeply"))
    except msgspec.DecodeError as error:  # Skipping over a string does not check its escapes.
        failure = _failure(request.id, Fault(Code.parse, str(error)))
    except Exception as error:
        failure = _failure(request.id, error)
    return b"" if request.id is UNSET else failure


def _id_of(message: Raw) -> Any:
    try:
        return msgspec.json.decode(message, type=_Id).id
    except (msgspec.DecodeError, RecursionError):
        return None


def _failure(id: Any, error: Exception) -> bytes:
    return encode({"jsonrpc": "2.0", "id": None if id is UNSET else id, "error": error_for(error)})
