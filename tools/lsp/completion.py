"""Offers what could be typed at the cursor, going by what stands before it."""

from collections.abc import Iterable, Iterator

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Icon

from folkways.engine.logic.bundle import shipped_core
from folkways.engine.logic.functions import BUILT_IN
from folkways.engine.logic.kinds import KINDS
from folkways.engine.logic.values import AGGREGATES
from folkways.engine.logic.words import is_name, is_variable
from folkways.engine.schema import Kind
from folkways.tools.lsp import cursor
from folkways.tools.lsp.choices import choices, files_beside
from folkways.tools.lsp.document import Document
from folkways.tools.lsp.entries import entries
from folkways.tools.lsp.fixes import adding_directive
from folkways.tools.lsp.hover import markdown
from folkways.tools.lsp.meanings import meaning_of
from folkways.tools.lsp.offers import Offer, all_words, may_be_counted, offering, predicates, values
from folkways.tools.lsp.scope import Scope
from folkways.tools.lsp.server import Server
from folkways.tools.lsp.words import Role, Word, read
from folkways.worldgen.setting import shipped_settings


def register(server: Server) -> None:
    options = types.CompletionOptions([*'@#<"/{('], resolve_provider=True)

    @server.feature(types.TEXT_DOCUMENT_COMPLETION, options)
    def complete(params: types.CompletionParams) -> types.CompletionList:
        document = server.document(params.text_document.uri)
        offset = document.offset(params.position)
        with server.reading():
            start, offers = _offers(document, offset, Scope(server, document.path))
            return types.CompletionList(False, list(_items(document, start, offset, offers)))

    @server.feature(types.COMPLETION_ITEM_RESOLVE)
    def resolve(item: types.CompletionItem) -> types.CompletionItem:
        if isinstance(item.data, str):
            with server.reading():
                meaning = meaning_of(item.label, Scope(server, server.document(item.data).path))
            item.documentation = markdown(meaning.text) if meaning else None
        return item


def _items(
    document: Document, start: int, end: int, offers: Iterable[Offer]
) -> Iterator[types.CompletionItem]:
    place, seen = document.range(start, end), set[str]()
    for offer in offers:
        if offer.label not in seen:
            seen.add(offer.label)
            yield types.CompletionItem(
                offer.label,
                kind=offer.icon,
                detail=f"{offer.detail}  {offer.needs}".strip() or None,
                sort_text=f"{len(seen):06}",
                text_edit=types.TextEdit(place, offer.label),
                additional_text_edits=(
                    [adding_directive(document, offer.needs, start)] if offer.needs else None
                ),
                data=document.uri if offer.icon is Icon.Function else None,
            )


def _offers(document: Document, offset: int, scope: Scope) -> tuple[int, Iterable[Offer]]:
    """Where the text that they replace begins, and the offers."""
    text = document.source.text
    if document.is_rules:
        word = cursor.word_being_typed(text, offset)
        return (word.start, _in_rules(word, text, scope)) if word else (offset, ())
    probed = entries(text[:offset] + cursor.PROBE + text[offset:], document.path.suffix)
    for entry in probed:
        if entry.start <= offset < entry.end:
            is_bare = document.path.suffix.lower() == ".toml" and not entry.is_quoted
            quote = '"' * (is_bare and not entry.is_key)
            icon = Icon.File if entry.names_a_file else Icon.Value
            return entry.start, [Offer(f"{quote}{e}{quote}", icon) for e in choices(entry, scope)]
    return offset, ()


def _in_rules(word: Word, text: str, scope: Scope) -> Iterator[Offer]:
    statement = word.statement
    match word.role:
        case Role.CAST:
            yield from offering(scope.words(Kind.PERSON), Icon.Constant, "cast")
        case Role.FILE if text[word.start - 1] == "<":
            names = ["core", *(each[1:-1] for each in shipped_core() if each != "<core/core>")]
            for name, folder in shipped_settings().items():
                names += [f"{name}/{e.stem}" for e in sorted(folder.glob("*.dl"))]
            yield from offering((each for each in names if "/test_" not in each), Icon.Module)
        case Role.FILE:
            endings = (".dl",) if statement.first == "#include" else (".csv", ".tsv")
            yield from offering(files_beside(scope.file, endings), Icon.File)
        case Role.SETUP if statement.block:
            setups = (w for w in all_words(scope) if w.role is Role.SETUP and w.after == "#setup")
            yield from offering((each.name for each in setups), Icon.Reference)
        case Role.DIRECTIVE if word.after:
            names = ["#held", "#chance", "#pick", *(f"#{each}" for each in AGGREGATES)]
            yield from offering(names, Icon.Keyword)
        case Role.DIRECTIVE:
            yield from offering(cursor.DIRECTIVES, Icon.Keyword)
        case Role.KEYWORD:
            yield from offering(_keywords(word), Icon.Keyword)
        case Role.VARIABLE:
            yield from _variables(word, text)
        case Role.CONSTANT:
            yield from values(word, scope)
            yield from _variables(word, text)
            if word.after not in ("(", ",") or not statement.block:
                yield from offering(BUILT_IN, Icon.Function, "built in")
            if not word.inside and word.after in ("=", "<", ">", "<=", ">=", "+", "-", "*", "/"):
                yield from predicates(word, scope)
        case Role.PREDICATE:
            yield from values(word, scope) if may_be_counted(word) else ()
            yield from predicates(word, scope)
            if statement.first == "expect" and word.after in ("expect", "not"):
                yield from offering(("prevented", "story", "entry"), Icon.Keyword)
            if not word.is_head:
                yield Offer("not", Icon.Keyword)
                yield from _variables(word, text)


def _keywords(word: Word) -> Iterable[str]:
    statement = word.statement
    if statement.block is None:
        others = {"#state": KINDS, "#table": ("from",)}
        return others.get(statement.first, ("or", "with"))
    if word.after and statement.is_in_an_invariant and statement.first == "expect":
        return (*cursor.AFTER_A_GOAL["expect"], *cursor.IN_A_RATE)
    if word.after:
        return cursor.AFTER_A_GOAL.get(statement.first, ())
    return cursor.INVARIANT_STEPS if statement.is_in_an_invariant else cursor.STEPS


def _variables(word: Word, text: str) -> Iterator[Offer]:
    """Those of the statement that the cursor is in, or is above if it is in a sentence."""
    reading = read(text)
    is_gap = word.after == "{" and bool(word.statement.sentences)
    around = [each for each in reading.statements if each.start <= word.start][-1:]
    around = (
        [each for each in reading.statements if each.start > word.start][:1] if is_gap else around
    )
    names = [each.text for one in around for each in one.tokens if each.start != word.start]
    return offering((e for e in names if is_name(e) and is_variable(e) and e != "_"), Icon.Variable)
