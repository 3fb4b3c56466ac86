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
CanWait = Callable[[Loaded], bool]
"""Whether a maker is sure to succeed with some rules, so that it need not run yet."""


class Handouts:
    def __init__(self) -> None:
        self._makers: WeakKeyDictionary[FunctionType, tuple[Maker, CanWait | None]] = (
            WeakKeyDictionary()
        )
        self._waiting: dict[FunctionType, Loaded] = {}

    def add(
        self,
        function: FunctionType,
        maker: Maker,
        can_wait: CanWait | None,
        loaded: Loaded,
        *,
        later: bool,
    ) -> None:
        """With `later`, or if it can wait, the function is compiled when it is first called."""
        if later or (can_wait and can_wait(loaded)):
            self._put_off(function, loaded)
        else:
            point(function, maker(loaded))
        self._makers[function] = maker, can_wait

    def compile_now(self) -> None:
        for function in list(self._waiting):
            self._compile(function)

    def switch(self, loaded: Loaded, *, forced: bool = False) -> None:
        """Raises RuleError, and changes nothing, if the rules cannot answer some function.

        If `forced`, that function raises the error whenever it is called instead.
        """
        ready, waiting = [], []
        for function, (maker, can_wait) in list(self._makers.items()):
            try:
                if can_wait and can_wait(loaded):
                    waiting.append(function)
                else:
                    ready.append((function, maker(loaded)))
            except RuleError as error:
                if not forced:
                    raise
                ready.append((function, {"run": partial(_refuse, error.problems)}))
        for function, parts in ready:
            point(function, parts)
        self._waiting.clear()
        for function in waiting:
            self._put_off(function, loaded)

    def _put_off(self, function: FunctionType, loaded: Loaded) -> None:
        self._waiting[function] = loaded
        point(function, {"run": partial(self._first_call, function)})

    def _compile(self, function: FunctionType) -> dict[str, Any]:
        parts = self._makers[function][0](self._waiting[function])
        point(function, parts)
        del self._waiting[function]
        return parts

    def _first_call(self, function: FunctionType, *given: Any) -> Any:
        return self._compile(function)["run"](*given)


def _refuse(problems: tuple[Any, ...], *_: Any) -> NoReturn:
    raise RuleError(*problems)
