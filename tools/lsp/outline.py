"""A file's outline: its rules, declarations and tests, or what a setting's file brings in."""

from collections.abc import Iterator
from itertools import groupby

from lsprotocol import types
from lsprotocol.types import SymbolKind as Icon

from folkways.engine.logic.parse import BLOCKS
from folkways.tools.lsp.document import Document
from folkways.tools.lsp.entries import entries
from folkways.tools.lsp.server import Server
from folkways.tools.lsp.words import Role, Word, read
from folkways.tools.text import counted

_ICONS = {"#state": Icon.Variable, "#story": Icon.Event, "#table": Icon.Array}


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
        document = server.document(params.text_document.uri)
        return list(_of_rules(document) if document.is_rules else _of_setting(document))


def _of_setting(document: Document) -> Iterator[types.DocumentSymbol]:
    named: set[str] = set()
    for each in entries(document.source.text, document.path.suffix):
        if each.defines and each.kind and each.name.strip() and each.name not in named:
            named.add(each.name)
            place = document.range(each.start, each.end)
            yield types.DocumentSymbol(each.name, Icon.Constant, place, place, each.kind.value)


def _of_rules(document: Document) -> Iterator[types.DocumentSymbol]:
    """A symbol for each rule, and one for each run of facts of one predicate."""
    words = [w for w in read(document.source.text).words if w.is_head or w.name in BLOCKS]
    for _, group in groupby(words, key=lambda w: w.name if _is_fact(w) else w.start):
        word, *others = group
        statement, name = word.statement, word.name
        icon, detail = _ICONS.get(statement.first, Icon.Function), ""
        if word.role is Role.DIRECTIVE:
            title = "".join(each.text for each in statement.tokens[1:2]).strip('"{ ')
            name, icon, detail = title or word.name, Icon.Method, word.name
        elif not word.is_head:
            continue
        elif _is_fact(word):
            icon, detail = Icon.Constant, counted(1 + len(others), "fact")
        elif statement.sentences:
            detail = statement.sentences[0].text.removeprefix("%!").strip()
        elif statement.first.startswith("#"):
            detail = statement.first
        if word.is_head:
            name += f"/{_arity(word)}"
        whole = document.range(statement.start, (others or [word])[-1].statement.end)
        yield types.DocumentSymbol(name, icon, whole, document.range(word.start, word.end), detail)


def _is_fact(word: Word) -> bool:
    statement = word.statement
    return (
        statement.start == word.start
        and word.is_head
        and all(e.text != ":-" for e in statement.tokens)
    )


def _arity(head: Word) -> str:
    texts = [each.text for each in head.statement.tokens if each.start > head.start]
    if texts[:1] == ["/"]:
        return "".join(texts[1:2])
    count, depth = int(texts[:1] == ["("] and texts[1:2] != [")"]), 0
    for text in texts:
        depth += (text in "({") - (text in ")}")
        if depth <= 0:
            break
        count += depth == 1 and text == ","
    return str(count + (head.statement.first == "#state" and "->" in texts))
