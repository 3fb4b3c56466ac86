"""What the names in one file mean. It links the statements that can be read, as the engine does."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from folkways.engine.disk import reused
from folkways.engine.logic import Bundle, Primitives, RuleError
from folkways.engine.logic.effects import separate
from folkways.engine.logic.link import VERBS, Definition, Draft, link, shipped_key
from folkways.engine.logic.modules import enclosing_files, including, opened_names
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Call, Clause, Declaration, Shape
from folkways.engine.schema import PRIMITIVES, QUESTIONS, Kind, Signature
from folkways.predicates.standard import standard_primitives
from folkways.tools.lint.rules import core_files
from folkways.tools.lint.written import nodes
from folkways.tools.lsp.document import Document
from folkways.tools.lsp.entries import Entry
from folkways.tools.lsp.project import company, entries_of, setting_files, setting_of, text_of
from folkways.tools.lsp.server import Server
from folkways.tools.lsp.words import Role, Word, read
from folkways.tools.testing.files import is_named_as_test
from folkways.worldgen.setting import shipped_settings

_standard = cache(standard_primitives)


class Linked:
    """Some rule files. Unless they are `in_a_town`, the engine's primitives are not among them."""

    def __init__(
        self, files: tuple[str | Path, ...], game: Primitives | None, in_a_town: bool
    ) -> None:
        self.bundle, self.in_a_town = Bundle.read(), in_a_town
        for file in files:
            with suppress(RuleError):
                self.bundle = self.bundle.with_files(file)
        written = [each for each in self.bundle.statements([]) if isinstance(each, Definition)]
        self.opened = opened_names(self.bundle, written)
        self.modules = enclosing_files(self.bundle, written)
        """The shipped files whose names are their own, unless they open them."""
        written, effects = separate(written, (), self.opened, [])
        self._written = written
        plain = [each for each in written if not (isinstance(each, Clause) and each in effects)]
        standard = _standard() if in_a_town else ()
        self.drafts = link(plain, game or (), standard, self.bundle, self.opened, (), [])
        self.names = {path: name for name, path in self.bundle.paths.items()}
        """Each file's name in the bundle."""

    @cached_property
    def callers(self) -> dict[str, list[Call]]:
        """By name, the calls in the bodies of rules."""
        found = defaultdict(list)
        for rule in self._written:
            for each in nodes(rule.body) if isinstance(rule, Clause) else ():
                if isinstance(each, Call):
                    found[each.name].append(each)
        return dict(found)

    def path_of(self, span: Span) -> Path:
        return self.bundle.paths[span.source.portable]

    def is_shipped(self, file: Path) -> bool:
        return file in self.names and self.bundle.files[self.names[file]].shipped

    def rule_files(self) -> list[Path]:
        return [path for path, name in self.names.items() if not self.bundle.files[name].is_sheet]

    def draft(self, name: str, file: Path | None = None) -> Draft | None:
        """The predicate that a name means in a file."""
        means_shipped = file and (self.is_shipped(file) or self.opens(name, file))
        return self.drafts.get(shipped_key(name, self.drafts) if means_shipped else name)

    def opens(self, name: str, file: Path) -> bool:
        return name in self.opened.get(self.names.get(file, ""), ())

    def is_builtin(self, name: str, file: Path) -> bool:
        """Whether the name, in this file, is that of something which comes with Folkways."""
        if (draft := self.draft(name, file)) is None:
            return name in (*VERBS, *PRIMITIVES, *QUESTIONS, *catalogue().drafts) and self.in_a_town
        shipped = any(each.span.source.shipped for each in draft.definitions)
        return draft.shipped or shipped or self.signature(draft) is not None

    def signature(self, draft: Draft) -> Signature | None:
        """What the schema says of it, if it is one of the engine's primitives or questions."""
        if draft.primitive and draft.primitive.standard:
            return PRIMITIVES.get(draft.name)
        asked = QUESTIONS.get(draft.name) if self.in_a_town else None
        is_asked = asked and asked.arity == draft.arity and (draft.shipped or not asked.module)
        return asked if is_asked else None


_linked = reused(Linked)


@cache
def catalogue() -> Linked:
    """All the core rules."""
    return Linked(tuple(core_files()), None, True)


