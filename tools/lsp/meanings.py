"""What can be said of a predicate: its arguments' names, what they hold, and what it means."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from folkways.engine.domains import STATE_KINDS
from folkways.engine.logic.functions import BUILT_IN
from folkways.engine.logic.link import Definition, Draft
from folkways.engine.logic.program import call_text
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Call, Clause, Const, Declaration, Fact, Var
from folkways.engine.schema import PRIMITIVES, QUESTIONS, Kind, Signature
from folkways.tools.lint.written import nodes
from folkways.tools.lsp.entries import entries
from folkways.tools.lsp.live.markdown import escaped
from folkways.tools.lsp.scope import Linked, Scope, shape_of
from folkways.tools.text import counted

_SENTENCES_SHOWN, _FACTS_SHOWN, _COMMENT_LINES = 4, 3, 8
_PREDICATES_FOLLOWED = 200


@dataclass(frozen=True, slots=True)
class Meaning:
    """`text` is Markdown."""

    name: str
    arguments: tuple[str, ...]
    text: str

    def __str__(self) -> str:
        return call_text(self.name, self.arguments)


def _language(*entries: tuple[str, str, str]) -> dict[str, Meaning]:
    return {name: Meaning(name, tuple(args.split()), text) for name, args, text in entries}


LANGUAGE = _language(
    ("starts", "E Row Days", "An effect: the event starts the row, for some days or `forever`."),
    ("ends", "E Row", "An effect: the event ends the row. `_` stands for any value."),
    ("adds", "E Key Amount Days", "An effect: the event adds to a number, for some days."),
    ("#held", "Row Event DaysLeft", "A stored row of a `#state`, and the event that started it."),
    ("#chance", "Probability Name Key", "Holds by chance. The same keys give the same roll."),
    ("#pick", "Name Key", "Draws one candidate by weight: `#pick(blame, P) { Y, Weight : ... }`."),
    ("option", "P Action Target Weight", "In a test: one thing that P might do today."),
    ("option_detail", "P Action Target Key Value", "In a test: a detail of one of P's options."),
)


def meaning_of(name: str, scope: Scope) -> Meaning | None:
    if name not in LANGUAGE or scope.linked.draft(name, scope.file):
        if found := scope.predicate(name):
            return describe(*found)
        if asked := QUESTIONS.get(name):
            return Meaning(name, _labels(asked), f"The engine asks this. {asked.meaning}")
    if function := BUILT_IN.get(name):
        arguments = function.usage.partition("(")[2].rpartition(")")[0].split(", ")
        return Meaning(name, tuple(arguments), f"A built-in function: `{function.usage}`.")
    return LANGUAGE.get(name)


def describe(linked: Linked, draft: Draft) -> Meaning:
    arguments = argument_names(linked, draft)
    return Meaning(draft.name, arguments, "\n\n".join(_paragraphs(linked, draft, arguments)))


def argument_names(linked: Linked, draft: Draft) -> tuple[str, ...]:
    """The schema's, a table's headings, or the variables in its rules and then its callers."""
    if signature := linked.signature(draft):
        return _labels(signature)
    shape = shape_of(draft)
    calls = [each.head for each in draft.definitions if isinstance(each, Clause)]
    calls += linked.callers.get(draft.name, [])
    sheets = (each.span.source for each in draft.definitions if each.span.source.named_in)
    for sheet in islice(sheets, 1):
        headings = [each.name.title() for each in entries(sheet.text, ".csv") if each.is_key]
        if len(headings) == draft.arity:
            return tuple(headings)
    names: list[str] = []
    for place in range(draft.arity):
        args = (arg for call in calls for arg in call.args[place : place + 1])
        named = (a.name for a in args if isinstance(a, Var) and a.name[0] != "_")
        usual = shape.kinds[place].title() if shape else f"Value{place + 1}"
        names.append(next((each for each in named if each not in names), usual))
    return tuple(names)


def values_at(linked: Linked, name: str, place: int) -> list[Any]:
    """The kinds and constants that an argument holds, going by the rules beneath it."""
    found: dict[Any, None] = {}
    queue = [(name, place)]
    for name, place in queue:
        draft = linked.draft(name)
        signature = linked.signature(draft) if draft else PRIMITIVES.get(name, QUESTIONS.get(name))
        shape = shape_of(draft)
        kinds = (
            signature.kinds if signature else [STATE_KINDS[k] for k in shape.kinds] if shape else ()
        )
        found |= dict.fromkeys(kinds[place : place + 1])
        if Kind.PERSON in kinds[place : place + 1]:
            continue
        for each in draft.definitions if draft and place < draft.arity else ():
            if isinstance(each, Fact):
                found[each.row[place]] = None
            elif isinstance(each, Clause) and isinstance(arg := each.head.args[place], Const):
                found[arg.value] = None
            elif isinstance(each, Clause) and len(queue) < _PREDICATES_FOLLOWED:
                calls = (c for c in nodes(each.body, inner=False) if isinstance(c, Call))
                sources = {(c.name, c.args.index(arg)) for c in calls if arg in c.args}
                queue += sorted(sources.difference(queue))
    return list(found)


def name_span(definition: Definition) -> Span:
    """Where it writes its predicate's name. A table has its file's name, and a row itself."""
    if isinstance(definition, Clause):
        return definition.head.name_span
    span, name = definition.span, definition.name
    return (
        Span(span.source, span.start, span.start + len(name))
        if span.text.startswith(name)
        else span
    )


def plain(text: str) -> str:
    """A user's text, as Markdown that shows just that."""
    return "\n".join(map(escaped, text.split("\n")))


