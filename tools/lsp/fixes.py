"""Turns a finding into a diagnostic, and its mends into quick fixes."""

from collections.abc import Iterator

from lsprotocol import types

from folkways.engine.errors import near_name
from folkways.engine.logic.errors import Mend
from folkways.tools.lint.findings import Finding
from folkways.tools.lsp.choices import choices
from folkways.tools.lsp.document import Document
from folkways.tools.lsp.entries import entries
from folkways.tools.lsp.project import text_of
from folkways.tools.lsp.scope import Scope, catalogue
from folkways.tools.lsp.words import Role, read

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_TITLE_WIDTH = 60


def extent(finding: Finding, document: Document) -> tuple[int, int]:
    """The offsets that it covers. With no end it runs to that of its line, by default the first."""
    text, starts = document.source.text, document.source.line_starts

    def offset(line: int, column: int | None) -> int:
        start = starts[min(line, len(starts)) - 1]
        end = f"{text}\n".find("\n", start)
        return end if column is None else min(start + column - 1, end)

    line = finding.line or 1
    return offset(line, finding.column or 1), offset(finding.end_line or line, finding.end_column)


def diagnostic(finding: Finding, document: Document) -> types.Diagnostic:
    return types.Diagnostic(
        document.range(*extent(finding, document)),
        "\n".join(filter(None, (finding.message, finding.hint))),
        _SEVERITIES[finding.severity],
        finding.code,
        source="folkways",
        tags=[types.DiagnosticTag.Unnecessary] if finding.code == "unused" else None,
    )


def quick_fixes(finding: Finding, document: Document, scope: Scope) -> Iterator[types.CodeAction]:
    """The likeliest comes first."""
    edits = (
        _of_rules(finding, document, scope)
        if document.is_rules
        else _respellings(finding, document, scope)
    )
    for place, (title, edit) in enumerate(edits):
        yield types.CodeAction(
            title,
            types.CodeActionKind.QuickFix,
            [diagnostic(finding, document)],
            is_preferred=place == 0 and "% allow" not in title,
            edit=types.WorkspaceEdit(changes={document.uri: [edit]}),
        )


def adding_directive(document: Document, directive: str, before: int) -> types.TextEdit:
    """On a line of its own: after the includes that lead the file, or else its opening comment."""
    text, at = document.source.text, 0
    found = [each for each in read(text).statements if each.end <= before]
    if includes := [each for each in found if each.first == "#include"]:
        at = text.find("\n", includes[-1].end, before)
        following = [each.start for each in found if each.start > includes[-1].start]
        at = includes[-1].end if at < 0 or min(following, default=at) < at else at
        return document.edit(at, at, f"\n{directive}")
    opening, blank, _ = text[:before].partition("\n\n")
    if blank and "%!" not in opening and all(e.startswith("%") for e in opening.split("\n")):
        at = len(opening + blank)
    return document.edit(at, at, f"{directive}\n\n")


def _of_rules(
    finding: Finding, document: Document, scope: Scope
) -> Iterator[tuple[str, types.TextEdit]]:
    text, (start, _) = document.source.text, extent(finding, document)
    for mend in dict.fromkeys((*_missing_include(finding, start, scope), *finding.mends)):
        shown = " ".join(mend.text.split())
        shown = shown if len(shown) <= _TITLE_WIDTH else f"{shown[:_TITLE_WIDTH]}..."
        if mend.span is None:
            yield f"Add `{shown}`", adding_directive(document, mend.text, start)
        elif mend.span.source.text == text:
            verb = "Write" if mend.span.text else "Insert"
            title = f"{verb} `{shown}`" if mend.text else "Delete it"
            yield title, document.edit(mend.span.start, mend.span.end, mend.text)
    around = [each for each in read(text).statements if each.start <= start < each.end]
    if finding.severity == "warning" and around:
        at = text.rfind("\n", 0, (around[0].sentences or around[0].tokens)[0].start) + 1
        comment = f"% allow {finding.code}"
        yield f"Keep it as it is, with `{comment}`", document.edit(at, at, f"{comment}\n")


def _missing_include(finding: Finding, start: int, scope: Scope) -> Iterator[Mend]:
    """The engine suggests only modules, since it would have to load all the core to know more."""
    word = read(text_of(scope.file)).at(start) if finding.severity == "error" else None
    if word and word.role is Role.PREDICATE and not scope.linked.draft(word.name, scope.file):
        draft = catalogue().draft(word.name)
        if draft and (include := scope.include_for(draft)):
            yield Mend(include)


def _respellings(
    finding: Finding, document: Document, scope: Scope
) -> Iterator[tuple[str, types.TextEdit]]:
    """A setting's findings have only a line, so each name on it is tried against its choices."""
    start, end = extent(finding, document)
    for entry in entries(document.source.text, document.path.suffix):
        if start <= entry.start <= end and finding.line:
            known = choices(entry, scope)
            if entry.name not in known and (near := near_name(entry.name, known)):
                yield f"Write `{near}`", document.edit(entry.start, entry.end, near)
