"""A mode's function as one Python expression, which the compiler writes in place of a call.

Everything else calls it as any other function, so there is one definition. A wrapper around it is
no `Inline`, and so is never bypassed. The text is always the engine's own, and never a user's.
"""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import CodeType
from typing import Any, NamedTuple

_BUILTINS = {"len", "type"}


@dataclass(frozen=True, slots=True)
class OnDemand:
    """In a scope, stands for a value that is made only if the mode is used, such as an index."""

    make: Callable[[], Any]


class Loop(NamedTuple):
    targets: tuple[str, ...]
    """Empty if each item is a packed row of the result."""
    rows: str


class Outline(NamedTuple):
    """An expression, with a `{field}` for each input, loop target, and other of its `names`.

    Where it lists rows, they may be found with no list: if the `guard` holds, then in `loops`.
    """

    names: tuple[str, ...]
    whole: str | None
    """None for a comprehension, which would slow the whole function that held it."""
    guard: str | None = None
    loops: tuple[Loop, ...] = ()
    row: tuple[str, ...] = ()
    """The values of one row, inside the loops."""


@dataclass(frozen=True, eq=False)
class Inline:
    """`text` reads the `inputs`, and the objects that `scope` names. It may use `:=`.

    It may be a list comprehension, but may not hold one.
    The scope's objects are held for good, so a table among them must be changed in place.
    """

    inputs: tuple[str, ...]
    text: str
    scope: Mapping[str, Any]

    def __call__(self, *inputs: Any) -> Any:
        return self.function(*inputs)

    @cached_property
    def function(self) -> Callable[..., Any]:
        scope = {name: self.value(name) for name in _parsed(self.inputs, self.text).names}
        made: Callable[..., Any] = eval(_compiled(self.inputs, self.text), scope)
        return made

    @property
    def outline(self) -> Outline:
        return _parsed(self.inputs, self.text)

    def value(self, name: str) -> Any:
        found = self.scope[name]
        return found.make() if type(found) is OnDemand else found


def packed(names: Sequence[str]) -> str:
    """One value bare, and any other number as a tuple, as a mode's rows and a table's keys are."""
    return names[0] if len(names) == 1 else f"({', '.join(names)})"


@lru_cache(maxsize=2048)
def _compiled(inputs: tuple[str, ...], text: str) -> CodeType:
    return compile(f"lambda {', '.join(inputs)}: ({text})", "<primitive>", "eval")


@lru_cache(maxsize=2048)
def _parsed(inputs: tuple[str, ...], text: str) -> Outline:
    tree = ast.parse(f"({text})", mode="eval").body
    used = [each for each in ast.walk(tree) if isinstance(each, ast.Name)]
    own = {each.id for each in used if isinstance(each.ctx, ast.Store)}
    names = tuple(sorted({each.id for each in used} - {*inputs, *own, *_BUILTINS}))
    if isinstance(tree, ast.ListComp):
        targets = [tuple(map(ast.unparse, _parts(each.target))) for each in tree.generators]
        _make_fields(used)
        sources = [_text(each.iter) for each in tree.generators]
        loops = () if any(each.ifs for each in tree.generators) else map(Loop, targets, sources)
        return Outline(names, None, None, tuple(loops), tuple(map(_text, _parts(tree.elt))))
    for each in used:
        if each.id in own:
            each.id = f"t_{each.id}"  # No local of the compiler's starts so.
    _make_fields([each for each in used if each.id in (*inputs, *names)])
    if isinstance(tree, ast.IfExp) and ast.unparse(tree.orelse) == "()":
        return Outline(names, _text(tree), _text(tree.test), (Loop((), _text(tree.body)),))
    return Outline(names, _text(tree))


def _make_fields(names: list[ast.Name]) -> None:
    for each in names:
        if each.id not in _BUILTINS:
            each.id = f"{{{each.id}}}"


def _parts(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple) else [node]


def _text(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else f"({ast.unparse(node)})"
