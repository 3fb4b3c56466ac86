"""The errors that a call can end in."""

from enum import Enum

from folkways.tools.serve.wire.values import Wire


class Code(Enum):
    """Each is a JSON-RPC error code and its meaning. Names and numbers never change."""

    parse = -32700, "The line is not JSON in UTF-8."
    request = -32600, "The JSON is not a JSON-RPC 2.0 request."
    method = -32601, "There is no such method."
    params = -32602, "A parameter is missing, unknown or of the wrong type."
    internal = -32603, "A bug in Folkways. The traceback is on stderr."
    input = 1, "The call cannot be carried out as asked. It has changed nothing."
    rule = 2, "A fault in a rule or a goal, or a budget used up. It has a file, line and column."
    setting = 3, "A fault in a setting's files. It has a file and line where one is to blame."
    save = 4, "A save cannot be written or opened."
    refused = 5, "A shop or the tavern will not have this customer. It has the reason."
    path = 6, "A path in the call leads outside the root."
    handle = 7, "There is no such world, watch, prepared query or checkpoint."
    unauthorized = 8, "The connection has not given the token."
    limit = 9, "A limit of size, nesting or open worlds has been reached."
    stopped = 10, "The client had closed its end, so the work was given up."
    library = 11, "The call needs a library that is not installed."


class Problem(Wire):
    """One fault in a rule or a goal. Lines and columns count from 1.

    hint: What to do about it, or "".
    """

    file: str
    line: int
    column: int
    message: str
    hint: str


class ErrorData(Wire):
    """The `data` of every error. The place is that of the first problem.

    kind: The name of the error's code.
    reason: The rule's sentence, for a refusal.
    """

    kind: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    problems: list[Problem] = []  # noqa: RUF012
    reason: str | None = None


class Error(Wire):
    """A JSON-RPC error.

    message: Says where, what, and what to do. Its wording may change.
    """

    code: int
    message: str
    data: ErrorData
