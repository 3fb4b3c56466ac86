"""The table of methods. One function gives a method's dispatch, checks and description.

A parameter named `client` is the caller, and is not sent. One named `world` is sent as a handle.
In the docstring, each line of the form `parameter: text` describes that parameter.
"""

import inspect
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from msgspec.structs import astuple

from folkways.engine.errors import unknown
from folkways.tools.serve.faults import Fault
from folkways.tools.serve.hosting import Client
from folkways.tools.serve.misfits import reworded
from folkways.tools.serve.wire.errors import Code
from folkways.tools.serve.wire.values import LARGEST_EXACT

F = TypeVar("F", bound=Callable[..., Any])

METHODS: dict[str, "Method"] = {}


def method(name: str) -> Callable[[F], F]:
    def enter(function: F) -> F:
        METHODS[name] = Method(name, function)
        return function

    return enter


def find_method(name: str) -> "Method":
    if name not in METHODS:
        raise Fault(Code.method, unknown("method", name[:200], METHODS))
    return METHODS[name]


class Method:
    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.name, self.function = name, function
        self._takes_client = "client" in function.__annotations__
        self.takes_world = "world" in function.__annotations__

    @cached_property
    def params(self) -> type[msgspec.Struct]:
        fields: list[Any] = [
            (name, str if name == "world" else each.annotation)
            + (() if each.default is each.empty else (each.default,))
            for name, each in inspect.signature(self.function).parameters.items()
            if name != "client"
        ]
        return msgspec.defstruct("Params", fields, forbid_unknown_fields=True)

    @property
    def result(self) -> Any:
        return self.function.__annotations__["return"]

    def call(self, client: Client, sent: bytes | msgspec.Raw) -> Any:
        """Runs it on the JSON of its parameters, and sends out the news that it made."""
        try:
            values = astuple(self._decoder.decode(sent))
        except msgspec.ValidationError:
            values = astuple(self._leniently(sent))
        first = (client,) if self._takes_client else ()
        if not self.takes_world:
            return self.function(*first, *values)
        world = client.server.find(values[0])
        with world.lock:
            client.server.find(world.handle)  # Another client may have closed it meanwhile.
            try:
                return self.function(*first, world, *values[1:])
            finally:
                world.send_news()

    @cached_property
    def _decoder(self) -> msgspec.json.Decoder[msgspec.Struct]:
        return msgspec.json.Decoder(self.params)

    def _leniently(self, sent: bytes | msgspec.Raw) -> msgspec.Struct:
        """Takes parameters by position, and 3.0 for 3, since GDScript's JSON has only floats."""
        names = self.params.__struct_fields__
        given = None
        try:
            given = msgspec.json.Decoder(float_hook=_whole_if_so).decode(sent)
            if isinstance(given, list):
                if len(given) > len(names):
                    raise msgspec.ValidationError(f"it takes at most {len(names)} parameters")
                given = dict(zip(names, given, strict=False))
            for name in given:
                if name not in names:
                    raise msgspec.ValidationError(unknown("parameter", name[:200], names))
            return self._decoder.decode(msgspec.json.encode(given))
        except msgspec.ValidationError as error:
            problem = reworded(str(error), self.params, given)
            raise Fault(Code.params, f"{self.name}: {problem}") from None


def _whole_if_so(written: str) -> float:
    number = msgspec.json.decode(written, type=float)
    return int(number) if number.is_integer() and abs(number) <= LARGEST_EXACT else number
