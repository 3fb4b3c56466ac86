"""The predicates in force, with their modes and sentences, and the text of their rules."""

import re
from collections.abc import Iterator

from folkways.engine.errors import InputError, unknown
from folkways.engine.logic import Rulebook
from folkways.engine.logic.explain.causes import effects_on
from folkways.engine.logic.functions import BUILT_IN
from folkways.engine.logic.link import VERBS
from folkways.engine.logic.program import Predicate, Rule, call_text
from folkways.engine.schema import PRIMITIVES
from folkways.tools.text import counted, table

_CONDITIONS = {
    "#held": "#held(jailed(P), Event, DaysLeft)",
    "#chance": "#chance(0.6, lethal, Event)",
    "#pick": "#pick(blame, P) { Y, Weight : ... }",
}


def visible(book: Rulebook) -> list[Predicate]:
    """Those that a goal can name, in alphabetical order."""
    predicates = book.program.predicates
    return [
        each for key, each in sorted(predicates.items()) if each.name == key and not each.internal
    ]


def built_in(book: Rulebook) -> dict[str, str]:
    """The language's own conditions and functions, with how each is written, unless hidden."""
    own = book.program.predicates
    return _CONDITIONS | {name: each.usage for name, each in BUILT_IN.items() if name not in own}


def sentence(predicate: Predicate) -> str:
    """What it means, from a primitive's description or the first `%!` above one of its rules."""
    if predicate.shape:
        return _declaration(predicate).removesuffix(".")
    if primitive := predicate.primitive:
        numbered = re.sub(
            r"\{(\d)\}", lambda n: f"{{{'ABCDEFGHIJ'[int(n[1])]}}}", primitive.sentence or ""
        )
        return numbered or primitive.doc.partition("\n")[0]
    said = [rule.sentence.text for rule in predicate.rules if rule.sentence]
    if said:
        others = len(set(said)) - 1
        return said[0] + (f" (and {others} more)" if others else "")
    return "" if predicate.rules else counted(len(predicate.facts), "fact")


def listing(book: Rulebook, word: str) -> list[str]:
    """Those whose name or sentence holds the word."""
    rows = [
        (f"{each.name}/{each.arity}", _modes(book, each), meaning)
        for each in visible(book)
        if word.casefold() in f"{each.name} {(meaning := sentence(each))}".casefold()
    ]
    rows += [
        (name, "built in", usage)
        for name, usage in built_in(book).items()
        if word.casefold() in f"{name} built in"
    ]
    return list(table(("predicate", "+ is given", "sentence"), rows)) if rows else ["none"]


def definition(book: Rulebook, name: str) -> Iterator[str]:
    program, plain = book.program, name.partition("/")[0]
    predicate = program.predicates.get(plain)
    if predicate is None or predicate.internal:
        if usage := built_in(book).get(plain):
            yield f"% {plain} is built in, and is written as in {usage}"
        elif plain in VERBS:
            effects = [each for each in program.rules if each.change and each.change.verb == plain]
            yield from _written(effects) if effects else [f"% There are no `{plain}` effects."]
        else:
            raise InputError(unknown("predicate", name, [each.name for each in visible(book)]))
        return
    yield f"% {predicate.name}/{predicate.arity}, asked as {_modes(book, predicate)}"
    if predicate.shape:
        yield _declaration(predicate)
    elif predicate.primitive:
        entry = PRIMITIVES.get(predicate.name) if predicate.primitive.standard else None
        meaning = f"{entry}: {entry.meaning}" if entry else predicate.primitive.doc
        yield from (f"% {line}" for line in f"A primitive. {meaning}".splitlines())
    for span in (*predicate.facts.values(), *predicate.starting.values()):
        yield f"{span.text}  % {span.file}:{span.line}"
    yield from _written([*predicate.rules, *effects_on(program, predicate)])


def _declaration(predicate: Predicate) -> str:
    shape = predicate.shape
    assert shape
    text = call_text(f"#state {predicate.name}", shape.kinds[: shape.keys])
    text += f" -> {shape.kinds[-1]}" if shape.valued else ""
    return f"{text}." if shape.default is None else f"{text} = {shape.default}."


def _written(rules: list[Rule]) -> Iterator[str]:
    for rule in rules:
        yield f"% {rule.span.file}:{rule.span.line}"
        yield from [f"%! {rule.sentence.text}"] if rule.sentence else []
        yield from rule.span.text.splitlines()


def _modes(book: Rulebook, predicate: Predicate) -> str:
    modes = book.planner.modes(predicate.key)
    return " ".join(f"({each})" for each in modes) or "not supplied"
