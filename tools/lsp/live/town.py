"""A save, opened to be asked about rule files as they are now typed. It is never written."""

from collections.abc import Collection
from pathlib import Path

from folkways.engine.errors import InputError
from folkways.engine.logic.lexer import code_tokens
from folkways.engine.logic.link import key_in
from folkways.engine.logic.program import names
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Clause, Fact
from folkways.tools.loading import Code, open_save
from folkways.tools.lsp.live.placing import Placed, placed
from folkways.tools.lsp.live.reports import FactsReport, Report
from folkways.tools.text import headline


class Town:
    """Raises FolkwaysError if the save cannot be opened."""

    def __init__(self, save: Path, code: Code | None = None) -> None:
        self._society = open_save(save, code or {})
        self._saved = self._society.rules.bundle
        self._as_saved = self._society.checkpoint()
        self._placed: dict[Path, Placed] = {}
        """The last sound version of each file."""
        self._in_force = self._saved
        self._reports: dict[Span, Report] = {}
        self.headline = f"{save.name} ({headline(self._society)})"

    def follow(self, path: Path, edited: Collection[Path] = ()) -> Placed:
        """Reads a file as it is now. At a fault it raises, and keeps to the last sound version."""
        now = placed(self._saved, path, edited)
        self._adopt(now)
        self._placed[path] = now
        return now

    def report(self, path: Path, start: int, text: str) -> Report | None:
        """Of the rule or fact with this text, nearest to that offset in the file last followed.

        None if there is no such statement. Raises FolkwaysError if it cannot be counted.
        """
        if path not in self._placed:
            return None
        self._adopt(self._placed[path])
        name = self._placed[path].name
        spans = [
            each.span
            for each in self._society.rules.bundle.statements([])
            if each.span.source.portable == name
            and isinstance(each, Clause | Fact)
            and each.span.text == text
        ]
        if (span := min(spans, key=lambda each: abs(each.start - start), default=None)) is None:
            return None
        if span not in self._reports:
            self._reports[span] = self._report(span)
        return self._reports[span]

    def _adopt(self, now: Placed) -> None:
        if now.bundle != self._in_force:
            # A new `#state` gets rows, and one that is gone loses them: so begin from the save.
            self._society.rollback(self._as_saved)
            self._in_force, self._reports = self._saved, {}
            self._society.rules.reload(bundle=now.bundle, lose_state=True)
            self._in_force = now.bundle

    def _report(self, span: Span) -> Report:
        program = self._society.rules.program
        for predicate in program.predicates.values():
            for rule in predicate.rules:
                if rule.span == span:
                    if rule.body or rule.change or names(rule.head):
                        return Report(self._society, predicate, rule)
                    return FactsReport(self._society, predicate, span.source)
        name = next(code_tokens(span.text)).text
        key = key_in(span.source, name, program.predicates, program.opened)
        owner = program.predicates.get(key)
        listed = [*owner.facts.values(), *owner.starting.values()] if owner else []
        if owner and any(each.source is span.source for each in listed) and ":-" not in span.text:
            return FactsReport(self._society, owner, span.source)
        raise InputError(f"a later file, or the game, replaces or repeats this `{name}`")
