"""Explanations as plain data."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from folkways.engine.text.voice import ENGLISH, Voice

Kind = Literal[
    "rule",
    "fact",
    "primitive",
    "state",
    "cause",
    "history",
    "past",
    "effect",
    "comparison",
    "negation",
    "aggregate",
    "chance",
    "row",
    "missing",
    "or",
    "branch",
    "untried",
]
ENTRIES = ("cause", "history", "past", "effect")
"""The kinds of step that say what lies behind a stored row, or behind the lack of one."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Step:
    """One claim, and in `steps` what it rests on or what stopped it.

    `holds` is None for a condition that could not be tried. `file` and `line` are those of the rule
    or fact that settles the claim, or else of the condition that made it. A missed rule `applies`
    unless the rule files themselves rule it out for these arguments. `wanted` is what the rule
    asks of a value that is missing, such as ">= 20". A step may be shared by several
    parents, but never lies beneath itself.
    """

    kind: Kind
    holds: bool | None
    text: str
    file: str
    line: int
    predicate: str | None = None
    args: tuple[Any, ...] = ()
    bindings: Mapping[str, Any] = field(default_factory=dict)
    rows: tuple[tuple[Any, ...], ...] = ()
    sentence: str | None = None
    says: str | None = None
    note: str = ""
    applies: bool = True
    wanted: str | None = None
    steps: "tuple[Step, ...]" = ()

    @property
    def attempts(self) -> "tuple[Step, ...]":
        """Those of its steps that are missed rules or branches, the nearest first."""
        return tuple(s for s in self.steps if s.kind in ("rule", "branch") and not s.holds)

    def __repr__(self) -> str:
        return f"<Step {self.kind}: {self.text}>"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Tree:
    """The data of an `Explanation`, from which its text and tooltip are written."""

    goal: str
    answers: int
    expected: bool
    bindings: Mapping[str, Any]
    steps: tuple[Step, ...]
    voice: Voice = ENGLISH
    hints: tuple[str, ...] = ()
    """For the designer: likely mistakes that the steps do not show, and how to mend them."""

    @property
    def holds(self) -> bool:
        return self.answers > 0

    def __bool__(self) -> bool:
        return self.holds

    def walk(self) -> Iterator[Step]:
        """Every step once, parents first."""
        return walk(self.steps)


def walk(roots: Iterable[Step]) -> Iterator[Step]:
    seen: set[Step] = set()
    pending = list(roots)[::-1]
    while pending:
        step = pending.pop()
        if step not in seen:
            seen.add(step)
            yield step
            pending.extend(reversed(step.steps))
