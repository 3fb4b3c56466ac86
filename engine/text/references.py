"""What a Fluent message uses, through the messages and terms that it refers to as well."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from folkways.engine.errors import unknown
from folkways.engine.text.ftl import Entry

# isort: split
from fluent.runtime import FluentBundle
from fluent.syntax import ast

MAX_PARTS = 2000
MAX_DEPTH = 20
_MAX_DIGITS = 20


class Unusable(Exception):
    """A message cannot be formatted. The text follows its id."""


@dataclass(slots=True)
class Uses:
    variables: dict[str, None] = field(default_factory=dict)
    entries: set[str] = field(default_factory=set)
    parts: int = 0


def uses_of(entry: Entry, entries: Mapping[str, Entry]) -> Uses:
    """Raises `Unusable`, so that no message can take long or fail for want of another."""
    uses, doubtful = Uses(), dict[Any, str]()

    def visit(pattern: Any, trail: tuple[Any, ...], in_a_term: bool) -> None:
        if any(pattern is each for each in trail):
            raise Unusable("refers to itself")
        if len(trail) > MAX_DEPTH:
            raise Unusable(f"refers to messages more than {MAX_DEPTH} deep")
        for node in _nodes(pattern):
            uses.parts += 1
            if uses.parts > MAX_PARTS:
                raise Unusable(f"has more than {MAX_PARTS:,} parts")
            kind = type(node).__name__
            if kind == "VariableReference" and not in_a_term:
                uses.variables[node.id.name] = None
            elif kind == "FunctionReference":
                _check_call(node)
                doubtful[node] = "a `NUMBER` with a faulty value or option"
            elif kind == "NumberLiteral" and len(node.value) > _MAX_DIGITS:
                raise Unusable(f"has a number of more than {_MAX_DIGITS} digits")
            elif kind == "StringLiteral" and "\\U" in node.value:
                doubtful[node] = "an escape that is no character"
            elif kind in ("MessageReference", "TermReference"):
                is_term = kind == "TermReference"
                id = "-" * is_term + node.id.name
                uses.entries.add(id)
                visit(
                    _pattern(id, node.attribute, entries), (*trail, pattern), in_a_term or is_term
                )

    for pattern in filter(None, [entry.node.value, *(a.value for a in entry.node.attributes)]):
        visit(pattern, (), False)
    for node, what in doubtful.items():
        _try_out(node, what)
    return uses


def _pattern(id: str, attribute: Any, entries: Mapping[str, Entry]) -> Any:
    if id not in entries:
        hint = unknown("message", id, entries if len(entries) < MAX_PARTS else ())
        raise Unusable(f"refers to an {hint} (a variable starts with `$`)")
    node = entries[id].node
    patterns = {None: node.value, **{each.id.name: each.value for each in node.attributes}}
    if (pattern := patterns.get(attribute and attribute.name)) is None:
        lacks = f"`.{attribute.name}`" if attribute else "text of its own"
        raise Unusable(f"refers to `{id}`, which has no {lacks}")
    return pattern


def _check_call(call: Any) -> None:
    if call.id.name != "NUMBER":
        raise Unusable(f"calls `{call.id.name}`, and the only function is `NUMBER`")
    for option in call.arguments.named:
        if option.name.name.endswith("Digits") and option.value.value not in map(
            str, range(_MAX_DIGITS + 1)
        ):
            raise Unusable(f"needs a number from 0 to {_MAX_DIGITS} for `{option.name.name}`")


def _try_out(expression: Any, what: str) -> None:
    """Formats it alone, with 1 for each variable, since Fluent finds such faults only then."""
    message = ast.Message(ast.Identifier("trial"), ast.Pattern([ast.Placeable(expression)]))
    bundle = FluentBundle(["en"])
    bundle.add_resource(ast.Resource([message]))
    variables = [each for each in _nodes(expression) if isinstance(each, ast.VariableReference)]
    try:
        pattern: Any = bundle.get_message("trial").value
        failed = bool(bundle.format_pattern(pattern, {each.id.name: 1 for each in variables})[1])
    except Exception:  # Fluent and Babel raise many kinds.
        failed = True
    if failed:
        raise Unusable(f"has {what}")


def _nodes(pattern: Any) -> Iterator[Any]:
    pending = [pattern]
    while pending:
        node = pending.pop()
        if isinstance(node, list):
            pending += reversed(node)
        elif type(node).__name__ not in ("Span", "Identifier") and hasattr(node, "to_json"):
            yield node
            pending += reversed(vars(node).values())