def _labels(signature: Signature) -> tuple[str, ...]:
    return tuple(each.name for each in signature.arguments)


def _paragraphs(linked: Linked, draft: Draft, arguments: tuple[str, ...]) -> Iterator[str]:
    written, primitive = draft.definitions, draft.primitive
    clauses = [each for each in written if isinstance(each, Clause)]
    facts = [each for each in written if isinstance(each, Fact)]
    states: list[Definition] = [
        each for each in written if isinstance(each, Declaration) and each.shape
    ]
    if signature := linked.signature(draft):
        yield signature.meaning if primitive else f"The engine asks this. {signature.meaning}"
        if given := [arguments[place] for place in signature.given]:
            yield f"{', '.join(given)} {'must be known first' if primitive else 'is given'}."
    elif primitive:
        yield plain(primitive.doc) or "The game supplies this."
    elif comment := next(filter(None, map(_comment_above, (states + written)[:3])), ""):
        yield plain(comment)
    said = [each.sentence.text for each in clauses if each.sentence and not signature]
    if primitive and primitive.sentence:
        said.append(primitive.sentence)
        for place, name in enumerate(arguments):
            said[-1] = said[-1].replace(f"{{{place}}}", f"{{{name}}}")
    yield from (f"> {plain(each)}" for each in list(dict.fromkeys(said))[:_SENTENCES_SHOWN])
    if shape := shape_of(draft):
        value = f", with one {shape.kinds[-1]} for each" if shape.valued else ""
        yield f"A `#state` of {', '.join(shape.kinds[: shape.keys]) or 'the town'}{value}."
    if facts and not signature:
        rows = (call_text(draft.name, map(str, each.row)) for each in facts[:_FACTS_SHOWN])
        yield plain(" ".join(f"{each[:100]}." for each in rows))
    if sizes := [counted(len(x), noun) for x, noun in ((clauses, "rule"), (facts, "fact")) if x]:
        spans = (each.span for each in written if not isinstance(each, Declaration))
        files = dict.fromkeys(linked.path_of(each).name for each in spans)
        where = ", ".join(files) if len(files) <= _FACTS_SHOWN else counted(len(files), "file")
        yield f"{' and '.join(sizes)} in {plain(where)}."


def _comment_above(definition: Definition) -> str:
    span = definition.span
    starts = span.source.line_starts
    lines = span.source.text[starts[max(0, span.line - 1 - _COMMENT_LINES)] : starts[span.line - 1]]
    said: list[str] = []
    for line in map(str.strip, reversed(lines.splitlines())):
        if not line.startswith("%"):
            break
        if not line.startswith(("%!", "% allow")):
            said.append(line.lstrip("% "))
    return " ".join(reversed(said))
