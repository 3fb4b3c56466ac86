"""Faults in rule files and queries, each with its place."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from folkways.engine.errors import FolkwaysError, near_name
from folkways.engine.logic.source import Span
from folkways.engine.logic.words import columns, is_name

GOAL = "the goal"
"""The name of the rule that a query is turned into."""

_EXCERPT_WIDTH = 120
_PROBLEMS_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Mend:
    """An edit that would mend a fault: `text` in place of `span`, or else as a new directive."""

    text: str
    span: Span | None = None


def respelt(span: Span, word: str | None) -> tuple[Mend, ...]:
    """The mend, if there is a `word`, of writing it there. A string keeps its quotes."""
    if word is None:
        return ()
    if span.text.startswith('"') or not is_name(word):
        word = json.dumps(word, ensure_ascii=False)
    return (Mend(word, span),)


def nearest(span: Span, known: Iterable[str]) -> tuple[Mend, ...]:
    """The mend, if any, of writing the known word that the text there is a slip for."""
    return (Mend(near, span),) if (near := near_name(span.text, known)) else ()


@dataclass(frozen=True, slots=True)
class Problem:
    """One fault: where it is, what it is, and what to do about it, in words and as `mends`."""

    span: Span
    message: str
    hint: str = ""
    mends: tuple[Mend, ...] = field(default=(), compare=False, repr=False)

    def __str__(self) -> str:
        span = self.span
        heading = f"{span}: {self.message}"
        text = span.source.text
        if not text:
            return f"{heading}; {self.hint}" if self.hint else heading
        left = span.start - min(span.column - 1, _EXCERPT_WIDTH * 2 // 3)
        line = text[left : left + _EXCERPT_WIDTH].partition("\n")[0]
        line = "".join(char if char.isprintable() else " " for char in line)
        indent = span.start - left
        marks = "^" * max(1, columns(line[indent : span.end - left]))
        pointer = f"{'':>5} | {' ' * columns(line[:indent])}{marks} {self.hint}"
        return "\n".join([heading, f"{span.line:>5} | {line}".rstrip(), pointer.rstrip()])


class RuleError(FolkwaysError):
    """Faults in rules or a query. `file`, `line`, `column` and `message` are the first one's."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems
        self.message = problems[0].message
        self.file = problems[0].span.file
        self.line = problems[0].span.line
        self.column = problems[0].span.column

    @classmethod
    def at(cls, span: Span, message: str, hint: str = "", *mends: Mend) -> "RuleError":
        return cls(Problem(span, message, hint, mends))

    def __str__(self) -> str:
        shown = [str(problem) for problem in self.problems[:_PROBLEMS_SHOWN]]
        if more := len(self.problems) - len(shown):
            shown.append(f"... and {more} more")
        return "\n".join(shown)


class Misuse(Exception):
    """The game's code did not keep to what is asked of it. The text says how, and what to do."""


def raise_any(problems: Iterable[Problem]) -> None:
    """Raise the problems, if there are any, as one error in the order of their files' lines."""
    distinct = list(dict.fromkeys(problems))
    if distinct:
        files = list(dict.fromkeys(problem.span.file for problem in distinct))
        distinct.sort(key=lambda problem: (files.index(problem.span.file), problem.span.start))
        raise RuleError(*distinct)


def rule_name(rule: str) -> str:
    return GOAL if rule == GOAL else f"`{rule}`"


def over_budget(span: Span, name: str, budget: int) -> RuleError:
    """The error for a query that was working on the rule at `span` when its budget ran out."""
    return RuleError.at(
        span,
        f"{rule_name(name)} used up the query's budget of {budget:,} steps",
        "bound the recursion or narrow the join, or load the rules with a larger budget=",
    )


def misshapen(error: Exception) -> Misuse:
    """For the `error` that came of looping over a primitive's result, or of unpacking a row."""
    return Misuse(
        f"returned the wrong shape ({error}); "
        "return an iterable of the - arguments, as tuples if there are several"
    )


def host_failure(span: Span, rule: str, primitive: str | None, error: Exception) -> RuleError:
    """The error for an exception from the game's code. Raise it `from` that exception."""
    detail = str(error)
    if isinstance(error, Misuse):
        return RuleError.at(span, f"primitive `{primitive}` {detail}" if primitive else detail)
    if isinstance(error, TypeError) and "unhashable type: " in detail:
        kind = detail.partition("unhashable type: ")[2].split("'")[1]
        mend = (
            "use a tuple or a frozenset"
            if kind in {"list", "set", "dict", "numpy.ndarray"}
            else f"declare `{kind}` with @dataclass(eq=False), or give it a __hash__"
        )
        return RuleError.at(span, f"{rule_name(rule)} met an unhashable `{kind}`: {mend}")
    where = GOAL if rule == GOAL else f"a rule for `{rule}`"
    culprit = f"primitive `{primitive}`" if primitive else "the game's code"
    return RuleError.at(span, f"{culprit} raised {type(error).__name__} in {where}: {detail}")
