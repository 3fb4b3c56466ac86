"""Renames a predicate, a variable, one of the cast, a set-up or a word, or says why it cannot."""

from collections import defaultdict
from functools import cache
from unicodedata import normalize

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from folkways.engine.logic.effects import FOREVER, FOUNDING
from folkways.engine.logic.functions import BUILT_IN
from folkways.engine.logic.syntax import Declaration
from folkways.engine.logic.words import is_name, is_variable
from folkways.engine.schema import ANNOUNCED, IDLE, NO_EVENT, NOBODY, PRIMITIVES, QUESTIONS, Kind
from folkways.tools.lsp.document import Document
from folkways.tools.lsp.entries import Entry
from folkways.tools.lsp.meanings import LANGUAGE
from folkways.tools.lsp.offers import all_words
from folkways.tools.lsp.project import entries_of, text_of
from folkways.tools.lsp.scope import Scope, word_at
from folkways.tools.lsp.server import Server
from folkways.tools.lsp.uses import Uses, uses_of
from folkways.tools.lsp.words import Role, Word, read
from folkways.worldgen.cast.members import FIELDS

_ENGINES_WORDS = {
    *(*ANNOUNCED, IDLE, NO_EVENT, NOBODY, FOREVER, FOUNDING, "cause", "origin", "hop", "amount"),
    *("male", "female", "parent", "child", "spouse", "sibling", "friend", "acquaintance"),
}


def register(server: Server) -> None:
    def found(document: Document, position: types.Position) -> tuple[Word | Entry, Scope, Uses]:
        word, scope = word_at(document, document.offset(position)), Scope(server, document.path)
        if word is None or (uses := uses_of(word, scope)) is None or not uses.found:
            raise _refusal("there is no name here to rename")
        if reason := _why_fixed(uses, scope):
            raise _refusal(f"`{uses.name}` cannot be renamed: {reason}")
        return word, scope, uses

    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare(params: types.PrepareRenameParams) -> types.Range | None:
        document = server.document(params.text_document.uri)
        with server.reading():
            if word_at(document, document.offset(params.position)) is None:
                return None
            word, _, _ = found(document, params.position)
        return document.range(word.start, word.end)

    @server.feature(types.TEXT_DOCUMENT_RENAME)
    def rename(params: types.RenameParams) -> types.WorkspaceEdit:
        with server.reading():
            word, scope, uses = found(server.document(params.text_document.uri), params.position)
            name = normalize("NFC", params.new_name.strip())
            name = name.removeprefix("@") if uses.role is Role.CAST else name
            if name != uses.name and (reason := _why_not(name, word, uses, scope)):
                raise _refusal(f"`{uses.name}` cannot become `{name}`: {reason}")
        document, changes = cache(server.document), defaultdict(list)
        for file, each in uses.found:
            changes[document(file).uri].append(document(file).edit(each.start, each.end, name))
        return types.WorkspaceEdit(changes=dict(changes))


def _refusal(message: str) -> JsonRpcException:
    return JsonRpcException(message, types.LSPErrorCodes.RequestFailed.value)


def _why_fixed(uses: Uses, scope: Scope) -> str | None:
    """Why no new name would be safe."""
    name, linked = uses.name, scope.linked
    if uses.role is Role.VARIABLE:
        return None
    if any(each.linked.is_shipped(file) for each in uses.scopes for file, _ in uses.found):
        return "the shipped rules use it"
    if uses.role in (Role.PREDICATE, Role.CONSTANT) and _is_a_story_and_a_word(uses):
        return "it is both a `#story` and a word, which rules may pass on to `story`"
    if uses.role is Role.PREDICATE:
        draft = linked.draft(name, scope.file)
        if linked.is_builtin(name, scope.file) or (not draft and name in (*BUILT_IN, *LANGUAGE)):
            return "it comes with Folkways"
        declared = [e for e in draft.definitions if isinstance(e, Declaration)] if draft else []
        if (draft and draft.primitive) or any(each.marks is not None for each in declared):
            return "the game supplies it by that name"
    if uses.role is Role.CAST and name not in scope.words(Kind.PERSON):
        return "it is not an id in the setting's cast"
    if uses.role is Role.CONSTANT:
        if name in _ENGINES_WORDS or not is_name(name):
            return "the engine uses it" if is_name(name) else "it is text"
        tables = [file for each in uses.scopes for file in each.linked.names]
        written = [*scope.entries(), *((file, e) for file in tables for e in entries_of(file))]
        for file, entry in written:
            if entry.name.lower() == name.lower():
                return f"{file.name} has it too"
    if uses.role is Role.CAST:
        for file in (file for each in uses.scopes for file in each.linked.names):
            if file.suffix.lower() != ".dl" and f"@{name}" in text_of(file):
                return f"the table {file.name} has it too"
    return None


def _is_a_story_and_a_word(uses: Uses) -> bool:
    return any(
        word.name == uses.name and scope.role(word) is Role.CONSTANT
        for scope in uses.scopes
        if scope.is_story(uses.name)
        for word in all_words(scope)
    )


def _why_not(name: str, word: Word | Entry, uses: Uses, scope: Scope) -> str | None:
    """Why this new name will not do."""
    role = uses.role
    if role is Role.SETUP:
        if not name or not name.isprintable() or {*name} & {'"', "\\"}:
            return "a set-up's name is one line, with no quotes or backslashes"
    elif not is_name(name) or name in ("not", "or", "_"):
        return "that is not a name"
    elif is_variable(name) != (role is Role.VARIABLE):
        return f"it must start with {'a capital' if role is Role.VARIABLE else 'a small letter'}"
    if role is Role.VARIABLE:
        assert isinstance(word, Word)
        words = read(text_of(scope.file)).words
        if word.statement.block and name.startswith("_") != word.name.startswith("_"):
            return "in a test, a variable that starts with `_` is left out of the answers"
        is_taken = any(w.name == name and w.statement.start == word.statement.start for w in words)
        return "this rule has that variable already" if is_taken else None
    if role is Role.PREDICATE:
        if name in (*PRIMITIVES, *QUESTIONS, *BUILT_IN, *LANGUAGE):
            return "Folkways has a predicate of that name"
        if any(each.linked.draft(name) for each in uses.scopes):
            return "there is a predicate of that name already"
        if name in FIELDS and any(isinstance(each, Entry) for _, each in uses.found):
            return "a column of that name in the cast has another meaning"
    if (role is Role.CONSTANT and name in _ENGINES_WORDS) or (role, name) == (Role.CAST, NOBODY):
        return "the engine uses that word"
    if role is Role.CAST and name != name.lower():
        return "an id is in small letters"
    roles = (role, Role.TEXT) if role is Role.CONSTANT else (role,)
    if any(w.name == name and w.role in roles for each in uses.scopes for w in all_words(each)):
        return "the rules have that name already"
    for file, entry in scope.entries():
        is_alike = entry.is_key if role is Role.PREDICATE else entry.kind is not None
        in_reach = role is not Role.PREDICATE or (file in dict(uses.found))
        if role is not Role.SETUP and is_alike and in_reach and entry.name.lower() == name:
            return f"{file.name} has that name already"
    return None
