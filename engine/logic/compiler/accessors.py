"""Recognises a game's function that only reads an attribute, so that it can be written in place.

Most primitives are like `lambda person: person.friends`, and cost less than the call does. One is
known by its bytecode, which is compared with what this same Python makes of each form.
"""

from collections.abc import Callable, Sequence
from functools import cache
from keyword import iskeyword
from types import FunctionType
from typing import Any

from folkways.engine.logic.compiler.registers import LOCAL

_FORMS = (
    (1, "{0}.{x}"),
    (1, "{0}.{x}.{y}"),
    (1, "{0}.{x}.{y}()"),
    (2, "{1} in {0}.{x}"),
    (2, "{0}.{x}.{y}({1})"),
)


@cache
def _by_bytecode() -> dict[tuple[int, bytes], str]:
    made = {
        form: eval(f"lambda {', '.join('ab'[:count])}: {form.format('a', 'b', x='x', y='y')}")
        for count, form in _FORMS
    }
    return {(each.__code__.co_argcount, each.__code__.co_code): form for form, each in made.items()}


def accessor(function: Callable[..., Any], inputs: Sequence[str]) -> str | None:
    """The function's body as an expression of these names, if it has one of the forms."""
    if type(function) is not FunctionType:
        return None
    code = function.__code__
    form = _by_bytecode().get((len(inputs), code.co_code))
    if form is None or code.co_argcount != len(inputs) or not all(map(_is_safe, code.co_names)):
        return None
    return form.format(*inputs, **dict(zip("xy", code.co_names, strict=False)))


def _is_safe(name: str) -> bool:
    return name.isascii() and name.isidentifier() and not (iskeyword(name) or LOCAL.match(name))
