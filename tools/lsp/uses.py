"""Finds every place where a predicate, a variable, one of the cast or a word is written."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from folkways.engine.schema import Kind
from folkways.tools.lsp.entries import Entry
from folkways.tools.lsp.meanings import values_at
from folkways.tools.lsp.project import named_by, neighbours, text_of
from folkways.tools.lsp.scope import Scope, shape_of
from folkways.tools.lsp.words import Role, Word, read

Use = tuple[Path, Word | Entry]


@dataclass(slots=True)
class Uses:
    """Those of one name, in one `role`. `scopes` are those of the files that were searched."""

    role: Role
    name: str
    found: list[Use] = field(default_factory=list)
    scopes: list[Scope] = field(default_factory=list)


def uses_of(word: Word | Entry, scope: Scope) -> Uses | None:
    """None for what names nothing, such as a keyword."""
    role = role_of(word, scope)
    if role is None or role in (Role.KEYWORD, Role.DIRECTIVE, Role.FILE) or word.name == "_":
        return None
    if role is Role.VARIABLE:
        assert isinstance(word, Word)
        words = (w for w in read(text_of(scope.file)).words if w.name == word.name)
        same = [w for w in words if w.role is role and w.statement.start == word.statement.start]
        return Uses(role, word.name, [(scope.file, each) for each in same])
    name = word.name.lower() if role is Role.CAST else word.name
    uses = Uses(Role.CONSTANT if role is Role.TEXT else role, name)
    _add_rules(uses, scope)
    uses.found += _in_setting(uses, scope)
    return uses


def role_of(word: Word | Entry, scope: Scope) -> Role | None:
    if isinstance(word, Word):
        return scope.role(word)
    if word.names_a_file:
        return Role.FILE
    if scope.setting and scope.file in named_by(scope.setting, "cast"):
        shape = shape_of(scope.linked.draft(word.name if word.is_key else word.under[0]))
        if shape and word.is_key:
            return Role.PREDICATE
        if shape:
            return Role.CAST if shape.kinds[1:] == ("person",) else Role.CONSTANT
    return Role.CAST if word.kind is Kind.PERSON else Role.CONSTANT if word.kind else None


def definitions_of_word(word: Word | Entry, scope: Scope) -> list[tuple[Path, Entry]]:
    """Where the setting brings in a trait, good, role, background or one of the cast."""
    role = role_of(word, scope)
    if role not in (Role.CAST, Role.CONSTANT, Role.TEXT):
        return []
    found = [
        (file, each)
        for file, each in scope.entries()
        if each.defines and each.name.lower() == word.name.lower()
        if (each.kind is Kind.PERSON) == (role is Role.CAST)
    ]
    wanted = [word.kind] if isinstance(word, Entry) else []
    if isinstance(word, Word) and word.inside:
        wanted = values_at(scope.linked, word.inside[0].name, word.inside[1])
    return [each for each in found if each[1].kind in wanted] or found


def _add_rules(uses: Uses, scope: Scope) -> None:
    """Programs share a name if it is shipped, or they share a setting or a file that has it."""
    is_builtin = uses.role is Role.PREDICATE and scope.linked.is_builtin(uses.name, scope.file)
    files = [e for e in neighbours(scope.file, scope.server.open) if uses.name in text_of(e)]
    pending = {
        each: _in_program(uses, each, is_builtin)
        for each in (scope, *(Scope(scope.server, file) for file in files if file != scope.file))
    }
    found: dict[Path, list[Word]] = {}
    joining = [scope]
    while joining:
        for each in joining:
            found |= pending.pop(each)
        uses.scopes += joining
        own = {file for file in found if not scope.linked.is_shipped(file)}
        joining = [
            each
            for each, written in pending.items()
            if is_builtin
            or not own.isdisjoint(e for e in written if not each.linked.is_shipped(e))
            or (scope.setting and each.setting == scope.setting and not _keeps(uses, each))
        ]
    uses.found += [(file, word) for file in sorted(found) for word in found[file]]


def _keeps(uses: Uses, scope: Scope) -> bool:
    """Whether a program defines a predicate of this name for itself."""
    return uses.role is Role.PREDICATE and scope.linked.draft(uses.name, scope.file) is not None


def _in_program(uses: Uses, scope: Scope, is_builtin: bool) -> dict[Path, list[Word]]:
    found = {}
    for file in {*scope.linked.rule_files(), scope.file}:
        if file.suffix.lower() != ".dl" or uses.name not in text_of(file):
            continue
        if uses.role is Role.PREDICATE and scope.linked.is_builtin(uses.name, file) != is_builtin:
            continue
        roles = (uses.role, Role.TEXT) if uses.role is Role.CONSTANT else (uses.role,)
        named = (each for each in read(text_of(file)).words if each.name == uses.name)
        if words := [each for each in named if scope.role(each) in roles and not _is_title(each)]:
            found[file] = words
    return found


def _is_title(word: Word) -> bool:
    return word.after in ("#test", "#invariant", "because", "saying")


def _in_setting(uses: Uses, scope: Scope) -> Iterator[Use]:
    for file, entry in scope.entries():
        is_named = uses.name in (entry.name, entry.name.lower())
        if is_named and role_of(entry, Scope(scope.server, file)) is uses.role:
            yield file, entry
