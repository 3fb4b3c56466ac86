"""The answers of one predicate that appear and disappear.

Only the rules that the edit can affect are run. A row that they give in one version alone is then
looked up in the other, where an untouched rule may give it too. So the counts are exact, and a
predicate with millions of untouched rows costs nothing.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from folkways.engine import RuleError, Society
from folkways.engine.logic.compiler import CompiledBackend
from folkways.engine.logic.program import Predicate, Row
from folkways.tools.console.subject import Subject
from folkways.tools.diff.arguments import Arguments, Version, arguments_for, place_to_split
from folkways.tools.diff.edits import Edit
from folkways.tools.lint.questions import given_places

MOST_ROWS = 2_000_000
MOST_QUESTIONS = 50_000
_STEPS_AT_ONCE = 8_000_000
_EXAMPLES_KEPT = 200


@dataclass(slots=True)
class Rows:
    """How many there are, and the first few."""

    count: int = 0
    examples: list[Row] = field(default_factory=list)

    def add(self, rows: Sequence[Row]) -> None:
        self.count += len(rows)
        self.examples += rows[: _EXAMPLES_KEPT - len(self.examples)]


@dataclass(slots=True)
class Change:
    """`partial` says in words how much was compared, if that was not everything."""

    name: str
    arity: int
    appeared: Rows = field(default_factory=Rows)
    disappeared: Rows = field(default_factory=Rows)
    partial: str = ""
    failure: str = ""


class Comparison:
    """`thorough` lifts the limits on how much of a very large predicate is compared."""

    def __init__(self, society: Society, old: Subject, new: Subject, thorough: bool) -> None:
        self.edit = Edit.between(old.book.program, new.book.program)
        self._society = society
        self._subjects = old, new
        self._thorough = thorough

    def affected(self) -> list[tuple[str, int]]:
        """Names and arities: those that were rewritten first, then the rest from the ground up."""
        ranks = {
            (key, predicate.arity): (key not in self.edit.rewritten, program.component[key])
            for program in (each.book.program for each in self._subjects)
            for key, predicate in program.predicates.items()
            if key in self.edit.affected and key == predicate.name and not predicate.internal
        }
        return sorted(ranks, key=ranks.__getitem__)

    def of(self, name: str, arity: int) -> Change:
        found = (each.book.program.predicates.get(name) for each in self._subjects)
        predicates = [each if each and each.arity == arity else None for each in found]
        versions = [(s, p) for s, p in zip(self._subjects, predicates, strict=True) if p]
        given = _least_given(versions)
        while True:
            change = Change(name, arity)
            try:
                self._compare(change, predicates, arguments_for(self._society, versions, given))
                return change
            except RuleError as error:
                further = place_to_split(versions, given)
                if "budget" not in error.message or further is None:
                    return Change(name, arity, failure=str(error))
                given = sorted([*given, further])

    def _compare(
        self, change: Change, predicates: Sequence[Predicate | None], arguments: Arguments
    ) -> None:
        (old, new), (before, after) = self._subjects, predicates
        in_old = self._candidates(old, before, after, arguments.places)
        in_new = self._candidates(new, after, before, arguments.places)
        held_before, holds_now = _holds(old, before), _holds(new, after)
        asked = seen = 0
        for values in arguments.shuffled(None if self._thorough else MOST_QUESTIONS):
            was, now = dict.fromkeys(in_old(values)), dict.fromkeys(in_new(values))
            change.appeared.add([row for row in now if row not in was and not held_before(*row)])
            change.disappeared.add([row for row in was if row not in now and not holds_now(*row)])
            asked, seen = asked + 1, seen + max(len(was), len(now))
            if seen > MOST_ROWS and not self._thorough:
                break
        limits = [axis.limit for axis in arguments.axes if axis.limit]
        if asked < arguments.total:
            limits.insert(0, f"a sample of {asked:,} of {arguments.total:,} questions")
        if any(rule.details for each in predicates if each for rule in each.rules):
            limits.append("the rows, without their details")
        change.partial = "; ".join(limits)

    def _candidates(
        self,
        subject: Subject,
        predicate: Predicate | None,
        other: Predicate | None,
        places: tuple[int, ...],
    ) -> Callable[[Row], Iterable[Row]]:
        """From values for `places` to the whole rows that may not hold in the other version."""
        if predicate is None:
            return lambda _: ()
        book, ordered = subject.book, tuple(sorted(places))
        is_state = predicate.shape or (other and other.shape)
        if is_state or (predicate.primitive and not (other and other.primitive)):
            whole = book.relation(predicate.name, places, predicate.arity)
            return lambda values: whole(*values)
        rules = [
            replace(rule, head=(*[rule.head[place] for place in places], *rule.head), index=-1)
            for rule in self.edit.rules_of(predicate, other)
        ]
        budget = book.budget if places else _STEPS_AT_ONCE
        backend = CompiledBackend(book.program, book.planner, budget)
        derive = backend.prepare(rules, len(places)) if rules else lambda *_: ()

        def candidates(values: Row) -> Iterable[Row]:
            by_place = dict(zip(places, values, strict=True))
            return [*predicate.listed(ordered, tuple(map(by_place.get, ordered))), *derive(*values)]

        return candidates


def _holds(subject: Subject, predicate: Predicate | None) -> Callable[..., object]:
    if predicate is None:
        return lambda *_: False
    return subject.book.relation(predicate.name, range(predicate.arity), predicate.arity)


def _least_given(versions: Sequence[Version]) -> list[int]:
    """The fewest positions with which both versions can be asked."""
    choices: list[set[int]] = [set()]
    for subject, predicate in versions:
        modes = subject.book.planner.modes(predicate.key) or ["+" * predicate.arity]
        choices = [each.union(given_places(marks)) for each in choices for marks in modes]
    least = min(choices, key=len)
    return sorted(least)
