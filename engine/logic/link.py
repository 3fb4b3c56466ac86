"""Decides what each name means, among users' files, shipped files and two layers of primitives."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from folkways.engine.errors import near_name
from folkways.engine.logic.errors import Problem
from folkways.engine.logic.primitives import Primitive
from folkways.engine.logic.program import Predicate, Row
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Call, Clause, Declaration, Fact
from folkways.engine.logic.values import AGGREGATES

Definition = Clause | Fact | Declaration
_APART = "@shipped"
_FAULTS_WITH_A_NEAR_NAME = 50
_MEANT_AS_AGGREGATES = {kind: kind for kind in AGGREGATES} | {"avg": "mean", "average": "mean"}


@dataclass(slots=True)
class Draft:
    """What has been said so far about one predicate."""

    name: str
    arity: int
    shipped: bool
    primitive: Primitive | None = None
    definitions: list[Definition] = field(default_factory=list)


def link(
    definitions: Sequence[Definition],
    game: Iterable[Primitive],
    standard: Iterable[Primitive],
    extensible: Iterable[str],
    given: Iterable[Fact],
    problems: list[Problem],
) -> dict[str, Draft]:
    """Every predicate by key. A shipped one that a user's own hides becomes `name@shipped`."""
    shipped = {
        each.name: Draft(each.name, each.arity, True, replace(each, standard=True))
        for each in standard
    }
    own = {each.name: Draft(each.name, each.arity, False, each) for each in game}
    taken_over = {(draft.name, draft.arity) for draft in own.values()}
    joined = set(extensible) | {f"{name}/{arity}" for name, arity in taken_over}
    for each in definitions:
        name, arity = _signature(each)
        if _kind(each) == "replace":
            joined.add(f"{name}/{arity}")
        elif each.span.source.shipped:
            shipped.setdefault(name, Draft(name, arity, True))
    for each in definitions:
        name, arity = _signature(each)
        merely_declared = (
            _kind(each) == "primitive" and name in shipped and shipped[name].arity == arity
        )
        if not each.span.source.shipped and _kind(each) != "replace" and not merely_declared:
            own.setdefault(name, Draft(name, arity, False))
    for name, draft in own.items():
        other = shipped.get(name)
        if other and other.arity == draft.arity and f"{name}/{draft.arity}" in joined:
            draft.primitive = draft.primitive or other.primitive
            shipped[name] = draft

    for each in definitions:
        name, arity = _signature(each)
        from_shipped = each.span.source.shipped
        target = shipped.get(name) if from_shipped else own.get(name) or shipped.get(name)
        if _kind(each) == "replace":
            _replace(each, target, problems)
        elif from_shipped and (name, arity) in taken_over:
            continue
        if target is not None:
            _define(target, each, problems)

    drafts = {
        name + _APART * (own.get(name, draft) is not draft): draft
        for name, draft in shipped.items()
    }
    drafts |= own
    for fact in given:
        target = drafts.setdefault(fact.name, Draft(fact.name, len(fact.row), False))
        _define(target, fact, problems)
    return drafts


def shipped_key(name: str, known: Mapping[str, object]) -> str:
    """The key by which shipped rules reach `name`."""
    return name + _APART if name + _APART in known else name


def resolve(
    call: Call,
    as_function: bool,
    known: Mapping[str, Draft] | Mapping[str, Predicate],
    problems: list[Problem],
) -> str:
    """The key of the predicate that `call` names."""
    key = shipped_key(call.name, known) if call.span.source.shipped else call.name
    arity = len(call.args) + as_function
    if key not in known:
        # Finding a near name reads every name, which is too slow for a flood of faults.
        options = known if len(problems) < _FAULTS_WITH_A_NEAR_NAME else ()
        near = near_name(call.name, [name for name in options if _APART not in name])
        hint = f"if it may have no facts, declare it with `#defined {call.name}/{arity}.`"
        if as_function:
            marks = "+, " * len(call.args)
            hint = f"none is built in; declare the game's with `#primitive {call.name}({marks}-).`"
        if near:
            hint = f"did you mean `{near}/{known[near].arity}`?"
        if as_function and arity == 2 and (meant := _MEANT_AS_AGGREGATES.get(call.name)):
            terms = "X, Score" if meant.startswith("arg") else "X"
            hint = f"an aggregate is written `#{meant} {{ {terms} : ... }}`"
        kind = f"function `{call.name}`" if as_function else f"predicate `{call.name}/{arity}`"
        problems.append(Problem(call.name_span, f"unknown {kind}", hint))
    elif (wanted := known[key].arity) != arity:
        message = f"`{call.name}/{wanted}` takes {_arguments(wanted)}, but here it has {arity}"
        hint = "a name has one arity"
        primitive = known[key].primitive
        if as_function:
            message += ", counting the result"
            hint = "a function's result is its last argument"
        elif primitive and primitive.function:
            hint = f"it is a function: compare its result, as in `{call.name}(...) > 0`"
        problems.append(Problem(call.span, message, hint))
    return key


def with_listed_values(primitive: Primitive | None, facts: Mapping[Row, Span]) -> Primitive | None:
    """A function has one value, so where a fact gives it, the host is not asked."""
    if primitive is None or not primitive.function or not facts:
        return primitive
    listed = {row[:-1] for row in facts}

    def unless_listed(call: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *args: None if args in listed else call(*args)

    forward = "+" * (primitive.arity - 1) + "-"
    modes = [
        replace(mode, call=unless_listed(mode.call)) if mode.marks == forward else mode
        for mode in primitive.modes
    ]
    return replace(primitive, modes=tuple(modes))


def _signature(definition: Definition) -> tuple[str, int]:
    if isinstance(definition, Fact):
        return definition.name, len(definition.row)
    if isinstance(definition, Clause):
        return definition.head.name, len(definition.head.args)
    return definition.name, definition.arity


def _kind(definition: Definition) -> str:
    return definition.kind if isinstance(definition, Declaration) else ""


def _arguments(count: int) -> str:
    return f"{count} argument{'s' * (count != 1)}"


def _define(draft: Draft, definition: Definition, problems: list[Problem]) -> None:
    name, arity = _signature(definition)
    if arity == draft.arity:
        draft.definitions.append(definition)
        return
    place = definition.head.span if isinstance(definition, Clause) else definition.span
    where = "as a primitive"
    if draft.definitions and not draft.primitive:
        where = f"at {draft.definitions[0].span.file}:{draft.definitions[0].span.line}"
    message = f"`{name}` has {_arguments(arity)} here, but is `{name}/{draft.arity}` {where}"
    problems.append(Problem(place, message, "a name has one arity"))


def _replace(directive: Definition, draft: Draft | None, problems: list[Problem]) -> None:
    source = directive.span.source
    earlier = (
        [each for each in draft.definitions if each.span.source is not source] if draft else []
    )
    if draft is None or not (earlier or draft.primitive):
        name, arity = _signature(directive)
        message = f"no file loaded before this line defines `{name}/{arity}`"
        problems.append(Problem(directive.span, message, "check the spelling, or include it first"))
        return
    if _signature(directive)[1] != draft.arity:
        return  # `_define` reports the arity, with the place of a definition that is still there.
    draft.definitions = [
        each for each in draft.definitions if each.span.source is source or _kind(each)
    ]
    if draft.primitive and draft.primitive.standard:
        draft.primitive = None
