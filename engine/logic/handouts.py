"""The functions that a rulebook has handed out, each pointed at the rules now in force."""

from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any, NoReturn
from weakref import WeakKeyDictionary

from folkways.engine.logic.backend import Loaded
from folkways.engine.logic.errors import RuleError
from folkways.engine.logic.questions import point

Maker = Callable[[Loaded], dict[str, Any]]
"""Compiles the parts of one function for some rules."""


class Handouts:
    def __init__(self) -> None:
        self._makers: WeakKeyDictionary[FunctionType, Maker] = WeakKeyDictionary()
        self._waiting: dict[FunctionType, Loaded] = {}

    def add(self, function: FunctionType, maker: Maker, loaded: Loaded, *, later: bool) -> None:
        """With `later`, the function is compiled when it is first called."""
        if later:
            self._waiting[function] = loaded
        point(function, {"run": partial(self._first_call, function)} if later else maker(loaded))
        self._makers[function] = maker

    def compile_now(self) -> None:
        for function in list(self._waiting):
            self._compile(function)

    def switch(self, loaded: Loaded, *, forced: bool = False) -> None:
        """Raises RuleError, and changes nothing, if the rules cannot answer some function.

        If `forced`, that function raises the error whenever it is called instead.
        """
        ready = []
        for function, maker in list(self._makers.items()):
            try:
                ready.append((function, maker(loaded)))
            except RuleError as error:
                if not forced:
                    raise
                ready.append((function, {"run": partial(_refuse, error.problems)}))
        for function, parts in ready:
            point(function, parts)
        self._waiting.clear()

    def _compile(self, function: FunctionType) -> dict[str, Any]:
        parts = self._makers[function](self._waiting[function])
        point(function, parts)
        del self._waiting[function]
        return parts

    def _first_call(self, function: FunctionType, *given: Any) -> Any:
        return self._compile(function)["run"](*given)


def _refuse(problems: tuple[Any, ...], *_: Any) -> NoReturn:
    raise RuleError(*problems)