def shape_of(draft: Draft | None) -> Shape | None:
    """None unless it is a `#state`."""
    written = draft.definitions if draft else ()
    return next((e.shape for e in written if isinstance(e, Declaration) and e.shape), None)


class Scope:
    """One file in its company. Make it and use it inside `server.reading()`."""

    def __init__(self, server: Server, file: Path) -> None:
        self.server, self.file = server, file
        self.setting = setting_of(file, server.settings.get("setting"))

    @cached_property
    def linked(self) -> Linked:
        """Files that need a town, and include no shipped rules, are taken as a mod of the core."""
        game = self.server.game.get("primitives")
        files = tuple(company(self.file, self.server.settings.get("setting"), self.server.open))
        if self.setting and not is_named_as_test(self.file):
            return _linked(files, game, True)
        alone = _linked(files, game, False)
        if any(map(alone.is_shipped, alone.names)):
            return _linked(("<core/standard>", *files), game, True)
        words = [word for each in alone.rule_files() for word in read(text_of(each)).words]
        lacking = {w.name for w in words if w.role is Role.PREDICATE} - alone.drafts.keys()
        if lacking & catalogue().drafts.keys():
            return _linked((*core_files(), *files), game, True)
        return alone

    def predicate(self, name: str) -> tuple[Linked, Draft] | None:
        """What the name means here, or else would mean once its module was included."""
        if draft := self.linked.draft(name, self.file):
            return self.linked, draft
        if self.setting and is_named_as_test(self.file):
            town = Scope(self.server, self.setting / "setting.toml").linked
            if draft := town.draft(name):
                return town, draft
        return (catalogue(), draft) if (draft := catalogue().draft(name)) else None

    def include_for(self, draft: Draft) -> str | None:
        """The `#include` that this file needs for it: empty if none, and None if none would do."""
        linked = self.linked
        if not draft.shipped or linked.opens(draft.name, self.file) or linked.is_shipped(self.file):
            return ""
        if opening := including(draft.name):
            return opening[0].text
        if draft.primitive or linked.drafts.get(draft.name) is draft:
            return ""
        home = draft.definitions[0].span.source.portable
        return None if home in catalogue().modules else f"#include {home}."

    def role(self, word: Word) -> Role:
        """A predicate may be written as a constant: in an effect, `#held`, `story` or a rate."""
        if word.role is Role.CONSTANT and word.after == "expect":
            found = self.predicate(word.name)
            return Role.PREDICATE if found and not found[1].arity else word.role
        if word.role in (Role.CONSTANT, Role.TEXT) and word.inside:
            call, place = word.inside
            is_row = (call.name in VERBS and place == 1) or (call.name, place) == ("#held", 0)
            if is_row and shape_of(self.linked.draft(word.name, self.file)):
                return Role.PREDICATE
            if (call.name, place) == ("story", 0) and self.is_story(word.name):
                return Role.PREDICATE
        return word.role

    def is_story(self, name: str) -> bool:
        draft = self.linked.draft(name, self.file)
        written = draft.definitions if draft else ()
        return any(isinstance(each, Clause) and each.is_story for each in written)

    def entries(self) -> Iterator[tuple[Path, Entry]]:
        """All the names in the setting's TOML files and cast, or else in this file alone."""
        for file in setting_files(self.setting) if self.setting else [self.file]:
            yield from ((file, each) for each in entries_of(file))

    def words(self, kind: Kind) -> list[str]:
        """The setting's. Outside one, those of the shipped settings serve as a guide."""
        found = [each for _, each in self.entries()]
        if not self.setting and self.file.suffix.lower() == ".dl" and kind is not Kind.PERSON:
            files = (file for each in shipped_settings().values() for file in setting_files(each))
            found = [each for file in files for each in entries_of(file)]
        names = (each.name for each in found if each.defines and each.kind is kind)
        return list(dict.fromkeys(map(str.lower, names) if kind is Kind.PERSON else names))


def word_at(document: Document, offset: int) -> Word | Entry | None:
    """What a cursor here touches, in a file of any sort."""
    if document.is_rules:
        return read(document.source.text).at(offset)
    return next((e for e in entries_of(document.path) if e.start <= offset <= e.end), None)
