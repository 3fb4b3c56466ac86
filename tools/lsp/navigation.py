"""Go to definition, and references."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from lsprotocol import types

from folkways.engine.disk import is_file
from folkways.engine.logic import Bundle, RuleError
from folkways.engine.logic.syntax import Declaration
from folkways.tools.lsp.entries import Entry
from folkways.tools.lsp.meanings import name_span
from folkways.tools.lsp.project import text_of
from folkways.tools.lsp.scope import Scope, word_at
from folkways.tools.lsp.server import Server
from folkways.tools.lsp.uses import definitions_of_word, role_of, uses_of
from folkways.tools.lsp.words import Role, Word

Place = tuple[Path, int, int]

_DEFINITIONS_LISTED = 200


def register(server: Server) -> None:
    def locations(places: list[Place]) -> list[types.Location]:
        document = cache(server.document)
        return [
            types.Location(document(file).uri, document(file).range(start, end))
            for file, start, end in dict.fromkeys(places)
        ]

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> list[types.Location]:
        document = server.document(params.text_document.uri)
        with server.reading():
            word = word_at(document, document.offset(params.position))
            return locations(list(_definitions(word, Scope(server, document.path))) if word else [])

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    def references(params: types.ReferenceParams) -> list[types.Location]:
        document = server.document(params.text_document.uri)
        with server.reading():
            word = word_at(document, document.offset(params.position))
            uses = word and uses_of(word, Scope(server, document.path))
        wanted = params.context.include_declaration
        found = uses.found if uses else []
        return locations([(f, w.start, w.end) for f, w in found if wanted or not _defines(w)])


def _defines(word: Word | Entry) -> bool:
    return word.defines if isinstance(word, Entry) else word.is_head or word.after == "#setup"


def _definitions(word: Word | Entry, scope: Scope) -> Iterator[Place]:
    role = role_of(word, scope)
    if role is Role.FILE:
        yield from _file_named(word, scope.file)
    elif role is Role.PREDICATE and (found := scope.predicate(word.name)):
        linked, draft = found
        declared = [each for each in draft.definitions if isinstance(each, Declaration)]
        written = [each for each in draft.definitions if not isinstance(each, Declaration)]
        in_rules = [each for each in written if not each.span.source.named_in]
        states = [each for each in declared if each.shape or each.marks is not None]
        for each in (states or in_rules or declared)[:_DEFINITIONS_LISTED]:
            span = name_span(each)
            yield linked.path_of(span), span.start, span.end
    elif in_setting := definitions_of_word(word, scope):
        yield from ((file, each.start, each.end) for file, each in in_setting)
    elif uses := uses_of(word, scope):
        words = [(file, each) for file, each in uses.found if isinstance(each, Word)]
        # A variable begins in its rule and not its sentence, and a word in a fact that lists it.
        words.sort(
            key=lambda use: (_likelihood(use[1]), scope.linked.is_shipped(use[0])), reverse=True
        )
        yield from ((file, each.start, each.end) for file, each in words[:1])


def _likelihood(word: Word) -> tuple[bool, ...]:
    statement = word.statement
    if word.role is Role.VARIABLE:
        return (word.start >= statement.start,)
    in_a_head = bool(word.inside and word.inside[0].is_head)
    is_fact = in_a_head and all(each.text != ":-" for each in statement.tokens)
    is_draw = bool(word.inside and word.inside[0].name in ("#chance", "#pick"))
    return _defines(word), is_fact and len(statement.tokens) == 5, is_fact, in_a_head, is_draw


def _file_named(word: Word | Entry, file: Path) -> Iterator[Place]:
    if text_of(file)[word.start - 1] == "<":
        with suppress(RuleError):
            bundle = Bundle.read(f"<{word.name}>")
            yield bundle.paths[bundle.roots[0]], 0, 0
    elif is_file(named := file.parent / word.name.strip().replace("\\", "/")):
        yield named, 0, 0
