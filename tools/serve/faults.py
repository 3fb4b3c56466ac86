"""Turns an exception into the error that a client is sent."""

import re
import traceback
from dataclasses import replace
from typing import Any

from folkways.engine.errors import FolkwaysError, SaveError, SettingError
from folkways.engine.libraries import MissingLibrary
from folkways.engine.logic import RuleError
from folkways.engine.logic.errors import Problem as RuleProblem
from folkways.engine.vendors import Refused
from folkways.tools.serve.wire.errors import Code, Error, ErrorData, Problem
from folkways.tools.text import describe

_LONGEST_MESSAGE = 20_000
_NO_PRIMITIVES = (
    "a server has no primitives: declare the game's data with `#state`, and send its rows with "
    "`facts.replace`"
)
_PLACE = re.compile(r"(.{1,1000}?):(\d+)(?::(\d+))?: ")


class Fault(FolkwaysError):
    """An error of the server's own, as opposed to the engine's."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code


def error_for(raised: Exception) -> Error:
    match raised:
        case Fault():
            return _error(raised.code, str(raised))
        case RuleError():
            raised = RuleError(*map(_for_the_wire, raised.problems))
            problems = [
                Problem(each.span.file, each.span.line, each.span.column, each.message, each.hint)
                for each in raised.problems
            ]
            place = {"file": raised.file, "line": raised.line, "column": raised.column}
            return _error(Code.rule, str(raised), problems=problems, **place)
        case SettingError() if found := _PLACE.match(str(raised)):
            file, line, column = found[1], int(found[2]), int(found[3]) if found[3] else None
            return _error(Code.setting, str(raised), file=file, line=line, column=column)
        case SettingError():
            return _error(Code.setting, str(raised))
        case SaveError():
            return _error(Code.save, str(raised))
        case Refused():
            return _error(Code.refused, str(raised), reason=raised.reason)
        case MissingLibrary():
            return _error(Code.library, str(raised))
        case FolkwaysError() | OSError():
            return _error(Code.input, describe(raised))
    traceback.print_exception(raised)
    return _error(Code.internal, f"{type(raised).__name__}: {raised}")


def _for_the_wire(problem: RuleProblem) -> RuleProblem:
    """A client cannot supply a primitive, so a hint that it should is replaced."""
    if "is declared a #primitive, but" in problem.message or "is the game's, dec" in problem.hint:
        slip = problem.hint[: problem.hint.find("? ") + 2] if "? " in problem.hint else ""
        return replace(problem, hint=slip + _NO_PRIMITIVES)
    return problem


def _error(code: Code, message: str, **data: Any) -> Error:
    # A message may quote all that the client sent, or a file's name that is not Unicode.
    text = message[:_LONGEST_MESSAGE].encode(errors="backslashreplace").decode()
    return Error(code.value[0], text, ErrorData(code.name, **data))
