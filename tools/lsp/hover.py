"""What is shown when the pointer rests on a name, and the arguments of the call being typed."""

from itertools import accumulate

from lsprotocol import types

from folkways.tools.lsp.cursor import DIRECTIVES, STEPS, word_being_typed
from folkways.tools.lsp.document import Document
from folkways.tools.lsp.entries import Entry
from folkways.tools.lsp.meanings import Meaning, meaning_of, plain
from folkways.tools.lsp.scope import Scope, word_at
from folkways.tools.lsp.server import Server
from folkways.tools.lsp.uses import definitions_of_word
from folkways.tools.lsp.words import Role, Word


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> types.Hover | None:
        document = server.document(params.text_document.uri)
        offset = document.offset(params.position)
        with server.reading():
            word = word_at(document, offset)
            parts = [_about(word, Scope(server, document.path)) if word else None]
        parts += [await each(document, offset) for each in server.hovers]
        if text := "\n\n---\n\n".join(filter(None, parts)):
            return types.Hover(
                markdown(text), document.range(word.start, word.end) if word else None
            )
        return None

    @server.feature(
        types.TEXT_DOCUMENT_SIGNATURE_HELP, types.SignatureHelpOptions(["(", ","], [")", " "])
    )
    def signature_help(params: types.SignatureHelpParams) -> types.SignatureHelp | None:
        document = server.document(params.text_document.uri)
        with server.reading():
            return _signature(document, document.offset(params.position), server)


def markdown(text: str) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.Markdown, text)


def _about(word: Word | Entry, scope: Scope) -> str | None:
    if isinstance(word, Word):
        role = scope.role(word)
        if role in (Role.PREDICATE, Role.DIRECTIVE) and (meaning := meaning_of(word.name, scope)):
            return f"```folkways\n{meaning}\n```\n\n{meaning.text}"
        if role is Role.DIRECTIVE:
            return DIRECTIVES.get(word.name)
        if role is Role.KEYWORD:
            return STEPS.get(word.name) if word.statement.block else None
    for file, entry in definitions_of_word(word, scope)[:1]:
        assert entry.kind
        if file.suffix.lower() == ".toml":
            return f"The {entry.kind.value} **{plain(entry.name)}**, from {plain(file.name)}."
        text = scope.server.document(file).source.text
        row = range(text.rfind("\n", 0, entry.start) + 1, f"{text}\n".find("\n", entry.start))
        cells = [each for path, each in scope.entries() if path == file and each.start in row]
        return "\n".join(f"- {plain(each.under[0])}: {plain(each.name)}" for each in cells)
    return None


def _signature(document: Document, offset: int, server: Server) -> types.SignatureHelp | None:
    word = word_being_typed(document.source.text, offset) if document.is_rules else None
    if word is None or word.inside is None:
        return None
    call, place = word.inside
    meaning: Meaning | None
    if call.role is Role.CONSTANT:
        people = ("A", "B") if call.statement.first == "link" else ("Actor", "Target")
        meaning = Meaning(call.name, people, "")
    elif (meaning := meaning_of(call.name, Scope(server, document.path))) is None:
        return None
    label = str(meaning)
    starts = accumulate((len(each) + 2 for each in meaning.arguments), initial=len(call.name) + 1)
    parameters = [
        types.ParameterInformation(
            (document.units(label[:start]), document.units(label[: start + len(name)]))
        )
        for name, start in zip(meaning.arguments, starts, strict=False)
    ]
    signature = types.SignatureInformation(label, markdown(meaning.text), parameters)
    return types.SignatureHelp([signature], 0, place)
