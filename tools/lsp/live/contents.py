"""Finds the rules, facts and tests of a file that may be half typed. It parses no rule.

It takes the scanner's quick way through lists of facts, since it runs in the server at every edit.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from folkways.engine.logic import RuleError
from folkways.engine.logic.lexer import Kind, code_tokens
from folkways.engine.logic.scan import scan
from folkways.engine.logic.source import Source, Span
from folkways.engine.logic.syntax import Block, Fact
from folkways.tools.testing.parse import block_name, heading

_FILES_REMEMBERED = 16


@dataclass(frozen=True, slots=True)
class Countable:
    """A rule, or one of the `facts` of the predicate so named. Its `head` ends at `:-`."""

    span: Span
    head: Span
    facts: str | None = None


@dataclass(frozen=True, slots=True)
class Contents:
    """`tests` has the heading of each test and invariant, by its name."""

    statements: list[Countable] = field(default_factory=list)
    tests: dict[str, Span] = field(default_factory=dict)

    def counted(self) -> Iterator[Countable]:
        """Those that get a count: every rule, and the first fact of each predicate."""
        seen: set[str | None] = set()
        for each in self.statements:
            if each.facts is None or each.facts not in seen:
                seen.add(each.facts)
                yield each


@lru_cache(maxsize=_FILES_REMEMBERED)
def contents(source: Source) -> Contents:
    found = Contents()
    with suppress(RuleError):  # Nothing can be read after a block that is never closed.
        for _, each in scan(source):
            if isinstance(each, Fact):
                found.statements.append(Countable(each.span, each.span, each.name))
            elif isinstance(each, Block) and each.word in ("test", "invariant"):
                with suppress(RuleError):
                    found.tests.setdefault(block_name(each), heading(each))
            elif isinstance(each, Span) and (statement := _statement(each)):
                found.statements.append(statement)
    return found


def _statement(span: Span) -> Countable | None:
    tokens = list(code_tokens(span.source.text, span.start, span.end))
    tokens = tokens[1:] if tokens and tokens[0].text == "#story" else tokens
    if not tokens or tokens[0].kind is not Kind.NAME:
        return None
    neck = next((each.start for each in tokens if each.text == ":-"), span.end)
    # An effect such as `starts(founding, jailed(@ann), 3).` is a rule, though it has no body.
    is_plain = sum(each.text == "(" for each in tokens) < 2 and neck == span.end
    is_fact = is_plain and all(each.kind is not Kind.VARIABLE for each in tokens)
    head = Span(span.source, tokens[0].start, neck)
    return Countable(span, head, tokens[0].text if is_fact else None)
