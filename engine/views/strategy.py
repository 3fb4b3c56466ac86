"""Chooses how a view is kept up to date.

Where every change that the rule can read fixes one of its columns, only the rows with those values
are asked for again. Otherwise the rows are divided into slices by a column of people, and what
each slice reads is recorded. A rule that reads something unrecorded is always asked afresh.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from folkways.engine.domains import domains_of, kinds, of_operand
from folkways.engine.logic import Rulebook, RuleError
from folkways.engine.logic.estimates import SCAN_ROWS
from folkways.engine.logic.footprint import footprint
from folkways.engine.logic.plan import estimate
from folkways.engine.logic.program import Row, Rule
from folkways.engine.schema import NOBODY, Kind
from folkways.engine.state.store import State
from folkways.engine.views.dependencies import Influence, Pattern, influences
from folkways.engine.views.thresholds import thresholds

_PEOPLE_TRIED = 30
_LEAST_SAVING = 20
"""Slices are worth having only if asking for one is at least this much less work than all."""


@dataclass(frozen=True, slots=True)
class Strategy:
    """With no `influences`, the rule reads something unrecorded."""

    influences: list[Influence] | None
    slices: Pattern = ()
    """The column by which the rows are divided, if they are."""
    also: tuple[Hashable, ...] = ()
    """What that column can hold besides members."""
    records_reads: bool = False

    @property
    def by_thresholds(self) -> bool:
        """Whether a valence matters to it only when it crosses a threshold."""
        return any(each.topic == "threshold" for each in self.influences or ())


def choose(
    book: Rulebook, rule: Rule, given: Row, state: State, *, by_first_column: bool
) -> Strategy:
    """`by_first_column` is for a rule that is only ever asked about particular people.

    Otherwise, where several columns would do for slices, some of the living are tried in each.
    """
    tested, uses = thresholds(book.program, rule), footprint(book.program, rule, given)
    state.relationships.add_thresholds(tested or ())
    found = influences(uses, book.primitives, state, by_thresholds=bool(tested))
    indirect = any(each.indirect for each in found or ())
    if by_first_column:
        patterns = {each.columns for each in found or () if each.columns}
        unaskable = not all(_answerable(book, rule, len(given), each) for each in patterns)
        return Strategy(found, (0,), records_reads=indirect or unaskable)
    strategy = Strategy(found, records_reads=indirect)
    whole = work(book, rule, len(given), ())
    # A default is listed for members alone, yet holds of `nobody` too if a slice asks about that.
    reads_default = any(each.topic == "members" for each in found or ())
    if not indirect or whole < SCAN_ROWS or reads_default:
        return strategy
    scope, options = domains_of(book.program).scope(rule.body), {}
    for column, variable in enumerate(rule.head[len(given) :]):
        domain = of_operand(variable, scope)
        cost = work(book, rule, len(given), (column,))
        if kinds(domain) == {Kind.PERSON} and cost * _LEAST_SAVING <= whole:
            options[column] = (NOBODY, *(domain - {Kind.PERSON}))
    if not options:
        return strategy
    people = state.people.living
    sample = people[:: 1 + len(people) // _PEOPLE_TRIED]

    def steps_taken(column: int) -> int:
        ask = book.loaded.backend.prepare([narrowed(rule, len(given), (column,))], len(given) + 1)
        before = book.spent
        for person in sample:
            ask(*given, person)
        return book.spent - before

    best = min(options, key=steps_taken) if len(options) > 1 else next(iter(options))
    return replace(strategy, slices=(best,), also=options[best])


def narrowed(rule: Rule, given: int, pattern: Pattern) -> Rule:
    """A rule that takes the given values and then those of `pattern`, and returns whole rows."""
    columns = rule.head[given:]
    return replace(rule, head=(*rule.head[:given], *(columns[n] for n in pattern), *columns))


def work(book: Rulebook, rule: Rule, given: int, pattern: Pattern) -> float:
    """The planner's guess at the work of asking for the rows with `pattern` known."""
    known = tuple(range(given + len(pattern)))
    return estimate(book.planner.rule(narrowed(rule, given, pattern), known)).work


def _answerable(book: Rulebook, rule: Rule, given: int, pattern: Pattern) -> bool:
    try:
        work(book, rule, given, pattern)
    except RuleError:
        return False
    return True
