"""Decides what each name means, among users' files, shipped files and two layers of primitives."""

from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from folkways.engine.errors import near_name
from folkways.engine.logic import limits
from folkways.engine.logic.bundle import Bundle
from folkways.engine.logic.errors import Mend, Problem, respelt
from folkways.engine.logic.functions import BUILT_IN, wrong_count
from folkways.engine.logic.modules import (
    MODULE_PRIMITIVES,
    Opened,
    enclosing_files,
    include_hint,
    including,
    means_shipped,
)
from folkways.engine.logic.primitives import Primitive
from folkways.engine.logic.program import HELD, Predicate, Row, call_text
from folkways.engine.logic.slips import is_joined_to_or
from folkways.engine.logic.source import Source, Span
from folkways.engine.logic.syntax import Call, Clause, Declaration, Fact, Shape
from folkways.engine.logic.values import AGGREGATES
from folkways.engine.logic.words import is_name

Definition = Clause | Fact | Declaration
APART = "@shipped"
ASKED_EFFECT = "an effect cannot be asked, but its row can: in a test, `act`, then `expect` the row"
_EFFECT_ARITIES = {"starts": 3, "ends": 2, "adds": 4}
VERBS = tuple(_EFFECT_ARITIES)
"""The names with which an effect's head begins."""
_MEANT_AS_AGGREGATES = {kind: kind for kind in AGGREGATES} | {"avg": "mean", "average": "mean"}


@dataclass(slots=True)
class Draft:
    """What has been said so far about one predicate."""

    name: str
    arity: int
    shipped: bool
    primitive: Primitive | None = None
    definitions: list[Definition] = field(default_factory=list)
    shape: Shape | None = None
    starting: Mapping[Row, Span] = field(default_factory=dict)


def link(
    definitions: Sequence[Definition],
    game: Iterable[Primitive],
    standard: Iterable[Primitive],
    bundle: Bundle,
    opened: Opened,
    given: Iterable[Fact],
    problems: list[Problem],
) -> dict[str, Draft]:
    """Every predicate by key. A shipped one that a user's own hides becomes `name@shipped`."""
    shipped = {
        each.name: Draft(each.name, each.arity, True, replace(each, standard=True))
        for each in standard
    }
    own = {each.name: Draft(each.name, each.arity, False, each) for each in game}
    joined = {*bundle.extensible}
    # These need their module's include. Any file can reach the other shipped names.
    enclosed = MODULE_PRIMITIVES | names_in(enclosing_files(bundle, definitions), definitions)
    enclosed -= {each.partition("/")[0] for each in joined}
    offered = {(draft.name, draft.arity) for draft in own.values()}
    taken_over = {(name, arity) for name, arity in offered if name not in enclosed}
    defined_by_user: set[str] = set()

    def is_shipped(each: Definition) -> bool:
        return means_shipped(signature(each)[0], each.span.source, opened)

    described = [(each, *signature(each), _kind(each)) for each in definitions]
    for each, name, arity, kind in described:
        if kind == "replace":
            if is_shipped(each) or name not in enclosed or name not in defined_by_user:
                joined.add(f"{name}/{arity}")
        elif each.span.source.shipped:
            if name not in shipped:
                shipped[name] = Draft(name, arity, True)
        elif not is_shipped(each):
            defined_by_user.add(name)
        elif kind == "primitive" and (name, arity) in offered:
            taken_over.add((name, arity))
    joined |= {f"{name}/{arity}" for name, arity in taken_over}
    described_by_user = (each for each in described if not each[0].span.source.shipped)
    for each, name, arity, kind in described_by_user:
        merely_declared = (
            kind == "primitive"
            and name not in enclosed
            and name in shipped
            and shipped[name].arity == arity
        )
        if not is_shipped(each) and kind != "replace" and not merely_declared:
            own.setdefault(name, Draft(name, arity, False))
    for name, draft in own.items():
        other = shipped.get(name)
        if other and other.arity == draft.arity and f"{name}/{draft.arity}" in joined:
            draft.primitive = draft.primitive or other.primitive
            draft.shipped = name in enclosed
            shipped[name] = draft

    for each, name, arity, kind in described:
        target = own[name] if name in own and not is_shipped(each) else shipped.get(name)
        if kind == "replace":
            _replace(each, target, problems)
        elif each.span.source.shipped and (name, arity) in taken_over:
            continue
        if target is not None:
            _define(target, each, problems)
    for fact in given:
        name, arity = signature(fact)
        if name in shipped and (is_shipped(fact) or not (name in enclosed or name in own)):
            _define(shipped[name], fact, problems)
        else:
            _define(own.setdefault(name, Draft(name, arity, False)), fact, problems)

    drafts = {
        name + APART * (own.get(name, draft) is not draft): draft for name, draft in shipped.items()
    }
    return drafts | own


def shipped_key(name: str, known: Mapping[str, object]) -> str:
    """The key by which shipped rules reach `name`."""
    return name + APART if name + APART in known else name


def key_in(source: Source, name: str, known: Mapping[str, object], opened: Opened) -> str:
    """The key of the predicate that `name` means in this file."""
    return shipped_key(name, known) if means_shipped(name, source, opened) else name


