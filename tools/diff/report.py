"""A whole diff: worked out, and then given as text or as JSON."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from folkways.engine import InputError, Rulebook, RuleError, Society
from folkways.engine.errors import unknown
from folkways.engine.logic.program import Row
from folkways.tools.console.subject import Subject
from folkways.tools.diff.answers import Change, Comparison, Rows
from folkways.tools.diff.rehearsal import Rehearsed, rehearse
from folkways.tools.diff.states import Redeclared, book_for, redeclared
from folkways.tools.diff.versions import read_versions
from folkways.tools.lint.columns import effects
from folkways.tools.progress import progress_bar
from folkways.tools.text import counted, headline, printable, table

_EXAMPLES = 3
_EXPLANATION_LINES = 14


@dataclass(frozen=True, slots=True)
class Side:
    """The answers that appear, or those that disappear. The `explanation` is of the first."""

    count: int
    examples: list[str]
    explanation: str


@dataclass(frozen=True, slots=True)
class Entry:
    predicate: str
    edited: bool
    appeared: Side
    disappeared: Side
    partial: str
    failure: str

    @property
    def differs(self) -> bool:
        return bool(self.appeared.count or self.disappeared.count)


@dataclass(frozen=True, slots=True)
class Report:
    heading: str
    predicates: list[Entry]
    acts: list[Rehearsed]
    turns: list[Rehearsed]
    effects: list[str]
    """Those that were edited or rest on an edit, such as `starts jailed`."""
    declarations: list[Redeclared]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def lines(self) -> Iterator[str]:
        yield self.heading
        if not (self.predicates or self.effects or self.declarations):
            yield "The rules say the same."
            return
        rows = [
            (
                each.predicate + " (edited)" * each.edited,
                f"+{each.appeared.count:,}",
                f"-{each.disappeared.count:,}",
                "could not be compared" if each.failure else each.partial or "everything",
            )
            for each in self.predicates
        ]
        if rows:
            yield ""
            yield from table(("predicate", "appear", "disappear", "compared"), rows)
        if self.effects:
            yield f"\nEffects that the edit reaches: {', '.join(self.effects)}."
        for declaration in self.declarations:
            yield from _declaration(declaration)
        for entry in self.predicates:
            yield from _details(entry)
        for act in (*self.acts, *self.turns):
            if act.action:
                share = f"{act.differed} of {counted(act.tried, 'pair')}"
                yield f"\nIf it happened today, `{act.action}` would differ for {share}, such as"
            else:
                share = f"{act.differed} of {counted(act.tried, 'person', 'people')}"
                yield f"\nToday's options would differ for {share}, such as"
            yield f"  {printable(act.example)}"
            for sign, lines in (("-", act.lost), ("+", act.gained)):
                yield from (f"  {sign} {printable(line)}" for line in _first(lines, _EXAMPLES))
        rehearsed = self.acts or self.turns
        if not rehearsed and not any(each.differs or each.failure for each in self.predicates):
            yield "\nNo answer that was compared differs in this town."


def compare(society: Society, old: str, new: str, only: Collection[str], thorough: bool) -> Report:
    book = society.rules
    *bundles, how = read_versions(old, new, book.bundle)
    before, after = (Subject(book_for(society, each)) for each in bundles)
    programs = before.book.program, after.book.program
    known = {key for one in programs for key, each in one.predicates.items() if not each.internal}
    wanted = {name.partition("/")[0] for name in only}
    for name in sorted(wanted - known):
        raise InputError(unknown("predicate", name, known))
    comparison = Comparison(society, before, after, thorough)
    affected = [each for each in comparison.affected() if not wanted or each[0] in wanted]
    town, entries = Subject(society), []
    with progress_bar("Comparing", len(affected)) as advance:
        for name, arity in affected:
            change = comparison.of(name, arity)
            survives = after.book.defines(name, arity)
            witness = after.book if survives else before.book
            entries.append(
                Entry(
                    f"{name}/{arity}",
                    name in comparison.edit.rewritten,
                    _side(change, change.appeared, town, after.book, holds=True),
                    _side(change, change.disappeared, town, witness, holds=not survives),
                    change.partial,
                    change.failure,
                )
            )
            advance()
    reached = () if wanted else comparison.edit.affected
    rehearsed = rehearse(society, before.book, after.book) if reached else []
    changes = [change for one in programs for _, change in effects(one) if change.key in reached]
    declarations = redeclared(before.book, after.book, town)
    return Report(
        f"From {old} to {new}, {how} ({headline(society)}).",
        entries,
        [each for each in rehearsed if each.action],
        [each for each in rehearsed if not each.action],
        list(dict.fromkeys(f"{each.verb} {each.relation}" for each in changes)),
        [each for each in declarations if not wanted or each.state in wanted],
    )


def _side(change: Change, rows: Rows, town: Subject, book: Rulebook, holds: bool) -> Side:
    if not rows.count:
        return Side(0, [], "")
    assert town.society is not None
    dead, order = town.society.view.died, book.program.values.order
    examples = sorted(rows.examples, key=lambda row: (any(v in dead for v in row), order(row)))
    given = {f"A{place}": value for place, value in enumerate(examples[0])}
    goal = _atom(change.name, list(given))
    try:
        explanation = str(book.why(goal, **given) if holds else book.why_not(goal, **given))
    except RuleError as error:
        explanation = str(error)

    def shown(row: Row) -> str:
        return _atom(change.name, list(map(town.show, row)))

    return Side(rows.count, list(map(shown, examples[:_EXAMPLES])), explanation)


def _atom(name: str, arguments: Sequence[str]) -> str:
    return f"{name}({', '.join(arguments)})" if arguments else name


def _declaration(change: Redeclared) -> Iterator[str]:
    if change.before == change.after:
        yield f"\nThe starting rows of `{change.state}` differ. They apply only where it is new."
        return
    what = "is new" if not change.before else "has changed" if change.after else "is dropped"
    loss = f", which would lose {counted(change.lost, 'row')}" if change.lost else ""
    yield f"\n`{change.state}` {what}{loss}:"
    for sign, text in (("-", change.before), ("+", change.after)):
        yield from [f"  {sign} {printable(text)}"] * bool(text)
    yield from (f"  lost: {printable(each)}" for each in change.examples)


def _details(entry: Entry) -> Iterator[str]:
    if entry.failure:
        yield f"\n{entry.predicate} could not be compared:\n{entry.failure}"
    for sign, verb, side in (
        ("+", "appear", entry.appeared),
        ("-", "disappear", entry.disappeared),
    ):
        if side.count:
            what = counted(side.count, f"answer {verb}s", f"answers {verb}")
            yield f"\n{entry.predicate}: {what}"
            yield from (f"  {sign} {printable(each)}" for each in side.examples)
            yield "  Explained:" if side.count == 1 else "  The first, explained:"
            explained = _first(side.explanation.splitlines(), _EXPLANATION_LINES)
            yield from (f"    {line}" for line in explained)


def _first(lines: list[str], most: int) -> list[str]:
    if len(lines) <= most + 1:
        return lines
    return [*lines[:most], f"... and {len(lines) - most:,} more"]
