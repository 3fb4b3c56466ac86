"""Which rules fired, and which of their conditions ever rejected anything."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from folkways.engine.logic import Bundle, Profile, Rulebook
from folkways.engine.logic.flatten import Flattener
from folkways.engine.logic.functions import BUILT_IN
from folkways.engine.logic.link import VERBS
from folkways.engine.logic.program import (
    Aggregate,
    Atom,
    Chance,
    Compare,
    Compute,
    Condition,
    Conditions,
    Not,
    Or,
    Rule,
    bodies,
    names,
    variables,
)
from folkways.engine.logic.source import Span
from folkways.engine.logic.syntax import Call, Clause, Negation
from folkways.tools.testing.phrases import blanked

_TEXT_WIDTH = 70


class Point(NamedTuple):
    """A rule or a condition. Plain values, since parallel workers send them to the main process."""

    path: str
    line: int
    column: int
    kind: str
    text: str


class Coverage:
    """`points` says of each rule whether it fired, and of each condition whether it rejected."""

    def __init__(self) -> None:
        self.points: dict[Point, bool] = {}
        self.shipped: set[str] = set()

    @contextmanager
    def measuring(self, book: Rulebook) -> Iterator[None]:
        with book.profile() as profile:
            yield
        self._add_profile(profile, book.bundle)

    def add(self, point: Point, covered: bool) -> None:
        self.points[point] = covered or self.points.get(point, False)

    def add_file(self, path: Path) -> None:
        """Counts a file's rules even if no test has loaded it. Call it once the tests have run."""
        bundle, path = Bundle.read(path), path.resolve()
        root = bundle.roots[0]
        if bundle.files[root].shipped:
            self.shipped.add(str(path))
        is_loaded = any(point.path == str(path) for point in self.points)
        for each in bundle.statements([]):
            if isinstance(each, Clause) and each.span.source.portable == root:
                self.add(_point(path, each.span, "rule"), False)
                if not is_loaded:
                    for condition in _counted(Flattener(_resolve, [], None).rule(each, 0)):
                        self.add(_point(path, condition.written.span, "condition"), False)

    def _add_profile(self, profile: Profile, bundle: Bundle) -> None:
        for each in profile.rules:
            source = each.rule.span.source
            if (path := bundle.paths.get(source.portable)) is None:
                continue
            if source.shipped:
                self.shipped.add(str(path))
            self.add(_point(path, each.rule.span, "rule"), each.fired > 0)
            written = {condition.written for condition in _counted(each.rule)}
            for counted in each.conditions:
                # `valence(A, B) >= 20` runs as two conditions, and either may do the rejecting.
                if counted.condition.written in written:
                    point = _point(path, counted.condition.written.span, "condition")
                    self.add(point, counted.rejected > 0)


def _resolve(call: Call, as_function: bool) -> str | None:
    return None if as_function and call.name in BUILT_IN else call.name


def _counted(rule: Rule) -> Iterator[Condition]:
    """What an effect's row or a detail works out is no condition that anyone wrote.

    In a file that no test loads, an effect is known only by its verb.
    """
    body = rule.body
    if rule.name in VERBS or rule.details:
        head_end = rule.span.start + len(blanked(rule.span).partition(":-")[0])
        body = tuple(each for each in body if each.written.span.start > head_end)
    return _filters(body, set())


def _filters(body: Conditions, outside: set[str]) -> Iterator[Condition]:
    """The conditions that a rule could lose unnoticed: not those that alone give some value."""
    supplies = [_supplied(each) for each in body]
    suppliers = Counter(name for supplied in supplies for name in supplied)
    for each, supplied in zip(body, supplies, strict=True):
        alone = {name for name in supplied if suppliers[name] == 1} - outside
        if isinstance(each, Atom | Chance | Compare | Not) and all(
            name[0] in "_#" for name in alone
        ):
            yield each
        # `not kin(A, B)` is one condition, though `not (A, B)` has two more inside it.
        if not (isinstance(each.written, Negation) and len(each.written.body) == 1):
            for inner in bodies(each):
                yield from _filters(inner, (outside | set(suppliers)) - alone)


def _supplied(condition: Condition) -> set[str]:
    match condition:
        case Atom() | Compare("=") | Or():
            return set(variables(condition))
        case Compute() | Aggregate():
            return set(names([condition.result]))
    return set()


def _point(path: Path, span: Span, kind: str) -> Point:
    text = " ".join((span.text.partition(":-")[0] if kind == "rule" else span.text).split())
    if len(text) > _TEXT_WIDTH:
        text = text[: _TEXT_WIDTH - 3] + "..."
    return Point(str(path), span.line, span.column, kind, text)
