"""Rules as they were written: what the parser produces."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from folkways.engine.logic.source import Span
from folkways.engine.text.templates import Template, renumbered
from folkways.engine.text.voice import Voice


@dataclass(frozen=True, slots=True)
class Var:
    """A variable. In checked rules each `_` is `_#n`, and `#n` holds the term it `stands_for`."""

    name: str
    span: Span = field(compare=False, repr=False)
    stands_for: "Term | None" = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Const:
    """A number or string, or any object that the host put in a goal or a given fact."""

    value: Any
    span: Span = field(compare=False, repr=False)


class CastId(str):
    """The constant `@aldric`. It is the word `aldric`, unless a host's cast says who that is."""

    __slots__ = ()


@dataclass(frozen=True, slots=True, eq=False)
class Call:
    """`name(args)`: a condition or a head by itself, and a function call inside a term.

    The name of one that is part of the language, such as `#held`, keeps its `#`.
    """

    name: str
    args: "tuple[Term, ...]"
    span: Span

    @property
    def name_span(self) -> Span:
        return Span(self.span.source, self.span.start, self.span.start + len(self.name))


@dataclass(frozen=True, slots=True, eq=False)
class Arithmetic:
    """`left op right`. A minus sign before a term is `0 - term`."""

    op: str
    left: "Term"
    right: "Term"
    span: Span


@dataclass(frozen=True, slots=True, eq=False)
class Aggregation:
    """`#kind { terms : body }`, or `#pick(keys) { ... }`, whose first key names the draw."""

    kind: str
    terms: "tuple[Term, ...]"
    body: "Body"
    span: Span
    keys: "tuple[Term, ...]" = ()


@dataclass(frozen=True, slots=True, eq=False)
class Comparison:
    op: str
    left: "Term"
    right: "Term"
    span: Span


@dataclass(frozen=True, slots=True, eq=False)
class Negation:
    body: "Body"
    span: Span


@dataclass(frozen=True, slots=True, eq=False)
class Disjunction:
    branches: "tuple[Body, ...]"
    span: Span


Term = Var | Const | Call | Arithmetic | Aggregation
Written = Call | Comparison | Negation | Disjunction
Body = tuple[Written, ...]


@dataclass(frozen=True, slots=True)
class Sentence:
    """A `%!` or `%!says` line. The positions in its `template` are places in `names`."""

    template: Template
    names: tuple[str, ...]
    text: str
    span: Span = field(compare=False, repr=False)

    def render(self, labels: "dict[str, str]") -> str:
        """The sentence in English, with each variable's label in its place."""
        return Voice(str).fill(self.template, [labels[name] for name in self.names])

    def over(self, names: Sequence[str]) -> Template:
        """The template, for values that come in the order of these names."""
        return renumbered(self.template, [names.index(name) for name in self.names])


@dataclass(frozen=True, slots=True, eq=False)
class Clause:
    """A rule, or a fact that has a sentence, a variable, a computed argument or `with` details."""

    head: Call
    body: Body
    span: Span
    sentence: Sentence | None = None
    says: Sentence | None = None
    details: tuple[tuple[str, Term], ...] = ()
    is_story: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    """A fact of constants alone."""

    name: str
    row: tuple[Any, ...]
    span: Span


@dataclass(frozen=True, slots=True, eq=False)
class Include:
    """`#include "target".`, or with `shipped`, `#include <target>.`"""

    target: str
    shipped: bool
    span: Span


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    """`#table name/arity from "target".` Its `span` is that of the target."""

    name: str
    arity: int
    target: str
    span: Span


@dataclass(frozen=True, slots=True)
class Shape:
    """What a `#state` holds. If it is `valued`, the last of `kinds` is that of a key's value."""

    kinds: tuple[str, ...]
    valued: bool = False
    default: Any = None

    @property
    def keys(self) -> int:
        """How many arguments make up a key. In a set of rows, all of them do."""
        return len(self.kinds) - self.valued


@dataclass(frozen=True, slots=True, eq=False)
class Declaration:
    """`#defined`, `#replace`, `#open`, `#primitive` with `marks` such as "+-", or `#state`."""

    kind: str
    name: str
    arity: int
    span: Span
    marks: str | None = None
    shape: Shape | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Block:
    """`#word header { inside }`, such as a rule test. Loading skips it; tools read the spans."""

    word: str
    header: Span
    inside: Span
    span: Span


Statement = Clause | Fact | Include | Table | Declaration | Block
