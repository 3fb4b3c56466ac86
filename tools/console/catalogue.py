"""The predicates in force, with their modes and sentences, and the text of their rules."""

import re
from collections.abc import Iterator

from folkways.engine.errors import InputError, unknown
from folkways.engine.logic import Rulebook
from folkways.engine.logic.program import Predicate
from folkways.engine.schema import PRIMITIVES
from folkways.tools.text import counted, table


def visible(book: Rulebook) -> list[Predicate]:
    """Those that a goal can name, in alphabetical order."""
    predicates = book.program.predicates
    return [predicates[key] for key in sorted(predicates) if predicates[key].name == key]


def sentence(predicate: Predicate) -> str:
    """What it means, from a primitive's description or the first `%!` above one of its rules."""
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
    return list(table(("predicate", "+ is given", "sentence"), rows)) if rows else ["none"]


def definition(book: Rulebook, name: str) -> Iterator[str]:
    predicate = book.program.predicates.get(name.partition("/")[0])
    if predicate is None:
        raise InputError(unknown("predicate", name, [each.name for each in visible(book)]))
    yield f"% {predicate.name}/{predicate.arity}, asked as {_modes(book, predicate)}"
    if predicate.primitive:
        entry = PRIMITIVES.get(predicate.name) if predicate.primitive.standard else None
        meaning = f"{entry}: {entry.meaning}" if entry else predicate.primitive.doc
        yield from (f"% {line}" for line in f"A primitive. {meaning}".splitlines())
    for span in predicate.facts.values():
        yield f"{span.text}  % {span.file}:{span.line}"
    for rule in predicate.rules:
        yield f"% {rule.span.file}:{rule.span.line}"
        yield from [f"%! {rule.sentence.text}"] if rule.sentence else []
        yield from rule.span.text.splitlines()


def _modes(book: Rulebook, predicate: Predicate) -> str:
    modes = book.planner.modes(predicate.key)
    return " ".join(f"({each})" for each in modes) or "not supplied"