def resolve(
    call: Call,
    as_function: bool,
    known: Mapping[str, Draft] | Mapping[str, Predicate],
    opened: Opened,
    problems: list[Problem],
) -> str | None:
    """The key of the predicate that `call` names, or None for a built-in function."""
    name = call.name.removeprefix(HELD)
    key = key_in(call.span.source, name, known, opened)
    arity = len(call.args) + as_function
    if name != call.name:
        return _held(call, key, known, problems)
    # A user's predicate hides a built-in function, though not from the shipped rules.
    hidden = key in known and (known[key].shipped or not call.span.source.shipped)
    if as_function and name in BUILT_IN and not hidden:
        problems += wrong_count(call)
        return None
    if key not in known:
        # Finding a near name reads every name, which is too slow for a flood of faults.
        options = known if len(problems) < limits.FAULTS_WITH_A_NEAR_NAME else ()
        near = near_name(call.name, [each for each in options if is_name(each)])
        hint = f"if it may have no facts, declare it with `#defined {call.name}/{arity}.`"
        mends = [Mend(f"#defined {call.name}/{arity}.")]
        if as_function:
            marks = "+, " * len(call.args)
            hint = f"if it is the game's, declare it with `#primitive {call.name}({marks}-).`"
            mends = [Mend(f"#primitive {call.name}({marks}-).")]
            if not near and (similar := near_name(name, BUILT_IN)):
                mends[:0] = respelt(call.name_span, similar)
                hint = f"did you mean the built-in `{similar}`? I{hint[1:]}"
        if near:
            hint = f"did you mean `{near}/{known[near].arity}`?"
            mends[:0] = respelt(call.name_span, near)
        if options and (include := include_hint(name)):
            mends[:0] = including(name)
            hint = f"{hint} Or, {include}" if near else f"{include} Or, {hint}"
        if as_function and arity == 2 and (meant := _MEANT_AS_AGGREGATES.get(call.name)):
            terms = "X, Score" if meant.startswith("arg") else "X"
            hint = f"an aggregate is written `#{meant} {{ {terms} : ... }}`"
        if not as_function and name in BUILT_IN:
            hint = f"the built-in `{name}` gives a value, as in `Y = {BUILT_IN[name].usage}`"
        if is_joined_to_or(call.name_span):
            hint, mends = f"`or{name}` is read as `or {name}`: is a comma missing before it?", []
        if not as_function and _EFFECT_ARITIES.get(name) == arity:
            hint, mends = ASKED_EFFECT, []
        kind = f"function `{call.name}`" if as_function else f"predicate `{call.name}/{arity}`"
        problems.append(Problem(call.name_span, f"unknown {kind}", hint, (*mends,)))
    elif (wanted := known[key].arity) != arity:
        message = f"`{call.name}/{wanted}` takes {_arguments(wanted)}, but here it has {arity}"
        example = call_text(call.name, [f"X{n + 1}" for n in range(wanted)])
        hint = f"write it like `{example}`"
        primitive = known[key].primitive
        if as_function:
            message += ", counting the result"
            hint = "a function's result is its last argument"
        elif primitive and primitive.function:
            hint = f"it is a function: compare its result, as in `{call.name}(...) > 0`"
        problems.append(Problem(call.span, message, hint))
    return key


def meanings(known: Mapping[str, Draft], opened: Opened) -> object:
    """All that `resolve` goes by when it finds no fault. Equal ones are usually the same object."""
    names = tuple([(key, each.arity, each.shipped) for key, each in known.items()])
    return _first_equal((names, *opened.items()))


@lru_cache(maxsize=8)
def _first_equal(value: Hashable) -> Hashable:
    return value


def _held(
    call: Call,
    key: str,
    known: Mapping[str, Draft] | Mapping[str, Predicate],
    problems: list[Problem],
) -> str:
    name, count = call.name.removeprefix(HELD), len(call.args) - 2
    if HELD + key not in known:
        near = near_name(name, [each[len(HELD) :] for each in known if each.startswith(HELD)])
        hint = f"did you mean `{near}`?" if near else include_hint(name)
        place = Span(call.span.source, call.span.start, call.span.start + len(name))
        message = f"`#held` reads a `#state`, and `{name}` is none"
        problems.append(Problem(call.span, message, hint, respelt(place, near) + including(name)))
    elif (wanted := known[HELD + key].arity - 2) != count:
        message = f"`{name}` takes {_arguments(wanted)} in `#held`, but here it has {count}"
        problems.append(Problem(call.span, message, "write the whole row, with `_` for any value"))
    return HELD + key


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


def signature(definition: Definition) -> tuple[str, int]:
    if isinstance(definition, Fact):
        return definition.name, len(definition.row)
    if isinstance(definition, Clause):
        return definition.head.name, len(definition.head.args)
    return definition.name, definition.arity


def names_in(shipped_files: Container[str], definitions: Iterable[Definition]) -> set[str]:
    return {
        signature(each)[0]
        for each in definitions
        if each.span.source.shipped and each.span.source.portable in shipped_files
    }


def _kind(definition: Definition) -> str:
    return definition.kind if isinstance(definition, Declaration) else ""


def _arguments(count: int) -> str:
    return f"{count} argument{'s' * (count != 1)}"


def _define(draft: Draft, definition: Definition, problems: list[Problem]) -> None:
    name, arity = signature(definition)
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
        [each for each in draft.definitions if each.span.source.scope is not source]
        if draft
        else []
    )
    if draft is None or not (earlier or draft.primitive):
        name, arity = signature(directive)
        message = f"no file loaded before this line defines `{name}/{arity}`"
        problems.append(Problem(directive.span, message, "check the spelling, or include it first"))
        return
    if signature(directive)[1] != draft.arity:
        return  # `_define` reports the arity, with the place of a definition that is still there.
    draft.definitions = [
        each for each in draft.definitions if each.span.source.scope is source or _kind(each)
    ]
    if draft.primitive and draft.primitive.standard:
        draft.primitive = None
